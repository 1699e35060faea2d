"""Whether or not jobs share a commit, each sees what it would have seen by itself."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import text

from blackjack.db import batch
from blackjack.db.opening import open_database
from blackjack.db.queries import accounts
from blackjack.db.runner import Database
from blackjack.errors import Duplicate
from blackjack.model import EVERYONE, Lock
from blackjack.wallet import chips
from tests.db.test_runner import write
from tests.harness.driver import PLAYER

ADD = text("INSERT INTO breaks (user_id, until) VALUES (:id, :until)")
ALL = text("SELECT user_id, until FROM breaks ORDER BY user_id")
TOTAL = text("SELECT count(*) FROM breaks")


@asynccontextmanager
async def opened(url, **changes):
    backend = await asyncio.to_thread(open_database, url)
    vars(backend).update(changes)
    database = Database(backend)
    try:
        yield database
    finally:
        await database.close()


@pytest.fixture
async def database(database_url):
    """With one connection, so that jobs given together run in order, and on SQLite share a commit."""
    async with opened(database_url, writers=1) as database:
        yield database


def together(database, *works, locks=None):
    """Each has its number for a receipt and, unless told, for a player."""
    locks = locks or [Lock.player(number, 70) for number in range(10, 10 + len(works))]
    writes = [database.write(work, lock=locks[n], receipt=n) for n, work in enumerate(works)]
    return asyncio.gather(*writes, return_exceptions=True)


def adding(user_id, *steps):
    def work(tx):
        tx.value(TOTAL)
        tx.run(ADD, id=user_id, until=0)
        return [step(tx) for step in steps]

    return work


def refuse(tx):
    raise ZeroDivisionError


def count(tx):
    return tx.value(TOTAL)


def counting_then_adding(user_id):
    def work(tx):
        before = count(tx)
        tx.run(ADD, id=user_id, until=0)
        return before

    return work


async def stored(database):
    return [user_id for user_id, _ in await database.read(lambda tx: tx.all(ALL))]


async def test_a_job_sees_its_own_writes_and_a_refusal_undoes_only_its_own(database):
    def own_row(user_id):
        return lambda tx: (user_id, 0) in tx.all(ALL)

    results = await together(
        database,
        adding(1),
        adding(2, own_row(2), refuse),
        adding(3, own_row(3)),
        adding(4, refuse),
        lambda tx: [tx.changed(ADD, id=5, until=0), refuse(tx)],
        lambda tx: tx.changed(ADD, id=6, until=0),
    )
    assert [result for result in results if not isinstance(result, ZeroDivisionError)] == [[], [True], 1]
    assert await stored(database) == [1, 3, 6]


async def test_a_job_sees_what_its_delete_cascaded_to(database):
    def erase(tx):
        accounts.delete_player(tx, PLAYER.user_id)
        return accounts.wallets_of(tx, PLAYER.user_id)

    await write(database, 1, chips.claim_daily)
    assert await database.write(erase, lock=Lock.player_everywhere(PLAYER.user_id)) == []


@pytest.mark.parametrize(
    "locks",
    [
        [Lock.player(7, 70), Lock.player(7, 80)],
        [Lock.player(7, 70), Lock.server(70)],
        [Lock.server(70), Lock.player(7, 70)],
        [Lock.player(7, 70), EVERYONE],
        [EVERYONE, Lock.player(7, 70)],
    ],
)
async def test_a_job_sees_the_writes_of_an_earlier_one_whose_lock_overlaps(database, locks):
    assert await together(database, *map(counting_then_adding, (1, 2)), locks=locks) == [0, 1]


@pytest.mark.parametrize("after", [[], [count]])
@pytest.mark.parametrize("until", [None, "\ud800"])
async def test_a_statement_that_fails_takes_only_its_own_job_with_it(database, until, after):
    def bad(tx):
        tx.run(ADD, id=9, until=until)

    first, failed, last = await together(database, adding(1), adding(2, bad, *after), adding(3))
    assert (first, last) == ([], [])
    assert type(failed).__name__ in ("IntegrityError", "NotNullViolation", "UnicodeEncodeError")
    assert await stored(database) == [1, 3]
    assert {type(result) for result in await together(database, count, count, count)} == {Duplicate}


async def test_a_copy_is_undone_however_far_it_got(database):
    await together(database, count, count)
    results = await together(database, adding(1), adding(2, count), adding(3))
    assert [type(result) for result in results] == [Duplicate, Duplicate, list]
    assert await stored(database) == [3]


async def test_a_job_may_send_and_fetch_more_than_a_socket_holds(database):
    lease = text("INSERT INTO leases (name, held_by, until) VALUES (:name, :holder, 0) RETURNING held_by")

    def flood(tx):
        for number in range(300):
            tx.run(lease, name=str(number), holder="é" * 50_000)
        return tx.all(text("SELECT held_by FROM leases"))

    assert await together(database, flood) == [[("é" * 50_000,)] * 300]


async def test_what_a_batch_has_no_time_for_goes_in_the_next(sqlite_url, monkeypatch):
    monkeypatch.setattr(batch, "SECONDS", 0)
    async with opened(sqlite_url) as database:
        results = await together(database, *(adding(number, count) for number in range(4)))
    assert results == [[1], [2], [3], [4]]


async def test_on_sqlite_jobs_that_come_together_share_a_commit(sqlite_url, monkeypatch):
    monkeypatch.setattr(batch, "SECONDS", 60)
    with closing(open_database(sqlite_url)) as onlooker:

        def committed(_tx):
            with onlooker.transaction(onlooker.begin_read) as tx:
                return count(tx)

        async with opened(sqlite_url) as database:
            assert await together(database, adding(1), adding(2), committed) == [[], [], 0]
            assert committed(None) == 2

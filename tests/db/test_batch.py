"""Whatever shares a commit or a round trip, each job sees what it would have seen by itself."""

import asyncio
import statistics
import threading
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import partial

import pytest
from sqlalchemy import text

from blackjack.db import batch
from blackjack.db.opening import open_database
from blackjack.db.queries import accounts
from blackjack.db.runner import Database
from blackjack.errors import Duplicate
from blackjack.game.view import Action
from blackjack.model import EVERYONE, Lock, WalletId
from blackjack.shared import betting, moves, opening
from blackjack.solo import play
from blackjack.wallet import chips
from blackjack.wallet.caller import Caller
from tests.db.test_runner import write
from tests.faults.proxy import DistantProxy
from tests.harness.driver import NEW_YEAR, PLAYER
from tests.support import stack_next_deal

ADD = text("INSERT INTO breaks (user_id, until) VALUES (:id, :until)")
ADD_RETURNING = text(f"{ADD.text} RETURNING until")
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
    """With one connection, so that jobs given together share a batch."""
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
        lambda tx: [tx.value(ADD_RETURNING, id=5, until=0), refuse(tx)],
        lambda tx: tx.changed(ADD, id=6, until=0),
    )
    assert [result for result in results if not isinstance(result, ZeroDivisionError)] == [[], [True], 1]
    assert await stored(database) == [1, 3, 6]


async def test_a_job_sees_what_its_delete_cascaded_to(database):
    def erase(tx, caller):
        accounts.delete_player(tx, PLAYER.user_id)
        return accounts.wallets_of(tx, PLAYER.user_id)

    await write(database, 1, chips.claim_daily)
    assert await write(database, 2, erase) == []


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


async def test_what_a_batch_has_no_time_for_goes_in_the_next(database, monkeypatch, caplog):
    # Time runs out while the first job is being answered, by when the others have their receipts.
    now = [0]
    monkeypatch.setattr(batch, "time", type("Clock", (), {"perf_counter": lambda: now[0]}))

    def slow(tx):
        now[0] += 2 * batch.SECONDS

    results = await together(database, *(adding(number, slow, count) for number in range(4)))
    assert results == [[None, number] for number in (1, 2, 3, 4)]
    assert caplog.text.count("is slow") == 1


async def test_a_job_may_send_and_fetch_more_than_a_socket_holds(database):
    lease = text("INSERT INTO leases (name, held_by, until) VALUES (:name, :holder, 0) RETURNING held_by")

    def flood(tx):
        for number in range(300):
            tx.run(lease, name=str(number), holder="é" * 50_000)
        return tx.all(text("SELECT held_by FROM leases"))

    assert await together(database, flood) == [[("é" * 50_000,)] * 300]


async def test_a_queue_is_shared_out_among_the_connections(postgres_url):
    transaction = text("SELECT txid_current()")
    async with opened(postgres_url) as database:
        ids = await together(database, *[lambda tx: tx.value(transaction)] * 32)
    assert [ids.count(each) for each in set(ids)] == [8] * 4


async def test_jobs_that_wait_for_a_lock_hold_up_no_others(postgres_url):
    release, order = threading.Event(), []
    async with opened(postgres_url) as database:
        holder = database.write(lambda tx: (count(tx), release.wait()), lock=Lock.server(70))
        blocked = [database.write(lambda tx, n=n: order.append(n), lock=Lock.server(70)) for n in range(8)]
        try:
            assert await database.write(count, lock=Lock.player(7, 80)) == 0
            assert order == []
        finally:
            release.set()
        await asyncio.gather(holder, *blocked)
    assert order == list(range(8))


async def test_behind_a_pooler_the_log_names_the_cure(postgres_url, caplog):
    forget = text("DEALLOCATE ALL")  # as if the next transaction were given another connection
    for url, named in (f"{postgres_url}?pgbouncer=true", False), (postgres_url, True):
        async with opened(url, writers=1) as database:
            await database.write(lambda tx: tx.run(forget), lock=EVERYONE)
            assert await database.write(count, lock=EVERYONE) == 0
        assert ("add ?pgbouncer=true" in caplog.text) == named


@pytest.mark.parametrize("players", [1, 20])
async def test_a_press_takes_four_round_trips_however_many_come_with_it(postgres_url, players):
    """If this fails, a use case has gained a read: join it to one that is made already."""
    wallets, ids = [WalletId(10 + number, 70) for number in range(players)], iter(range(1, 1000))

    async def everyone(use_case, arguments):
        callers = [Caller(next(ids), wallet, "player", NEW_YEAR) for wallet in wallets]
        for caller in callers:
            await database.write(
                lambda tx, c=caller: stack_next_deal(tx, c.wallet, "* 789 234 234", c.interaction_id, 6),
                lock=EVERYONE,
            )
        before = proxy.trips
        screens = await asyncio.gather(
            *(
                write(database, caller.interaction_id, use_case, *each, wallet=caller.wallet)
                for caller, each in zip(callers, arguments, strict=True)
            )
        )
        assert proxy.trips - before <= 4, use_case
        return screens

    async with DistantProxy(postgres_url) as proxy, opened(proxy.url, writers=1) as database:
        screens = await everyone(play.deal, [["10"]] * players)
        for action in (Action.HIT, Action.STAND):
            screens = await everyone(
                play.press, [(each.round_id, each.move_number, action) for each in screens]
            )
        await everyone(play.deal_again, [[each.round_id] for each in screens])


async def test_tasks_run_together_share_their_trips_and_a_refusal_in_one_undoes_them_all(postgres_url):
    def work(tx, numbers, *then):
        counts = tx.together(partial(counting_then_adding(number), tx) for number in numbers)
        return counts + tx.together(partial(step, tx) for step in then)

    async with DistantProxy(postgres_url) as proxy, opened(proxy.url, writers=1) as database:
        await database.write(count, lock=EVERYONE)  # to connect
        before = proxy.trips
        works = partial(work, numbers=[1, 2]), partial(work, numbers=[3])
        assert await asyncio.gather(
            *(database.write(each, lock=Lock.server(70 + number)) for number, each in enumerate(works))
        ) == [[0, 0], [0]]
        assert proxy.trips - before == 2
        refused, _ = await together(database, lambda tx: work(tx, [4, 5], count, refuse, count), adding(6))
        assert isinstance(refused, ZeroDivisionError)
        assert await stored(database) == [1, 2, 3, 6]


async def test_no_press_at_a_full_table_takes_a_trip_for_each_seat(postgres_url):
    wallets, ids = [WalletId(10 + number, 70) for number in range(7)], iter(range(1, 1000))
    trips = defaultdict(list)

    async def press(wallet, use_case, *args):
        before = proxy.trips
        visit = await write(database, next(ids), use_case, *args, wallet=wallet)
        trips[use_case.__name__].append(proxy.trips - before)
        return visit.scene

    async with DistantProxy(postgres_url) as proxy, opened(proxy.url, writers=1) as database:
        for wallet in wallets:
            await write(database, next(ids), chips.claim_daily, wallet=wallet)
        scene = await press(wallets[0], opening.open_table, None, 30)
        for number in range(3):
            for wallet in wallets:
                scene = await press(wallet, betting.join, scene.id, None, number)
            while owed := [(seat, view) for seat, view in enumerate(scene.views) if view.legal_actions]:
                seat, view = owed[0]
                [action] = view.legal_actions & {Action.STAND, Action.DECLINE_INSURANCE}
                scene = await press(
                    wallets[seat], moves.press, scene.id, None, scene.number, scene.move_count, action
                )
    assert statistics.median(trips["press"]) == 3
    assert max(trips["press"] + trips["join"]) == 5


async def test_a_task_that_must_see_its_own_writes_lets_no_other_job_in(database):
    def reading_first(tx):
        tx.together([partial(count, tx), partial(tx.changed, ADD, id=4, until=0)])
        refuse(tx)

    await together(database, adding(5), reading_first)
    assert await stored(database) == [5]

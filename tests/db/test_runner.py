import asyncio
import threading

import pytest
from sqlalchemy import text

from blackjack import refusals
from blackjack.admin import settings as admin
from blackjack.db.opening import open_database
from blackjack.db.queries import expiring
from blackjack.db.runner import Database
from blackjack.errors import Duplicate
from blackjack.host.audit import audit
from blackjack.model import EVERYONE, HOUSEKEEPING, Lock, Target, WalletId
from blackjack.solo import play
from blackjack.wallet import chips
from blackjack.wallet.caller import Caller
from blackjack.wallet.locks import Write
from tests.harness.driver import NEW_YEAR, OTHER, PLAYER
from tests.wire import until


@pytest.fixture
async def two(database_url):
    """Two runners on one database, as two processes would have."""
    backends = [open_database(database_url) for _ in range(2)]
    databases = [Database(backend) for backend in backends]
    yield databases
    assert audit(backends[0]).problems == []
    for database in databases:
        await database.close()


def write(database, number, use_case, *args, wallet=PLAYER, **kwargs):
    caller = Caller(number, wallet, "player", NEW_YEAR)
    lock = use_case.lock_of(caller, *args) if isinstance(use_case, Write) else Lock.player(*wallet)
    return database.write(lambda tx: use_case(tx, caller, *args, **kwargs), lock=lock, receipt=number)


async def together(two, numbers, use_case, *args, **kwargs):
    writes = [write(two[i % 2], number, use_case, *args, **kwargs) for i, number in enumerate(numbers)]
    return await asyncio.gather(*writes, return_exceptions=True)


async def test_racing_claims_pay_once(two):
    results = await together(two, range(1, 41), chips.claim_daily)
    assert sorted(type(result).__name__ for result in results) == ["DailyClaimed"] * 39 + ["Purse"]


async def test_racing_grants_all_count(two):
    results = await together(two, range(1, 41), admin.adjust, Target(PLAYER.user_id, "player"), 1, take=False)
    assert sorted(result.balance for result in results) == list(range(1001, 1041))


async def test_racing_copies_of_one_event_act_once(two):
    results = await together(two, [7] * 20, play.deal, "100")
    assert sum(isinstance(result, Duplicate) for result in results) == 19


async def test_a_failure_undoes_its_own_writes_and_not_those_sharing_its_commit(two):
    def claim_then_fail(tx, caller):
        chips.claim_daily(tx, caller)
        raise ZeroDivisionError

    failed, claimed = await asyncio.gather(
        write(two[0], 1, claim_then_fail),
        write(two[0], 2, chips.claim_daily, wallet=OTHER),
        return_exceptions=True,
    )
    assert isinstance(failed, ZeroDivisionError)
    assert claimed.balance == 1500
    assert (await write(two[1], 3, chips.balance)).balance == 1000


async def test_a_lease_has_one_holder_until_it_lapses(two):
    def take(holder, now):
        return two[0].write(
            lambda tx: expiring.take_lease(tx, "chore", holder, now, now + 10), lock=HOUSEKEEPING
        )

    turns = [("a", 0), ("b", 9), ("a", 9), ("b", 18), ("b", 19)]
    assert [await take(holder, now) for holder, now in turns] == [True, False, True, False, True]


async def test_a_sweep_forgets_only_old_receipts(two):
    await together(two, [5, 10], chips.balance)
    await two[0].write(lambda tx: expiring.sweep(tx, NEW_YEAR, receipts_before=10), lock=HOUSEKEEPING)
    old, recent = await together(two, [5, 10], chips.balance)
    assert (old.balance, type(recent)) == (1000, Duplicate)


async def test_a_closed_database_refuses(sqlite_url):
    database = Database(open_database(sqlite_url))
    await database.close()
    with pytest.raises(refusals.Unavailable):
        write(database, 1, chips.balance)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
@pytest.mark.parametrize(
    ("held", "wanted", "waits"),
    [
        (Lock.player(7, 70), Lock.player(7, 80), True),
        (Lock.player(7, 70), Lock.player(8, 70), False),
        (Lock.player(7, 70), Lock.server(70), True),
        (Lock.server(70), Lock.player(7, 70), True),
        (Lock.server(70), Lock.player(7, 80), False),
        (Lock.player(7, 70), EVERYONE, True),
        (EVERYONE, HOUSEKEEPING, True),
        (Lock.player_everywhere(7), Lock.player(7, 80), True),
        (Lock.player_everywhere(7), Lock.server(70), True),
        (Lock.server(70), Lock.player_everywhere(7), True),
        (Lock.player_everywhere(7), Lock.player(8, 70), False),
        (Lock.player_everywhere(7), Lock.server(80), False),
    ],
)
async def test_a_write_waits_only_for_another_process_whose_lock_overlaps(two, held, wanted, waits):
    holding, release = threading.Event(), threading.Event()
    blocked = text("SELECT count(*) FROM pg_locks WHERE NOT granted")

    def hold(tx):
        tx.value(blocked)  # Its locks are certainly taken once it has had an answer.
        holding.set()
        release.wait()

    await write(two[0], 1, chips.claim_daily, wallet=WalletId(7, 70))
    holder = two[0].write(hold, lock=held)
    await until(holding.is_set)
    other = two[1].write(lambda tx: None, lock=wanted)
    while not (other.done() or await two[0].read(lambda tx: tx.value(blocked))):
        pass
    waited = not other.done()
    release.set()
    await asyncio.gather(holder, other)
    assert waited == waits

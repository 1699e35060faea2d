"""What can't be seen through one bot: two processes at a month's end, and what a large server costs."""

import asyncio
import itertools
from contextlib import closing

import pytest
from sqlalchemy import event

from blackjack.admin import settings as admin
from blackjack.admin import trail
from blackjack.admin.reset import end_season
from blackjack.db.opening import open_database
from blackjack.db.queries import accounts, ledger
from blackjack.db.runner import Database
from blackjack.host.audit import audit
from blackjack.model import DAY, Board, Handle, Reason, Target, WalletId
from blackjack.records import reports
from blackjack.solo import message, play
from blackjack.wallet import chips, seasons
from blackjack.wallet.caller import Caller
from blackjack.wallet.store import Store
from tests.harness.driver import ADMIN, NEW_YEAR, PLAYER

FEBRUARY = NEW_YEAR + 31 * DAY
SERVER = PLAYER.guild_id


@pytest.mark.parametrize(("day", "end"), [(0, 31), (30.99999, 31), (31, 59), (364, 365), (789, 790)])
def test_a_month_ends_as_the_next_begins(day, end):
    assert seasons.month_end(NEW_YEAR + int(day * DAY)) == NEW_YEAR + end * DAY


async def test_two_processes_end_a_month_once_and_one_gets_its_podium(database_url):
    backends = [open_database(database_url) for _ in range(2)]
    stores, ids = [Store(Database(backend)) for backend in backends], itertools.count(1)
    people = [WalletId(100 + number, SERVER) for number in range(12)]

    def everyone(now, use_case, *args):
        return asyncio.gather(
            *(
                store.write_once(use_case, Caller(next(ids), wallet, "p", now), *args)
                for wallet, store in zip(people, itertools.cycle(stores))
            )
        )

    boss = Caller(next(ids), ADMIN, "admin", NEW_YEAR)
    await stores[0].write_once(admin.change_settings, boss, {"season": "monthly"})
    await everyone(NEW_YEAR, chips.claim_daily)
    await everyone(NEW_YEAR, play.deal, "100")
    assert {purse.balance for purse in await everyone(FEBRUARY, chips.claim_daily)} == {1500}
    tries = [store.write(seasons.take_podium, SERVER) for store in stores * 3]
    [podium] = filter(None, await asyncio.gather(*tries))
    assert (podium.season, podium.following.number) == (0, 1)
    assert audit(backends[0]).problems == []
    for store in stores:
        await store.close()


@pytest.mark.parametrize(
    "late_write",
    [(message.note_new_message, Handle("a-token", NEW_YEAR)), (message.keep_within_reach,)],
    ids=["new", "kept"],
)
def test_a_reset_between_a_deal_and_the_note_of_its_message_still_refunds_it(driver, late_write):
    table = driver.deal(PLAYER, "T 6 T 6", "10")
    driver.do(ADMIN, end_season, 0, 1000)
    driver.do(PLAYER, late_write[0], table.round_id, *late_write[1:])
    driver.do(PLAYER, chips.claim_daily)
    assert driver.sql("SELECT reason, amount FROM ledger WHERE round_id > 0 ORDER BY number") == [
        ("bet", -10),
        ("refund", 10),
    ]


def steps_taken(url, size):
    """By SQLite's virtual machine: a cost that no other load on the computer can change."""
    ids, steps = itertools.count(1), {}

    def caller(wallet):
        return Caller(next(ids), wallet, "p", NEW_YEAR)

    backend, opened = open_database(url), []
    event.listen(backend.engine, "checkout", lambda connection, *_: opened.append(connection))
    with closing(backend), backend.transaction(backend.begin_write) as tx:
        admin.adjust(tx, caller(ADMIN), Target(PLAYER.user_id, "p"), 1, take=False)
        for number in range(size):
            wallet = WalletId(100 + number, SERVER)
            admin.adjust(tx, caller(ADMIN), Target(wallet.user_id, "p"), 1 + number * 1000, take=False)
            play.deal(tx, caller(wallet), None, True)
            chips.claim_daily(tx, Caller(next(ids), PLAYER, "p", NEW_YEAR + number * DAY))
            # A page of the ledger reads outwards as far as the nearest rounds, so this player has some.
            ledger.post(
                tx, accounts.load(tx, PLAYER, NEW_YEAR), 1, Reason.PAYOUT, NEW_YEAR, round_id=1 + number
            )
        work = {
            "log": (ADMIN, trail.older_acts, 40),
            "ledger": (ADMIN, trail.older_entries, PLAYER.user_id),
            "history": (PLAYER, reports.history),
            "reset": (ADMIN, end_season, 0, 1000),
            "emptied board": (ADMIN, reports.leaderboard, Board.CHIPS),
        }
        for name, (wallet, use_case, *args) in work.items():
            counter = itertools.count()
            opened[-1].set_progress_handler(lambda counter=counter: next(counter) < 0, 1)
            use_case(tx, caller(wallet), *args)
            steps[name] = next(counter)
    return steps


def test_a_reset_and_a_page_cost_no_more_in_a_larger_server(tmp_path):
    small, large = (steps_taken(f"sqlite:///{tmp_path}/{size}.db", size) for size in (70, 280))
    assert min(small.values()) > 0
    assert large == pytest.approx(small, rel=0.05)

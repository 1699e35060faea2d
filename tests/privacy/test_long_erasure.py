"""A history that is too long for one transaction is erased in portions."""

from itertools import pairwise

import pytest

from blackjack.db.queries import history
from blackjack.game.view import Action
from blackjack.host.restoring import restore_in_place
from blackjack.model import DAY, WalletId
from blackjack.privacy import departures, erasure
from blackjack.refusals import Busy
from blackjack.shared import opening
from blackjack.solo import play
from blackjack.wallet import chips
from tests.harness.driver import OTHER, PLAYER, Driver
from tests.wire import until

ELSEWHERE = WalletId(PLAYER.user_id, 0)
THEIR_ROWS = "SELECT count(*) FROM {} WHERE user_id = {}"


@pytest.fixture(autouse=True)
def small_portions(monkeypatch):
    monkeypatch.setattr(history, "PORTION", 3)


@pytest.fixture
def begun(database_url):
    """Two players of seven rounds, one of whom also plays elsewhere, and has begun to be erased."""
    with Driver(database_url) as driver:
        for wallet in [PLAYER, OTHER] * 7:
            driver.press(wallet, driver.deal(wallet, "* 789 T T", "10"), Action.STAND)
        for _ in range(5):
            driver.press(ELSEWHERE, driver.deal(ELSEWHERE, "* * T T"), Action.STAND)
        driver.do(PLAYER, opening.open_table, "10", 30)
        assert driver.do(PLAYER, erasure.erase) is None
        yield driver


def rows(driver, table, wallet=PLAYER):
    return driver.sql(THEIR_ROWS.format(table, wallet.user_id))[0][0]


def test_each_step_is_small_and_leaves_the_books_in_order(begun):
    left = [rows(begun, "rounds")]
    assert rows(begun, "seats") == 0
    while begun.write(erasure.erase_more, PLAYER.user_id):
        left.append(rows(begun, "rounds"))
        assert left[-2] - left[-1] <= history.PORTION
        assert begun.problems() == []
    assert left[0] == 12
    assert left[-1] <= 2 * history.PORTION
    assert [rows(begun, table) for table in ("players", "wallets", "rounds", "ledger")] == [0] * 4
    assert (rows(begun, "rounds", OTHER), begun.problems()) == (7, [])


def test_meanwhile_they_can_stake_nothing_anywhere_and_can_ask_again(begun):
    for wallet in (PLAYER, WalletId(PLAYER.user_id, 99)):
        with pytest.raises(Busy):
            begun.do(wallet, play.deal, "10")
    assert begun.do(PLAYER, erasure.stake_in_play) is begun.do(PLAYER, erasure.erase) is None


def test_a_late_step_leaves_alone_what_they_have_begun_since(begun):
    while begun.write(erasure.erase_more, PLAYER.user_id):
        pass
    begun.do(ELSEWHERE, chips.claim_daily)
    assert not begun.write(erasure.erase_more, PLAYER.user_id)
    assert begun.balance(ELSEWHERE) == 1500


def test_restoring_a_backup_from_halfway_finishes_it(begun):
    begun.write(erasure.erase_more, PLAYER.user_id)
    restore_in_place(begun.url)
    assert (rows(begun, "players"), begun.problems()) == (0, [])


@pytest.mark.parametrize("returns", [False, True])
def test_a_long_wallet_of_a_server_that_has_left_goes_in_portions_too(database_url, returns):
    guild_id, days = PLAYER.guild_id, range(departures.GRACE_DAYS + 1)
    with Driver(database_url) as driver:
        for _ in range(10):
            driver.press(PLAYER, driver.deal(PLAYER, "* 789 T T", "10"), Action.STAND)
        driver.write(departures.note_gone, guild_id, driver.now)
        left = [10]
        for now in (driver.now + day * DAY for day in days):
            while driver.write(departures.delete_some, guild_id, now):
                left.append(rows(driver, "rounds"))
                assert driver.problems() == []
                if returns:
                    driver.write(departures.note_joined, guild_id)
        assert max(before - after for before, after in pairwise(left)) == history.PORTION
        assert (rows(driver, "wallets"), rows(driver, "players")) == (0, 1)


async def play_rounds(player, count):
    for _ in range(count):
        await player.press(await player.deal("* 789 T T", bet="10"), "Stand")


async def test_they_are_told_only_once_all_of_it_is_gone(harness, player):
    await play_rounds(player, 5)
    question = await player.press(await player.slash("privacy"), "Erase my data")
    assert "erased" in (await player.press(question, "Erase everything")).text
    assert harness.sql("SELECT count(*) FROM players") == [(0,)]


@pytest.mark.parametrize("table", ["players", "wallets"])
async def test_the_next_start_finishes_what_a_crash_cut_short(harness, player, table):
    await play_rounds(player, 5)
    harness.sql(f"UPDATE {table} SET erasing = true")
    await harness.restart()
    await until(lambda: harness.sql(f"SELECT count(*) FROM {table}") == [(0,)])

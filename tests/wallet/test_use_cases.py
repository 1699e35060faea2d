"""The queries that the state machine doesn't reach, on both databases."""

import pytest

from blackjack import Action
from blackjack.admin import settings as admin
from blackjack.admin.reset import end_season
from blackjack.model import DAY, LOWEST_RANK, Board, Kind, Stats, Style, Target
from blackjack.practice import coaching
from blackjack.privacy import erasure, export
from blackjack.records import reports
from blackjack.refusals import OutOfRange
from blackjack.solo import play
from blackjack.wallet import chips, fairness, personal, refusals
from tests.harness.driver import ADMIN, OTHER, PLAYER, Driver


def test_reports_follow_play(driver):
    driver.press(PLAYER, driver.deal(PLAYER, "T T 5 6 T", "100"), Action.DOUBLE)
    driver.deal(PLAYER, "A T T 5", "50")
    driver.deal(OTHER, "* 5 A T", "1000")
    record = driver.do(PLAYER, reports.record)
    assert record.totals[Kind.CASINO] == Stats(rounds=2, wins=1, best_streak=1, biggest_win=200, net=150)
    assert [amount for _, amount in record.balances] == [1000, 1200, 1150]
    assert [past.net for past in driver.do(PLAYER, reports.history).rounds] == [-50, 200]
    assert [len(r.decisions) for r in driver.do(PLAYER, coaching.recent_rounds)[Kind.CASINO]] == [0, 1]
    for board, values in ((Board.CHIPS, [2500, 1150]), (Board.NET, [1500, 150])):
        found = driver.do(PLAYER, reports.leaderboard, board, page=7)
        assert ([row.value for row in found.rows], found.own.rank) == (values, 2)


def test_the_chart_samples_a_long_ledger_from_end_to_end(driver):
    for _ in range(300):
        driver.do(ADMIN, admin.adjust, Target(PLAYER.user_id, "player"), 1, take=False)
    amounts = [amount for _, amount in driver.do(PLAYER, reports.record).balances]
    assert (len(amounts), amounts[-1]) == (128, 1300)
    assert amounts == sorted(amounts)
    assert amounts[0] < 1003


def test_ranks_are_exact_down_to_the_limit(database_url):
    with Driver(database_url) as driver:
        driver.do(PLAYER, chips.claim_daily)
        numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {LOWEST_RANK})"
        driver.sql(f"{numbers} INSERT INTO players (user_id, style, player_seed) SELECT i, 'text', '' FROM n")
        driver.sql(
            f"{numbers} INSERT INTO wallets (user_id, guild_id, display_name, balance, worth, entries, "
            f"ranked, daily_day) SELECT i, {PLAYER.guild_id}, 'x', 1500 + i, 1500 + i, 1, true, 0 FROM n"
        )
        assert driver.do(PLAYER, reports.leaderboard, Board.CHIPS).own.rank is None
        driver.do(ADMIN, admin.adjust, Target(PLAYER.user_id, "player"), 2, take=False)
        last_page = driver.do(PLAYER, reports.leaderboard, Board.CHIPS, page=10**9)
        assert (last_page.own.rank, last_page.more) == (LOWEST_RANK - 1, False)
        assert last_page.own in last_page.rows


def test_a_finished_round_keeps_its_result_whatever_a_replay_would_say(database_url):
    with Driver(database_url) as driver:
        won = driver.deal(PLAYER, "* 5 A T", "100")
        driver.sql(f"UPDATE rounds SET server_seed = '{'0' * 64}'")
        [past] = driver.do(PLAYER, reports.history).rounds
        assert (past.view, past.net) == (won.view, 150)


def test_deal_on_an_old_table_brings_back_the_open_round(driver):
    old, current = driver.deal(PLAYER, "* 5 A T", "100"), driver.deal(PLAYER, "* 5 T 2", "10")
    table = driver.do(PLAYER, play.deal_again, old.round_id)
    assert (table.round_id, table.balance) == (current.round_id, 1140)


def test_a_button_uses_its_rounds_wallet(driver):
    table, elsewhere = driver.deal(PLAYER, "8 T T T", "100"), PLAYER._replace(guild_id=0)
    caller = driver.caller(elsewhere)
    caller.guild_id = PLAYER.guild_id  # The bot has left this server, and the player has it as their own app.
    driver.press(caller, table, Action.STAND)
    assert (driver.balance(PLAYER), driver.balance(elsewhere)) == (1100, 1000)


def test_choices_breaks_export_and_erasure(driver):
    driver.do(PLAYER, personal.set_style, Style.TEXT)
    driver.do(PLAYER, fairness.commitment, "mine")
    assert driver.deal(PLAYER, "A T T 5", "400").style is Style.TEXT
    until = driver.do(PLAYER, personal.take_break, 2, driver.now + 9 * DAY)
    assert driver.do(PLAYER, export.summary)[0]["wallets"][0]["balance"] == 600
    for section, key, last in (("rounds", "player_seed", "mine"), ("ledger", "amount", -400)):
        rows = driver.do(PLAYER, lambda tx, _, read: read(tx, PLAYER, 0), export.SECTIONS[section])
        assert rows[max(rows)][key] == last

    driver.do(PLAYER, erasure.erase)
    assert driver.sql("SELECT count(*) FROM rounds") == driver.sql("SELECT count(*) FROM ledger") == [(0,)]
    assert driver.do(PLAYER, export.summary)[0]["kept_after_erasure"][0]["balance"] == 600
    with pytest.raises(refusals.OnBreak) as refusal:
        driver.do(PLAYER, play.deal, "10")
    assert refusal.value.until == until == driver.now + 2 * DAY
    assert driver.balance(PLAYER) == 600


@pytest.mark.parametrize("days", [0, -1, 366])
def test_a_breaks_length_is_checked_whatever_discord_let_through(driver, days):
    with pytest.raises(OutOfRange):
        driver.do(PLAYER, personal.take_break, days, driver.now + DAY)


def test_the_largest_amounts_stay_exact(driver):
    most = admin.MOST_CHIPS
    driver.do(ADMIN, admin.change_settings, {"max_bet": most, "starting_chips": most})
    for _ in range(3):
        driver.deal(PLAYER, "* 5 A T", "all")
    assert driver.balance(PLAYER) == 5_500_000_000
    assert driver.do(PLAYER, reports.leaderboard, Board.NET).own.value == 4_500_000_000
    driver.do(ADMIN, end_season, 0, most)
    assert driver.balance(PLAYER) == most

import pytest

from tests.harness.admins import board, export, go_to, headings, remove, reset, rows
from tests.harness.friends import bet_and_deal, dealt, started


@pytest.fixture
def harness_url(database_url):
    return database_url


async def test_a_ban_keeps_a_player_from_both_kinds_of_table(player, other, admin):
    await admin.slash("casino ban", player=player.actor)
    for command in ("table", "tournament"):
        assert "has banned you" in (await player.slash(command)).text
    assert "has banned you" in (await player.press(await other.slash("table"), "Join")).text


async def test_a_press_at_a_table_brings_the_months_podium(harness, player, other, admin):
    await admin.slash("casino set", season="monthly")
    await other.slash("daily")
    go_to(harness, 2026, 1, 31, 23, 59, 58)
    table = await player.slash("table", bet="100")
    go_to(harness, 2026, 2, 1)
    [podium] = (await other.actor.click(table.message, label="Join")).followups
    assert "other · **1,500**" in podium.embeds[0].fields[0].value


async def test_a_removal_refunds_a_seat_and_the_others_play_on(harness, player, other, admin):
    table = await dealt(harness, [player, other], "8 T T T T T")
    await player.press(table, "Stand")
    ledger = await admin.slash("casino player", player=player.actor)
    assert headings(ledger)[0] == "Round in play · -100 → 900"
    assert "Dealer" not in ledger.text
    await remove(admin, player.actor)
    await other.press(table, "Stand")
    assert (await player.balance(), await board(other)) == (1000, ["🥇 other · 1,100"])


async def test_tournament_wins_have_a_board_and_last_for_a_season(harness, player, other, admin):
    table = await started([player, other], hands=3)
    await bet_and_deal(harness, table, {player: 10, other: 1000}, "A T T 5 T 5")
    assert "Tournaments\nPlayed 1\nWon 0" in (await other.slash("stats")).text
    assert (await export(player))["wallets"][0]["tournaments"] == {"played": 1, "won": 1}
    assert await board(other, "tournaments") == ["🥇 player · 1 win"]

    _, [podium] = await reset(admin)
    assert "Tournaments\n🥇 player · 1 win" in podium.text
    this_season, _, career = (await player.slash("stats")).text.partition("Career")
    assert "Tournaments" not in this_season
    assert "Tournaments: 🥇 1" in career
    shown = await other.slash("leaderboard", by="tournaments")
    assert rows(shown) == []
    assert rows(await other.press(shown, "Past seasons")) == ["🥇 player · 1 win"]

"""A tournament counts only if it was really played."""

import pytest

from tests.harness.friends import FIRST_WINS, QUIET, bet_and_deal, forfeit, line_of, play_hand, started

UNRANKED = "This tournament isn't ranked"


def wins(harness):
    return dict(harness.sql("SELECT user_id, won FROM tournament_stats"))


@pytest.mark.parametrize(("hands", "played", "ranked"), [(3, 1, False), (3, 2, True), (4, 2, True)])
async def test_a_rival_who_leaves_must_have_played_half_the_hands(
    harness, player, other, hands, played, ranked
):
    table = await started([player, other], hands=hands)
    for _ in range(played):
        await play_hand(harness, table, {player: 10, other: 10}, QUIET)
    await forfeit(other, table)
    assert "player wins the tournament" in table.text
    assert (UNRANKED not in table.text) == ("🥇" in table.text) == ranked
    assert wins(harness) == ({player.id: 1, other.id: 0} if ranked else {})
    assert harness.sql("SELECT user_id FROM medals") == [(player.id,)] * ranked


async def test_a_walkover_in_mid_hand_ends_it_at_once_and_keeps_the_hidden_card_hidden(
    harness, player, other
):
    table = await started([player, other])
    question = await other.press(table, "Leave")
    await bet_and_deal(harness, table, {player: "all", other: 10}, QUIET)
    await other.press(question, "Leave tournament")
    assert f"player wins the tournament!\n{UNRANKED}" in table.text
    assert "player · 1,000" in table.text
    assert table.enabled == {"Rematch"}
    assert harness.last_seed not in harness.everything_sent()


async def test_a_rival_who_goes_broke_has_played_enough(harness, player, other):
    table = await started([player, other])
    await play_hand(harness, table, {player: 10, other: "all"}, FIRST_WINS)
    assert UNRANKED not in table.text
    assert wins(harness) == {player.id: 1, other.id: 0}


async def test_a_rival_whom_the_clock_played_broke_has_not(harness, player, other):
    table = await started([player, other])
    await bet_and_deal(harness, table, {player: 10, other: "all"}, FIRST_WINS)
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    assert f"player wins the tournament!\n{UNRANKED}" in table.text


async def test_a_player_who_did_nothing_gets_no_ranked_win_from_rivals_who_go_broke(harness, pair, third):
    table = await started([*pair, third])
    await bet_and_deal(harness, table, {**dict.fromkeys(pair, "all"), third: 10}, f"{QUIET} T 7")
    for person in pair:
        await person.press(table, "Stand")
    await harness.env.advance_time(32)
    assert f"third wins the tournament!\n{UNRANKED}" in table.text
    assert wins(harness) == {}


async def test_medals_go_to_those_who_played_and_beat_somebody(harness, player, other, third):
    table = await started([player, other, third], hands=3)
    for _ in range(3):
        await play_hand(harness, table, {player: 10, other: 20, third: 30}, "9T T" + " 2345678" * 6)
    medals = harness.sql("SELECT user_id, contest, place, won FROM medals ORDER BY place")
    assert medals == [(player.id, "tournament", 1, 1), (other.id, "tournament", 2, 1)]
    assert [medal in table.text for medal in "🥇🥈🥉"] == [True, True, False]


@pytest.mark.parametrize("rivals", [0, 1])
async def test_an_absent_player_with_the_most_chips_does_not_win(harness, player, other, third, rivals):
    bets = dict(list({player: 50, other: 100}.items())[: rivals + 1])
    table = await started([*bets, third], hands=3)
    cards = " ".join(["9T T", *["2345678 2345678"] * len(bets), "T 567"])
    await bet_and_deal(harness, table, {**bets, third: 10}, cards)
    for person in bets:
        await person.press(table, "Stand")
    await harness.env.advance_time(32)
    for _ in range(2):
        await play_hand(harness, table, bets, cards, away=1)
    assert "player wins the tournament" in table.text
    assert line_of(table, "third")[0] == f"{rivals + 2}\\. third · 970 💤"
    assert "missed more than half of the hands" in table.text
    assert wins(harness) == ({player.id: 1, other.id: 0, third.id: 0} if rivals else {})

"""Nobody waits twice for a player who has walked away, and any press brings that player back."""

import pytest

from tests.harness.friends import QUIET, bet_and_deal, dealt, line_of, stack, started

QUIET_THREE = " ".join(["* 56789", *["23456789"] * 6])  # Everyone has a move to make.


def mark(table, name):
    return line_of(table, name)[0][0]


async def bet(harness, table, people, cards, seats):
    for person in people[:-1]:
        await person.press(table, "Bet")
    stack(harness, cards, seats, by_next_bet=True)
    await people[-1].press(table, "Bet")


@pytest.fixture
async def table(harness, pair, third):
    """A tournament between hands, after the clock has played one for the third."""
    table = await started([*pair, third])
    await bet_and_deal(harness, table, dict.fromkeys([*pair, third], 10), QUIET_THREE)
    for person in pair:
        await person.press(table, "Stand")
    await harness.env.advance_time(32)
    return table


async def test_after_one_clock_the_others_play_on_without_waiting(harness, pair, table):
    assert [mark(table, name) for name in ("player", "other", "third")] == ["⏳", "⏳", "💤"]
    assert "💤 Away" in table.text
    for left in (8, 7):
        await bet(harness, table, pair, QUIET_THREE, 3)
        assert mark(table, "third") == "💤"
        for person in pair:
            await person.press(table, "Stand")
        assert table.embed.title == f"Tournament · {left} hands left"


async def test_a_missed_bet_costs_the_others_one_clock_and_not_two(harness, player, other):
    table = await started([player, other])
    await player.press(table, "Bet")
    stack(harness, QUIET, 2, deal_id=int(harness.last_event["id"]))
    await harness.env.advance_time(32)
    await player.press(table, "Stand")
    assert table.embed.title == "Tournament · 9 hands left"


async def test_an_away_seat_is_played_at_once_when_the_others_have_nothing_to_decide(harness, player, other):
    table = await started([player, other])
    await bet_and_deal(harness, table, {player: 10, other: 10}, QUIET)
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    await bet(harness, table, [player], "* 5 A T 2345 2345", 2)
    assert table.embed.title == "Tournament · 8 hands left"


@pytest.mark.parametrize("press", ["Bet", "Leave", "Check deal", "Change bet", "a bad bet", "/hit"])
async def test_any_press_between_hands_brings_a_player_back(pair, third, table, press):
    if press == "a bad bet":
        assert "from 10 to" in (await third.answer_box(table, "Change bet", "5")).text
    elif press == "/hit":
        await third.slash("hit")
    else:
        await third.actor.click(table.message, label=press)
    assert "💤" not in table.text
    for person in pair:
        await person.press(table, "Bet")
    assert ("Bet" in table.enabled) == (press != "Bet")


@pytest.mark.parametrize("verb", ["table_hit", "table_split", "table_join"])
async def test_a_player_who_comes_back_in_mid_hand_plays_it_even_if_that_press_is_refused(
    harness, pair, third, table, verb
):
    await bet(harness, table, pair, " ".join([*QUIET_THREE.split()[:-2], "23", "45"]), 3)
    await third.press_id(table, table.id_of("Hit").replace("table_hit", verb))
    for person in pair:
        await person.press(table, "Stand")
    assert mark(table, "third") == "⏳"


async def test_a_bet_that_comes_after_the_clocks_is_told_so(harness, pair, third, table):
    late = table.id_of("Bet")
    await bet(harness, table, pair, QUIET_THREE, 3)
    assert "that bet came too late" in (await third.press_id(table, late)).text


async def test_a_move_that_comes_after_the_clocks_is_told_so(third, table):
    assert "Time ran out" in (await third.press_id(table, table.id_of("Hit"))).text


@pytest.mark.parametrize("hands_played", [0, 2])
async def test_with_everyone_away_no_hand_is_dealt_and_it_ends_unranked(harness, pair, hands_played):
    table = await started(pair, hands=3)
    for _ in range(hands_played):
        await bet(harness, table, pair, QUIET, 2)
        for person in pair:
            await person.press(table, "Stand")
    assert "If nobody bets in time, the tournament ends" in table.text
    await harness.env.advance_time(32)
    assert "Nobody bet in time, so the tournament ended early.\nThis tournament isn't ranked" in table.text
    assert "🏆" not in table.text
    assert harness.sql("SELECT number FROM tables") == [(hands_played,)]
    assert harness.sql("SELECT * FROM tournament_stats") == []


async def test_no_hand_is_dealt_when_its_only_bet_is_withdrawn(harness, player, other, third, admin):
    table = await started([player, other, third])
    await player.press(table, "Bet")
    await admin.slash("casino ban", player=player.actor)
    await harness.env.advance_time(32)
    assert harness.sql("SELECT phase, number FROM tables") == [("podium", 0)]


@pytest.mark.parametrize("comes_back", [False, True])
async def test_between_rounds_a_table_waits_only_for_those_who_are_there(harness, player, other, comes_back):
    table = await dealt(harness, [player, other], QUIET)
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    assert line_of(table, "other")[0].endswith("💤")
    if comes_back:
        await other.press(table, "Review")
    await player.press(table, "Join")
    assert ("Waiting for" in table.text) == comes_back
    assert harness.sql("SELECT number FROM tables") == [(1 if comes_back else 2,)]


@pytest.mark.parametrize("asks_for_a_hint", [False, True])
async def test_a_missed_insurance_question_leaves_time_to_come_back(harness, player, other, asks_for_a_hint):
    table = await dealt(harness, [player, other], "5 A 2345 2345 2345 2345")
    await player.press(table, "No insurance")
    await harness.env.advance_time(32)
    assert mark(table, "other") == "💤"
    if asks_for_a_hint:
        await other.press(table, "Hint")
    await player.press(table, "Stand")
    assert ("Hit" in table.enabled) == asks_for_a_hint

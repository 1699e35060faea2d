import re

import pytest

import bot
from tests import fairness
from tests.harness.friends import FIRST_WINS, QUIET, bet_and_deal, forfeit, line_of, play_hand, stack, started


async def test_from_entry_to_podium_and_rematch(harness, channel, player, other):
    table = await player.slash("tournament", hands=3)
    assert table.enabled == {"Join", "Leave"}
    await other.press(table, "Join")
    await other.press(table, "Deal")
    assert table.embed.title == "Tournament · 3 hands left"
    for left in ("2 hands left", "1 hand left", "Final standings"):
        await play_hand(harness, table, {player: 100, other: 50}, FIRST_WINS)
        assert table.embed.title == f"Tournament · {left}"
    assert line_of(table, "player")[0].startswith("🥇 player · 1,300")
    assert line_of(table, "other")[0].startswith("2\\. other · 850")
    assert "player wins the tournament" in table.text
    assert [await person.balance() for person in (player, other)] == [1000, 1000]
    assert harness.sql("SELECT * FROM rounds") == []
    assert harness.sql("SELECT played, won FROM tournament_stats ORDER BY won") == [(1, 0), (1, 1)]

    rematch = await other.press(table, "Rematch")
    assert rematch.embed.title == "Tournament · 3 hands"
    assert "joined the rematch" in (await player.press(table, "Rematch")).text
    assert "✅ other\n✅ player" in rematch.text
    assert "🥇" in table.text
    assert len(channel.history()) == 2


async def test_bets_are_sealed_until_the_deal(harness, player, other):
    table = await started([player, other])
    before = len(harness.requests())
    await player.answer_box(table, "Change bet", "777")
    _, private = (request.json for request in harness.requests()[before + 1 :])
    assert "777" not in re.sub(r"<t:\d+|hash: \w+", "", table.text)
    assert (private["content"], private["flags"]) == ("Your bet is **777 chips**.", 64)
    assert "Deal" not in table.enabled
    await player.press_id(table, table.id_of("Deal"))
    assert table.embed.title == "Tournament · 10 hands left"
    stack(harness, QUIET, 2, by_next_bet=True)
    await other.press(table, "Bet")
    assert table.embed.title == "Tournament · Hand 1 of 10"
    assert line_of(table, "player")[0] == "⏳ 1. player · 1,000"
    assert [line_of(table, name)[1].partition(" · ")[2] for name in ("player", "other")] == [
        "bet 777",
        "bet 100",
    ]
    assert "Hint" not in table.buttons
    assert "costs 777 chips, and you have 223" in (await player.press(table, "Double")).text
    assert (await player.press_id(table, table.id_of("Hit").replace("hit", "hint"))).text.startswith(
        "Hints are off"
    )


async def test_a_missing_bet_is_the_minimum_and_the_hand_is_proved_by_the_others(
    harness, player, other, capsys
):
    table = await started([player, other])
    await other.press(table, "Bet")
    deal_id = int(harness.last_event["id"])
    assert "If you don't bet in time, your bet is 10" in table.text
    stack(harness, QUIET, 2, deal_id=deal_id)
    await harness.env.advance_time(32)
    assert line_of(table, "player")[1].endswith("bet 10")
    await other.press(table, "Stand")
    proof = await player.press(table, "Check deal")
    assert f"--deal {deal_id} " in proof.text
    bot.main(fairness.line_of(proof).split())
    assert "OK" in capsys.readouterr().out


async def test_join_only_enters_and_the_button_that_bets_is_called_bet(harness, player, other):
    table = await player.slash("tournament")
    join = table.id_of("Join")
    await other.press(table, "Join")
    await player.press(table, "Deal")
    assert table.rows == [["Bet", "Change bet", "Leave", "Deal"]]
    assert "Press Bet to bet 100" in table.text
    await other.press_id(table, join)  # A second tap, which Discord took just before the start.
    assert harness.sql("SELECT bet FROM seats") == [(None,), (None,)]


@pytest.mark.parametrize(("typed", "words"), [("9", "from 10 to 1,000"), ("1001", "from 10 to 1,000")])
async def test_bets_run_from_ten_to_the_stack(player, other, admin, typed, words):
    await admin.slash("casino set", min_bet=2, max_bet=5)
    assert words in (await player.answer_box(await started([player, other]), "Change bet", typed)).text


async def test_under_ten_is_out_and_the_last_one_left_wins_at_once(harness, player, other, third):
    table = await started([player, other, third])
    await play_hand(harness, table, {player: 10, other: 995, third: 10}, "8 T T T T 2345 T 2345")
    assert line_of(table, "other")[0].startswith("🚪 3. other · 5")
    assert "Press Bet to repeat your bet" in table.text
    assert "You're out" in (await other.press(table, "Bet")).text
    assert not (await other.slash("deal")).private
    await play_hand(harness, table, {player: 10, third: "all"}, FIRST_WINS)
    assert "player wins the tournament" in table.text


async def test_equal_stacks_share_the_win_and_beat_nobody_for_a_medal(harness, player, other):
    table = await started([player, other], hands=3)
    for _ in range(3):
        await play_hand(harness, table, {player: 10, other: 10}, QUIET)
    assert "🥇" not in table.text
    assert harness.sql("SELECT * FROM medals") == []
    assert "player, other share the win" in table.text
    assert harness.sql("SELECT won FROM tournament_stats") == [(1,), (1,)]


@pytest.mark.parametrize("how", ["leave", "break", "erase"])
async def test_a_leader_who_goes_does_not_win(harness, player, other, how):
    table = await started([player, other])
    await play_hand(harness, table, {player: 100, other: 100}, FIRST_WINS)
    if how == "leave":
        await forfeit(player, table)
    elif how == "break":
        await player.press(await player.slash("break", days=1), "Start my break")
    else:
        await player.press(
            await player.press(await player.slash("privacy"), "Erase my data"), "Erase everything"
        )
    await harness.env.advance_time(32)
    assert "other wins the tournament" in table.text


async def test_leave_asks_first_and_its_answer_acts_once_even_after_a_restart(harness, player, other, third):
    table = await started([player, other, third])
    await player.press(await player.press(table, "Leave"), "Cancel")
    question = await player.press(table, "Leave")
    assert question.private
    assert "🚪" not in table.text
    yes = question.id_of("Leave tournament")
    await harness.restart()
    await player.press(question, "Leave tournament")
    assert (question.text, question.rows) == ("You've left the tournament.", [])
    assert "🚪 3. player · 0" in table.text
    before = harness.sql("SELECT * FROM tables")
    await player.press_id(question, yes)
    assert harness.sql("SELECT * FROM tables") == before


async def test_leaving_can_be_confirmed_after_the_cards_are_dealt(harness, player, other, third):
    table = await started([player, other, third])
    question = await player.press(table, "Leave")
    await bet_and_deal(harness, table, dict.fromkeys((player, other, third), 100), f"{QUIET} 2345 2345")
    await player.press(question, "Leave tournament")
    assert "🚪 3. player · 0" in table.text
    for person in (other, third):
        await person.press(table, "Stand")
    assert table.embed.title == "Tournament · 9 hands left"


async def test_a_question_that_outlives_the_tournament_changes_nothing(harness, player, other):
    table = await started([player, other])
    question = await player.press(table, "Leave")
    await play_hand(harness, table, {player: 100, other: "all"}, FIRST_WINS)
    assert "has closed" in (await player.press(question, "Leave tournament")).text
    assert harness.sql("SELECT stack FROM seats ORDER BY since") == [(1100,), (0,)]


async def test_nobody_waits_for_a_player_who_erased_in_the_middle_of_a_hand(harness, player, other, third):
    table = await started([player, other, third])
    await bet_and_deal(harness, table, dict.fromkeys((player, other, third), 10), f"{QUIET} 2345 2345")
    await third.press(await third.press(await third.slash("privacy"), "Erase my data"), "Erase everything")
    for person in (player, other):
        await person.press(table, "Stand")
    assert table.embed.title == "Tournament · 9 hands left"


async def test_latecomers_and_solo_games_are_refused(player, other, third):
    table = await started([player, other])
    assert "already started" in (await third.press(table, "Bet")).text
    assert "one game at a time" in (await player.slash("deal")).text
    assert (await other.slash("table")).embed.title == "Tournament · 10 hands left"


async def test_a_reset_leaves_a_tournament_alone(harness, player, other, admin):
    table = await started([player, other])
    await bet_and_deal(harness, table, {player: 100, other: 100}, FIRST_WINS)
    await admin.press(await admin.slash("casino reset"), "Reset economy")
    for person in (player, other):
        await person.press(table, "Stand")
    assert line_of(table, "player")[0] == "⏳ 1. player · 1,100"


async def test_when_the_last_players_all_go_broke_nobody_who_was_out_before_wins(
    harness, player, other, third
):
    table = await started([player, other, third])
    await play_hand(harness, table, {player: 10, other: 10, third: 995}, f"{QUIET} 2345 2345")
    await play_hand(harness, table, {player: "all", other: "all"}, QUIET)
    assert "player, other share the win" in table.text
    assert line_of(table, "third")[0].startswith("3\\. third · 5")


async def test_when_the_last_players_all_forfeit_nobody_wins(harness, player, other):
    table = await started([player, other])
    await play_hand(harness, table, {player: 100, other: 100}, FIRST_WINS)
    for person in (player, other):
        await person.press(await person.slash("break", days=1), "Start my break")
    await harness.env.advance_time(32)
    assert "ended without a winner" in table.text
    assert "🥇" not in table.text
    assert harness.sql("SELECT * FROM tournament_stats") == []


async def test_one_that_ends_before_its_first_hand_has_no_medal(player, other):
    table = await started([player, other])
    await forfeit(other, table)
    assert "ended without a winner" in table.text
    assert "🥇" not in table.text


async def test_a_seat_that_busts_loses_its_bet_once_and_only_when_the_hand_ends(harness, player, other):
    table = await started([player, other])
    await bet_and_deal(harness, table, {player: 100, other: 100}, "* 2345 T T 2345 2345 T")
    await player.slash("hit")
    assert line_of(table, "player")[0].endswith("player · 1,000")
    await other.press(table, "Stand")
    assert line_of(table, "player")[0].endswith("player · 900")


async def test_rematch_pressed_again_once_it_has_started_places_no_bet(harness, player, other):
    table = await started([player, other])
    await forfeit(other, table)
    rematch = await player.press(table, "Rematch")
    await other.press(rematch, "Join")
    await other.press(rematch, "Deal")
    assert "brought it back" in (await player.press(table, "Rematch")).text
    assert harness.sql("SELECT bet FROM seats WHERE bet IS NOT NULL") == []

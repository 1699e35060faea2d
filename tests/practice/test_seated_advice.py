"""What a player at a shared table is told to do would work there."""

import pytest

from tests.harness.friends import QUIET, bet_and_deal, dealt, line_of, started
from tests.solo.test_change_bet import LOST, banned, on_break

UNDER_AN_ACE = "5 A 2345 2345 2345 2345"


async def advice(player, others_table):
    commands = ("help", "rules", "stats", "history", "leaderboard", "balance", "daily")
    replies = [await player.slash(command) for command in commands]
    replies += [await player.slash("stats", review=True), await player.press(others_table, "Hit")]
    replies += [await player.press_id(others_table, stale) for stale in ("bj:hit:1:0", "bj:juggle")]
    return [reply.text for reply in replies]


@pytest.mark.parametrize(("command", "ban"), [("table", False), ("tournament", True)])
async def test_deal_is_suggested_only_to_a_player_who_has_no_seat(player, other, admin, command, ban):
    await admin.slash("casino set", daily_chips=0)
    others_table = await other.deal("T T 2 3")
    table = await player.slash(command, **{"bet": "100"} if command == "table" else {})
    if ban:
        await banned(player, admin)
    assert [text for text in await advice(player, others_table) if "/deal" in text] == []
    await player.press(table, "Leave")
    assert sum("/deal" in text for text in await advice(player, others_table)) == (9 if ban else 10)


async def test_a_solo_table_deals_again_once_the_seat_is_given_up(player):
    alone = await player.deal(LOST, bet="all")
    table = await player.slash("tournament")
    await player.slash("daily")
    assert "You're at a shared table. Type `/table`" in alone.text
    await player.press(alone, "Refresh")
    assert alone.enabled == {"Refresh", "Review"}
    await player.press(table, "Leave")
    await player.press(alone, "Refresh")
    assert "Bet 10 ·" in (await player.answer_box(alone, "Change bet", "10")).text


async def test_a_closed_solo_round_points_at_the_seat_too(player, admin):
    alone = await player.deal("* 5 T 2", bet="100")
    await admin.press(await admin.slash("casino reset"), "Reset economy")
    await player.slash("table", bet="100")
    await player.press(alone, "Hit")
    assert "doesn't count. You're at a shared table" in alone.text


@pytest.mark.parametrize("bar", [on_break, banned])
async def test_help_offers_no_table_that_would_refuse(player, admin, bar):
    await bar(player, admin)
    assert "/table" not in (await player.slash("help")).text


async def test_the_balance_names_the_command_that_brings_the_stake_back(harness, player, other):
    await dealt(harness, [player, other], QUIET)
    text = (await player.slash("balance")).text
    assert "100 chips in a bet at a shared table. Type `/table`" in text
    assert "/deal" not in text
    assert "⏳ player · bet 100" in (await player.slash("table")).text


async def test_a_typed_move_under_an_ace_leads_back_to_the_table(harness, player, other):
    await dealt(harness, [player, other], UNDER_AN_ACE)
    assert "First press Insurance or No insurance. Type `/table`" in (await player.slash("hit")).text


async def test_a_typed_move_between_deals_says_to_wait(harness, player, other):
    await player.slash("table", bet="100")
    assert "waiting for the next hand" in (await player.slash("hit")).text


async def test_a_tournament_never_points_at_a_game_that_it_would_refuse(harness, player, other, admin):
    table = await started([player, other])
    await bet_and_deal(harness, table, {player: 100, other: 100}, QUIET)
    assert "already started" in (await admin.press(table, "Hit")).text
    hit, check = table.id_of("Hit"), table.id_of("Check deal")
    replies = [await player.press_id(table, check)]
    for person in (player, other):
        await person.press(table, "Stand")
    replies += [await player.slash("hit"), await player.press_id(table, hit)]
    for reply in replies:
        assert reply.private
        assert "/deal" not in reply.text
        assert "/history" not in reply.text


async def test_a_player_who_walked_away_is_told_that_the_clock_moved(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    assert ["⏰" in line_of(table, name)[1] for name in ("player", "other")] == [False, True]
    review = (await other.press(table, "Review")).text
    assert "I moved for you" in review
    assert "made no moves" not in review
    assert "Time ran out" not in (await player.press(table, "Review")).text


async def test_fair_says_that_a_table_has_a_hash_of_its_own(player):
    assert "At a shared table" not in (await player.slash("fair")).text
    await player.slash("table", bet="100")
    assert "A shared table shows its own" in (await player.slash("fair")).text


async def test_the_rules_say_when_a_shared_shoe_is_larger(admin):
    assert "Shared tables" not in (await admin.slash("rules")).text
    await admin.slash("casino set", decks=1)
    assert "Shared tables use 3 decks." in (await admin.slash("rules")).text


async def test_help_offers_friends_only_where_they_can_play(harness, player):
    assert "Play with friends\nOpen a `/table`" in (await player.slash("help")).text
    assert "friends" not in (await harness.in_dm(player).slash("help")).text

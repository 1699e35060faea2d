"""A click carries Discord's copy of the message, which may be ahead of the player's screen."""

import pytest

from tests.harness.friends import QUIET, dealt


async def tap(harness, person, table, label, *, after=0):
    harness.reaction = 0
    harness.env.backend.advance_clock(after)
    return await person.actor.click(table.message, label=label)


@pytest.mark.parametrize(("gap", "moves"), [(0, "0H"), (0.25, "0H"), (0.69, "0H"), (0.71, "0H0H")])
async def test_a_move_right_after_the_same_seats_last_is_a_second_tap(harness, player, other, gap, moves):
    table = await dealt(harness, [player, other], f"{QUIET} 2345")
    await tap(harness, player, table, "Hit")
    second = await tap(harness, player, table, "Hit", after=gap)
    assert harness.sql("SELECT moves FROM tables") == [(moves,)]
    assert not second.followups


async def test_other_seats_are_not_slowed(harness, pair):
    table = await dealt(harness, pair, QUIET)
    for person in pair:
        await tap(harness, person, table, "Hit")
    assert harness.sql("SELECT moves FROM tables") == [("0H1H",)]


async def test_a_second_tap_on_stand_leaves_the_next_split_hand_alone(harness, player):
    table = await dealt(harness, [player], "* 5 T T 2345 2345")
    await player.press(table, "Split")
    for after in (1, 0.25):
        await tap(harness, player, table, "Stand", after=after)
    assert harness.sql("SELECT moves FROM tables") == [("0P0S",)]


async def test_a_second_tap_is_known_to_a_process_that_did_not_hear_the_first(harness, pair):
    table = await dealt(harness, pair, QUIET)
    await tap(harness, pair[0], table, "Hit")
    await harness.restart()
    await tap(harness, pair[0], table, "Hit", after=0.25)
    assert harness.sql("SELECT moves FROM tables") == [("0H",)]


async def test_a_slow_tap_is_a_second_one_while_the_first_is_not_shown(harness, pair):
    table = await dealt(harness, pair, QUIET)
    stale = table.message.components
    await tap(harness, pair[0], table, "Hit")
    table.message._message.components = stale
    await tap(harness, pair[0], table, "Hit", after=3)
    assert harness.sql("SELECT moves FROM tables") == [("0H",)]


async def test_alone_a_button_names_the_move_that_its_player_saw(harness, player):
    """So a second tap needs no timing there, and a quick player loses no move."""
    table = await player.deal("* 5 2 3 2 2", bet="10")
    seen = table.id_of("Hit")
    await player.press(table, "Hit")
    harness.env.backend.advance_clock(0.25)
    await player.press_id(table, seen)
    assert harness.sql("SELECT moves FROM rounds") == [("H",)]

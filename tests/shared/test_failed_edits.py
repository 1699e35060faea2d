"""A table's message catches up by itself after Discord has failed an edit."""

import pytest

from tests.harness.friends import dealt


def fail_edits(harness, status=502):
    harness.env.inject_error("PATCH", "/webhooks/*", status=status, times=None)
    return harness.env.backend.faults.pop


@pytest.mark.parametrize(("wait", "words"), [(0, "+100"), (600, "has closed")])
async def test_an_edit_that_fails_is_tried_again_with_nobody_pressing(harness, player, wait, words):
    table = await dealt(harness, [player], "8 T T T")
    await harness.env.advance_time(wait)
    mend = fail_edits(harness)
    await harness.env.advance_time(50)
    assert words not in table.text
    mend()
    await harness.env.advance_time(6)
    assert words in table.text
    assert harness.env.bot.get_cog("Shared")._display._canvases == {}


async def test_a_second_try_never_draws_over_a_later_press(harness, player, other):
    table = await dealt(harness, [player], "8 T T T")
    mend = fail_edits(harness)
    await harness.env.advance_time(32)
    await other.press(table, "Hit")
    await other.press(table, "Join")
    mend()
    await harness.env.advance_time(10)
    assert "other 100" in table.text


@pytest.mark.parametrize(("status", "wait"), [(404, 602), (502, 910)])
async def test_trying_stops_once_it_is_hopeless(harness, player, status, wait):
    await player.slash("table")
    fail_edits(harness, status)
    await harness.env.advance_time(wait)
    tries = len(harness.requests("PATCH"))
    await harness.env.advance_time(60)
    assert len(harness.requests("PATCH")) == tries > 0

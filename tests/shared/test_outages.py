"""Time in which nobody could press doesn't count against anybody."""

import pytest

from tests.harness.friends import QUIET, dealt, started


async def shard(harness, event):
    with harness.env._bot_scope():
        harness.env.bot.dispatch(f"shard_{event}", 0)
    await harness.env.settle()


async def assert_a_whole_turn_is_left(harness, table):
    await harness.env.advance_time(28)
    assert harness.sql("SELECT moves FROM tables") == [("",)]
    [(deadline,)] = harness.sql("SELECT deadline FROM tables")
    assert f"<t:{deadline}:R>" in table.text
    await harness.env.advance_time(10)
    assert "Review" in table.enabled


@pytest.mark.parametrize("back", ["resumed", "connect"])
@pytest.mark.parametrize("seconds", [20, 200], ids=["within the turn", "past its end"])
async def test_a_table_gets_a_fresh_deadline_when_its_shard_is_back(harness, pair, back, seconds):
    table = await dealt(harness, pair, QUIET)
    await harness.env.advance_time(5)
    await shard(harness, "disconnect")
    await harness.env.advance_time(seconds)
    await shard(harness, back)
    await assert_a_whole_turn_is_left(harness, table)


async def test_a_press_that_is_replayed_before_the_shard_says_it_is_back_counts(harness, pair):
    table = await dealt(harness, pair, QUIET)
    await shard(harness, "disconnect")
    await harness.env.advance_time(60)
    await pair[0].press(table, "Stand")
    assert harness.sql("SELECT moves FROM tables") == [("0S",)]


async def test_a_line_that_dies_unnoticed_stops_the_clock_too(harness, pair):
    table = await dealt(harness, pair, QUIET)
    harness.env.inject_error("GET", "/oauth2/applications/@me", status=503, times=3)
    await harness.env.advance_time(46)
    await assert_a_whole_turn_is_left(harness, table)


async def test_a_busy_bot_knows_without_asking_that_discord_is_there(harness, pair, third):
    table = await dealt(harness, pair, QUIET)
    before = len(harness.requests(containing="oauth2"))
    await harness.env.advance_time(29)
    await third.slash("balance")
    await harness.env.advance_time(3)
    assert "Review" in table.enabled
    assert len(harness.requests(containing="oauth2")) == before


async def test_an_outage_does_not_end_a_tournament(harness, pair):
    table = await started(pair, seconds=10)
    await shard(harness, "disconnect")
    await harness.env.advance_time(20)
    await shard(harness, "resumed")
    await harness.env.advance_time(9)
    assert "Bet" in table.enabled


async def test_a_short_one_does_not_keep_an_idle_table_open_until_its_buttons_cant_be_removed(
    harness, player
):
    table = await player.slash("table")
    await harness.env.advance_time(500)
    for event in ("disconnect", "resumed"):
        await shard(harness, event)
    await harness.env.advance_time(102)
    assert table.rows == []

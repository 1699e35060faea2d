"""A table's clock keeps running, and its message true, whatever else goes wrong."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack.db import waiting
from blackjack.model import WalletId
from blackjack.refusals import Unavailable
from blackjack.shared import betting, clock
from blackjack.shared.presses import Pressed
from blackjack.wallet.caller import Caller
from cogs.core.discord_time import time_of
from tests.harness.driver import Driver
from tests.harness.friends import QUIET, dealt, line_of
from tests.harness.mishaps import lose_the_answer_to


@pytest.mark.parametrize("starting", [True, False])
async def test_nobody_is_timed_out_while_the_database_is_away(harness, player, other, monkeypatch, starting):
    def turn_away(*_):
        raise Unavailable

    table = await dealt(harness, [player, other], QUIET)
    with monkeypatch.context() as outage:
        outage.setattr(waiting.WaitingRoom, "add", turn_away)
        if starting:
            await harness.restart()
        await harness.env.advance_time(40)
    await harness.env.advance_time(10)
    assert line_of(table, "other")[0].startswith("⏳")
    await harness.env.advance_time(32)
    assert "Review" in table.enabled


async def test_a_start_gives_an_overdue_table_a_fresh_deadline(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    await harness.env.bot.release()
    await harness.env.advance_time(300)
    await harness.restart()
    await harness.env.advance_time(28)
    assert line_of(table, "other")[0].startswith("⏳")
    await harness.env.advance_time(4)
    assert "Review" in table.enabled


async def test_the_clocks_move_is_shown_though_its_commit_went_unconfirmed(
    harness, player, other, monkeypatch
):
    table = await dealt(harness, [player, other], QUIET)
    lose_the_answer_to(harness, monkeypatch, clock.run_out)
    await harness.env.advance_time(40)
    assert "Review" in table.enabled


async def test_a_bet_that_went_unconfirmed_starts_the_clock(harness, player, monkeypatch):
    table = await player.slash("table", seconds=10)
    lose_the_answer_to(harness, monkeypatch, betting.join)
    await player.press(table, "Join")
    await harness.env.advance_time(23)
    assert "Hit" in table.buttons


async def test_a_bet_taken_by_a_process_that_then_stops_starts_the_clock_here(harness, channel, player):
    table = await player.slash("table", seconds=10)
    [(table_id,)] = harness.sql("SELECT id FROM tables")

    def take_the_bet(press_id):
        now = int(time_of(press_id))
        caller = Caller(press_id, WalletId(player.id, channel.guild.id), "player", now)
        with Driver(harness.database_url) as process:
            process.do(caller, betting.join, Pressed(table_id), 0)

    def first_to_hear(event, payload):
        if event == "INTERACTION_CREATE":
            with ThreadPoolExecutor() as thread:
                thread.submit(take_the_bet, int(payload["id"])).result()

    harness.env.backend.subscribers.insert(0, first_to_hear)
    await player.actor.click(table.message, label="Join")
    await harness.env.advance_time(23)
    assert "Hit" in table.buttons


@pytest.mark.parametrize("label", ["Hit", "Join"])
async def test_a_refused_press_redraws_a_table_that_the_clock_could_not(harness, player, other, label):
    if label == "Hit":
        table = await dealt(harness, [player], "8 T T T")
    else:
        table = await player.slash("table", bet="100", seconds=10)
    harness.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await harness.env.advance_time(60)
    assert "Review" not in table.enabled
    assert (await other.press(table, label)).private
    assert {"Join", "Review"} <= table.enabled
    await other.press(table, "Join")
    assert "other 100" in table.text

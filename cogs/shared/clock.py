"""One timer for all of a process's tables, set for the soonest of their stored deadlines."""

import asyncio
import logging
from typing import Any

from discord.ext import tasks

from blackjack.refusals import Refusal
from blackjack.shared import clock
from blackjack.shared.dealer import GRACE
from blackjack.shared.state import SharedState
from cogs.core.base_bot import BaseBot
from cogs.shared.display import Display

log = logging.getLogger(__name__)

_RETRY = 5


class Clock:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self.display = Display(bot, on_stale=self.look_again)
        self._timer: tasks.Loop[Any] | None = None
        self._set_for = float("inf")
        self._was_away = True
        """The bot or its database was, so nobody could press: overdue tables get a fresh deadline."""
        self._unconfirmed: set[clock.Alarm] = set()
        """Their tables may have moved on, and would then be due no more, but are still to be shown."""
        self._stopped = False

    async def start(self) -> None:
        """Before any press is heard, as it would apply a deadline that passed while the bot was down."""
        await self._ring()

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def watch(self, state: SharedState) -> None:
        self._set(state.deadline + GRACE)

    def show(self, state: SharedState | None) -> None:
        """In the background, so that nothing waits for a slow edit."""
        if state:
            self._bot.background.start(self._show(state), "draw a shared table")

    def look_again(self) -> None:
        """For when a deadline may have changed unseen, or an edit has failed."""
        self._set(self._bot.time.now() + _RETRY)

    def _set(self, at: float) -> None:
        if at < self._set_for and not self._stopped:
            if self._timer:
                self._timer.cancel()
            self._set_for = at
            self._timer = tasks.loop(seconds=max(at - self._bot.time.now(), 0))(self._go_off)
            self._timer.start()

    async def _go_off(self) -> None:
        # A loop runs once before its first wait.
        if self._timer and self._timer.current_loop:
            self._timer.cancel()
            self._timer, self._set_for = None, float("inf")
            self._bot.background.start(self._ring(), "run the tables' clock")

    async def _ring(self) -> None:
        for state in self.display.stale():
            self.show(state)
        forgive, self._was_away = self._was_away, False
        shards = self._bot.shard_count or 1
        tried: set[clock.Alarm] = set()
        try:
            while alarms := self._unconfirmed.union(
                await self._bot.store.read(clock.alarms, self._bot.shard_ids or range(shards), shards)
            ):
                now = int(self._bot.time.now())
                if not (due := {alarm for alarm in alarms if alarm.at <= now} - tried):
                    self._set(min(alarm.at if alarm.at > now else now + _RETRY for alarm in alarms))
                    return
                tried |= due
                await asyncio.gather(*(self._run_out(alarm, now, forgive=forgive) for alarm in due))
        except Refusal:
            self._was_away = True
            self.look_again()

    async def _run_out(self, alarm: clock.Alarm, now: int, *, forgive: bool) -> None:
        forgive |= alarm in self._unconfirmed
        self._unconfirmed.discard(alarm)
        try:
            state = await self._bot.store.write(
                clock.run_out, alarm.guild_id, alarm.table_id, now, forgive=forgive
            )
        except Refusal:
            self._unconfirmed.add(alarm)
        except Exception:
            # One broken table must not stop the clock of the others.
            log.exception("Couldn't run the clock of table %s", alarm.table_id)
        else:
            self.show(state)

    async def _show(self, state: SharedState) -> None:
        async with self.display.at(state.id) as canvas:
            await canvas.redraw(state)

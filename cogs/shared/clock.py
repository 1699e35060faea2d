"""One task for all of a process's tables, which sleeps until the soonest of their stored deadlines."""

import asyncio
import logging
import math
from contextlib import suppress

from blackjack.refusals import STORE_ERRORS
from blackjack.shared import clock
from blackjack.shared.dealer import GRACE
from blackjack.shared.state import SharedState
from cogs.core.base_bot import BaseBot
from cogs.shared.display import Display
from cogs.shared.outages import RETRY, Outages

log = logging.getLogger(__name__)

_SOONER = "table_alarm_set"


class Clock:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self.display = Display(bot, on_stale=self.look_again)
        self.outages = Outages(bot)
        self._set_for = math.inf
        self._unconfirmed: set[clock.Alarm] = set()
        """Their tables may have moved on, and would then be due no more, but are still to be shown."""

    def start(self) -> None:
        self._bot.background.start(self._keep_time(), "keep the tables' time")

    def note_shard(self, shard_id: int, *, is_up: bool) -> None:
        self.outages.note_shard(shard_id, is_up=is_up)
        if is_up:
            self._set(self._bot.time.now())

    def watch(self, state: SharedState) -> None:
        self._set(state.deadline + GRACE)

    def show(self, state: SharedState | None) -> None:
        """In the background, so that nothing waits for a slow edit."""
        if state:
            self._bot.background.start(self._show(state), "draw a shared table")

    def look_again(self) -> None:
        """For when a deadline may have changed unseen, or an edit has failed."""
        self._set(self._bot.time.now() + RETRY)

    def _set(self, at: float) -> None:
        if at < self._set_for:
            self._set_for = at
            self._bot.dispatch(_SOONER)

    async def _keep_time(self) -> None:
        while True:
            if (seconds := self._set_for - self._bot.time.now()) > 0:
                # A wait on the bot's own events is one that simcord can skip, in the tests and the demo.
                with suppress(TimeoutError):
                    await self._bot.wait_for(_SOONER, timeout=None if seconds == math.inf else seconds)
            else:
                self._set_for = math.inf
                # Not awaited, so that one slow server doesn't hold up the next alarm.
                self._bot.background.start(self._ring(), "run the tables' clock")

    async def _ring(self) -> None:
        for state in self.display.stale():
            self.show(state)
        tried: set[clock.Alarm] = set()
        while alarms := await self._alarms():
            now = int(self._bot.time.now())
            if not (due := {alarm for alarm in alarms if alarm.at <= now} - tried):
                self._set(min(alarm.at if alarm.at > now else now + RETRY for alarm in alarms))
                return
            if not await self.outages.can_reach_discord():
                self._pause()
                return
            tried |= due
            await asyncio.gather(*(self._run_out(alarm, now) for alarm in due))

    async def _alarms(self) -> set[clock.Alarm]:
        try:
            due = await self._bot.store.read(clock.alarms, self.outages.shards_up, self._bot.shard_count or 1)
        except STORE_ERRORS:
            self._pause()
            return set()
        return self._unconfirmed.union(due)

    def _pause(self) -> None:
        self.outages.note_failure()
        self.look_again()

    async def _run_out(self, alarm: clock.Alarm, now: int) -> None:
        outage_ended = now if alarm in self._unconfirmed else self.outages.ended(alarm.guild_id)
        self._unconfirmed.discard(alarm)
        try:
            state = await self._bot.store.write(
                clock.run_out, alarm.guild_id, alarm.table_id, now, outage_ended
            )
        except STORE_ERRORS:
            self._unconfirmed.add(alarm)
        except Exception:
            # One broken table must not stop the clock of the others.
            log.exception("Couldn't run the clock of table %s", alarm.table_id)
        else:
            self.show(state)

    async def _show(self, state: SharedState) -> None:
        async with self.display.at(state.id) as canvas:
            await canvas.redraw(state)

"""Has the coach grade finished rounds, some minutes after they were played. No press ever waits for it."""

import asyncio
from datetime import UTC, datetime

import discord
from discord.ext import tasks

from blackjack.records import grading
from blackjack.records.grades import grade_all
from blackjack.refusals import STORE_ERRORS
from cogs.core.base_bot import BaseBot
from cogs.runtime.chores import Lease

PAUSE = 8 * 60
"""Seconds between passes: under the promised ten minutes, and long enough for the worker to exit."""
_AFTER_START = 60
_LEASE = 60


class Grader:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._lease = Lease(bot, "grade rounds", _LEASE)
        self._loop = tasks.loop(seconds=_AFTER_START)(self._tick)
        self._heard = False
        self._started_at: float | None = None
        """Until the first pass, which comes early and takes only what the last run left."""

    def start(self) -> None:
        self._started_at = self._bot.time.now()
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    def hear(self) -> None:
        """Somebody is playing. An idle bot makes no passes at all."""
        self._heard = True
        if not self._loop.is_running():
            self._loop.start()

    async def _tick(self) -> None:
        if not self._loop.current_loop:
            return  # A loop's first turn comes at once.
        # One more pass follows the last press, as a table's clock may finish a round after that.
        again, self._heard = self._heard, False
        dealt_by, self._started_at = self._started_at or self._bot.time.now(), None
        self._loop.change_interval(seconds=PAUSE)
        if await self._grade(dealt_by) and not (again or self._heard):
            self._loop.stop()

    async def _grade(self, dealt_by: float) -> bool:
        """False if some rounds have to wait, as another process is grading or something is too busy."""
        store = self._bot.store
        newest_id = discord.utils.time_snowflake(datetime.fromtimestamp(dealt_by, UTC), high=True)
        try:
            while portion := await store.read(grading.next_portion, newest_id):
                if not await self._lease.take():
                    return False
                for graded in await asyncio.wrap_future(self._bot.workers.slow.start(grade_all, portion)):
                    await store.write(grading.record, graded)
        except STORE_ERRORS:
            return False
        return True

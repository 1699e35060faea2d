"""When players were last unable to press, so that no table's clock counts that time against them."""

import asyncio
import math

from cogs.core.base_bot import BaseBot
from cogs.core.failures import SEND_ERRORS, may_pass

RETRY = 5
"""Seconds between one failure and the next try."""
_PATIENCE = 3


class Outages:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._connected_at: dict[int, float] = {}
        """Of the shards that are up. At the start, none is."""
        self._failing_until = 0.0
        self._reached_at = -math.inf

    @property
    def shards_up(self) -> list[int]:
        return list(self._connected_at)

    def note_shard(self, shard_id: int, *, is_up: bool) -> None:
        if is_up:
            self._connected_at[shard_id] = self._bot.time.now()
        else:
            self._connected_at.pop(shard_id, None)

    def note_failure(self) -> None:
        """Of the database or the network, which count as down until they are next tried."""
        self._failing_until = self._bot.time.now() + RETRY

    def ended(self, guild_id: int) -> int:
        """When that server's last one did, or now if it hasn't.

        A shard that resumes replays the presses that it missed before it says that it is back.
        """
        connected_at = self._connected_at.get((guild_id >> 22) % (self._bot.shard_count or 1), math.inf)
        return int(min(max(connected_at, self._failing_until), self._bot.time.now()))

    async def can_reach_discord(self) -> bool:
        """A shard takes up to a minute to notice that its line is dead, so a quiet bot has to ask."""
        time = self._bot.time
        if time.now() < max(self._reached_at, time.last_heard) + RETRY:
            return True
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._bot.application_info()
        except SEND_ERRORS as error:
            if may_pass(error):
                return False
        self._reached_at = time.now()
        return True

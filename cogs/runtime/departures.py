"""Noticing that a server has removed the bot, or is using it again, and deleting its data in time.

An install with no bot member is in no list of servers, so only its interactions show that it is still there.
"""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from blackjack.privacy import departures
from cogs.core.base_bot import BaseBot
from cogs.core.discord_time import time_of
from cogs.core.request import Interaction

log = logging.getLogger(__name__)

_LOOK_EVERY = 3600


class Departures:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._ready_shards: set[int] = set()
        self._heard_from: set[int] = set()
        """Servers that the bot is no member of, but that have used it since the last look."""
        self._next_look = 0
        self._turn = asyncio.Lock()
        for listener in (self.on_shard_ready, self.on_guild_join, self.on_guild_remove):
            bot.add_listener(listener)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Discord says nothing of a removal while the bot was offline."""
        self._ready_shards.add(shard_id)
        self._start(self._call_the_roll({shard_id}))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._start(self._note_back(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, which leaves the server in the cache."""
        self._heard_from.discard(guild.id)
        self._start(self._note_gone(guild.id))

    def hear(self, interaction: Interaction) -> None:
        guild_id, now = interaction.guild_id, int(time_of(interaction.id))
        if guild_id and not self._is_here(guild_id) and interaction.is_guild_integration():
            self._heard_from.add(guild_id)
            self._start(self._note_back(guild_id))
        if now >= self._next_look and self._ready_shards:
            self._next_look = now + _LOOK_EVERY
            self._start(self._look(now))

    async def _look(self, now: int) -> None:
        """By an interaction's time alone: a host whose clock is fast would delete too soon."""
        await self._call_the_roll(self._ready_shards)
        for guild_id in await self._bot.store.read(departures.due, now):
            if self._shard_of(guild_id) in self._ready_shards:
                await self._delete(guild_id, now)
        self._heard_from.clear()

    async def _call_the_roll(self, shards: set[int]) -> None:
        async with self._turn:
            stored, marked = await self._bot.store.read(departures.known_servers)
            for guild_id in [each for each in stored | marked if self._shard_of(each) in shards]:
                if self._is_here(guild_id) and guild_id in marked:
                    await self._note_back(guild_id)
                elif not self._is_here(guild_id) and guild_id not in marked:
                    await self._note_gone(guild_id)

    async def _delete(self, guild_id: int, now: int) -> None:
        while await self._bot.store.write(departures.delete_some, guild_id, now):
            log.debug("Deleting the data of server %s", guild_id)
        await self._bot.store.scrub()

    async def _note_gone(self, guild_id: int) -> None:
        now = int(self._bot.time.now())
        await self._bot.store.write(departures.note_gone, guild_id, now)
        log.info(
            "Not in server %s: its data goes in %d days, unless it uses the bot again.",
            guild_id,
            departures.GRACE_DAYS,
        )

    async def _note_back(self, guild_id: int) -> None:
        await self._bot.store.write(departures.note_back, guild_id)

    def _is_here(self, guild_id: int) -> bool:
        return guild_id in self._heard_from or self._bot.get_guild(guild_id) is not None

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._bot.background.start(work, "keep track of departed servers")

"""Noticing that a server has removed the bot, or is using it again, and deleting its data in time.

A server that has added only the commands is in no list of servers, so its data is never deleted in this way.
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
        self._commands_only: set[int] = set()
        """Servers that the bot is no member of, but that have used it since the last look."""
        self._next_look = 0
        self._turn = asyncio.Lock()
        for listener in (self.on_shard_ready, self.on_guild_join, self.on_guild_remove):
            bot.add_listener(listener)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Discord says nothing of a removal while the bot was offline."""
        self._ready_shards.add(shard_id)
        self._start(self._first_look(shard_id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._start(self._note_joined(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, which leaves the server in the cache."""
        self._commands_only.discard(guild.id)
        self._start(self._note_gone(guild.id))

    def hear(self, interaction: Interaction) -> None:
        guild_id = interaction.guild_id
        if guild_id and not self._is_here(guild_id) and interaction.is_guild_integration():
            self._commands_only.add(guild_id)
            self._start(self._note_commands_only(guild_id))
        self._look_if_due(int(time_of(interaction.id)))

    async def keep_looking(self) -> None:
        """So that a day on which the bot is connected counts, even if nobody plays."""
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if not any(shard.is_closed() for shard in self._bot.shards.values()):
                self._look_if_due(int(self._bot.time.now()))

    def _look_if_due(self, now: int) -> None:
        if now >= self._next_look and self._ready_shards:
            self._next_look = now + _LOOK_EVERY
            self._start(self._look(now))

    async def _first_look(self, shard_id: int) -> None:
        await self._call_the_roll({shard_id})

    async def _look(self, now: int) -> None:
        for guild_id in await self._call_the_roll(self._ready_shards):
            if await self._bot.store.write(departures.note_still_gone, guild_id, now):
                await self._delete(guild_id, now)
        self._commands_only.clear()

    async def _call_the_roll(self, shards: set[int]) -> list[int]:
        """Returns the servers that were marked as gone, and still are."""
        async with self._turn:
            known, still_gone = await self._bot.store.read(departures.known_servers), []
            if new := [guild.id for guild in self._bot.guilds if guild.id not in known]:
                await self._bot.store.write(departures.note_members, new)
            for guild_id in [each for each in known if self._shard_of(each) in shards]:
                if self._bot.get_guild(guild_id):
                    if known[guild_id]:
                        await self._note_joined(guild_id)
                elif guild_id in self._commands_only:
                    await self._note_commands_only(guild_id)
                elif known[guild_id]:
                    still_gone.append(guild_id)
                else:
                    await self._note_gone(guild_id)
            return still_gone

    async def _delete(self, guild_id: int, now: int) -> None:
        while await self._bot.store.write(departures.delete_some, guild_id, now):
            log.debug("Deleting the data of server %s", guild_id)
        await self._bot.store.scrub()

    async def _note_gone(self, guild_id: int) -> None:
        await self._bot.store.write(departures.note_gone, guild_id, int(self._bot.time.now()))
        log.info(
            "Server %s has removed the bot. Its data will be deleted once the bot has run for %d more days, "
            "unless the server uses the bot again.",
            guild_id,
            departures.GRACE_DAYS,
        )

    async def _note_joined(self, guild_id: int) -> None:
        await self._bot.store.write(departures.note_joined, guild_id)

    async def _note_commands_only(self, guild_id: int) -> None:
        await self._bot.store.write(departures.note_commands_only, guild_id)

    def _is_here(self, guild_id: int) -> bool:
        return guild_id in self._commands_only or self._bot.get_guild(guild_id) is not None

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._bot.background.start(work, "keep track of departed servers")

"""Registers the slash commands, only when they differ from what Discord has."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import discord

from blackjack.errors import SetupError
from cogs.core import internals
from cogs.core.base_bot import BaseBot
from cogs.runtime.chores import Lease

log = logging.getLogger(__name__)

_COMPARED = (
    *("type", "name", "description", "default_member_permissions", "nsfw", "required", "autocomplete"),
    *("value", "min_value", "max_value", "min_length", "max_length"),
)
_GLOBAL_ONLY = ("contexts", "integration_types")
# Looking costs a request a server, and a test server is among the first that a bot joins.
_OLDEST_SERVERS = 10


def aim_at_test_server(bot: BaseBot) -> discord.Object | None:
    """The server that gets the commands to itself, if there is one."""
    if not bot.config.dev_guild_id:
        return None
    guild = discord.Object(bot.config.dev_guild_id)
    bot.tree.copy_global_to(guild=guild)
    return guild


async def sync_commands(bot: BaseBot, lease: Lease) -> bool:
    if not (guild := aim_at_test_server(bot)):
        return await _sync(bot, lease, None)
    try:
        return await _sync(bot, lease, guild)
    except (discord.Forbidden, discord.NotFound):
        raise SetupError(not_in_test_server(bot)) from None


def not_in_test_server(bot: BaseBot) -> str:
    return (
        f"The bot isn't in the server that DEV_GUILD_ID names: invite it with {bot.invite_link} "
        "and start again, or correct the id."
    )


async def clear_leftovers(bot: BaseBot) -> bool:
    """Commands registered under DEV_GUILD_ID outlive it, and would be listed beside the global ones."""
    await bot.wait_until_ready()
    by_age = sorted(bot.guilds, key=lambda guild: (guild.me and guild.me.joined_at) or discord.utils.utcnow())
    for guild in (discord.Object(guild.id) for guild in by_age[:_OLDEST_SERVERS]):
        with suppress(discord.Forbidden, discord.NotFound):
            if await internals.registered_commands(bot, guild):
                if not await up_to_date(bot, None):
                    return False
                await bot.tree.sync(guild=guild)
                log.info("Cleared the commands that DEV_GUILD_ID left in server %s.", guild.id)
    return True


async def _sync(bot: BaseBot, lease: Lease, guild: discord.Object | None) -> bool:
    if await up_to_date(bot, guild):
        return True
    if not await lease.take():
        return False
    # The last holder may have finished between the look and the lease.
    if not await up_to_date(bot, guild):
        synced = await bot.tree.sync(guild=guild)
        bot.voices.learn_commands({command.name: command.id for command in synced})
        log.info("Synced the commands %s.", f"to server {guild.id}" if guild else "globally")
    return True


async def up_to_date(bot: BaseBot, guild: discord.Object | None) -> bool:
    theirs = await internals.registered_commands(bot, guild)
    bot.voices.learn_commands({command["name"]: int(command["id"]) for command in theirs})
    ours = await internals.commands_to_register(bot.tree, guild)
    lists = () if guild else _GLOBAL_ONLY
    return _by_name(ours, lists) == _by_name(theirs, lists)


def _by_name(commands: Sequence[Mapping[str, Any]], lists: Sequence[str]) -> dict[str, object]:
    return {c["name"]: (_essence(c), [sorted(c.get(key) or ()) for key in lists]) for c in commands}


def _essence(node: Mapping[str, Any]) -> dict[str, object]:
    """Discord adds ids, leaves out what is false or empty, and sends permissions as text."""
    plain = {key: str(node[key]) for key in _COMPARED if node.get(key) is not None and node[key] is not False}
    translations = {key: node.get(key) or {} for key in ("name_localizations", "description_localizations")}
    children = {key: [_essence(n) for n in node.get(key) or ()] for key in ("options", "choices")}
    return {**plain, **translations, **children}

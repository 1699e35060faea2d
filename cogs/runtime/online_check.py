"""`check --online`: what Discord itself has for this application. It only ever reads."""

import asyncio
from typing import NamedTuple

import discord

from blackjack.host.settings import Config
from cogs.core import internals
from cogs.core.base_bot import BaseBot
from cogs.core.faces import EMOJI_NAMES
from cogs.runtime import application
from cogs.runtime.build import build_onlooker
from cogs.runtime.command_sync import aim_at_test_server, not_in_test_server, up_to_date
from cogs.runtime.running import explaining_discord, log_in


class Finding(NamedTuple):
    topic: str
    text: str
    fatal: bool = False
    """Whether nobody can play until the host acts."""


class OnlineCheck(list[Finding]):
    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self if finding.fatal]

    def __str__(self) -> str:
        return "\n".join(f"{finding.topic + ':':<15}{finding.text}" for finding in self)


def check_online(config: Config) -> OnlineCheck:
    config.require_token()
    return OnlineCheck(asyncio.run(_look(config)))


async def _look(config: Config) -> list[Finding]:
    async with build_onlooker(config) as bot:
        with explaining_discord():
            await log_in(bot)
            endpoint = application.endpoint_problem(bot)
            return [
                Finding("Token", f"Accepted, for {bot.user}."),
                Finding("Endpoint URL", endpoint or "Empty, as it should be.", fatal=bool(endpoint)),
                Finding("Install types", _installs(bot)),
                await _commands(bot),
                Finding("Emojis", await _emojis(bot)),
                Finding("Invite link", bot.invite_link),
            ]


def _installs(bot: BaseBot) -> str:
    allowed, cure = application.installs(bot), "turn it on, on the portal's Installation page"
    if not allowed.guild:
        return f"Guild Install is off, so the bot can't join a server: {cure}."
    if not allowed.user:
        return f"User Install is off, so nobody can play where the bot isn't a member: {cure}."
    return "Guild Install and User Install are both on."


async def _commands(bot: BaseBot) -> Finding:
    guild = aim_at_test_server(bot)
    try:
        count = len(await internals.registered_commands(bot, guild))
    except (discord.Forbidden, discord.NotFound):
        return Finding("Commands", not_in_test_server(bot), fatal=True)
    state = "as this version has them" if await up_to_date(bot, guild) else "and the next start syncs them"
    where = f"in server {guild.id}" if guild else "globally"
    return Finding("Commands", f"{count} registered {where}, {state}.")


async def _emojis(bot: BaseBot) -> str:
    wanted = set(EMOJI_NAMES.values())
    have = wanted & {emoji.name for emoji in await bot.fetch_application_emojis()}
    rest = "" if have == wanted else " The bot uploads the rest as it runs, and shows text until then."
    return f"{len(have)} of {len(wanted)} cards uploaded.{rest}"

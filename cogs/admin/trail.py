"""/casino log and /casino player: where every chip went, and who did what."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from blackjack.admin import trail
from blackjack.refusals import NotAPlayer
from cogs.admin import trail_messages as ui
from cogs.admin.group import casino
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import Route


@casino.command(description="See what this server's admins have done.")
async def log(interaction: Interaction) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        _admit(request)
        await request.send(ui.log(request.say, await request.read(trail.older_acts)))


@casino.command(description="See a player's chips, and every change to them.")
@app_commands.describe(player="Whose chips. For someone who has left, paste their id")
async def player(interaction: Interaction, player: discord.User) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        _admit(request)
        if player.bot:
            raise NotAPlayer
        page = await request.read(trail.older_entries, player.id)
        await request.send(ui.ledger(request.say, page, player.display_name))


async def _turn_log(read: Callable[..., trail.LogPage], request: Request, than: int) -> None:
    _admit(request)
    await request.edit(ui.log(request.say, await request.read(read, than)))


async def _turn_ledger(
    read: Callable[..., trail.LedgerPage], request: Request, user_id: int, than: int
) -> None:
    _admit(request)
    await request.edit(ui.ledger(request.say, await request.read(read, user_id, than)))


def _admit(request: Request) -> None:
    request.require_admin()
    request.spend(request.bot.cooldowns.pages)


BUTTONS = {
    "older_acts": Route(partial(_turn_log, trail.older_acts), 1),
    "newer_acts": Route(partial(_turn_log, trail.newer_acts), 1),
    "older_entries": Route(partial(_turn_ledger, trail.older_entries), 2),
    "newer_entries": Route(partial(_turn_ledger, trail.newer_entries), 2),
}

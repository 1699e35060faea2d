"""/casino log and /casino player: where every chip went, and who did what."""

import discord
from discord import app_commands

from blackjack.admin import trail
from blackjack.refusals import NotAPlayer
from cogs.admin import controls
from cogs.admin import trail_messages as ui
from cogs.admin.group import casino
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import route


@casino.command(description="See what this server's admins have done.")
async def log(interaction: Interaction) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        _admit(request)
        await request.send(ui.log(request.say, await request.read(trail.older_acts)))


@casino.command(description="See a player's chips, and every change to them.")
@app_commands.describe(player="The player to look at. If they have left the server, paste their id")
async def player(interaction: Interaction, player: discord.User) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        _admit(request)
        if player.bot:
            raise NotAPlayer
        page = await request.read(trail.older_entries, player.id)
        await request.send(ui.ledger(request.say, page, player.display_name))


async def _turn_log(request: Request, press: controls.OlderActs | controls.NewerActs) -> None:
    _admit(request)
    read = trail.older_acts if isinstance(press, controls.OlderActs) else trail.newer_acts
    await request.edit(ui.log(request.say, await request.read(read, press.than)))


async def _turn_ledger(request: Request, press: controls.OlderEntries | controls.NewerEntries) -> None:
    _admit(request)
    read = trail.older_entries if isinstance(press, controls.OlderEntries) else trail.newer_entries
    await request.edit(ui.ledger(request.say, await request.read(read, press.user_id, press.than)))


def _admit(request: Request) -> None:
    request.require_admin()
    request.spend(request.bot.cooldowns.pages)


ROUTES = [
    route(controls.OlderActs, _turn_log),
    route(controls.NewerActs, _turn_log),
    route(controls.OlderEntries, _turn_ledger),
    route(controls.NewerEntries, _turn_ledger),
]

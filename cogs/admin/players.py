"""What an admin can do to one player."""

from typing import TypeAlias

import discord
from discord import app_commands

from blackjack.admin import moderation
from blackjack.admin.settings import adjust
from blackjack.model import Target
from blackjack.refusals import NotAPlayer
from cogs.admin import controls
from cogs.admin import messages as ui
from cogs.admin.group import casino
from cogs.core.message import Message, asked_again
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import route

Why: TypeAlias = app_commands.Range[str, 1, 200] | None
_WHY = "Your reason. It goes in the log, and the player can read it"


@casino.command(description="Give a player chips.")
@app_commands.describe(player="The player who gets the chips", amount="How many chips to give", reason=_WHY)
async def grant(interaction: Interaction, player: discord.User, amount: int, reason: Why = None) -> None:
    await _adjust(interaction, player, amount, reason, take=False)


@casino.command(description="Take chips from a player. A bet on the table is never taken.")
@app_commands.describe(player="The player who loses the chips", amount="How many chips to take", reason=_WHY)
async def take(interaction: Interaction, player: discord.User, amount: int, reason: Why = None) -> None:
    await _adjust(interaction, player, amount, reason, take=True)


@casino.command(description="Reset one player's chips, stats and ranks. You confirm first.")
@app_commands.describe(
    player="The player to reset. If they have left the server, paste their id", reason=_WHY
)
async def remove(interaction: Interaction, player: discord.User, reason: Why = None) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        target = _aim(request, player, reason)
        await request.send(await _ask_to_remove(request, target))


async def _ask_to_remove(request: Request, target: Target) -> Message:
    outlook = await request.read(moderation.removal_outlook, target.user_id)
    return ui.confirm_removal(request.say, target, outlook, request.caller.interaction_id)


async def _remove(request: Request, press: controls.RemovePlayer) -> None:
    request.require_admin()
    target = ui.removal_target(request.interaction.message, press.user_id)
    if done := await request.write(moderation.remove, target, press.asked, press.chips):
        await request.edit(ui.removed(request.say, target.name, done))
    else:
        await request.edit(asked_again(request.say, await _ask_to_remove(request, target)))


@casino.command(
    description="Ban a player from betting, daily chips, shared tables and events in this server."
)
@app_commands.describe(player="The player to ban", reason=_WHY)
async def ban(interaction: Interaction, player: discord.User, reason: Why = None) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        target = _aim(request, player, reason)
        await request.write(moderation.ban, target)
        await request.send(ui.banned(request.say, target.name))


@casino.command(description="Let a banned player bet again.")
@app_commands.describe(player="The player whose ban ends")
async def unban(interaction: Interaction, player: discord.User) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        target = _aim(request, player, None)
        await request.write(moderation.unban, target)
        await request.send(ui.unbanned(request.say, target.name))


async def _adjust(
    interaction: Interaction, player: discord.User, amount: int, reason: str | None, *, take: bool
) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        target = _aim(request, player, reason)
        done = await request.write(adjust, target, amount, take=take)
        await request.send(ui.adjustment(request.say, done, take=take))


def _aim(request: Request, player: discord.User, reason: str | None) -> Target:
    request.require_admin()
    if player.bot:
        raise NotAPlayer
    reason = " ".join((reason or "").split()) or None
    return Target(player.id, player.display_name, reason)


ROUTES = [route(controls.RemovePlayer, _remove)]

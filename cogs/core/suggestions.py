"""Autocomplete for a bet."""

import asyncio
from contextlib import suppress

from discord import app_commands

from blackjack.refusals import Refusal
from blackjack.wallet import chips
from cogs.core import words
from cogs.core.reply import DEFER_AFTER
from cogs.core.request import Interaction, caller_of


async def suggest_bets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    bot, stakes = interaction.client, []
    # Suggestions can't be deferred, and none are better than late ones.
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(DEFER_AFTER):
            stakes = await bot.store.read(chips.suggest_bets, caller_of(interaction), typed)
    say = bot.voices.of(interaction.locale.value)
    return [app_commands.Choice(name=words.chips(say, stake), value=str(stake)) for stake in stakes[:25]]

"""Finding one's way: /help, /rules and /style."""

import asyncio
from contextlib import suppress

from discord import app_commands

from blackjack.admin.settings import server_settings
from blackjack.game.rules import CLASSIC
from blackjack.model import PERSONAL, Style
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet import chips, personal
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog
from cogs.guide import messages as ui


class Guide(ButtonCog):
    @app_commands.command(name="help", description="Learn blackjack in one screen.")
    async def help_(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            purse = None
            # Help is wanted most when something is wrong.
            with suppress(*STORE_ERRORS):
                purse = await request.read(chips.balance)
            await request.send(ui.help_(request.say, purse, self._commands_for(request)))

    @app_commands.command(description="See the rules, limits and house edge here.")
    async def rules(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            request.spend(self.bot.cooldowns.reports)
            settings, _ = await request.read(server_settings)
            here, classic = await asyncio.gather(*map(self.bot.workers.edge, (settings.rules, CLASSIC)))
            await request.send(
                ui.rules(request.say, settings, await request.read(chips.balance), here, classic)
            )

    @app_commands.command(description="Choose how your cards look, and who sees your solo table.")
    @app_commands.describe(
        style="How your cards look, in every server", private="Whether only you see your solo table"
    )
    @app_commands.choices(
        style=[app_commands.Choice(name=n.text, value=s.value) for s, n in ui.STYLES.items()]
    )
    async def style(
        self, interaction: Interaction, style: str | None = None, private: bool | None = None
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            look = await request.write(personal.set_style, Style(style) if style else None, private)
            await request.send(ui.look(request.say, look, changed=style is not None or private is not None))

    def _commands_for(self, request: Request) -> set[str]:
        """Those that work where this was asked."""
        in_server = request.caller.wallet.guild_id != PERSONAL
        return {
            command.name
            for command in self.bot.tree.get_commands()
            if in_server or not command.allowed_installs or command.allowed_installs.user
        }

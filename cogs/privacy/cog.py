"""Players' rights: /privacy."""

import tempfile

from discord import app_commands

from blackjack.errors import Unconfirmed
from blackjack.privacy import erasure, export
from blackjack.turns import Turns
from cogs.core.base_bot import BaseBot
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.privacy import controls
from cogs.privacy import messages as ui


class Privacy(ButtonCog):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        # An export is Python on a reader thread, and takes the GIL from every press.
        self._exports = Turns()

    async def start(self) -> None:
        self.bot.background.start(erasure.finish_all(self.bot.store), "finish an erasure")

    def buttons(self) -> list[Route]:
        return [
            route(controls.Export, self._export, Answer.PRIVATE),
            route(controls.AskToErase, self._ask_erase, Answer.PRIVATE),
            route(controls.Erase, self._erase),
            route(controls.FinishRound, self._finish),
        ]

    @app_commands.command(description="See what is stored about you, export it or erase it.")
    async def privacy(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(ui.policy(request.say))

    async def _export(self, request: Request, _: controls.Export) -> None:
        request.spend(self.bot.cooldowns.exports)
        with tempfile.TemporaryFile() as archive:
            async with self._exports.turn():
                await export.write_zip(self.bot.store, request.caller, archive)
            for message in ui.export(request.say, archive, request.upload_limit):
                await request.send(message)

    async def _ask_erase(self, request: Request, _: controls.AskToErase) -> None:
        stake = await request.read(erasure.stake_in_play)
        # A new message, so that a second tap on Erase can't land on the confirmation.
        await request.send(ui.finish_first(request.say, stake) if stake else ui.confirm_erase(request.say))

    async def _finish(self, request: Request, press: controls.FinishRound) -> None:
        stake = await request.write(
            erasure.move, press.guild_id, press.round_id, press.move_number, press.action
        )
        await request.edit(ui.finish_first(request.say, stake) if stake else ui.round_closed(request.say))

    async def _erase(self, request: Request, _: controls.Erase) -> None:
        store, user_id = self.bot.store, request.caller.wallet.user_id
        try:
            stake = await request.write(erasure.erase)
        except Unconfirmed:  # It may have begun.
            self.bot.background.start(erasure.finish(store, user_id), "finish an erasure")
            raise
        if stake:
            await request.edit(ui.finish_first(request.say, stake))
            return
        await erasure.finish(store, user_id)
        await request.edit(ui.erased(request.say))

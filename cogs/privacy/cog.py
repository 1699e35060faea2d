"""Players' rights: /privacy."""

import asyncio
import tempfile
from collections.abc import Mapping
from functools import partial

from discord import app_commands

from blackjack.game.view import Action
from blackjack.model import EVERYONE, Lock
from blackjack.privacy import erasure, export
from cogs.core.base_bot import BaseBot
from cogs.core.message import cancelled
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route
from cogs.privacy import messages as ui


class Privacy(ButtonCog):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        # One at a time: an export is Python on a reader thread, and takes the GIL from every press.
        self._export_turn = asyncio.Lock()

    def buttons(self) -> Mapping[str, Route]:
        return {
            "export": Route(self._export, 0, Answer.PRIVATE),
            "ask_erase": Route(self._ask_erase, 0, Answer.PRIVATE),
            "erase": Route(self._erase, 0),
            **{f"finish_{move}": Route(partial(self._finish, move), 3) for move in ui.FINISHING_MOVES},
            "cancel": Route(self._cancel, 0),
        }

    @app_commands.command(description="See what is stored about you, export it or erase it.")
    async def privacy(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(ui.policy(request.say))

    async def _export(self, request: Request) -> None:
        request.spend(self.bot.cooldowns.exports)
        with tempfile.TemporaryFile() as archive:
            async with self._export_turn:
                await export.write_zip(self.bot.store, request.caller, archive)
            for message in ui.export(request.say, archive, request.interaction.filesize_limit):
                await request.send(message)

    async def _ask_erase(self, request: Request) -> None:
        stake = await request.read(erasure.stake_in_play)
        # A new message, so that a second tap on Erase can't land on the confirmation.
        await request.send(ui.finish_first(request.say, stake) if stake else ui.confirm_erase(request.say))

    async def _finish(
        self, action: Action, request: Request, guild_id: int, round_id: int, move: int
    ) -> None:
        lock = Lock.player(request.caller.wallet.user_id, guild_id)
        stake = await request.write_locking(lock, erasure.move, round_id, move, action)
        await request.edit(ui.finish_first(request.say, stake) if stake else ui.round_closed(request.say))

    async def _erase(self, request: Request) -> None:
        # It reaches into every server they play in.
        if stake := await request.write_locking(EVERYONE, erasure.erase):
            await request.edit(ui.finish_first(request.say, stake))
            return
        await self.bot.store.scrub()
        await request.edit(ui.erased(request.say))

    async def _cancel(self, request: Request) -> None:
        await request.edit(cancelled(request.say))

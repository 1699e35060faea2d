"""/casino export and /casino import."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.errors import Duplicate
from blackjack.imports import balances, importing
from blackjack.imports.sheets.flaws import LARGEST_BALANCE, BadFile, Flaw, check_size
from blackjack.imports.sheets.reading import sheet_or_flaw
from blackjack.model import Import, ImportStage
from blackjack.refusals import Unconfirmed
from cogs.admin.group import casino
from cogs.core.base_bot import BaseBot
from cogs.core.failures import SEND_ERRORS
from cogs.core.message import cancelled
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.imports import controls, refusals
from cogs.imports import messages as ui
from cogs.imports.importer import Importer

DOWNLOAD_TIMEOUT = 30


@casino.command(description="Get every player's balance as a CSV file.")
async def export(interaction: Interaction) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        bot, caller = request.bot, request.caller
        bot.cooldowns.server_exports.spend(caller.wallet.guild_id)
        async with bot.cooldowns.big_file:
            number = 0
            async for part in balances.export(bot.store, caller, interaction.filesize_limit):
                number += 1
                await request.send(ui.exported(request.say, part, number))


@casino.command(name="import", description="Set balances from a file. Shows a preview first.")
@app_commands.describe(
    file="A table of user ids and balances (CSV), or UnbelievaBoat's JSON",
    divide_by="Divide every balance by this, rounding down",
)
async def import_(
    interaction: Interaction, file: discord.Attachment, divide_by: Range[int, 1, LARGEST_BALANCE] = 1
) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        check_size(file.size)
        bot, caller = request.bot, request.caller
        erased = await request.read(importing.erased_players)
        bot.cooldowns.imports.spend(caller.wallet.guild_id)
        async with bot.cooldowns.big_file:
            sheet = await bot.workers.files.run(sheet_or_flaw, await _download(file), divide_by, erased)
            if isinstance(sheet, BadFile):
                raise sheet
            import_id = await request.write(importing.open_preview, sheet.players, sheet.total)
            await _sweep(request)
            for portion in sheet.portions:
                await bot.store.write(importing.add_to_preview, caller, import_id, portion)
        await request.send(ui.preview(request.say, sheet, import_id))


class Imports(ButtonCog):
    explain = staticmethod(refusals.explain)

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._importer = Importer(bot)

    async def start(self) -> None:
        self._importer.resume_all()

    def buttons(self) -> list[Route]:
        return [
            route(controls.ConfirmImport, self._import),
            route(controls.CancelImport, self._cancel),
            route(controls.WatchImport, self._watch),
        ]

    async def _import(self, request: Request, press: controls.ConfirmImport) -> None:
        request.require_admin()
        try:
            await self._show(request, await request.write(importing.confirm, press.import_id))
        except (Duplicate, Unconfirmed):
            # It may have begun, here or in a process that is about to stop.
            self._importer.carry_on(press.import_id, request.caller.wallet.guild_id)
            raise

    async def _watch(self, request: Request, press: controls.WatchImport) -> None:
        request.require_admin()
        await self._show(request, await request.write(importing.watch, press.import_id))

    async def _cancel(self, request: Request, press: controls.CancelImport) -> None:
        request.require_admin()
        if job := await request.write(importing.cancel, press.import_id):
            await self._show(request, job)
        else:
            await _sweep(request)
            await request.edit(cancelled(request.say))

    async def _show(self, request: Request, job: Import) -> None:
        await request.edit(ui.progress(request.say, job))
        # Only now, as an edit of the progress can't come before the answer.
        if job.stage is ImportStage.RUNNING:
            self._importer.carry_on(job.id, job.guild_id)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_TIMEOUT):
            return await file.read()
    except SEND_ERRORS:
        raise BadFile(Flaw.NOT_FETCHED) from None


async def _sweep(request: Request) -> None:
    """The rows of a preview that was cancelled or replaced go at once, and not by and by."""
    while await request.bot.store.write(importing.sweep, request.caller.now):
        pass

"""/casino export and /casino import."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.errors import Duplicate, Unconfirmed
from blackjack.imports import balances, importing
from blackjack.imports.refusals import TooManyWallets
from blackjack.imports.sheets.flaws import LARGEST_BALANCE, BadFile, Flaw, check_size
from blackjack.imports.sheets.reading import Options, Summary, summary_or_flaw
from blackjack.model import Import, ImportStage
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
        async with bot.cooldowns.big_file.turn():
            number = 0
            async for part in balances.export(bot.store, caller, request.upload_limit):
                number += 1
                await request.send(ui.exported(request.say, part, number))


@casino.command(name="import", description="Set players' balances from a file. You see a preview first.")
@app_commands.describe(
    file="A CSV or JSON file of user ids and balances",
    divide_by="Divide every balance by this number, rounding down",
    column="The name of the column with the balances. To add up two columns, type: wallet + bank",
)
async def import_(
    interaction: Interaction,
    file: discord.Attachment,
    divide_by: Range[int, 1, LARGEST_BALANCE] = 1,
    column: Range[str, 1, 200] | None = None,
) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        check_size(file.size)
        bot, caller = request.bot, request.caller
        erased = await request.read(importing.erased_players)
        bot.cooldowns.imports.spend(caller.wallet.guild_id)
        options = Options(caller.wallet.guild_id, caller.locale, column, divide_by, erased)
        async with bot.cooldowns.big_file.turn():
            import_id, summary = await _store_preview(request, file, options)
        try:
            season_ends = await request.read(importing.check_preview, import_id)
        except TooManyWallets:
            await bot.store.write(importing.cancel, caller, import_id)
            await _sweep(request)
            raise
        await request.send(ui.preview(request.say, summary, import_id, season_ends))


async def _store_preview(request: Request, file: discord.Attachment, options: Options) -> tuple[int, Summary]:
    with TemporaryDirectory(prefix="blackjack-import-", ignore_cleanup_errors=True) as folder:
        upload, portions = Path(folder, "upload"), Path(folder, "portions")
        await _download(file, upload)
        summary = await request.bot.workers.files.run(summary_or_flaw, upload, portions, options)
        if isinstance(summary, BadFile):
            raise summary
        import_id = await request.write(importing.open_preview, summary.players, summary.total)
        await _sweep(request)
        with await asyncio.to_thread(portions.open, "rb") as lines:
            for portion in lines:
                await request.bot.store.write(importing.add_to_preview, request.caller, import_id, portion)
    return import_id, summary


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
        else:
            self._importer.name_the_leaders(job.guild_id)


async def _download(file: discord.Attachment, to: Path) -> None:
    try:
        async with asyncio.timeout(DOWNLOAD_TIMEOUT):
            data = await file.read()
    except SEND_ERRORS:
        raise BadFile(Flaw.NOT_FETCHED) from None
    await asyncio.to_thread(to.write_bytes, data)


async def _sweep(request: Request) -> None:
    """The rows of a preview that was cancelled or replaced go at once, and not by and by."""
    while await request.bot.store.write(importing.sweep, request.caller.now):
        pass

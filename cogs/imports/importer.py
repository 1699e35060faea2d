"""Runs confirmed imports to their end in the background, and shows how far they are."""

import asyncio
import logging
import time

from blackjack.imports import importing
from blackjack.model import Import, ImportStage
from cogs.core.base_bot import BaseBot
from cogs.core.handles import edit_by_handle
from cogs.imports import messages as ui

log = logging.getLogger(__name__)

SHOW_EVERY = 3
# SQLite keeps no queue between processes: without a gap, another's writes would never get in.
_GAP = 0.005


class Importer:
    """Every process takes up what is running when it starts. Two on one import share its batches."""

    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._running: set[int] = set()
        # However many servers import, a press waits for one batch.
        self._turn = asyncio.Lock()

    def resume_all(self) -> None:
        self._bot.background.start(self._resume_all(), "find the imports that were running")

    def carry_on(self, import_id: int, guild_id: int) -> None:
        if import_id not in self._running:
            self._running.add(import_id)
            task = self._bot.background.start(self._run(import_id, guild_id), "go on with an import")
            task.add_done_callback(lambda _: self._running.discard(import_id))

    def name_the_leaders(self, guild_id: int) -> None:
        """So that the first look at the board has their names, though the file had none."""

        async def look_up() -> None:
            await self._bot.names.fill(guild_id, await self._bot.store.read(importing.leaders, guild_id), 0)

        self._bot.background.start(look_up(), "name the leaders of an import")

    async def _resume_all(self) -> None:
        for job in await self._bot.store.until_it_works(lambda: self._bot.store.read(importing.running)):
            log.info("Carrying on an import in server %s.", job.guild_id)
            self.carry_on(job.id, job.guild_id)

    async def _run(self, import_id: int, guild_id: int) -> None:
        shown = time.monotonic()
        while job := await self._bot.store.until_it_works(lambda: self._batch(import_id, guild_id)):
            if job.stage is not ImportStage.RUNNING:
                await self._show(job)
                self.name_the_leaders(guild_id)
                return
            if time.monotonic() > shown + SHOW_EVERY:
                await self._show(job)
                shown = time.monotonic()

    async def _batch(self, import_id: int, guild_id: int) -> Import | None:
        async with self._turn:
            await asyncio.sleep(_GAP)
            now = int(self._bot.time.now())
            return await self._bot.store.write(importing.carry_on, guild_id, import_id, now)

    async def _show(self, job: Import) -> None:
        if job.handle and job.handle.is_live(self._bot.time.now()):
            await edit_by_handle(self._bot, job.handle, ui.progress(self._bot.voices.of(job.locale), job))

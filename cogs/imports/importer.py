"""Runs confirmed imports to their end in the background, and shows how far they are."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import TypeVar

from blackjack.imports import importing
from blackjack.model import Import, ImportStage
from blackjack.refusals import Busy, Unavailable, Unconfirmed
from cogs.core.base_bot import BaseBot
from cogs.core.handles import edit_by_handle
from cogs.imports import messages as ui

log = logging.getLogger(__name__)
T = TypeVar("T")

SHOW_EVERY = 3
_HANDLE_LIFE = 14 * 60
# SQLite keeps no queue between processes: without a gap, another's writes would never get in.
_GAP = 0.005
_RETRY_PAUSE = 2


class Importer:
    """Every process takes up what is running when it starts. Two on one import share its batches."""

    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._tasks: dict[int | None, asyncio.Task[None]] = {}
        # However many servers import, a press waits for one batch.
        self._turn = asyncio.Lock()

    def resume_all(self) -> None:
        self._start(None, self._resume_all)

    def carry_on(self, import_id: int, guild_id: int) -> None:
        self._start(import_id, lambda: self._run(import_id, guild_id))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def _start(self, key: int | None, work: Callable[[], Coroutine[None, None, None]]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            del self._tasks[key]
            if not task.cancelled() and (error := task.exception()):
                log.error("An import has stopped until the next start or Refresh", exc_info=error)

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(finished)

    async def _resume_all(self) -> None:
        for job in await _until_it_works(lambda: self._bot.store.read(importing.running)):
            log.info("Carrying on an import in server %s.", job.guild_id)
            self.carry_on(job.id, job.guild_id)

    async def _run(self, import_id: int, guild_id: int) -> None:
        shown = time.monotonic()
        while job := await _until_it_works(lambda: self._batch(import_id, guild_id)):
            if job.stage is not ImportStage.RUNNING:
                await self._show(job)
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
        if job.handle and self._bot.time.now() < job.handle_at + _HANDLE_LIFE:
            await edit_by_handle(self._bot, job.handle, ui.progress(self._bot.voices.of(job.locale), job))


async def _until_it_works(attempt: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await attempt()
        except (Busy, Unavailable, Unconfirmed):
            await asyncio.sleep(_RETRY_PAUSE)

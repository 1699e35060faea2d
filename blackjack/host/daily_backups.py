"""A backup for each UTC day on which the bot runs, for hosts that have no cron and no shell."""

import asyncio
import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from blackjack.db import files
from blackjack.db.backends import SQLite
from blackjack.db.opening import locate
from blackjack.errors import SetupError
from blackjack.host.settings import Config
from blackjack.model import DAY

log = logging.getLogger(__name__)

LOOK_EVERY = 3600.0
# Only files named just so are ever deleted.
_NAME, _NAMES = "blackjack-daily-%Y-%m-%d.db", "blackjack-daily-????-??-??.db"


class DailyBackups:
    """Runs while entered with `async with`, if the settings ask for it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._stopping = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self.newest = 0.0
        """When the newest was made, in Unix seconds, or 0 if none is known."""

    async def __aenter__(self) -> Self:
        if folder := self._config.backup_dir:
            if isinstance(database := locate(self._config.database_url), SQLite):
                self._task = asyncio.create_task(self._repeat(database.path, folder.absolute()))
            else:
                log.warning("BACKUP_DIR is only for SQLite: use pg_dump, or your provider's backups.")
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stopping.set()
        if self._task:
            await self._task

    async def _repeat(self, database: Path, folder: Path) -> None:
        while not self._stopping.is_set():
            try:
                await asyncio.to_thread(self._back_up_if_due, database, folder)
            except _Stopped:
                return
            except (SetupError, OSError) as error:
                log.error("Today's backup failed, and will be tried again in an hour. %s", error)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), LOOK_EVERY)

    def _back_up_if_due(self, database: Path, folder: Path) -> None:
        today = folder / time.strftime(_NAME, time.gmtime())
        self.newest = max((path.stat().st_mtime for path in folder.glob(_NAMES)), default=0.0)
        if today.exists():
            return
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # What a crash left half copied would take up the room for good.
        for partial in folder.glob(f"{files.PARTIAL}*"):
            if partial.stat().st_mtime < time.time() - DAY:
                shutil.rmtree(partial)
        files.back_up(database, today, self._stop_if_asked)
        self.newest = time.time()
        earlier = sorted(set(folder.glob(_NAMES)) - {today}, reverse=True)
        for path in earlier[self._config.backup_keep - 1 :]:
            path.unlink(missing_ok=True)
        log.info("Backed up the database to %s.", today)

    def _stop_if_asked(self, _done: int, _total: int) -> None:
        if self._stopping.is_set():
            raise _Stopped


class _Stopped(Exception):
    pass

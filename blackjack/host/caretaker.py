"""Looks after the database's files while the bot runs, for hosts that have no cron and no shell."""

import asyncio
import logging
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from blackjack.db import files, migrating
from blackjack.db.backends import SQLite
from blackjack.db.opening import locate
from blackjack.errors import SetupError
from blackjack.host import housekeeping, restoring, swaps
from blackjack.host.daily_backups import DailyBackups
from blackjack.host.settings import Config
from blackjack.model import DAY
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet.store import Store

log = logging.getLogger(__name__)

LOOK_EVERY = 5.0
CHORES_EVERY = 3600.0
COPY_DAYS = 30
"""Of running well, after which the copy made before an upgrade or a restore is deleted."""


class Caretaker:
    """Runs while entered with `async with`. Leave it after the store has closed."""

    def __init__(self, config: Config, store: Store, is_connected: Callable[[], bool]) -> None:
        self._config, self._store, self._is_connected = config, store, is_connected
        self._backend = locate(config.database_url)
        self._file = self._backend.path if isinstance(self._backend, SQLite) else None
        self._backups = DailyBackups(config, self._file) if self._file else None
        self._stopping = asyncio.Event()
        self._file_changed_at = 0
        self.newest_backup = 0.0
        """When it was made, in Unix seconds, or 0 if none is known."""

    async def __aenter__(self) -> Self:
        if not self._file:
            log.info("The bot makes no daily backups of PostgreSQL: use pg_dump, or your provider's backups.")
        self._task = asyncio.create_task(self._repeat())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stopping.set()
        await self._task
        if self._file:
            with suppress(OSError):
                swaps.note_stop(self._file)

    async def _repeat(self) -> None:
        due, day_to_count = 0.0, False
        while not self._stopping.is_set():
            await asyncio.to_thread(self._watch_the_disk)
            if time.monotonic() >= due:
                due, day_to_count = time.monotonic() + CHORES_EVERY, await asyncio.to_thread(self._back_up)
            # The bot is running well if it has reached Discord, and the day's backup has passed its check.
            if day_to_count and self._is_connected():
                day_to_count = False
                await self._delete_old_copies()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), LOOK_EVERY)

    def _watch_the_disk(self) -> None:
        if self._file and self._backups:
            with suppress(OSError):  # The hourly backup meets the same trouble, and says so.
                self._backups.give_way()
            with suppress(OSError):
                if (changed_at := self._file.stat().st_mtime_ns) != self._file_changed_at:
                    swaps.note_progress(self._file)
                    self._file_changed_at = changed_at

    def _back_up(self) -> bool:
        if not self._backups:
            return True
        try:
            self.newest_backup = self._backups.newest()
            self._backups.back_up_if_due(self._stop_if_asked)
            self.newest_backup = self._backups.newest()
        except _Interrupted:
            return False
        except (SetupError, OSError) as error:
            log.error("Today's backup failed, and will be tried again in an hour. %s", error)
            return False
        return True

    async def _delete_old_copies(self) -> None:
        """They keep what players erase later. Days count one by one, so a wrong clock can't hurry this."""
        try:
            copies = migrating.backups_before_upgrades(self._backend, self._config.backup_dir)
            for path in [*copies, *restoring.replaced_databases(self._backend)]:
                days = await self._store.write(housekeeping.count_day, path.name, int(time.time()) // DAY)
                if days >= COPY_DAYS:
                    await asyncio.to_thread(_delete, path)
                    log.info("Deleted %s, as the bot has run well for %d days since then.", path, days)
                    await self._store.write(housekeeping.forget_copy, path.name)
        except OSError as error:
            log.error("Couldn't delete an old copy of the database, and will try again in an hour: %s", error)
        except STORE_ERRORS:
            pass  # The database is away, which is in the log already.

    def _stop_if_asked(self, _done: int, _total: int) -> None:
        if self._stopping.is_set():
            raise _Interrupted


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        files.delete_file(path)


class _Interrupted(Exception):
    pass

"""A backup for each UTC day on which the bot runs, and which of them to delete."""

import logging
import math
import re
import shutil
import time
from pathlib import Path

from blackjack.db import files
from blackjack.db.peeking import peek
from blackjack.db.whole_database import Progress
from blackjack.errors import SetupError
from blackjack.host import platforms
from blackjack.host.settings import Config
from blackjack.model import DAY

log = logging.getLogger(__name__)

LEAST_ROOM = 64 << 20
"""Bytes of its disk that are left free for the database, or as much as its own size if that is more."""
_PARTIALS = f"{files.PARTIAL}*"
# Only files named just so are ever deleted.
_NAME = re.compile(r"blackjack-daily-\d{4}-\d\d-\d\d(-[0-9a-f]{8})?\.db")


class DailyBackups:
    def __init__(self, config: Config, database: Path) -> None:
        self._database = database
        self._keep = config.backup_keep
        self._folder = (config.backup_dir or platforms.default_backup_folder(database)).absolute()

    def newest(self) -> float:
        """When the newest was made, in Unix seconds, or 0 if there is none."""
        return max((path.stat().st_mtime for path in self._paths()), default=0.0)

    def back_up_if_due(self, progress: Progress) -> None:
        """Nothing is rotated out until today's copy has passed its check."""
        if not self._keep or not (today := self._due()):
            return
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # What a crash left half copied would take up the room for good.
        for partial in {*self._folder.glob(_PARTIALS), *self._database.parent.glob(_PARTIALS)}:
            if partial.stat().st_mtime < time.time() - DAY:
                shutil.rmtree(partial)
        self._make_room_for_a_copy()
        files.back_up(self._database, today, progress)
        recent = [today, *(path for path in self._paths() if path != today)][: self._keep]
        for path in self._spare(newest=today):
            if path not in recent:
                path.unlink(missing_ok=True)
        log.info("Backed up the database to %s.", today)

    def give_way(self) -> None:
        """Delete the oldest spare backups while the database is short of room."""
        if self._keep and self._folder.is_dir() and (needed := self._room_for_the_database()):
            self._free_up(needed)

    def of_earlier_databases(self) -> list[Path]:
        """The last backup of each database that used to be here, newest first."""
        current = peek(self._database) if self._database.exists() else None
        lasts = self._last_of_each(self._paths())
        return [path for identity, path in lasts.items() if not current or identity != current.identity]

    def _due(self) -> Path | None:
        """Where today's backup goes, unless it has been made."""
        plain = self._folder / time.strftime("blackjack-daily-%Y-%m-%d.db", time.gmtime())
        if not (ours := peek(self._database)):
            return None if plain.exists() else plain
        # Another database may have had the day's name first.
        for path in (plain, plain.with_stem(f"{plain.stem}-{ours.identity:08x}")):
            if not path.exists() or not (made := peek(path)):
                return path
            if made.identity == ours.identity:
                # A first start backs up an empty database, and its first players shouldn't wait a day.
                return path if ours.has_players and not made.has_players else None
        return None

    def _make_room_for_a_copy(self) -> None:
        needed = self._size() + self._room_for_the_database()
        if (possible := self._free() + sum(path.stat().st_size for path in self._spare())) < needed:
            missing = math.ceil((needed - possible) / 2**20)
            raise SetupError(
                f"A backup in {self._folder} needs {missing:,} MB more room than the disk can spare: "
                "free some space, or set BACKUP_DIR to a folder on another disk."
            )
        self._free_up(needed)

    def _free_up(self, needed: int) -> None:
        if self._free() >= needed:
            return
        for path in reversed(self._spare()):
            path.unlink(missing_ok=True)
            log.warning("Deleted the old backup %s early, because the disk is nearly full.", path)
            if self._free() >= needed:
                return

    def _room_for_the_database(self) -> int:
        same_disk = self._folder.stat().st_dev == self._database.stat().st_dev
        return max(LEAST_ROOM, self._size()) if same_disk else 0

    def _size(self) -> int:
        return self._database.stat().st_size

    def _free(self) -> int:
        return shutil.disk_usage(self._folder).free

    def _paths(self) -> list[Path]:
        """Newest first."""
        return sorted(
            (path for path in self._folder.glob("*.db") if _NAME.fullmatch(path.name)), reverse=True
        )

    def _spare(self, newest: Path | None = None) -> list[Path]:
        """All but the last backup of each database, newest first. A wrong clock can misname the `newest`."""
        paths = self._paths()
        lasts = self._last_of_each([newest, *paths] if newest else paths).values()
        return [path for path in paths if path not in lasts]

    @staticmethod
    def _last_of_each(paths: list[Path]) -> dict[int, Path]:
        """By the identity of their database. One that was left with no players has nothing to lose."""
        lasts: dict[int, Path | None] = {}
        for path in paths:
            if found := peek(path):
                lasts.setdefault(found.identity, path if found.has_players else None)
        return {identity: path for identity, path in lasts.items() if path}

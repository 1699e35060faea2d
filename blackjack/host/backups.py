"""Backing up, auditing, and moving to PostgreSQL. Each returns what to print."""

import os
import time
from contextlib import closing, suppress
from pathlib import Path

from blackjack.db import files, whole_database
from blackjack.db.backends import SQLite
from blackjack.db.opening import locate, open_database, open_unchanged
from blackjack.errors import SetupError
from blackjack.host import swaps
from blackjack.host.audit import Audit, audit
from blackjack.host.progress import progress_bar


def backup(url: str, file_or_folder: str) -> str:
    source, target = require_sqlite(url, "back it up with pg_dump"), Path(file_or_folder)
    swaps.refuse_stale_log(source.path)
    if target.is_dir() or file_or_folder.endswith(("/", os.sep)):
        with suppress(OSError):  # Writing the copy will name the cause.
            target.mkdir(mode=0o700, parents=True)
        target /= time.strftime("blackjack-%Y-%m-%d-%H%M%S.db", time.gmtime())
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists: give the name of a new file.")
    with progress_bar("Copying", "pages") as progress:
        files.back_up(source.path, target, progress)
    return f"Backed up {source.name} to {target}."


def copy(url: str, target_url: str) -> Audit:
    if isinstance(locate(target_url), SQLite):
        raise SetupError(
            "copy moves the data to PostgreSQL: give a postgresql:// URL, or use backup for a file."
        )
    file = require_sqlite(url, "move it with pg_dump")
    if swaps.was_swapped(file.path):
        raise SetupError(
            f"{file.name} is a backup, whose seeds may have been revealed since: "
            "run `python bot.py restore --in-place` first."
        )
    # Play after the snapshot would be lost, and would reveal seeds that the copy still counts as secret.
    refuse_if_in_use(file)
    with closing(open_unchanged(url)) as source, closing(open_database(target_url)) as target:
        with progress_bar("Copying", "rows") as progress:
            whole_database.copy_rows(source, target, progress)
        return audit(target)


def audit_unchanged(url: str) -> Audit:
    if isinstance(file := locate(url), SQLite):
        swaps.refuse_stale_log(file.path)
    with closing(open_unchanged(url)) as backend:
        return audit(backend)


def require_sqlite(url: str, cure: str) -> SQLite:
    backend = locate(url)
    if not isinstance(backend, SQLite):
        raise SetupError(f"DATABASE_URL names a PostgreSQL database: {cure}.")
    return backend


def refuse_if_in_use(backend: SQLite) -> None:
    with backend.explaining():
        in_use = files.is_in_use(backend)
    if in_use:
        raise SetupError(f"The database {backend.name} is in use: stop the bot, then run this again.")

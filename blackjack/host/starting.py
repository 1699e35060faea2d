"""What a start does about the database's files before it opens them, and what `check` says of that."""

import logging
from contextlib import closing
from pathlib import Path

from blackjack.db import files, migrating
from blackjack.db.backends import SQLite
from blackjack.db.opening import is_outdated, locate, open_database
from blackjack.errors import SetupError
from blackjack.host import platforms, restoring, swaps
from blackjack.host.daily_backups import DailyBackups
from blackjack.host.settings import Config

log = logging.getLogger(__name__)

UPLOAD = "restore.db"


def get_ready(config: Config) -> None:
    if not isinstance(database := locate(config.database_url), SQLite):
        return
    path = database.path
    platforms.refuse_wiped_disk(path)
    with database.explaining():
        if upload := _upload_beside(path):
            _restore_upload(config, upload)
        elif swaps.was_swapped(path):
            done = restoring.restore_in_place(config.database_url)
            log.warning("A backup was put in the place of %s, and has been restored. %s", path, done)
    for line in _earlier_databases(config, path):
        log.warning("%s", line)


def check_database(config: Config) -> tuple[str, list[str]]:
    """Its name, and what else the host should know. A database that exists is left as it is."""
    with closing(locate(config.database_url)) as backend, backend.explaining():
        notes: list[str] = []
        if isinstance(backend, SQLite):
            platforms.refuse_wiped_disk(backend.path)
            if upload := _upload_beside(backend.path):
                return backend.name, [f"The next start will check {upload}, and restore it."]
            notes = _check_files(config, backend.path)
        backend.inspect(create=True)
        if is_outdated(backend):
            notes.append("The next start will back the database up, and then upgrade it.")
        elif migrating.stored_revision(backend) is None:
            backend.close()
            open_database(config.database_url).close()
    return backend.name, notes


def _check_files(config: Config, path: Path) -> list[str]:
    swaps.refuse_stale_log(path)
    if swaps.was_swapped(path):
        return ["The database is a backup that was put in its place, and the next start will restore it."]
    return _earlier_databases(config, path)


def _upload_beside(database: Path) -> Path | None:
    upload = database.with_name(UPLOAD)
    return upload if upload != database and upload.is_file() else None


def _restore_upload(config: Config, upload: Path) -> None:
    try:
        done = restoring.restore(config.database_url, upload)
    except SetupError as error:
        raise SetupError(
            f"{upload} was not restored, and the database is as it was. {error} "
            f"To start without restoring, delete {UPLOAD}."
        ) from None
    log.warning("%s", done)
    try:
        files.delete_file(upload)
    except OSError as error:
        # Playing on would be in vain: the next start would restore it again.
        raise SetupError(f"Can't delete {upload} ({error.strerror}): delete it, and start again.") from None


def _earlier_databases(config: Config, database: Path) -> list[str]:
    try:
        backups = DailyBackups(config, database).of_earlier_databases()
    except OSError:
        return []  # The day's backup will fail too, and say why.
    return [
        f"{backup} is the last backup of an earlier database, with players in it. To get their chips back, "
        f"copy that file to {database.with_name(UPLOAD)} and restart the bot. "
        "If you don't need that backup, delete it."
        for backup in backups
    ]

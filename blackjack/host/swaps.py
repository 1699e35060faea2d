"""Noticing that the database's file has been swapped for an older copy.

The bot's own backups say what they are. A plain copy of the file doesn't, so a note beside the database
records how far the file has got. A file that is behind its note has been put back.
"""

import os
from contextlib import suppress
from pathlib import Path

from blackjack.db.peeking import peek, was_saved_as_backup
from blackjack.errors import SetupError


def note_progress(database: Path) -> None:
    if (found := peek(database)) and found.newest_receipt != _noted(database):
        _note(database).write_text(str(found.newest_receipt))


def forget_progress(database: Path) -> None:
    """For a file that is new, or has been restored properly."""
    _note(database).unlink(missing_ok=True)


def was_swapped(database: Path) -> bool:
    noted = _noted(database)  # First, as another process may be moving the file and its note on.
    if not database.is_file() or not os.access(database, os.R_OK) or not (found := peek(database)):
        return False
    if was_saved_as_backup(database):
        return True
    # A crash can leave the file half written, for its log to mend. Such a file is no copy.
    return found.newest_receipt < noted and peek(database, check=True) is not None


def has_stale_log(database: Path) -> bool:
    """Whether the `-wal` file beside it was left by the file that it replaced."""
    log = Path(f"{database}-wal")
    return log.exists() and log.stat().st_size > 0 and was_swapped(database)


def refuse_stale_log(database: Path) -> None:
    """For a command that only reads: merely opening the file would mix that log into it."""
    if has_stale_log(database):
        raise SetupError(
            f"A backup was put in the place of {database}, and the old database's -wal file would damage it: "
            "start the bot, or run `python bot.py restore --in-place`, to restore it properly."
        )


def _noted(database: Path) -> int:
    with suppress(OSError, ValueError):
        return int(_note(database).read_text())
    return 0


def _note(database: Path) -> Path:
    return database.with_name(f".{database.name}-progress")

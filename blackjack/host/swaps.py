"""Noticing that the database's file has been swapped for an older copy.

The bot's own backups say what they are. A plain copy of the file doesn't, so a note beside the database
records how far play has got. A file that is behind its note has been put back.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blackjack.db.peeking import peek, was_saved_as_backup
from blackjack.errors import SetupError


class _Note(NamedTuple):
    newest_receipt: int = 0
    left_no_log: bool = False
    """So a log that is there now came with the file, or from an older version, and must be kept."""


def note_progress(database: Path) -> None:
    _write_note(database, left_no_log=False)


def note_stop(database: Path) -> None:
    """Once the bot has closed the database."""
    _write_note(database, left_no_log=not _has_log(database))


def forget_progress(database: Path) -> None:
    """For a file that has been restored properly."""
    _note_file(database).unlink(missing_ok=True)


def was_swapped(database: Path) -> bool:
    note = _read_note(database)  # First, as another process may be moving the file and its note on.
    if not database.is_file() or not os.access(database, os.R_OK) or not (found := peek(database)):
        return False
    if was_saved_as_backup(database):
        return True
    if found.newest_receipt >= note.newest_receipt:
        return False
    # Neither a new database is a copy, nor a file that a crash left half written, for its log to mend.
    whole = peek(database, check=True, with_log=note.left_no_log and _has_log(database))
    return whole is not None and whole.has_players and whole.newest_receipt < note.newest_receipt


def has_stale_log(database: Path) -> bool:
    """Whether the `-wal` file beside it was left by the file that it replaced."""
    if not (_has_log(database) and was_swapped(database)):
        return False
    return was_saved_as_backup(database) or not _read_note(database).left_no_log


def refuse_stale_log(database: Path) -> None:
    """For a command that only reads: merely opening the file would mix that log into it."""
    if has_stale_log(database):
        raise SetupError(
            f"A backup was put in the place of {database}, and the old database's -wal file would damage it: "
            "start the bot, or run `python bot.py restore --in-place`, to restore it properly."
        )


def _has_log(database: Path) -> bool:
    log = Path(f"{database}-wal")
    return log.exists() and log.stat().st_size > 0


def _write_note(database: Path, *, left_no_log: bool) -> None:
    old, found = _read_note(database), peek(database)
    # It never goes back, as a panel's user may upload the copy first, and only then restart the bot.
    newest = max(old.newest_receipt, found.newest_receipt if found else 0)
    if _Note(newest, left_no_log) != old:
        _note_file(database).write_text(f"{newest} {left_no_log:d}")


def _read_note(database: Path) -> _Note:
    with suppress(OSError, ValueError):
        newest, left_no_log = map(int, _note_file(database).read_text().split())
        return _Note(newest, bool(left_no_log))
    return _Note()


def _note_file(database: Path) -> Path:
    return database.with_name(f".{database.name}-progress")

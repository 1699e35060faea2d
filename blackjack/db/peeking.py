"""Reading an SQLite file as it lies on the disk, with no regard for the `-wal` file beside it.

An ordinary connection would write that log into the file, even if it was left by another database.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

QUICK_CHECK = "PRAGMA quick_check(1)"
_DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_MODE_AT, _ROLLBACK_JOURNAL = 18, b"\x01"


class Peek(NamedTuple):
    identity: int
    """Drawn when the database was created, and the same in every copy of it. 0 before version 1.2."""
    has_players: bool
    newest_receipt: int
    """The id of the last interaction that changed anything, so it only ever rises."""


def peek(path: Path, *, check: bool = False, with_log: bool = False) -> Peek | None:
    """None if the file isn't a readable database of this bot. With `check`, all of it must be readable."""
    uri = f"file:{quote(bytes(path), safe='')}?mode=ro&immutable={not with_log:d}"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            if check and not is_sound(connection.execute(QUICK_CHECK).fetchone()[0]):
                return None
            # In words that the schema of every version understands.
            identity, has_players, newest = connection.execute(
                "SELECT user_version, EXISTS (SELECT 1 FROM players), (SELECT max(rowid) FROM receipts) "
                "FROM pragma_user_version"
            ).fetchone()
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(_DAMAGE):
            return None
        raise OSError(0, str(error), str(path)) from None
    return Peek(identity, bool(has_players), newest or 0)


def is_sound(verdict: str) -> bool:
    """Of `QUICK_CHECK`, which reports damaged pages before anything else.

    SQLite 3.40, which Debian 12 has, also reports NULLs that aren't there, in a table without row ids
    whose key isn't its first columns. Our migrations have made such tables.
    """
    return verdict == "ok" or verdict.startswith("NULL value in ")


def was_saved_as_backup(path: Path) -> bool:
    """A database in use has a write-ahead log, and a backup by any version of the bot has none.

    Call it before this process opens the database: closing a file drops the process's locks on it.
    """
    with path.open("rb") as file:
        file.seek(_MODE_AT)
        return file.read(1) == _ROLLBACK_JOURNAL

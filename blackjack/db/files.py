"""SQLite databases as files: copying one that is in use, and swapping one for another."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from blackjack.db.backends import SQLite
from blackjack.db.whole_database import Progress, check
from blackjack.errors import SetupError

PARTIAL = ".partial-"
_LOG_SUFFIXES = ("-wal", "-shm")


def back_up(source: Path, target: Path, progress: Progress = lambda done, total: None) -> None:
    """`target` appears whole and checked, or not at all."""
    if not source.exists():
        raise SetupError(
            f"There is no database at {source}: run this in the bot's folder, or set DATABASE_URL."
        )
    with copy_beside(source, target, progress) as copy:
        copy.name = str(source)
        check(copy)
        copy.close()
        copy.path.replace(target)


@contextmanager
def copy_beside(source: Path, target: Path, progress: Progress) -> Iterator[SQLite]:
    with scratch_beside(target) as scratch:
        _copy(source, scratch.path, progress)
        yield scratch


@contextmanager
def scratch_beside(target: Path) -> Iterator[SQLite]:
    """An empty file that only its owner can read, on the target's disk: a rename puts it in place whole."""
    try:
        with (
            tempfile.TemporaryDirectory(prefix=PARTIAL, dir=target.parent) as folder,
            closing(SQLite(Path(folder) / target.name)) as scratch,
        ):
            scratch.path.touch(mode=0o600)
            yield scratch
    except OSError as error:
        raise SetupError(
            f"Can't write {target} ({error.strerror}): choose a folder that exists, is writable and has room."
        ) from None


def _copy(source: Path, target: Path, progress: Progress) -> None:
    """A consistent copy, as one file, even while `source` is being written."""
    try:
        with closing(_snapshot(source)) as reader, closing(sqlite3.connect(target)) as writer:
            reader.backup(writer, pages=2_000, progress=lambda _, left, pages: progress(pages - left, pages))
            writer.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        damaged = error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))
        cure = "give a sound database" if damaged else "check that it is a file, and that the disk has room"
        raise SetupError(f"Can't copy {source} ({error}): {cure}.") from None


def _snapshot(source: Path, locking: str = "NORMAL") -> sqlite3.Connection:
    """Without one held open, every commit by the bot would start a copy again."""
    reader = sqlite3.connect(source)
    try:
        reader.executescript(f"PRAGMA locking_mode={locking}; BEGIN; SELECT count(*) FROM sqlite_master;")
    except sqlite3.Error as error:
        reader.close()
        if locking != "NORMAL" or not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
            raise
        # The disk is too full for the index that readers share. A reader that is alone keeps it in memory.
        return _snapshot(source, "EXCLUSIVE")
    return reader


def is_in_use(backend: SQLite) -> bool:
    """Whether any other connection has the file open, as a running bot always does."""
    backend.close()
    if not backend.path.exists():
        return False
    try:
        with closing(sqlite3.connect(backend.path, timeout=0.5)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def names_of(database: Path) -> set[str]:
    """Its own, and those of the files that SQLite keeps beside it."""
    return {f"{database.name}{suffix}" for suffix in ("", *_LOG_SUFFIXES)}


def keep_as(database: Path, kept: Path) -> None:
    """Before another file takes its place. Were it moved, a crash could leave no database at all."""
    try:
        os.link(database, kept)
    except OSError:  # Not every disk has hard links.
        shutil.copy(database, kept)
    move_log(database, kept)


def move_file(source: Path, target: Path) -> None:
    """Move a closed database with its log, which may hold its newest commits."""
    move_log(source, target)
    source.replace(target)


def move_log(source: Path, target: Path) -> None:
    for suffix in _LOG_SUFFIXES:
        if os.path.lexists(f"{source}{suffix}"):
            Path(f"{source}{suffix}").replace(f"{target}{suffix}")
        else:
            Path(f"{target}{suffix}").unlink(missing_ok=True)


def delete_file(database: Path) -> None:
    for name in sorted(names_of(database)):
        database.with_name(name).unlink(missing_ok=True)

"""All that differs between SQLite and PostgreSQL."""

import os
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from blackjack.db import advisory_locks
from blackjack.db.link import Direct, Link
from blackjack.db.peeking import QUICK_CHECK, is_sound
from blackjack.db.transaction import Transaction
from blackjack.errors import SetupError
from blackjack.model import EVERYONE, Lock

LOG_LIMIT = 8 << 20
"""Bytes that SQLite's log shrinks back to, after a long read has made it grow."""


class Backend(ABC):
    engine: Engine
    name: str
    """For messages: never holds a password."""
    writers: int
    """Connections for writing."""
    readers: int
    """Connections for reading alone. With none, reads take turns with the writes."""
    most_for_one_server: int
    """How many of one server's transactions may run at once."""
    batch: int
    """How many queued transactions may share one commit."""
    serves_many: bool
    """Whether several processes may play on it at once."""
    begin_read: str
    begin_write: str
    begin_alone: str
    """Begins a write that waits for every other one, and that every other one waits for."""

    @abstractmethod
    def begin(self, link: Link, lock: Lock | None) -> None:
        """Begin a write, after every one whose lock overlaps. With no lock, begin a read."""

    @abstractmethod
    def link(self) -> Link:
        """A new connection for the running bot."""

    @abstractmethod
    def is_outage(self, error: Exception) -> bool:
        """Whether the same work may succeed later."""

    @abstractmethod
    def may_have_committed(self, error: Exception) -> bool: ...

    @abstractmethod
    def explain(self, error: BaseException) -> str: ...

    @abstractmethod
    def inspect(self, *, create: bool) -> None:
        """Refuse a database that is missing or damaged, without changing it."""

    @abstractmethod
    def tune(self) -> None:
        """Apply the settings that live in the database, once it is known to be ours."""

    def is_disconnect(self, error: Exception) -> bool:
        return False

    def recover(self, error: Exception) -> None:  # noqa: B027 - on SQLite there is nothing to do
        """Remove the cause of an outage, if that is up to us."""

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn the driver's errors into a sentence for the host."""
        try:
            yield
        except DBAPIError as error:
            raise SetupError(self.explain(error.orig or error)) from None
        except (self.engine.dialect.loaded_dbapi.Error, OSError) as error:
            raise SetupError(self.explain(error)) from None

    @contextmanager
    def connect(self, begin: str) -> Iterator[Connection]:
        """One blocking transaction, for start-up and the command line."""
        with self.explaining(), self.engine.connect() as connection:
            connection.exec_driver_sql(begin)
            try:
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                connection.invalidate()
                raise

    @contextmanager
    def transaction(self, begin: str) -> Iterator[Transaction]:
        with self.connect(begin) as connection:
            yield Transaction(Direct(connection.connection, self.engine.dialect), EVERYONE)

    def close(self) -> None:
        self.engine.dispose()


class SQLite(Backend):
    # Reads have connections of their own, so that no report holds up a move.
    writers, readers = 1, 2
    most_for_one_server = batch = 64
    serves_many = False
    begin_read = "BEGIN"
    begin_write = begin_alone = "BEGIN IMMEDIATE"

    _READ, _WRITE = text(begin_read), text(begin_write)
    _CHECKPOINT = text("PRAGMA wal_checkpoint(TRUNCATE)")
    _WAIT_BRIEFLY, _WAIT_AS_USUAL = text("PRAGMA busy_timeout=50"), text("PRAGMA busy_timeout=2000")
    _OUTAGES = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "PROTOCOL")

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.engine = _engine(
            URL.create("sqlite", database=str(path)), paramstyle="named", connect_args={"timeout": 2}
        )
        event.listen(self.engine, "connect", self._configure)
        event.listen(self.engine, "invalidate", self._let_go)

    @staticmethod
    def _configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.executescript(
            "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
            # macOS's plain fsync leaves the data in the drive's cache. A log would keep its largest size.
            f"PRAGMA fullfsync=ON; PRAGMA journal_size_limit={LOG_LIMIT};"
            # Overwrite what a player erases, and keep savepoints' undo pages off the disk.
            "PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY;"
            # The system caches the file already, and gives that memory back when it is needed.
            "PRAGMA cache_size=-400;"
        )

    @staticmethod
    def _let_go(connection: sqlite3.Connection, *_details: object) -> None:
        """Closing isn't enough: the lock stays for as long as a traceback holds the statement that failed."""
        with suppress(sqlite3.Error):
            connection.rollback()

    def begin(self, link: Link, lock: Lock | None) -> None:
        link.send(self._WRITE if lock else self._READ, {})  # A write shuts out every other.

    def link(self) -> Link:
        return Direct(self.engine.raw_connection(), self.engine.dialect)

    def is_outage(self, error: Exception) -> bool:
        return _sqlite_code(error).startswith(self._OUTAGES)

    def may_have_committed(self, error: Exception) -> bool:
        # The pages are in the log, and recovery would find them if the disk did keep them.
        return _sqlite_code(error) == "IOERR_FSYNC"

    def explain(self, error: BaseException) -> str:
        code = _sqlite_code(error)
        if code.startswith(("CORRUPT", "NOTADB")):
            return self._damaged()
        if code.startswith(("BUSY", "LOCKED")):
            return f"The database {self.name} is locked by another program: close that one and try again."
        if code == "ERROR":
            return f"{self.name} isn't this bot's database ({error}): point DATABASE_URL at another file."
        reason = error.strerror if isinstance(error, OSError) else error
        return (
            f"Can't write the database {self.name} ({reason}): "
            "free some disk space, fix its permissions, or set DATABASE_URL to a writable file."
        )

    def inspect(self, *, create: bool) -> None:
        if not self.path.exists():
            if not create:
                raise SetupError(
                    f"There is no database at {self.name}: "
                    "start the bot once, run this in its folder, or set DATABASE_URL."
                )
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        if not os.access(self.path, os.R_OK | os.W_OK):
            raise PermissionError(0, "permission denied")
        with self.connect(self.begin_read) as connection:
            if not is_sound(connection.exec_driver_sql(QUICK_CHECK).scalar_one()):
                raise SetupError(self._damaged())

    def tune(self) -> None:
        # SQLite gives the files beside it the same mode. Another user's file keeps the mode that it has.
        with suppress(PermissionError):
            self.path.chmod(0o600)
        with self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    @classmethod
    def checkpoint(cls, link: Link) -> bool:
        """Move the log into the database's file, and empty it. False if a reader is in the way."""
        link.send(cls._WAIT_BRIEFLY, {})  # Every write waits while this does.
        [(is_busy, *_)] = link.send(cls._CHECKPOINT, {}).fetchall()
        link.send(cls._WAIT_AS_USUAL, {})
        return not is_busy

    def _damaged(self) -> str:
        return (
            f"The database {self.name} is damaged: "
            "copy a backup to restore.db beside it and start the bot, or run `python bot.py restore FILE`. "
            "To start with no data instead, move the database away."
        )


class PostgreSQL(Backend):
    # A transaction spends most of its time on round trips, so many are kept in flight.
    writers, readers = 12, 0
    most_for_one_server = 10
    batch = 1
    serves_many = True
    begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED"
    begin_alone = f"{begin_write}; SELECT {advisory_locks.EVERYTHING}"

    _READ, _WRITE = text(begin_read), text(begin_write)
    _TIMEOUTS = (("connect_timeout", "3"), ("tcp_user_timeout", "5000"), ("keepalives_idle", "5"))
    _LOCK_TIMED_OUT = "55P03"

    def __init__(self, url: URL) -> None:
        self.name = f"{url.database or 'the default database'} on {url.host or 'this machine'}"
        try:
            from blackjack.db import pipeline  # Only a host with PostgreSQL has its driver.
        except ImportError:
            raise SetupError(
                'PostgreSQL needs a driver that isn\'t installed: run `pip install "psycopg[binary]"`.'
            ) from None
        url = url.set(query=dict(self._TIMEOUTS) | dict(url.query))
        self.engine = _engine(url, poolclass=NullPool)
        options: dict[str, Any] = {
            **self.engine.dialect.create_connect_args(url)[1],
            # From a database in SQL_ASCII, text would otherwise come as bytes.
            "client_encoding": "utf8",
            # Behind a pooler, the next transaction may get a connection that lacks a prepared statement.
            "prepare_threshold": None,
        }
        event.listen(self.engine, "do_connect", lambda *_: pipeline.Connection.connect(**options))
        self._open = partial(pipeline.Pipeline, options)

    def link(self) -> Link:
        return self._open()

    def begin(self, link: Link, lock: Lock | None) -> None:
        link.send(self._WRITE if lock else self._READ, {})
        advisory_locks.take(link, lock)

    def is_outage(self, error: Exception) -> bool:
        # 25006 is a standby that hasn't been promoted yet; 25P03, our own idle timeout.
        lost = isinstance(error, self.engine.dialect.loaded_dbapi.OperationalError)
        return lost or _sqlstate(error) in ("25006", "25P03")

    def is_disconnect(self, error: Exception) -> bool:
        return self.is_outage(error) and (_sqlstate(error) or "08").startswith(("08", "57P", "25006"))

    def recover(self, error: Exception) -> None:
        if _sqlstate(error) == self._LOCK_TIMED_OUT:
            with suppress(self.engine.dialect.loaded_dbapi.Error), closing(self.link()) as link:
                link.send(advisory_locks.END_ABANDONED, {})
                link.wait()

    def may_have_committed(self, error: Exception) -> bool:
        # Lost contact, or a failing server. Any other error is a statement's, and stopped the commit.
        return (_sqlstate(error) or "08").startswith(("08", "57", "58", "XX"))

    def explain(self, error: BaseException) -> str:
        reason = str(error).partition("\n")[0].rpartition("failed: ")[2]
        return (
            f"Can't use the PostgreSQL database {self.name} ({' '.join(reason.split())}): "
            "check that the server is up and that its URL and permissions are right."
        )

    def inspect(self, *, create: bool) -> None:
        """The server looks after its own files."""

    def tune(self) -> None:
        """The server's settings are its administrator's."""


def _engine(url: URL, **options: object) -> Engine:
    # Drivers begin transactions too late or in the wrong mode, so BEGIN and COMMIT are ours to send.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_reset_on_return=None,
        hide_parameters=True,
        **options,
    )


def _sqlite_code(error: BaseException) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def _sqlstate(error: Exception) -> str | None:
    return getattr(error, "sqlstate", None)

"""All that differs between SQLite and PostgreSQL."""

import os
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, Engine, PoolProxiedConnection, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from blackjack.db.link import Direct, Link
from blackjack.db.transaction import Transaction
from blackjack.errors import SetupError
from blackjack.model import EVERYONE, Lock

READERS = 2
LOG_LIMIT = 8 << 20
"""Bytes that SQLite's log shrinks back to, after a long read has made it grow."""


class Backend(ABC):
    engine: Engine
    name: str
    """For messages: never holds a password."""
    writers: int
    batch: int
    """How many queued transactions may share one commit."""
    interleaves: bool
    """Whether they take turns within it, so that no two of them may have locks that overlap."""
    serves_many: bool
    """Whether several processes may play on it at once."""
    begin_read: str
    begin_write: str
    begin_alone: str
    """Begins a write that waits for every other one, and that every other one waits for."""

    @abstractmethod
    def begin(self, tx: Transaction, locks: set[Lock]) -> None:
        """Begin a write, after every one whose lock overlaps one of these. With no locks, begin a read."""

    def link(self, connection: PoolProxiedConnection) -> Link:
        return Direct(connection.cursor(), self.engine.dialect)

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

    def scrub(self) -> bool:
        """Rid the files of deleted rows, as far as that is up to us. False if it must be tried again."""
        return True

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
            yield Transaction(Direct(connection.connection.cursor(), self.engine.dialect))

    def close(self) -> None:
        self.engine.dispose()


class SQLite(Backend):
    writers = 1
    batch = 64
    interleaves = serves_many = False
    begin_read = "BEGIN"
    begin_write = begin_alone = "BEGIN IMMEDIATE"

    _READ, _WRITE = text(begin_read), text(begin_write)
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

    def begin(self, tx: Transaction, locks: set[Lock]) -> None:
        tx.run(self._WRITE if locks else self._READ)  # A write shuts out every other.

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
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise SetupError(self._damaged())

    def tune(self) -> None:
        # SQLite gives the files beside it the same mode. Another user's file keeps the mode that it has.
        with suppress(PermissionError):
            self.path.chmod(0o600)
        with self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def scrub(self) -> bool:
        # Writers wait while this waits for readers, so it gives up soon.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path, timeout=0.25)) as connection:
            self._configure(connection, None)
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        return False

    def _damaged(self) -> str:
        return (
            f"The database {self.name} is damaged: "
            "put a backup back with `python bot.py restore FILE`, or move it away to start afresh."
        )


class PostgreSQL(Backend):
    # A batch spends most of its time on round trips, so several batches are kept in flight.
    writers = 4
    batch = 32
    interleaves = serves_many = True
    begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED"
    begin_alone = "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(0, 21)"

    _READ, _WRITE = text(begin_read), text(begin_write)
    _LIMIT_WAITS = text(
        "SELECT set_config('lock_timeout', '2s', true), "
        # A frozen process must not hold a player's lock for ever.
        "set_config('idle_in_transaction_session_timeout', '10s', true)"
    )
    _LOCK_ALL = text("SELECT pg_advisory_xact_lock(0, 21)")
    _LOCK_SHARED = text("SELECT pg_advisory_xact_lock_shared(0, 21)")
    _LOCK_EACH = text(
        "SELECT CASE WHEN key = ANY(CAST(:own AS BIGINT[])) THEN pg_advisory_xact_lock(key) "
        "ELSE pg_advisory_xact_lock_shared(key) END FROM unnest(CAST(:keys AS BIGINT[])) AS key"
    )
    _POOLER = ("26000", "42P05")
    """A prepared statement is missing, or there already."""
    _TIMEOUTS = (("connect_timeout", "3"), ("tcp_user_timeout", "5000"), ("keepalives_idle", "5"))

    def __init__(self, url: URL, *, pooled: bool) -> None:
        self.name = f"{url.database or 'the default database'} on {url.host or 'this machine'}"
        self._pooled = pooled
        url = url.set(query=dict(self._TIMEOUTS) | dict(url.query))
        try:
            # Behind a pooler, the next transaction may get a connection that lacks our prepared statements.
            self.engine = _engine(url, connect_args={"prepare_threshold": None} if pooled else {})
        except ImportError:
            raise SetupError(
                'PostgreSQL needs a driver that isn\'t installed: run `pip install "psycopg[binary]"`.'
            ) from None

    def link(self, connection: PoolProxiedConnection) -> Link:
        from blackjack.db.pipeline import Pipeline  # Only a host with PostgreSQL has its driver.

        if "link" not in connection.info:
            connection.info["link"] = Pipeline(connection.driver_connection, prepare=not self._pooled)
        return cast(Link, connection.info["link"])

    def begin(self, tx: Transaction, locks: set[Lock]) -> None:
        if not locks:
            tx.run(self._READ)
            return
        tx.run(self._WRITE)
        tx.run(self._LIMIT_WAITS)
        if EVERYONE in locks:
            tx.run(self._LOCK_ALL)
        else:
            tx.run(self._LOCK_SHARED)
            # All at the start and in one order, so that two batches can't deadlock.
            own = [lock.key for lock in locks if lock.key]
            tx.run(self._LOCK_EACH, own=own, keys=sorted({*own, *(lock.within for lock in locks)}))

    def is_outage(self, error: Exception) -> bool:
        # 25006 is a standby that hasn't been promoted yet; 25P03, our own idle timeout.
        lost = isinstance(error, self.engine.dialect.loaded_dbapi.OperationalError)
        return lost or getattr(error, "sqlstate", None) in ("25006", "25P03", *self._POOLER)

    def may_have_committed(self, error: Exception) -> bool:
        # Lost contact, or a failing server. Any other error is a statement's, and stopped the commit.
        return (getattr(error, "sqlstate", None) or "08").startswith(("08", "57", "58", "XX"))

    def explain(self, error: BaseException) -> str:
        if getattr(error, "sqlstate", None) in self._POOLER:
            return f"The database {self.name} is behind a connection pooler: add ?pgbouncer=true to its URL."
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
        pool_size=PostgreSQL.writers + READERS,
        hide_parameters=True,
        **options,
    )


def _sqlite_code(error: BaseException) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")

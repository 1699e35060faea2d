"""Brings a database to this version's schema, all or nothing."""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData, event, func, insert, inspect, select

from blackjack.db import files, whole_database
from blackjack.db.backends import Backend, SQLite
from blackjack.db.schema import ledger, metadata, wallets
from blackjack.db.version import KNOWN, SCRIPTS, VERSION
from blackjack.errors import SetupError

log = logging.getLogger(__name__)

_BEFORE_UPGRADE = "before-upgrade-"
_BACKED_UP = "Upgrading the database. It was first backed up to %s."


def stored_revision(backend: Backend) -> str | None:
    """None for an empty database. Changes nothing, and refuses one that this version could never use."""
    with backend.connect(backend.begin_read) as connection:
        return _revision(connection, backend.name)


def migrate(backend: Backend, backup_dir: Path | None, *, back_up: bool = True) -> None:
    """`back_up` is False only for a scratch copy of an SQLite file."""
    newest = KNOWN[-1]
    with _alone(backend) as connection:
        current = _revision(connection, backend.name)
        if current is None:
            log.warning("Creating a new, empty database: %s", backend.name)
            metadata.create_all(connection, checkfirst=False)
            VERSION.create(connection, checkfirst=True)
            connection.execute(insert(VERSION).values(version_num=newest))
            if isinstance(backend, SQLite):
                # Every copy of the file has this number, which tells its backups from another database's.
                connection.exec_driver_sql(f"PRAGMA user_version = {secrets.randbelow(2**31 - 1) + 1}")
        elif current != newest and isinstance(backend, SQLite):
            if back_up:
                files.back_up(backend.path, kept := _backup_path(connection, backend, backup_dir))
                log.warning(_BACKED_UP, kept)
            _upgrade_file(connection, backend.path)
        elif current != newest:
            _back_up_as_file(connection, current, _backup_path(connection, backend, backup_dir))
            upgrade(connection)


def upgrade(connection: Connection, revision: str = "head") -> None:
    # Imported here: Alembic costs 11 MiB and a third of the start-up, and is needed once in a release.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)


@contextmanager
def _alone(backend: Backend) -> Iterator[Connection]:
    """So that of several processes starting together, one migrates and the rest find it done."""
    if isinstance(backend, SQLite):
        # SQLite alters a table by copying it and dropping the old one, and the drop would cascade.
        backend = SQLite(backend.path)
        event.listen(backend.engine, "connect", lambda driver, _: driver.execute("PRAGMA foreign_keys=OFF"))
    with closing(backend), backend.connect(backend.begin_alone) as connection:
        yield connection


def _revision(connection: Connection, name: str) -> str | None:
    tables = inspect(connection).get_table_names()
    current: str | None = connection.scalar(select(VERSION)) if VERSION.name in tables else None
    if current is not None and not (current.isdigit() and wallets.name in tables):
        raise SetupError(
            f"The database {name} belongs to another application, and was left untouched: "
            "point DATABASE_URL at a database of the bot's own."
        )
    if current is not None and current not in KNOWN:
        raise SetupError(
            f"The database {name} was written by a newer version of this bot, "
            "and was left untouched: upgrade the bot."
        )
    return current


def backups_before_upgrades(backend: Backend, backup_dir: Path | None) -> list[Path]:
    like = _named_after(backend, backup_dir)
    name = re.compile(rf"{_BEFORE_UPGRADE}\d{{4}}-\d\d-\d\d(-\d+)?-{re.escape(like.name)}")
    return sorted(path for path in like.parent.glob(f"{_BEFORE_UPGRADE}*") if name.fullmatch(path.name))


def _backup_path(connection: Connection, backend: Backend, backup_dir: Path | None) -> Path:
    like = _named_after(backend, backup_dir)
    start = f"{_BEFORE_UPGRADE}{time.strftime('%Y-%m-%d', time.gmtime())}"
    if like.with_name(f"{start}-{like.name}").exists():
        # That one may hold newer play. This is named by its data, so that failing starts can't fill the disk.
        start += f"-{connection.scalar(select(func.count()).select_from(ledger))}"
    return like.with_name(f"{start}-{like.name}")


def _named_after(backend: Backend, backup_dir: Path | None) -> Path:
    path = backend.path if isinstance(backend, SQLite) else (backup_dir or Path("data")) / "postgresql.db"
    return path.absolute()


def _back_up_as_file(connection: Connection, revision: str, kept: Path) -> None:
    """PostgreSQL as the SQLite database of that version, which can play on it or `copy` it back."""
    with suppress(OSError):  # Writing the copy will name the cause.
        kept.parent.mkdir(mode=0o700, parents=True)
    try:
        with files.scratch_beside(kept) as copy:
            with _alone(copy) as writer:
                upgrade(writer, revision)
                old = MetaData()
                old.reflect(writer, only=lambda name, _: name != VERSION.name)
                whole_database.pour(connection, writer, old.sorted_tables)
            copy.path.replace(kept)
    except SetupError as error:
        raise SetupError(
            f"The database was left untouched, as it couldn't be backed up before its upgrade. {error} "
            "BACKUP_DIR names the folder."
        ) from None
    log.warning(_BACKED_UP, kept)


def _upgrade_file(connection: Connection, path: Path) -> None:
    def orphans() -> int:
        return int(connection.exec_driver_sql("SELECT count(*) FROM pragma_foreign_key_check").scalar_one())

    # Rows that a host orphaned by hand are for the audit to name, and must not bar every upgrade.
    before = orphans()
    upgrade(connection)
    if orphans() > before:
        raise SetupError(
            f"Upgrading {path} would have cut rows off from their owners, so it was left untouched: "
            "run the previous version of the bot, and report this."
        )

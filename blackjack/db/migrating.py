"""Brings a database to this version's schema, all or nothing."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, event, insert, inspect, select

from blackjack.db import files, whole_database
from blackjack.db.backends import Backend, SQLite
from blackjack.db.schema import metadata, wallets
from blackjack.errors import SetupError

log = logging.getLogger(__name__)

SCRIPTS = Path(__file__).with_name("migrations")
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_BACKED_UP = "Upgrading the database. It was backed up to %s: delete that once all is well."


def migrate(backend: Backend, backup_dir: Path | None) -> None:
    known = sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))
    with _alone(backend) as connection:
        current = _revision(connection, backend.name)
        if current is None:
            log.warning("Creating a new, empty database: %s", backend.name)
            metadata.create_all(connection, checkfirst=False)
            _VERSION.create(connection, checkfirst=True)
            connection.execute(insert(_VERSION).values(version_num=known[-1]))
        elif current not in known:
            raise SetupError(
                f"The database {backend.name} was written by a newer version of this bot, "
                "and was left untouched: upgrade the bot."
            )
        elif current != known[-1] and isinstance(backend, SQLite):
            _upgrade_file(connection, backend.path)
        elif current != known[-1]:
            _back_up_as_file(connection, current, _backup_of((backup_dir or Path("data")) / "postgresql.db"))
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
    current: str | None = connection.scalar(select(_VERSION)) if _VERSION.name in tables else None
    if current is not None and not (current.isdigit() and wallets.name in tables):
        raise SetupError(
            f"The database {name} belongs to another application, and was left untouched: "
            "point DATABASE_URL at a database of the bot's own."
        )
    return current


def _backup_of(path: Path) -> Path:
    return path.absolute().with_name(f"before-upgrade-{time.strftime('%Y-%m-%d', time.gmtime())}-{path.name}")


def _back_up_as_file(connection: Connection, revision: str, kept: Path) -> None:
    """PostgreSQL as the SQLite database of that version, which can play on it or `copy` it back."""
    with suppress(OSError):  # Writing the copy will name the cause.
        kept.parent.mkdir(mode=0o700, parents=True)
    try:
        with files.scratch_beside(kept) as copy:
            with _alone(copy) as writer:
                upgrade(writer, revision)
                old = MetaData()
                old.reflect(writer, only=lambda name, _: name != _VERSION.name)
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

    files.back_up(path, kept := _backup_of(path))
    log.warning(_BACKED_UP, kept)
    # Rows that a host orphaned by hand are for the audit to name, and must not bar every upgrade.
    before = orphans()
    upgrade(connection)
    if orphans() > before:
        raise SetupError(
            f"Upgrading {path} would have cut rows off from their owners, so it was left untouched: "
            "run the previous version of the bot, and report this."
        )

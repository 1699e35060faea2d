"""From a URL to a database that is checked, migrated and ready."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from blackjack.db import migrating, whole_database
from blackjack.db.backends import Backend, PostgreSQL, SQLite
from blackjack.db.version import KNOWN
from blackjack.errors import SetupError

# Options that providers add for other frameworks, and that libpq would refuse.
_FOREIGN_OPTIONS = ("pgbouncer", "schema", "connection_limit", "pool_timeout", "supa", "ssl")


def locate(text: str) -> Backend:
    """The backend that a URL names. Nothing is opened yet."""
    try:
        url = make_url(text.removeprefix("jdbc:"))
    except (ArgumentError, ValueError):
        raise _bad_url() from None
    scheme = url.drivername.partition("+")[0].lower()
    if scheme == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return SQLite(Path(str(url.database)).expanduser().absolute())
    if scheme not in ("postgres", "postgresql"):
        raise _bad_url()
    if "@" in f"{url.host}{url.database}":
        raise SetupError("The database URL has an @ in its password: write that @ as %40.")
    if url.query.get("schema", "public") != "public":
        raise SetupError("The database URL names a schema, but the bot uses the default: remove ?schema=.")
    if (ssl := url.query.get("ssl", "false")) not in ("false", "0") and "sslmode" not in url.query:
        url = url.update_query_dict({"sslmode": "require" if ssl in ("true", "1") else str(ssl)})
    ours = url.set(drivername="postgresql+psycopg").difference_update_query(_FOREIGN_OPTIONS)
    return PostgreSQL(ours)


def open_database(url: str, *, backup_dir: Path | None = None) -> Backend:
    """To play on: it is created or upgraded if need be."""
    with _closed_on_failure(locate(url)) as backend:
        backend.inspect(create=True)
        if isinstance(backend, SQLite) and not backend.path.stat().st_size:
            backend.tune()  # First, or another process could take the new file for a backup.
        backend.close()  # So that the migration is the last to leave, and writes its log into the file.
        migrating.migrate(backend, backup_dir)
        backend.tune()
    return backend


def open_unchanged(url: str) -> Backend:
    """For a command that only reads. An older version of the bot may still be playing on it."""
    with _closed_on_failure(locate(url)) as backend:
        whole_database.check(backend)
        if is_outdated(backend):
            raise SetupError(
                f"The database {backend.name} is from an older version of the bot, and was left untouched: "
                "start this version once to upgrade it, or run this command with the older version."
            )
    return backend


def is_outdated(backend: Backend) -> bool:
    return migrating.stored_revision(backend) not in (None, KNOWN[-1])


@contextmanager
def _closed_on_failure(backend: Backend) -> Iterator[Backend]:
    try:
        with backend.explaining():
            yield backend
    except BaseException:
        backend.close()
        raise


def _bad_url() -> SetupError:
    return SetupError(
        "The database URL can't be used: "
        "write it as sqlite:///data/blackjack.db or postgresql://user:password@host/database."
    )

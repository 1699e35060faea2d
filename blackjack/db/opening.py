"""From a URL to a database that is checked, migrated and ready."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from blackjack.db import whole_database
from blackjack.db.backends import Backend, PostgreSQL, SQLite
from blackjack.db.migrating import migrate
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
    return PostgreSQL(ours, pooled="pgbouncer" in url.query)


def prepare(backend: Backend, *, create: bool = True, backup_dir: Path | None = None) -> None:
    try:
        with backend.explaining():
            whole_database.check(backend, create=create)
            migrate(backend, backup_dir)
            if create:
                backend.tune()
    except BaseException:
        backend.close()
        raise


def open_database(url: str, *, create: bool = True, backup_dir: Path | None = None) -> Backend:
    backend = locate(url)
    prepare(backend, create=create, backup_dir=backup_dir)
    return backend


def _bad_url() -> SetupError:
    return SetupError(
        "The database URL can't be used: "
        "write it as sqlite:///data/blackjack.db or postgresql://user:password@host/database."
    )

import stat

import pytest

from blackjack.db.backends import LOG_LIMIT
from blackjack.db.opening import locate
from blackjack.errors import SetupError
from tests.harness.driver import PLAYER, Driver


def test_sqlite_is_durable_and_only_its_owners(tmp_path):
    with Driver(f"sqlite:///{tmp_path}/new/blackjack.db") as driver:
        driver.balance(PLAYER)
        assert (driver.sql("PRAGMA journal_mode"), driver.sql("PRAGMA synchronous")) == ([("wal",)], [(2,)])
        assert driver.sql("PRAGMA fullfsync") == [(1,)]
        modes = [stat.S_IMODE(path.stat().st_mode) for path in sorted(tmp_path.rglob("*"))]
        assert modes == [0o700, 0o600, 0o600, 0o600]


def test_a_writable_database_that_another_user_owns_opens(sqlite_url, monkeypatch):
    def not_the_owner(*_args, **_kwargs):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr("pathlib.Path.chmod", not_the_owner)
    with Driver(sqlite_url) as driver:
        assert (driver.balance(PLAYER), driver.sql("PRAGMA journal_mode")) == (1000, [("wal",)])


def test_the_log_shrinks_back(sqlite_url, tmp_path):
    log = tmp_path / "blackjack.db-wal"
    with Driver(sqlite_url) as driver:
        driver.sql(f"CREATE TABLE ballast AS SELECT zeroblob({LOG_LIMIT + 1_000_000})")
        assert log.stat().st_size > LOG_LIMIT
        driver.sql("INSERT INTO ballast VALUES (1)")
        assert log.stat().st_size <= LOG_LIMIT


@pytest.mark.parametrize(
    "statement", ["UPDATE wallets SET balance = -1", "UPDATE rounds SET status = 'open'"]
)
def test_the_database_itself_forbids_debt_and_two_open_rounds(database_url, statement):
    with Driver(database_url) as driver:
        for _ in range(2):
            driver.deal(PLAYER, "* 5 A T", "10")
        with pytest.raises(SetupError, match="constraint"):
            driver.sql(statement)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://u:p%40ss@db.example:6543/app?sslmode=require",
        "postgresql://u:p%40ss@db.example:6543/app?ssl=true&pgbouncer=true&schema=public",
        "postgresql+asyncpg://u:p%40ss@db.example:6543/app?ssl=require",
        "jdbc:postgresql://u:p%40ss@db.example:6543/app?sslmode=require",
    ],
)
def test_providers_spellings_of_a_url(url):
    backend = locate(url)
    found = backend.engine.url
    assert (found.drivername, found.password, found.port) == ("postgresql+psycopg", "p@ss", 6543)
    assert {key: found.query.get(key) for key in ("sslmode", "ssl", "pgbouncer")} == {
        "sslmode": "require",
        "ssl": None,
        "pgbouncer": None,
    }
    assert backend.name == "app on db.example"


@pytest.mark.parametrize(
    "url",
    ["games.db", "sqlite://", "sqlite:///:memory:", "mysql://u:hunter2@h/d", "postgres://u:a@hunter2@h/d"],
)
def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(SetupError, match="database URL") as error:
        locate(url)
    assert "hunter2" not in str(error.value)

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect

from blackjack.db import migrating
from blackjack.db.opening import locate, open_database
from blackjack.errors import SetupError
from blackjack.host.settings import Config
from cogs.runtime.build import build_bot
from tests.harness.driver import PLAYER, Driver
from tests.releases.samples import load_into_postgresql
from tests.support import ROOT

REBUILD = """
    with op.batch_alter_table("wallets", recreate="always") as wallets:
        wallets.add_column(sa.Column("motto", sa.Text))
"""


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    """Adds a revision after the newest, in a copy of the real folder."""

    def add(body):
        scripts = shutil.copytree(migrating.SCRIPTS, tmp_path / "migrations")
        newest = max(scripts.glob("versions/0*.py")).name[:4]
        (scripts / "versions/9000_next.py").write_text(
            f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '9000', '{newest}'\n"
            f"def upgrade():\n    {body.strip()}\n"
        )
        monkeypatch.setattr(migrating, "SCRIPTS", scripts)
        for module in ("migrating", "version"):
            monkeypatch.setattr(f"blackjack.db.{module}.KNOWN", [*migrating.KNOWN, "9000"])

    return add


def played_in(url):
    with Driver(url) as driver:
        driver.deal(PLAYER, "* 5 A T", "10")
        driver.deal(PLAYER, "* 5 T T", "10")


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def shape(backend):
    with closing(backend):
        found = inspect(backend.engine)
        return {
            table: [
                sorted((c["name"], str(c["type"]), c["nullable"]) for c in found.get_columns(table)),
                found.get_pk_constraint(table)["constrained_columns"],
                sorted(str(key | {"name": None}) for key in found.get_foreign_keys(table)),
                found.get_check_constraints(table),
                found.get_table_options(table),
                sorted(
                    (i["name"], i["column_names"], i["unique"], *map(str, i["dialect_options"].values()))
                    for i in found.get_indexes(table)
                ),
            ]
            for table in found.get_table_names()
        }


def test_a_new_database_and_an_upgraded_one_are_alike(database_url, request, tmp_path):
    with closing(locate(database_url)) as old, old.connect(old.begin_alone) as connection:
        migrating.upgrade(connection, "0001")
    on_sqlite = database_url.startswith("sqlite")
    new = f"sqlite:///{tmp_path}/new.db" if on_sqlite else request.getfixturevalue("postgres").new_database()
    assert shape(open_database(database_url)) == shape(open_database(new))


def test_only_a_new_database_is_announced(sqlite_url, tmp_path, caplog):
    for _ in range(2):
        open_database(sqlite_url).close()
    [line] = caplog.records
    assert (line.levelname, line.args) == ("WARNING", (str(tmp_path / "blackjack.db"),))


def test_rebuilding_a_table_keeps_the_rows_that_belong_to_it(sqlite_url, next_migration, tmp_path):
    played_in(sqlite_url)
    before = dump(tmp_path / "blackjack.db")
    next_migration(REBUILD)
    with Driver(sqlite_url, first_id=1) as driver:
        assert driver.sql("SELECT motto, balance FROM wallets") == [(None, 1005)]
        counts = [driver.sql(f"SELECT count(*) FROM {table}") for table in ("rounds", "ledger", "stats")]
        assert counts == [[(2,)], [(4,)], [(1,)]]
        assert driver.sql("PRAGMA foreign_keys") == [(1,)]
    [backup] = tmp_path.glob("before-upgrade-*")
    assert dump(backup) == before


@pytest.fixture
def version_1(postgres_url, tmp_path):
    sample = shutil.copy(ROOT / "tests/releases/1.0.db", tmp_path)
    load_into_postgresql(sample, postgres_url, "0001")
    return sample


@pytest.mark.parametrize("folder", [None, "kept/here"])
async def test_postgresql_is_backed_up_as_the_file_that_its_version_would_have(
    postgres_url, version_1, tmp_path, caplog, folder
):
    for _ in range(2):
        await build_bot(
            Config(database_url=postgres_url, backup_dir=folder and tmp_path / folder)
        ).store.close()
    [backup] = (tmp_path / (folder or "data")).iterdir()
    assert sorted(dump(backup)) == sorted(dump(version_1))
    assert backup.stat().st_mode & 0o077 == 0
    assert caplog.text.count(f"backed up to {backup}") == 1


def test_postgresql_is_not_upgraded_without_its_backup(postgres_url, version_1):
    with pytest.raises(SetupError, match=r"left untouched.*Can't write.*BACKUP_DIR"):
        open_database(postgres_url, backup_dir=Path(version_1) / "no folder")
    with closing(locate(postgres_url)) as backend, backend.connect(backend.begin_read) as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [("0001",)]


def test_an_upgrade_that_orphans_rows_is_undone(sqlite_url, next_migration, tmp_path):
    played_in(sqlite_url)
    before = dump(tmp_path / "blackjack.db")
    next_migration(REBUILD + "    op.execute('DELETE FROM wallets')")
    with pytest.raises(SetupError, match="cut rows off"):
        open_database(sqlite_url)
    assert dump(tmp_path / "blackjack.db") == before


def test_a_start_that_fails_leaves_nothing_behind(database_url):
    with closing(locate(database_url)) as backend:
        with backend.connect(backend.begin_write) as connection:
            connection.exec_driver_sql("CREATE TABLE stats (someone_elses INTEGER)")
        with pytest.raises(SetupError, match="already exists"):
            open_database(database_url)
        assert inspect(backend.engine).get_table_names() == ["stats"]


def test_starting_together_migrates_once(postgres_url):
    with ThreadPoolExecutor(3) as pool:
        backends = list(pool.map(open_database, [postgres_url] * 3))
    for backend in backends:
        with closing(backend), backend.connect(backend.begin_read) as connection:
            assert len(connection.exec_driver_sql("SELECT * FROM alembic_version").all()) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "another application"),
        ("ALTER TABLE wallets RENAME TO invoices", "another application"),
    ],
)
def test_a_database_that_is_not_for_this_bot_is_refused_untouched(database_url, tmp_path, change, words):
    with Driver(database_url) as driver:
        driver.sql(change)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SetupError, match=words):
        open_database(database_url)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_an_upgraded_file_opens_again_unless_it_is_really_damaged(sqlite_url, tmp_path, version):
    path = shutil.copy(ROOT / f"tests/releases/{version}.db", tmp_path / "blackjack.db")
    with Driver(sqlite_url) as driver:
        driver.sql(
            "INSERT INTO honours (user_id, guild_id, season, board, rank, value) "
            "SELECT user_id, guild_id, 99, 'chips', 1, 500 FROM wallets"
        )
    open_database(sqlite_url).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE name = 'receipts'"
        )
    with pytest.raises(SetupError, match="is damaged"):
        open_database(sqlite_url)

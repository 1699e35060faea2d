import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import bot
from blackjack import Action, __version__
from blackjack.admin import settings as admin
from blackjack.db.migrating import stored_revision
from blackjack.db.opening import locate
from blackjack.db.schema import metadata
from blackjack.host.settings import DEFAULT_DATABASE
from blackjack.solo import play
from blackjack.wallet import chips, fairness, personal
from tests.harness.driver import ADMIN, OTHER, PLAYER, Driver
from tests.releases.samples import load_into_postgresql
from tests.support import ROOT

DATABASE = Path("data/blackjack.db")


@pytest.fixture
def run(capsys):
    def run(*argv):
        bot.main(argv)
        return capsys.readouterr().out

    return run


def fails(words, *argv):
    with pytest.raises(SystemExit, match=words) as stopped:
        bot.main(argv)
    assert "\n" not in stopped.value.code


def play_a_little(driver):
    """Leaves PLAYER with 1,200 and OTHER in the middle of a split, with 200 on the table."""
    driver.do(ADMIN, admin.change_settings, {"max_bet": 5000})
    driver.press(PLAYER, driver.deal(PLAYER, "T T 5 6 T", "100"), Action.DOUBLE)
    driver.do(PLAYER, personal.take_break, 1, driver.now + 1)
    return driver.press(OTHER, driver.deal(OTHER, "* 6 T T 5", "100"), Action.SPLIT)


def test_without_a_token_the_bot_says_so_and_does_not_start_the_demo():
    done = subprocess.run([sys.executable, ROOT / "bot.py"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith("DISCORD_TOKEN is not set")


def test_without_its_packages_the_bot_says_what_to_install():
    done = subprocess.run([sys.executable, "-S", ROOT / "bot.py"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.endswith("run `pip install -r requirements.txt`.\n")


def test_version(capsys):
    with pytest.raises(SystemExit, match=r"^0$"):
        bot.main(["--version"])
    assert capsys.readouterr().out == f"Blackjack {__version__}\n"


def test_check(run, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    assert "are fine" in run("check")
    sound = DATABASE.read_bytes()
    for damaged in (b"not a database" * 100, sound[:8192] + b"\xff" * (len(sound) - 8192), sound[:9000]):
        DATABASE.write_bytes(damaged)
        fails("is damaged", "check")
        assert DATABASE.read_bytes() == damaged
    for unwritable in (f"{DATABASE}/below-a-file.db", "data"):
        monkeypatch.setenv("DATABASE_URL", f"sqlite:///{unwritable}")
        fails("Can't write the database", "check")


def test_an_unreachable_postgresql_is_one_sentence_without_the_password(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DATABASE_URL", f"postgres://u:hunter2@127.0.0.1:{deaf.getsockname()[1]}/app")
        fails(r"^Can't use the PostgreSQL database app on 127.0.0.1 (?!.*hunter2)", "audit")


@pytest.mark.parametrize("command", [["audit"], ["backup", "copy.db"]])
def test_a_missing_database_is_not_created(command):
    fails("There is no database", *command)
    assert list(Path().iterdir()) == []
    DATABASE.parent.mkdir()
    DATABASE.touch()
    fails("none of this bot's data", *command)
    assert DATABASE.read_bytes() == b""


@pytest.mark.parametrize(
    ("tampering", "words"),
    [
        ("UPDATE wallets SET balance = balance + 1", "the balance is 1201, but its entries add up to 1200"),
        ("UPDATE ledger SET amount = 401 WHERE reason = 'payout'", "should have the entries"),
        ("DELETE FROM ledger WHERE reason = 'split'", "should be numbered 1 to 3"),
        ("UPDATE ledger SET round_id = 5 WHERE reason = 'double'", "names round 5"),
        ("UPDATE rounds SET net = 0 WHERE net > 0", "net 0, but replays to 200 and 200"),
        ("UPDATE rounds SET result = replace(result, 'higher', 'lower')", "other cards or outcomes"),
        ("UPDATE rounds SET moves = 'SS' WHERE moves = 'D'", "doesn't replay"),
        ("UPDATE rounds SET status = 'void' WHERE status = 'open'", "('refund', 200)"),
    ],
)
def test_the_audit_names_a_mismatch(database_url, monkeypatch, run, capsys, tampering, words):
    monkeypatch.setenv("DATABASE_URL", database_url)
    with Driver(database_url) as driver:
        play_a_little(driver)
        assert run("audit") == "Audited 2 rounds, 7 ledger entries and 2 wallets: all agree.\n"
        driver.sql(tampering)
    with pytest.raises(SystemExit, match=r"^1$"):
        bot.main(["audit"])
    report = capsys.readouterr().out
    assert words in report
    assert report.startswith("Player 11529215046068469")


def test_a_restore_refunds_open_rounds_and_draws_new_seeds(run):
    with Driver(DEFAULT_DATABASE) as driver:
        table = play_a_little(driver)
        old_hash = driver.do(PLAYER, fairness.commitment).next_hash
        run("backup", "copy.db")
        driver.do(PLAYER, chips.claim_daily)
        fails("in use: stop the bot", "restore", "copy.db")
    fails("already exists", "backup", "copy.db")
    assert stat.S_IMODE(Path("copy.db").stat().st_mode) == 0o600
    backup = Path("copy.db").read_bytes()

    assert "closed and refunded: 1" in run("restore", "copy.db")
    with Driver(DEFAULT_DATABASE, first_id=1) as driver:
        assert (driver.balance(PLAYER), driver.balance(OTHER), driver.problems()) == (1200, 1000, [])
        assert driver.press(OTHER, table, Action.HIT).void
        assert driver.do(PLAYER, fairness.commitment).next_hash != old_hash
    [replaced] = Path("data").glob("before-restore-*/blackjack.db")
    with Driver(f"sqlite:///{replaced}", first_id=1) as driver:
        assert driver.balance(PLAYER) == 1700
    assert Path("copy.db").read_bytes() == backup


def test_a_restore_replaces_a_damaged_database_but_not_with_a_bad_backup(run):
    with Driver(DEFAULT_DATABASE) as driver:
        play_a_little(driver)
    run("backup", "copy.db")
    DATABASE.write_bytes(b"rubble" * 999)
    Path("empty.db").touch()
    Path("text.db").write_text("rubble" * 999)
    fails("is the live database", "restore", str(DATABASE))
    fails("no file", "restore", "missing.db")
    fails("isn't a backup", "restore", "empty.db")
    fails("sound database", "restore", "text.db")
    assert list(DATABASE.parent.iterdir()) == [DATABASE]
    run("restore", "copy.db")
    assert "2 rounds" in run("audit")
    fails("Can't write", "backup", "nowhere/copy.db")


def test_copy_moves_everything_to_postgresql(run, postgres_url, monkeypatch):
    with Driver(DEFAULT_DATABASE) as driver:
        table = play_a_little(driver)
        rows = {name: sorted(driver.sql(f"SELECT * FROM {name}")) for name in metadata.tables}
    assert "2 wallets: all agree" in run("copy", postgres_url)
    fails("already holds data", "copy", postgres_url)
    fails("postgresql:// URL", "copy", "sqlite:///other.db")
    with Driver(postgres_url, first_id=1) as driver:
        assert {name: sorted(driver.sql(f"SELECT * FROM {name}")) for name in metadata.tables} == rows
        assert driver.do(OTHER, play.type_move, Action.STAND).before == table.view

    monkeypatch.setenv("DATABASE_URL", postgres_url)
    fails("pg_dump", "backup", "copy.db")
    assert "New seeds drawn: 2" in run("restore", "--in-place")
    assert "all agree" in run("audit")


@pytest.mark.parametrize(("version", "revision"), [("1.0", "0001"), ("1.1", "0002")])
def test_a_command_that_only_reads_never_upgrades(run, database_url, monkeypatch, version, revision):
    sample = shutil.copy(ROOT / f"tests/releases/{version}.db", "blackjack.db")
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    if database_url.startswith("postgres"):
        load_into_postgresql(sample, database_url, revision)
    else:
        with closing(sqlite3.connect(sample)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")  # As it is in use.
        fails("older version.*start this version once", "copy", "postgres:///never-opened")
        run("backup", "copy.db")
    fails("older version.*start this version once", "audit")
    assert "next start will back the database up, and then upgrade it" in run("check")
    with closing(locate(database_url)) as backend:
        assert stored_revision(backend) == revision
    assert list(Path().rglob("before-upgrade-*")) == []

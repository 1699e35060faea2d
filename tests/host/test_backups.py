import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

import bot
from blackjack.db.opening import open_database
from blackjack.host import backups, daily_backups
from blackjack.host.audit import audit
from blackjack.host.daily_backups import DailyBackups
from blackjack.host.settings import DEFAULT_DATABASE, Config
from tests.harness.driver import PLAYER, Driver
from tests.support import ROOT
from tests.wire import until

DATABASE, FOLDER = Path("data/blackjack.db"), Path("copies")
OLD = [f"blackjack-daily-2020-01-0{day}.db" for day in (1, 2, 3)]


@pytest.fixture(autouse=True)
def one_round_played(in_an_empty_folder):
    with Driver(DEFAULT_DATABASE) as driver:
        driver.deal(PLAYER, "* 5 A T", "100")
    FOLDER.mkdir()


def names():
    return sorted(path.name for path in FOLDER.iterdir())


def assert_is_whole(path):
    with closing(open_database(f"sqlite:///{path}", create=False)) as backend:
        report = audit(backend)
    assert (report.rounds, report.problems) == (1, [])


def with_old_backups(*others):
    for name in (*OLD, *others):
        (FOLDER / name).write_text("kept")
    return DailyBackups(Config(backup_dir=FOLDER, backup_keep=2))


async def test_a_day_gets_one_backup_and_only_old_dailies_are_deleted(monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setattr(daily_backups, "LOOK_EVERY", 0.01)
    today = time.strptime("2030-01-01", "%Y-%m-%d")
    monkeypatch.setattr(daily_backups.time, "gmtime", lambda *_: today)
    (FOLDER / ".partial-crashed").mkdir()
    os.utime(FOLDER / ".partial-crashed", (0, 0))
    async with with_old_backups("blackjack-2020-01-01-120000.db", "notes.txt"):
        for day in (1, 2):
            today = time.strptime(f"2030-01-0{day}", "%Y-%m-%d")
            await until(lambda day=day: f"2030-01-0{day}" in caplog.text)
    dailies = ["blackjack-daily-2030-01-01.db", "blackjack-daily-2030-01-02.db"]
    assert names() == ["blackjack-2020-01-01-120000.db", *dailies, "notes.txt"]
    assert caplog.text.count("Backed up") == 2
    assert_is_whole(FOLDER / dailies[1])


async def test_a_bad_copy_is_logged_and_costs_no_good_one(caplog):
    with closing(sqlite3.connect(DATABASE)) as connection:
        # Damage that a page-by-page copy carries over without noticing: pages that nothing owns.
        connection.executescript(
            "PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE name = 'receipts'"
        )
    async with with_old_backups():
        await until(lambda: "backup failed" in caplog.text)
    assert "is damaged" in caplog.text
    assert names() == OLD


async def test_postgresql_is_left_to_its_own_tools(caplog):
    async with DailyBackups(Config(database_url="postgres://127.0.0.1/app", backup_dir=FOLDER)):
        assert "only for SQLite" in caplog.text


@pytest.mark.parametrize("folder", ["copies", "new/copies/"])
def test_backup_takes_a_folder(folder):
    bot.main(["backup", folder])
    [copy] = Path(folder).glob("blackjack-20*.db")
    assert_is_whole(copy)


def test_sigterm_leaves_no_partial_file(monkeypatch):
    def terminate(_done, _total):
        assert names()
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(backups, "progress_bar", lambda *_: nullcontext(terminate))
    with pytest.raises(SystemExit, match="143"):
        bot.main(["backup", "copies"])
    assert names() == []


def test_from_a_full_disk_to_another():
    own_mounts = ["unshare", "-rm", "sh", "-c"]
    small_disk = "mount -t tmpfs -o size=1m none small"
    Path("small").mkdir()
    if not shutil.which("unshare") or subprocess.run([*own_mounts, small_disk]).returncode:
        pytest.skip("it needs a mount of its own, for a small disk")
    script = f'{small_disk} && cp -r data small && cd small && ! cat /dev/zero >ballast && exec "$0" "$@"'
    subprocess.run([*own_mounts, script, sys.executable, ROOT / "bot.py", "backup", "../out.db"], check=True)
    assert_is_whole("out.db")


def test_no_progress_bar_goes_into_a_pipe(capsys, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", itertools.count(step=10).__next__)  # every step seems long
    bot.main(["audit"])
    assert capsys.readouterr().err == ""

"""What the running bot does with its files: daily backups, their room, and old safety copies."""

import os
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from blackjack.db.opening import open_database
from blackjack.db.peeking import peek
from blackjack.db.runner import Database
from blackjack.errors import SetupError
from blackjack.host import caretaker, daily_backups, swaps
from blackjack.host.backups import audit_unchanged, backup
from blackjack.host.caretaker import Caretaker
from blackjack.host.daily_backups import DailyBackups
from blackjack.host.restoring import restore
from blackjack.host.settings import DEFAULT_DATABASE, Config, load_config
from blackjack.host.starting import get_ready
from blackjack.model import DAY
from blackjack.privacy import erasure
from blackjack.wallet.store import Store
from tests.harness.driver import PLAYER, Driver
from tests.releases.samples import load_into_postgresql
from tests.support import ROOT
from tests.wire import until

DATABASE, FOLDER = Path("data/blackjack.db"), Path("data/backups")
NEW_YEAR_2030 = 1_893_456_000


@pytest.fixture(autouse=True)
def one_round_played(in_an_empty_folder):
    with Driver(DEFAULT_DATABASE) as driver:
        driver.deal(PLAYER, "* 5 A T", "100")


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """The host's date, as a day of January 2030."""
    calendar, gmtime = SimpleNamespace(day=1), time.gmtime

    def now():
        return NEW_YEAR_2030 + (calendar.day - 1) * DAY

    clock = SimpleNamespace(time=now, gmtime=lambda: gmtime(now()), strftime=time.strftime)
    clock.monotonic = time.monotonic
    for module in (daily_backups, caretaker):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(caretaker, "LOOK_EVERY", 0.01)
    return calendar


def back_up_on(calendar, *days, **settings):
    for calendar.day in days:
        DailyBackups(Config(**settings), DATABASE).back_up_if_due(lambda *_: None)


def days_kept():
    return sorted(path.stem.removeprefix("blackjack-daily-2030-01-") for path in FOLDER.glob("*daily*"))


def found(pattern):
    return list(Path().rglob(pattern))


@asynccontextmanager
async def running(config, *, connected=True):
    """Yields once the caretaker has been through all of its chores."""
    store, looks = Store(Database(open_database(config.database_url))), []

    class Watched(Caretaker):
        def _watch_the_disk(self):
            looks.append(super()._watch_the_disk())

    async with Watched(config, store, lambda: connected):
        await until(lambda: len(looks) > 1)
        yield
        await store.close()


async def run_on(calendar, *days, config=None, connected=True):
    for calendar.day in days:
        async with running(config or Config(), connected=connected):
            pass


async def test_with_only_a_token_each_day_is_backed_up(calendar, monkeypatch):
    monkeypatch.setattr(caretaker, "CHORES_EVERY", 0)
    async with running(load_config()):
        calendar.day = 2
        await until(lambda: days_kept() == ["01", "02"])
    report = audit_unchanged(f"sqlite:///{FOLDER}/blackjack-daily-2030-01-02.db")
    assert (report.rounds, report.problems) == (1, [])


async def test_keeping_none_turns_backups_off_and_deletes_none(calendar, monkeypatch):
    back_up_on(calendar, 1, 2)
    monkeypatch.setenv("BACKUP_KEEP", "0")
    await run_on(calendar, 3, config=load_config())
    assert days_kept() == ["01", "02"]


def test_only_old_dailies_are_deleted(calendar):
    (FOLDER / ".partial-crashed").mkdir(parents=True)
    os.utime(FOLDER / ".partial-crashed", (0, 0))
    others = {"blackjack-2020-01-01-120000.db", "blackjack-daily-2020-01-01 (copy).db", "notes.txt"}
    for name in (*others, "blackjack-daily-2020-01-01.db"):
        (FOLDER / name).write_text("no database")
    back_up_on(calendar, *range(1, 10))
    dailies = {f"blackjack-daily-2030-01-0{day}.db" for day in range(3, 10)}
    assert {path.name for path in FOLDER.iterdir()} == others | dailies


def test_the_first_players_are_backed_up_on_the_first_day(calendar):
    DATABASE.unlink()
    open_database(DEFAULT_DATABASE).close()
    back_up_on(calendar, 1)
    for _ in range(2):
        with Driver(DEFAULT_DATABASE, first_id=time.time_ns()) as driver:
            driver.deal(PLAYER, "* 5 A T", "100")
        back_up_on(calendar, 1)
        assert audit_unchanged(f"sqlite:///{FOLDER}/blackjack-daily-2030-01-01.db").rounds == 1


def test_the_last_player_to_erase_their_data_leaves_the_backups_too(calendar):
    back_up_on(calendar, 1)
    with Driver(DEFAULT_DATABASE, first_id=time.time_ns()) as driver:
        driver.do(PLAYER, erasure.erase)
    back_up_on(calendar, 2, 3, backup_keep=2)
    assert days_kept() == ["02", "03"]


@pytest.fixture
def played_on_after_a_copy():
    shutil.copy(DATABASE, "plain.db")
    with Driver(DEFAULT_DATABASE, first_id=peek(DATABASE).newest_receipt + 1) as driver:
        driver.deal(PLAYER, "* 5 A T", "100")


async def test_a_log_is_taken_for_a_leftover_only_if_the_bot_was_killed(played_on_after_a_copy):
    for _ in range(2):
        async with running(Config()):
            shutil.copytree("data", "killed", dirs_exist_ok=True)
        shutil.copytree("data", "stopped", dirs_exist_ok=True)
    for folder in ("killed", "stopped"):
        shutil.copy(__file__, f"{folder}/blackjack.db-wal")
        database = Path(shutil.copy("plain.db", f"{folder}/blackjack.db"))
        assert (swaps.was_swapped(database), swaps.has_stale_log(database)) == (True, folder == "killed")


def test_looking_at_a_file_that_has_gone_does_not_create_it():
    with pytest.raises(OSError, match="unable to open"):
        peek(Path("gone.db"))
    assert not found("gone.db")


def test_a_folder_with_odd_characters_in_its_name():
    odd = Path("Игры 100% #1?").absolute()
    shutil.copytree("data", odd)
    assert peek(odd / "blackjack.db").has_players


def test_a_clock_that_was_fast_does_not_cost_todays_backup(calendar):
    back_up_on(calendar, 30, 31, 1, backup_keep=1)
    assert days_kept() == ["01"]


async def test_a_bad_copy_is_logged_and_costs_no_good_one(calendar, caplog):
    back_up_on(calendar, 2, 3)
    store = Store(Database(open_database(DEFAULT_DATABASE)))
    with closing(sqlite3.connect(DATABASE)) as connection:
        # Damage that a page-by-page copy carries over without noticing: pages that nothing owns.
        connection.executescript(
            "PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE name = 'receipts'"
        )
    calendar.day = 4
    async with Caretaker(Config(backup_keep=1), store, lambda: True):
        await until(lambda: "backup failed" in caplog.text)
        await store.close()
    assert "is damaged" in caplog.text
    assert days_kept() == ["02", "03"]


def test_a_lost_databases_last_backup_is_kept_named_and_restored(calendar, caplog):
    back_up_on(calendar, 1, 2, 3)
    DATABASE.unlink()
    get_ready(Config())
    last = (FOLDER / "blackjack-daily-2030-01-03.db").absolute()
    assert f"{last} is the last backup of an earlier database" in caplog.text
    assert f"copy that file to {DATABASE.absolute().with_name('restore.db')}" in caplog.text

    with Driver(DEFAULT_DATABASE) as driver:
        driver.deal(PLAYER, "A T T 5", "100")
    back_up_on(calendar, 3)
    assert days_kept() == ["01", "02", "03", f"03-{peek(DATABASE).identity:08x}"]
    back_up_on(calendar, *range(4, 20), backup_keep=2)
    assert days_kept() == ["03", "18", "19"]

    shutil.copy(last, "data/restore.db")
    get_ready(Config())
    with Driver(DEFAULT_DATABASE, first_id=1) as driver:
        assert driver.balance(PLAYER) == 1150


def test_the_dailies_of_version_1_1_outlive_a_loss_but_not_an_upgrade(calendar):
    FOLDER.mkdir()
    shutil.copy(ROOT / "tests/releases/1.1.db", FOLDER / "blackjack-daily-2030-01-01.db")
    back_up_on(calendar, 2, 3, backup_keep=1)
    assert days_kept() == ["01", "03"]
    shutil.copy(ROOT / "tests/releases/1.1.db", DATABASE)
    open_database(DEFAULT_DATABASE).close()
    back_up_on(calendar, 4, backup_keep=1)
    assert days_kept() == ["03", "04"]


@pytest.fixture
def disk(monkeypatch):
    """One that has `disk.copies` times the database's size to spare, beyond the room kept for it."""
    disk, size = SimpleNamespace(copies=100), DATABASE.stat().st_size

    def usage(_folder):
        used = sum(path.stat().st_size for path in FOLDER.iterdir())
        return SimpleNamespace(free=daily_backups.LEAST_ROOM + disk.copies * size - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return disk


def test_a_small_disk_holds_fewer_backups(calendar, disk):
    disk.copies = 3
    back_up_on(calendar, *range(1, 7))
    assert days_kept() == ["04", "05", "06"]


def test_a_backup_that_cannot_fit_deletes_nothing(calendar, disk):
    back_up_on(calendar, 1, 2)
    disk.copies = 1.5
    with pytest.raises(SetupError, match=r"needs 1 MB more room.*BACKUP_DIR"):
        back_up_on(calendar, 3)
    assert days_kept() == ["01", "02"]


async def test_backups_give_way_as_the_disk_fills_but_the_newest_stays(calendar, disk):
    back_up_on(calendar, 1, 2, 3, 4)
    async with running(Config()):
        disk.copies = 2
        await until(lambda: days_kept() == ["03", "04"])
        disk.copies = 0
        await until(lambda: days_kept() == ["04"])
    assert days_kept() == ["04"]


@pytest.fixture
def three_days(monkeypatch):
    monkeypatch.setattr(caretaker, "COPY_DAYS", 3)


async def test_the_copy_from_before_an_upgrade_goes_after_days_of_running_well(
    calendar, three_days, database_url
):
    sample = shutil.copy(ROOT / "tests/releases/1.1.db", "blackjack.db")
    if database_url.startswith("postgres"):
        load_into_postgresql(sample, database_url, "0002")
    config = Config(database_url=database_url, backup_keep=0)
    await run_on(calendar, 1, 2, 2, config=config)
    await run_on(calendar, 3, 4, config=config, connected=False)
    await run_on(calendar, 400, config=config)
    assert len(found("before-upgrade-*")) == 1
    await run_on(calendar, 401, config=config)
    assert found("before-upgrade-*") == []


async def test_so_does_a_replaced_database_but_not_while_backups_fail(calendar, three_days):
    backup(DEFAULT_DATABASE, "copy.db")
    restore(DEFAULT_DATABASE, Path("copy.db"))
    mine = Path(shutil.copytree(ROOT / "deploy", "data/before-restore-notes"))
    await run_on(calendar, *range(1, 6), config=Config(backup_dir=Path("copy.db/no folder")))
    await run_on(calendar, 6, 7, 8)
    assert len(found("before-restore-*")) == 2
    await run_on(calendar, 9)
    assert found("before-restore-*") == [mine]

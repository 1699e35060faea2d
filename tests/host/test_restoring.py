"""Each way in which a host puts a backup back."""

import os
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import bot
from blackjack.admin import moderation, settings
from blackjack.db import migrating
from blackjack.db.backends import SQLite
from blackjack.db.opening import locate
from blackjack.db.peeking import peek
from blackjack.db.queries import history
from blackjack.errors import SetupError
from blackjack.host import restoring, swaps
from blackjack.host.backups import backup
from blackjack.host.restoring import restore
from blackjack.host.settings import DEFAULT_DATABASE, Config
from blackjack.host.starting import get_ready
from blackjack.model import DAY, Target, WalletId
from blackjack.privacy import erasure
from blackjack.wallet import chips, fairness, personal
from tests.harness.driver import ADMIN, OTHER, PLAYER, Driver
from tests.support import ROOT

DATABASE, LOG, UPLOAD = (Path("data", name) for name in ("blackjack.db", "blackjack.db-wal", "restore.db"))
WIN, OPEN = "* 5 A T", "T T T 5"


def playing():
    """A run of the bot, now."""
    driver = Driver(DEFAULT_DATABASE, first_id=time.time_ns())
    driver.now = int(time.time())
    return driver


def start():
    get_ready(Config())
    return playing()


def stop_dead(driver):
    """Leaves the files as `kill -9` would, with the newest commits only in the log."""
    swaps.note_progress(DATABASE)
    shutil.copytree("data", "killed")
    driver.__exit__()
    shutil.rmtree("data")
    Path("killed").rename("data")
    assert LOG.stat().st_size


@pytest.fixture
def old_hash():
    """`backup.db` and `plain.db` have PLAYER at 1,150 and OTHER in a round. Then PLAYER wins 150 more."""
    with start() as driver:
        driver.deal(PLAYER, WIN, "100")
        driver.deal(OTHER, OPEN, "100")
        old_hash = driver.do(PLAYER, fairness.commitment).next_hash
    backup(DEFAULT_DATABASE, "backup.db")
    shutil.copy(DATABASE, "plain.db")
    with start() as driver:
        driver.deal(PLAYER, WIN, "100")
    swaps.note_progress(DATABASE)
    return old_hash


def assert_restored_once(old_hash):
    with start() as driver:
        assert (driver.balance(PLAYER), driver.balance(OTHER), driver.problems()) == (1150, 1000, [])
        assert driver.do(PLAYER, fairness.commitment).next_hash != old_hash
        assert driver.sql("PRAGMA integrity_check") == [("ok",)]
        driver.deal(PLAYER, OPEN, "100")
    with start() as driver:
        assert driver.do(PLAYER, chips.balance).in_play == 100


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
@pytest.mark.parametrize("place", [UPLOAD, DATABASE], ids=["uploaded", "swapped"])
@pytest.mark.parametrize("copy", ["backup.db", "plain.db"])
def test_a_start_restores_a_backup_once(old_hash, caplog, copy, place, killed):
    if killed:
        driver = start()
        driver.do(PLAYER, chips.claim_daily)
        stop_dead(driver)
    shutil.copy(copy, place)
    assert_restored_once(old_hash)
    assert not UPLOAD.exists()
    assert caplog.text.count("closed and refunded: 1") == 1
    assert ("tell your players" in caplog.text) == (place == DATABASE)


def test_a_crash_is_no_swap(old_hash):
    driver = start()
    driver.do(PLAYER, chips.claim_daily)
    stop_dead(driver)
    with start() as driver:
        assert (driver.balance(PLAYER), driver.do(OTHER, chips.balance).in_play) == (1800, 100)


def test_nor_is_a_new_database_in_the_place_of_a_lost_one(old_hash, caplog):
    DATABASE.unlink()
    start().__exit__()
    driver = start()
    driver.deal(PLAYER, OPEN, "100")
    stop_dead(driver)
    with start() as driver:
        assert driver.do(PLAYER, chips.balance).in_play == 100
    assert "restored" not in caplog.text


def test_a_copy_put_in_the_place_of_that_new_database_is_one(old_hash):
    DATABASE.unlink()
    start().__exit__()
    swaps.note_progress(DATABASE)
    shutil.copy("plain.db", DATABASE)
    assert_restored_once(old_hash)


def test_so_is_a_copy_that_was_uploaded_before_the_bot_was_stopped(old_hash):
    with start():
        Path(shutil.copy("plain.db", "data/uploading")).replace(DATABASE)
        swaps.note_progress(DATABASE)
    assert_restored_once(old_hash)


def test_going_back_to_version_1_1_and_upgrading_again_is_no_swap(old_hash):
    swaps.note_stop(DATABASE)
    with closing(sqlite3.connect(shutil.copy(ROOT / "tests/releases/1.1.db", "old.db"))) as old:
        # It was killed with all of its play still in the log, as it made few checkpoints.
        old.executescript(
            f"PRAGMA journal_mode=WAL; INSERT INTO breaks VALUES (77, {2**40}); "
            f"INSERT INTO receipts VALUES ({2**63 - 1})"
        )
        [(in_play,)] = old.execute("SELECT count(*) FROM rounds WHERE status = 'open'")
        shutil.copy("old.db", DATABASE)
        shutil.copy("old.db-wal", LOG)
    with start() as driver:
        assert driver.sql("SELECT user_id FROM breaks WHERE user_id = 77") == [(77,)]
        assert driver.sql("SELECT count(*) FROM rounds WHERE status = 'open'") == [(in_play,)] != [(0,)]


def test_a_copy_that_is_put_back_with_its_own_log_keeps_it(old_hash):
    with start() as driver:
        driver.do(PLAYER, chips.claim_daily)
        shutil.copytree("data", "copied")
        driver.deal(PLAYER, WIN, "100")
    swaps.note_stop(DATABASE)
    for path in (DATABASE, LOG):
        shutil.copy(Path("copied", path.name), path)
    with start() as driver:
        assert (driver.balance(PLAYER), driver.do(OTHER, chips.balance).in_play) == (1800, 0)


@pytest.mark.parametrize("can_link", [True, False], ids=["with hard links", "without"])
def test_a_restore_that_is_cut_short_leaves_the_database_to_carry_over_from(old_hash, monkeypatch, can_link):
    with start() as driver:
        driver.do(PLAYER, erasure.erase)
    shutil.copy("backup.db", UPLOAD)
    replace = Path.replace

    def die_at_the_last_step(source, target):
        if Path(target) == DATABASE.absolute():
            raise SystemExit
        return replace(source, target)

    def refuse(*_):
        raise PermissionError

    if not can_link:
        monkeypatch.setattr(os, "link", refuse)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012 - the patch ends with it
        patch.setattr(Path, "replace", die_at_the_last_step)
        get_ready(Config())
    with start() as driver:
        assert driver.sql("SELECT user_id FROM players") == [(OTHER.user_id,)]
    assert all(peek(path).has_players for path in Path("data").glob("before-restore-*/blackjack.db"))


def test_a_restore_stops_if_the_bot_has_started_meanwhile(old_hash, monkeypatch):
    start_afresh = restoring._start_afresh
    with ExitStack() as running:

        def as_the_bot_starts(tx):
            running.enter_context(start()).do(PLAYER, chips.claim_daily)
            return start_afresh(tx)

        monkeypatch.setattr(restoring, "_start_afresh", as_the_bot_starts)
        with pytest.raises(SetupError, match="in use"):
            restore(DEFAULT_DATABASE, Path("backup.db"))
    with start() as driver:
        assert driver.balance(PLAYER) == 1800


def test_a_second_upgrade_on_one_day_keeps_the_first_ones_copy():
    DATABASE.parent.mkdir()
    for version in ("1.1", "1.0"):
        shutil.copy(ROOT / f"tests/releases/{version}.db", DATABASE)
        start().__exit__()
    copies = migrating.backups_before_upgrades(locate(DEFAULT_DATABASE), None)
    assert sorted(migrating.stored_revision(SQLite(path)) for path in copies) == ["0001", "0002"]


def test_a_player_who_is_half_erased_is_not_carried_over(old_hash):
    with start() as driver:
        driver.do(PLAYER, personal.set_style, None, True)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(history, "PORTION", 1)
            driver.do(PLAYER, erasure.erase)
        assert driver.sql("SELECT user_id FROM players WHERE erasing") == [(PLAYER.user_id,)]
    restore(DEFAULT_DATABASE, Path("backup.db"))
    with start() as driver:
        assert driver.sql("SELECT user_id FROM players") == [(OTHER.user_id,)]


@pytest.mark.parametrize("command", [["audit"], ["check"], ["backup", "b.db"], ["copy", "postgres:///x"]])
def test_no_command_mixes_an_old_log_into_a_backup(old_hash, command):
    driver = start()
    driver.do(PLAYER, chips.claim_daily)
    stop_dead(driver)
    shutil.copy("backup.db", DATABASE)
    with pytest.raises(SystemExit, match="restore --in-place"):
        bot.main(command)
    assert DATABASE.read_bytes() == Path("backup.db").read_bytes()


def test_check_leaves_a_swapped_file_for_the_start(old_hash, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    shutil.copy("backup.db", DATABASE)
    bot.main(["check"])
    assert "the next start will restore it" in capsys.readouterr().out
    assert_restored_once(old_hash)


@pytest.mark.parametrize("size", [0, 50, 9000, -4096], ids="cut to {} bytes".format)
def test_a_bad_upload_stops_the_start_and_changes_nothing(old_hash, size):
    UPLOAD.write_bytes(Path("backup.db").read_bytes()[:size])
    before = {path: path.read_bytes() for path in DATABASE.parent.iterdir()}
    with pytest.raises(SetupError, match=r"was not restored.*delete restore\.db"):
        get_ready(Config())
    assert {path: path.read_bytes() for path in DATABASE.parent.iterdir()} == before


def test_an_upload_waits_for_another_process_to_stop(old_hash):
    with start() as driver:
        driver.balance(PLAYER)
        shutil.copy("backup.db", UPLOAD)
        with pytest.raises(SetupError, match="in use"):
            get_ready(Config())
    assert_restored_once(old_hash)


@pytest.mark.parametrize("version", ["1.0", "1.1"])
@pytest.mark.parametrize("place", [UPLOAD, DATABASE], ids=["uploaded", "swapped"])
def test_a_backup_from_an_earlier_version_is_restored_too(version, place, caplog):
    DATABASE.parent.mkdir()
    shutil.copy(ROOT / f"tests/releases/{version}.db", place)
    with start() as driver:
        assert driver.sql("SELECT count(*) FROM rounds WHERE status = 'open'") == [(0,)]
        assert driver.problems() == []
    assert ".partial" not in caplog.text


def test_what_people_decided_since_the_backup_is_carried_over():
    gone, back, resting, banned, forgiven, shy, bystander = people = [
        WalletId(number, PLAYER.guild_id) for number in range(1, 8)
    ]
    elsewhere, newcomer = WalletId(1, 99), WalletId(8, PLAYER.guild_id)

    def erase(wallet):
        driver.do(wallet, erasure.erase)

    def act(use_case, wallet):
        driver.do(ADMIN, use_case, Target(wallet.user_id, "them", "a reason"))

    with start() as driver:
        for wallet in (*people, elsewhere):
            driver.deal(wallet, WIN, "100")
        act(moderation.ban, forgiven)
        erase(bystander)
        driver.do(bystander, chips.claim_daily)
        driver.sql(
            "REPLACE INTO careers (user_id, guild_id, shared) SELECT user_id, guild_id, 1 FROM wallets"
        )
        backup(DEFAULT_DATABASE, "backup.db")

        driver.now += 60
        driver.do(gone, chips.claim_daily)
        erase(gone)
        erase(back)
        driver.deal(back, WIN, "10")
        driver.do(resting, personal.take_break, 7, driver.now + 7 * DAY)
        act(moderation.ban, banned)
        act(moderation.unban, forgiven)
        for wallet in (shy, newcomer):
            driver.do(wallet, personal.set_style, None, True)
        driver.do(WalletId(ADMIN.user_id, 99), settings.change_settings, {"private_tables": True})
        driver.sql(f"UPDATE careers SET shared = 0 WHERE user_id = {shy.user_id}")

    assert "erasures 2, breaks 1, bans and unbans 2" in restore(DEFAULT_DATABASE, Path("backup.db"))
    with start() as driver:
        assert driver.sql("SELECT * FROM wallets WHERE user_id IN (1, 2)") == []
        assert driver.do(gone, chips.balance).next_daily
        assert [driver.balance(wallet) for wallet in (resting, bystander)] == [1150, 1500]
        assert driver.do(resting, chips.balance).break_until
        assert [driver.do(wallet, chips.balance).banned for wallet in (banned, forgiven)] == [True, False]
        assert driver.sql("SELECT act, player_id FROM admin_log ORDER BY id") == [
            ("ban", 5),
            ("ban", 4),
            ("unban", 5),
        ]
        private = [driver.deal(wallet, WIN).private for wallet in (shy, newcomer, elsewhere, bystander)]
        assert private == [True, True, True, False]
        assert driver.sql("SELECT user_id FROM careers WHERE shared = 1") == [(3,), (4,), (5,), (7,)]
        assert driver.sql("SELECT count(*) FROM erasures") == [(7,)]
        assert driver.problems() == []


def test_a_newer_backup_keeps_its_own_bans_and_their_ends():
    target = Target(OTHER.user_id, "them", None)
    with start() as driver:
        driver.do(ADMIN, moderation.ban, target)
        backup(DEFAULT_DATABASE, "older.db")
        driver.now += 60
        driver.do(ADMIN, moderation.unban, target)
        driver.do(ADMIN, moderation.ban, Target(PLAYER.user_id, "them", None))
        backup(DEFAULT_DATABASE, "newer.db")
    shutil.copy("older.db", DATABASE)
    restore(DEFAULT_DATABASE, Path("newer.db"))
    with start() as driver:
        assert driver.sql("SELECT user_id FROM bans") == [(PLAYER.user_id,)]


def test_a_database_that_is_yet_to_be_upgraded_is_carried_over_and_left_as_it_is():
    DATABASE.parent.mkdir()
    for path in (DATABASE, "backup.db"):
        shutil.copy(ROOT / "tests/releases/1.1.db", path)
    with closing(sqlite3.connect(DATABASE)) as old:
        old.executescript(f"PRAGMA journal_mode=WAL; INSERT INTO breaks VALUES (77, {2**40})")
    assert "breaks 1" in restore(DEFAULT_DATABASE, Path("backup.db"))
    [replaced] = Path("data").glob("before-restore-*/blackjack.db")
    with closing(sqlite3.connect(replaced)) as old:
        assert old.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]


def test_a_restore_counts_the_players_whose_erasure_may_have_lapsed(old_hash):
    with start() as driver:
        driver.now -= 31 * DAY
        driver.do(PLAYER, erasure.erase)
    assert "didn't know: 1. If any of them had erased" in restore(DEFAULT_DATABASE, Path("backup.db"))


def test_a_restore_says_when_nothing_could_be_carried_over(old_hash):
    DATABASE.write_bytes(b"rubble" * 999)
    assert "tell your players" in restore(DEFAULT_DATABASE, Path("backup.db"))
    assert_restored_once(old_hash)

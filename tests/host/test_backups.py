import itertools
import shutil
import signal
import subprocess
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

import bot
from blackjack.db.opening import open_unchanged
from blackjack.host import backups
from blackjack.host.audit import audit
from blackjack.host.settings import DEFAULT_DATABASE
from tests.harness.driver import PLAYER, Driver
from tests.support import ROOT

FOLDER = Path("copies")


@pytest.fixture(autouse=True)
def one_round_played(in_an_empty_folder):
    with Driver(DEFAULT_DATABASE) as driver:
        driver.deal(PLAYER, "* 5 A T", "100")
    FOLDER.mkdir()


def names():
    return sorted(path.name for path in FOLDER.iterdir())


def assert_is_whole(path):
    with closing(open_unchanged(f"sqlite:///{path}")) as backend:
        report = audit(backend)
    assert (report.rounds, report.problems) == (1, [])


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

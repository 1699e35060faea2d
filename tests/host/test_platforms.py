"""Services that wipe their disk."""

import os
from pathlib import Path

import pytest

import bot
from blackjack.errors import SetupError
from blackjack.host.daily_backups import DailyBackups
from blackjack.host.settings import DEFAULT_DATABASE, Config, load_config
from blackjack.host.starting import get_ready
from tests.harness.driver import PLAYER, Driver


@pytest.mark.parametrize(
    ("variable", "cure"),
    [
        ("DYNO", "Heroku.*PostgreSQL"),
        ("K_SERVICE", "Cloud Run.*PostgreSQL"),
        ("RAILWAY_DEPLOYMENT_ID", "volume"),
    ],
)
@pytest.mark.parametrize("command", [[], ["check"]], ids=["start", "check"])
def test_sqlite_is_refused_with_the_cure(monkeypatch, variable, cure, command):
    monkeypatch.setenv(variable, "worker.1")
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    # Were it not refused, the start must still go no further than this process.
    monkeypatch.setattr("cogs.runtime.running.run_until_signalled", pytest.fail)
    monkeypatch.setattr("cogs.runtime.running.set_up_logging", lambda _: None)
    with pytest.raises(SystemExit, match=cure):
        bot.main(command)
    assert list(Path().iterdir()) == []
    get_ready(Config(database_url="postgres://127.0.0.1/app"))


def test_a_mounted_folder_is_lasting_but_the_working_folder_is_not(monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setattr(os.path, "ismount", lambda path: path in (Path.cwd(), Path.cwd() / "data"))
    get_ready(Config())
    with pytest.raises(SetupError, match="Heroku"):
        get_ready(Config(database_url="sqlite:///blackjack.db"))


@pytest.fixture
def volume(monkeypatch, tmp_path):
    monkeypatch.setenv("RAILWAY_DEPLOYMENT_ID", "1")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", str(tmp_path / "volume"))
    return tmp_path / "volume"


def test_on_railway_the_database_goes_on_the_volume(volume):
    get_ready(config := load_config())
    with Driver(config.database_url):
        assert (volume / "blackjack.db").exists()
    assert not Path("data").exists()
    with pytest.raises(SetupError, match="outside its volume"):
        get_ready(Config(database_url="sqlite:///elsewhere.db"))


def test_one_that_is_where_it_used_to_be_stays_and_is_backed_up_to_the_volume(volume):
    with Driver(DEFAULT_DATABASE) as driver:
        driver.deal(PLAYER, "* 5 A T", "100")
    get_ready(config := load_config())
    assert config.database_url == DEFAULT_DATABASE
    DailyBackups(config, Path("data/blackjack.db")).back_up_if_due(lambda *_: None)
    assert len(list(volume.glob("backups/*.db"))) == 1

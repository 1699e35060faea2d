import os
import random
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings

from blackjack.host.worker import Kept
from tests.harness.bot import open_harness
from tests.harness.driver import Driver
from tests.postgres import PROGRAMS, WITHOUT_POSTGRES, ScratchPostgres

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
_CHARTS = defaultdict(dict)


def pytest_xdist_auto_num_workers():
    """Two for each core, as a test spends about half of its time waiting for a disk or another process."""
    return min(2 * os.cpu_count(), 8)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fault tests for longer")
    parser.addoption("--fault-seed", type=int, default=1, help="seed of the fault tests")


@pytest.fixture(autouse=True)
def same_seeds_every_run(monkeypatch):
    """So that no test in this process passes or fails by the luck of a deal that it didn't stack."""
    dice = random.Random(1)
    monkeypatch.setattr("secrets.token_hex", lambda size: dice.randbytes(size).hex())


@pytest.fixture(autouse=True)
def known_charts(request, monkeypatch):
    """Each bot starts with the charts and edges that earlier tests' bots worked out, a second apiece."""
    start = Kept.__init__

    def remembering(kept, lane, function, limit):
        start(kept, lane, function, limit)
        kept._jobs = _CHARTS[function]

    if not request.node.get_closest_marker("cold_worker"):
        monkeypatch.setattr(Kept, "__init__", remembering)


@pytest.fixture(scope="session")
def postgres():
    if not PROGRAMS:
        pytest.skip(WITHOUT_POSTGRES)
    with ScratchPostgres() as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'blackjack.db'}"


@pytest.fixture
def postgres_url(postgres, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # An upgrade leaves its backup in the working folder.
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def harness_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def harness(harness_url, caplog):
    """Every test also proves that nothing was logged as an error, and that the books balance."""
    async with open_harness(harness_url) as harness:
        yield harness
        harness.env.raise_errors()
        assert [r for r in caplog.get_records("call") if r.levelname == "ERROR"] == []
        assert harness.audit().problems == []


@pytest.fixture
def channel(harness):
    return harness.server()


@pytest.fixture
def player(harness, channel):
    return harness.join(channel, "player")


@pytest.fixture
def other(harness, channel):
    return harness.join(channel, "other")


@pytest.fixture
def admin(harness, channel):
    return harness.join(channel, "admin", admin=True)


@pytest.fixture
def pair(player, other):
    return [player, other]


@pytest.fixture
def driver(database_url):
    with Driver(database_url) as driver:
        yield driver
        assert driver.problems() == []

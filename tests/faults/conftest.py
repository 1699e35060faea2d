import random
import time
from contextlib import AsyncExitStack, closing

import pytest

from cogs.core.faces import EMOJI_NAMES
from tests.faults.checks import assert_log_is_clean
from tests.faults.stored import StoredData
from tests.faults.storm import Storm
from tests.wire import BotProcess, StandIn, payloads


def pytest_configure(config):
    config.addinivalue_line("markers", "long: runs only with --long")


def pytest_itemcollected(item):
    item.add_marker("faults")


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("it mostly waits, so it runs only with --long")


@pytest.fixture
def seed(request):
    seed = request.config.getoption("--fault-seed")
    print(f"--fault-seed={seed}")
    return seed


@pytest.fixture
def rng(seed):
    return random.Random(seed)


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
async def discord(seed):
    async with StandIn(guilds=4, seed=seed) as standin:
        standin.unhurry()
        # Already there, so that only the tests of uploading pay for it.
        standin.emojis.update({name: payloads.emoji(name) for name in EMOJI_NAMES.values()})
        yield standin


@pytest.fixture
def url(request):
    """SQLite, unless the test is parametrized with `on`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
def records(url):
    with closing(StoredData(url)) as records:
        yield records


@pytest.fixture
async def new_bot(discord, url, tmp_path):
    """Makes processes that are yet to be started. Whatever the test does, their logs must end up clean."""
    made = []
    async with AsyncExitStack() as stack:

        def new_bot(*arguments, shards=1, **settings):
            env = {"DATABASE_URL": url, "LOG_LEVEL": "DEBUG"} | settings
            made.append(BotProcess(discord, "bot.py", *arguments, folder=tmp_path, env=env, shards=shards))
            stack.push_async_callback(made[-1].kill)
            return made[-1]

        yield new_bot
    for process in made:
        assert_log_is_clean(process.log)


@pytest.fixture
async def bot(new_bot):
    bot = new_bot()
    await bot.start()
    return bot


@pytest.fixture
def player(discord):
    return discord.user("player")


@pytest.fixture
def storm(discord, records, new_bot, seed, long, capsys, request):
    storm, began = Storm(discord, records, new_bot, seed), time.monotonic()
    yield storm
    if long:
        with capsys.disabled():
            print(f"\n{request.node.name}, seed {seed}: {storm.figures}, {time.monotonic() - began:.0f} s")

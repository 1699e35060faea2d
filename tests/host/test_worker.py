"""A worker that is slow, frozen, broken or idle. The limits are shortened, and nothing else is."""

import asyncio
import os
import re
import signal
import time
from contextlib import closing

import psutil
import pytest

import bot
from blackjack.host import worker, worker_process
from blackjack.host.worker import Kept, Lane, Worker
from blackjack.refusals import Busy, StillWorking, WorkerBroken
from tests.wire import until

pytestmark = pytest.mark.cold_worker
NO_CORE_FILE = "import resource, signal; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
# A module that the worker will find first, what it does, and the words that the host then needs.
BREAKAGES = {
    "out of memory": ("sitecustomize", "import os; os.kill(os.getpid(), 9)", "lack of memory"),
    "a crash": ("sitecustomize", "import os; os.write(2, b'no room'); os._exit(3)", "(?s)code 3.*no room"),
    "an old processor": ("numpy", "raise RuntimeError('needs X86_V2')", "(?s)numpy==2.3.5.*X86_V2"),
    "an illegal instruction": (
        "numpy",
        f"{NO_CORE_FILE}; signal.raise_signal(signal.SIGILL)",
        "numpy==2.3.5",
    ),
    "no library": ("numpy", "raise ImportError('wrong ELF class')", "(?s)64-bit.*wrong ELF class"),
}


@pytest.fixture(params=BREAKAGES)
def broken(request, tmp_path, monkeypatch):
    module, source, words = BREAKAGES[request.param]
    for name in {module, "PIL"}:
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return words


@pytest.fixture
async def idle():
    with closing(Worker()) as made:
        yield made


@pytest.fixture
def alone(idle):
    return Lane(idle, queue_limit=4)


async def test_a_frozen_worker_is_logged_and_replaced(harness, player, monkeypatch, caplog):
    table = await player.deal("* 5 T 2", bet="100")
    advice = (await player.press(table, "Hint")).text
    frozen = await harness.env.bot.workers.quick.run(os.getpid)
    os.kill(frozen, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(worker_process, "STALL_LIMIT", 0.2)
        assert "try again" in (await player.press(table, "Hint")).text
    assert "stuck on <function advise" in caplog.text
    caplog.clear()
    assert (await player.press(table, "Hint")).text == advice
    assert not psutil.pid_exists(frozen)


async def test_the_wait_in_the_queue_counts(alone, monkeypatch):
    monkeypatch.setattr(worker, "PATIENCE", 0.2)
    answers = await asyncio.gather(alone.run(time.sleep, 5), alone.run(os.getpid), return_exceptions=True)
    assert [type(answer) for answer in answers] == [StillWorking, StillWorking]


async def test_an_idle_worker_exits_and_the_next_job_starts_another(alone, monkeypatch):
    monkeypatch.setattr(worker, "IDLE_LIMIT", 0.05)
    first = await alone.run(os.getpid)
    await until(lambda: not psutil.pid_exists(first))
    assert await alone.run(os.getpid) != first


async def test_a_job_stuck_in_one_lane_neither_holds_up_nor_loses_anothers(idle, alone, monkeypatch):
    first = await alone.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(worker_process, "STALL_LIMIT", 3)
        stuck = asyncio.create_task(Lane(idle, queue_limit=1).run(time.sleep, 60))
        await asyncio.sleep(0.1)
    assert await alone.run(os.getpid) == first
    os.kill(first, signal.SIGSTOP)
    assert await alone.run(os.getpid) != first
    with pytest.raises(Busy):
        await stuck


async def test_a_slow_job_goes_on_after_its_player_is_told_and_the_next_try_has_its_answer(
    alone, monkeypatch
):
    monkeypatch.setattr(worker_process, "STALL_LIMIT", 2)
    monkeypatch.setattr(worker, "PATIENCE", 0.2)
    kept = Kept(alone, eval, limit=1)
    busy_for_a_while = (
        "(lambda clock: next(end for end in [clock() + 4.5] for now in iter(clock, 0) if now > end))"
        "(__import__('time').monotonic)"
    )
    for _ in range(6):  # More than the lane has room for: they share one job.
        with pytest.raises(StillWorking):
            await kept(busy_for_a_while)
    await asyncio.wrap_future(alone.start(os.getpid))
    assert await kept(busy_for_a_while) == await kept(busy_for_a_while) < time.monotonic()


async def test_an_endless_job_is_stopped_though_it_uses_the_processor(alone, monkeypatch, caplog):
    monkeypatch.setattr(worker_process, "STALL_LIMIT", 1)
    monkeypatch.setattr(worker_process, "CPU_LIMIT", 0.2)
    with pytest.raises(Busy):
        await asyncio.wrap_future(alone.start(exec, "while True: pass"))
    assert "stuck on <built-in function exec>" in caplog.text


async def test_a_failed_answer_is_not_kept(alone, tmp_path):
    kept, file = Kept(alone, os.path.getsize, limit=1), tmp_path / "later"
    with pytest.raises(WorkerBroken):
        await kept(file)
    file.write_text("four")
    assert await kept(file) == 4


async def test_a_job_cannot_reach_the_pipes(alone):
    assert await alone.run(os.read, 0, 1) == b""
    await alone.run(print, "stray", flush=True)
    assert await alone.run(abs, -1) == 1


async def test_commands_answer_without_a_broken_worker_and_the_log_says_why_once(
    broken, harness, admin, monkeypatch, caplog
):
    for _ in range(2):
        await admin.press(await admin.deal("T 9 T T", bet="100"), "Stand")
    assert "Decks" in (await admin.slash("casino set", decks=2)).text
    assert "Decks" in (await admin.slash("casino settings")).text
    assert "2 decks" in (await admin.slash("rules")).text
    stats = await admin.slash("stats")
    assert stats.message.embeds
    assert not stats.message.attachments
    await admin.slash("style", style="picture")
    admin.stack("* 5 T 2", decks=2)
    table = await admin.slash("deal", bet="100")
    assert "You can still play" in (await admin.press(table, "Hint")).text
    assert "You can still play" in (await admin.slash("strategy")).text

    [logged] = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert re.search(broken, logged)
    caplog.clear()
    monkeypatch.delenv("PYTHONPATH")
    if harness.env.bot.workers.running:
        harness.env.bot.workers._worker._process.stop()
    assert "Stand" in (await admin.press(table, "Hint")).text


def test_check_names_the_cure_for_a_broken_worker_in_one_line(broken, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    with pytest.raises(SystemExit, match=broken) as stopped:
        bot.main(["check"])
    assert "\n" not in stopped.value.code

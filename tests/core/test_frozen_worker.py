"""A worker that stops answering, or has nothing to do. The limits are shortened, and nothing else is."""

import asyncio
import os
import signal
import time
from contextlib import closing

import psutil
import pytest

from blackjack.host import worker
from blackjack.host.worker import Lane, Worker
from blackjack.refusals import Busy
from tests.wire import until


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
        patch.setattr(worker, "TIME_LIMIT", 0.2)
        assert "try again" in (await player.press(table, "Hint")).text
    assert "stuck on <function advise" in caplog.text
    caplog.clear()
    assert (await player.press(table, "Hint")).text == advice
    assert not psutil.pid_exists(frozen)


async def test_the_wait_in_the_queue_counts(alone, monkeypatch):
    monkeypatch.setattr(worker, "PATIENCE", 0.2)
    answers = await asyncio.gather(alone.run(time.sleep, 5), alone.run(os.getpid), return_exceptions=True)
    assert [type(answer) for answer in answers] == [Busy, Busy]


async def test_an_idle_worker_exits_and_the_next_job_starts_another(alone, monkeypatch):
    monkeypatch.setattr(worker, "IDLE_LIMIT", 0.05)
    first = await alone.run(os.getpid)
    await until(lambda: not psutil.pid_exists(first))
    assert await alone.run(os.getpid) != first


async def test_a_job_stuck_in_one_lane_neither_holds_up_nor_loses_anothers(idle, alone, monkeypatch):
    first = await alone.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "TIME_LIMIT", 3)
        stuck = asyncio.create_task(Lane(idle, queue_limit=1).run(time.sleep, 60))
        await asyncio.sleep(0.1)
    assert await alone.run(os.getpid) == first
    os.kill(first, signal.SIGSTOP)
    assert await alone.run(os.getpid) != first
    with pytest.raises(Busy):
        await stuck

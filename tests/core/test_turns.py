"""One server's heavy use of what all share delays only itself."""

import asyncio
import time
from contextlib import closing

import pytest

from blackjack.host.worker import Lane, Worker
from blackjack.refusals import Busy
from blackjack.turns import Turns, serving

BUSY, QUIET = 70, 80


async def test_the_worker_takes_another_servers_job_next_however_many_one_has_waiting(tmp_path):
    gate = tmp_path / "gate"
    wait_for_gate = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)"
    with closing(Worker()) as worker:
        lane = Lane(worker, queue_limit=4, leeway=10)
        serving.set(BUSY)
        first = lane.start(exec, wait_for_gate, {})
        queued = [lane.start(time.perf_counter_ns) for _ in range(3)]
        with pytest.raises(Busy):
            lane.start(time.perf_counter_ns)
        serving.set(QUIET)
        other = lane.start(time.perf_counter_ns)
        gate.touch()
        _, ran_at, *others_ran_at = await asyncio.gather(*map(asyncio.wrap_future, [first, other, *queued]))
    assert ran_at < min(others_ran_at)


async def test_a_server_has_one_turn_at_a_time_and_two_servers_at_most_have_one():
    turns, inside, leave = Turns(), [], asyncio.Event()

    async def work(server):
        serving.set(server)
        async with turns.turn():
            inside.append(server)
            await leave.wait()

    tasks = [asyncio.create_task(work(server)) for server in (BUSY, BUSY, BUSY, QUIET, 90)]
    await asyncio.sleep(0)
    assert inside == [BUSY, QUIET]
    leave.set()
    await asyncio.gather(*tasks)
    assert inside[2:] == [90, BUSY, BUSY]

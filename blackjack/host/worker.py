"""Runs the coach and the art in another process.

A thread would not do: while it computed it would hold the GIL, and the database thread would wait for that
after every statement. The pools built on `multiprocessing` cost more: pebble's worker imports the entry point
again, and loky's brings two more processes, all of which outlive a `kill -9`.
"""

import asyncio
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from blackjack.host import worker_loop
from blackjack.host.settings import NAMES
from blackjack.refusals import Busy

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

TIME_LIMIT = 10.0
"""Seconds that one job may take before the worker is taken to be frozen."""
PATIENCE = 12.0
"""Seconds that a player waits for an answer, the queue included."""
IDLE_LIMIT = 120.0
"""Seconds without a job before the worker exits, and gives its memory back."""
# Left to itself, glibc keeps the room that the largest pictures took, which is 9 MiB.
_THRIFT = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "1000000",
    "MALLOC_TRIM_THRESHOLD_": "2000000",
}


@asynccontextmanager
async def in_time(leeway: int = 1) -> AsyncIterator[None]:
    """Around every job. Put it around several too, where one answer waits for them all."""
    try:
        async with asyncio.timeout(leeway * PATIENCE):
            yield
    except TimeoutError:
        raise Busy from None


class Worker:
    """One process, started when there is work and none is running. Jobs reach it through lanes."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._starting = threading.Lock()
        self._idle: asyncio.TimerHandle | None = None
        self._closed = False

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_alive

    def do(self, job: partial[Any], time_limit: float) -> Any:
        """Blocks. A process may die before a job or during it: jobs are pure, so a new one can start over."""
        with suppress(_Died):
            return self._running().ask(job, time_limit)
        return self._running().ask(job, time_limit)

    def stop_when_idle(self) -> None:
        if self._idle:
            self._idle.cancel()
        if not self._closed:
            self._idle = asyncio.get_running_loop().call_later(IDLE_LIMIT, self._stop_if_idle)

    def close(self) -> None:
        with self._starting:
            self._closed = True
        self.stop_when_idle()
        if self._process:
            self._process.kill()

    def _stop_if_idle(self) -> None:
        if self._process and not self._process.waiting:
            self._process.kill()

    def _running(self) -> "_Process":
        with self._starting:
            if self._closed:
                raise Busy
            if not (self._process and self._process.is_alive):
                self._process = _Process()
            return self._process


class Lane:
    """A bounded queue whose jobs take turns, beside those of the worker's other lanes."""

    def __init__(self, worker: Worker, queue_limit: int, leeway: int = 1) -> None:
        """Its jobs may take `leeway` times as long as others."""
        self._worker, self._room, self._leeway = worker, queue_limit, leeway
        self._thread = ThreadPoolExecutor(1, "worker")

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`function` must be pure and defined at the top level of a module."""
        if not self._room:
            raise Busy
        self._room -= 1
        try:
            async with in_time(self._leeway):
                job = partial(function, *args, **kwargs)
                doing = self._thread.submit(self._worker.do, job, self._leeway * TIME_LIMIT)
                result: T = await asyncio.wrap_future(doing)
                return result
        finally:
            self._room += 1
            self._worker.stop_when_idle()


class _Died(Exception):
    """The worker process ended without answering."""


class _Process:
    def __init__(self) -> None:
        env = {name: value for name, value in os.environ.items() if name not in NAMES}
        self._child = subprocess.Popen(
            [sys.executable, "-m", worker_loop.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env=env | _THRIFT,
            start_new_session=True,  # Out of reach of a Ctrl-C, which it can't ignore until it has loaded.
        )
        self.is_alive = True
        self.waiting: dict[int, Future[bytes]] = {}
        self._numbers = itertools.count()
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, name="worker", daemon=True).start()

    def ask(self, job: partial[Any], time_limit: float) -> Any:
        stuck = threading.Event()

        def give_up() -> None:
            stuck.set()
            log.error("The worker was stuck on %s for %g s, and is replaced.", job.func, time_limit)
            self.kill()

        # Not a timeout on the answer: sending to a frozen process can block too.
        watchdog = threading.Timer(time_limit, give_up)
        watchdog.start()
        try:
            result, failure = pickle.loads(self._send(pickle.dumps(job)).result())
        except _Died:
            if stuck.is_set():
                raise Busy from None
            raise
        finally:
            watchdog.cancel()
        if failure:
            raise RuntimeError(f"In the worker process:\n{failure}")
        return result

    def kill(self) -> None:
        self.is_alive = False
        self._child.kill()

    def _send(self, job: bytes) -> Future[bytes]:
        assert self._child.stdin
        with self._sending:
            if not self.is_alive:
                raise _Died
            number, answer = next(self._numbers), Future[bytes]()
            self.waiting[number] = answer
            with suppress(OSError):  # `_listen` will find that it has died.
                pickle.dump((number, job), self._child.stdin)
                self._child.stdin.flush()
        return answer

    def _listen(self) -> None:
        assert self._child.stdout
        with suppress(*worker_loop.BROKEN_PIPE):
            while True:
                number, answer = pickle.load(self._child.stdout)
                self.waiting.pop(number).set_result(answer)
        self.kill()
        with self._sending, suppress(OSError), self._child:  # Closes the pipes, and reaps it.
            for unanswered in self.waiting.values():
                unanswered.set_exception(_Died())

"""Runs the coach and the art in another process.

A thread would not do: while it computed it would hold the GIL, and the database thread would wait for that
after every statement. The pools built on `multiprocessing` cost more: pebble's worker imports the entry point
again, and loky's brings two more processes, all of which outlive a `kill -9`.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from blackjack.host.worker_process import Died, Failed, Process, Stopped, Stuck
from blackjack.refusals import Busy, StillWorking, WorkerBroken
from blackjack.turns import Lines, serving

log = logging.getLogger(__name__)
K = TypeVar("K", bound=Hashable)
P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 12.0
"""Seconds that a player waits for an answer, the queue included. A job that has begun goes on after that."""
IDLE_LIMIT = 120.0
"""Seconds without a job before the worker exits, and gives its memory back."""


@asynccontextmanager
async def in_time(leeway: int = 1) -> AsyncIterator[None]:
    """Around every job. Put it around several too, where one answer waits for them all."""
    try:
        async with asyncio.timeout(leeway * PATIENCE):
            yield
    except TimeoutError:
        raise StillWorking from None


class Worker:
    """One process, started when there is work and none is running. Jobs reach it through lanes."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._lock = threading.RLock()
        self._idle: threading.Timer | None = None
        self._closed = False
        self._logged: set[tuple[int, str]] = set()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_alive

    def do(self, job: partial[Any], leeway: int) -> Any:
        """Blocks."""
        try:
            return self._ask_twice(job, leeway)
        except Stopped:
            raise Busy from None
        except Stuck:
            log.error("The worker was stuck on %s, and is replaced.", job.func)
            raise Busy from None
        except Failed as failure:
            self._log_once(logging.ERROR, failure, "Games go on without it.")
            raise WorkerBroken from None
        finally:
            self._stop_when_idle()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop_when_idle()
            if self._process:
                self._process.stop()

    def _ask_twice(self, job: partial[Any], leeway: int) -> Any:
        """A process may die before a job or during it: jobs are pure, so a new one can start over."""
        try:
            return self._running().ask(job, leeway)
        except (Died, Stopped) as first:
            result = self._running().ask(job, leeway)
            if isinstance(first, Died):
                self._log_once(logging.WARNING, first, "A new one has taken its place.")
            return result

    def _log_once(self, level: int, failure: Failed, outcome: str) -> None:
        with self._lock:
            if (level, failure.cause) in self._logged:
                return
            self._logged.add((level, failure.cause))
        log.log(level, "%s", f"{failure} {outcome} This is logged only once.\n{failure.details}".strip())

    def _stop_when_idle(self) -> None:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._closed:
                self._idle = threading.Timer(IDLE_LIMIT, self._stop_if_idle)
                self._idle.daemon = True
                self._idle.start()

    def _stop_if_idle(self) -> None:
        if self._process and not self._process.waiting:
            self._process.stop()

    def _running(self) -> Process:
        with self._lock:
            if self._closed:
                raise Busy
            if not (self._process and self._process.is_alive):
                self._process = Process()
            return self._process


class Lane:
    """Runs one job at a time, beside those of the worker's other lanes. Servers take turns in it.

    A job that gives no answer raises `Busy`, or one of its kinds. Whatever can be shown without the answer
    should catch that.
    """

    def __init__(self, worker: Worker, queue_limit: int, leeway: int = 1) -> None:
        """A server may have `queue_limit` jobs in it, which may take `leeway` times as long as others."""
        self._worker, self.leeway = worker, leeway
        self._lines = Lines[tuple[partial[Any], Future[Any]]](queue_limit)
        self._mutex = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "worker")

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`function` must be pure and defined at the top level of a module."""
        async with in_time(self.leeway):
            return await asyncio.wrap_future(self.start(function, *args, **kwargs))

    def start(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """As `run`, for work that no player waits for: there is no limit on the wait."""
        answer = Future[T]()
        server, entry = serving.get(), (partial(function, *args, **kwargs), answer)

        def leave(_: Future[T]) -> None:
            with self._mutex:
                self._lines.remove(server, entry)

        with self._mutex:
            self._lines.add(server, entry)
        answer.add_done_callback(leave)
        self._thread.submit(self._do_next)
        return answer

    def _do_next(self) -> None:
        with self._mutex:
            if not self._lines:  # Whoever asked has stopped waiting.
                return
            job, answer = next(iter(self._lines))[0]
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(self._worker.do(job, self.leeway))
            except Exception as error:
                answer.set_exception(error)


class Kept(Generic[K, T]):
    """A job whose newest answers are kept in the bot, as they are slow to work out and an idle worker exits.

    Everyone who asks for the same answer shares one job. That goes on when they stop waiting, so on a weak
    host the answer is there when they try again.
    """

    def __init__(self, lane: Lane, function: Callable[[K], T], limit: int) -> None:
        self._lane, self._function, self._limit = lane, function, limit
        self._jobs: dict[K, Future[T]] = {}

    async def __call__(self, key: K) -> T:
        job = self._jobs.pop(key, None)
        if job is None or (job.done() and job.exception()):
            job = self._lane.start(self._function, key)
        self._jobs[key] = job
        if len(self._jobs) > self._limit:
            del self._jobs[next(iter(self._jobs))]
        if job.done():
            return job.result()
        async with in_time(self._lane.leeway):
            return await asyncio.shield(asyncio.wrap_future(job))

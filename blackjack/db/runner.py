"""Runs use cases off the event loop, each as a transaction that is on disk before its caller hears of it."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from blackjack.db.backends import READERS, Backend
from blackjack.db.batch import Batch, Job
from blackjack.db.locks import unblocked
from blackjack.db.transaction import Transaction
from blackjack.model import Lock
from blackjack.refusals import Busy, Unavailable, Unconfirmed

log = logging.getLogger(__name__)
T = TypeVar("T")

QUEUE_LIMIT = 1_000
PATIENCE = 6.0
"""Seconds that a transaction waits for its turn, or for the database to come back."""
READ_BATCH = 16
"""A batch costs a few turns of the event loop, and under load each turn is long."""
SCRUB_PAUSE = 10.0
_RETRY_PAUSE = 0.1
# Longer than any timeout of the backends: a thread that is this late is waiting on a silent database.
_OVERTIME = 4.0
_WARN_EVERY = 60


@dataclass(slots=True, eq=False, kw_only=True)
class _Job(Job):
    future: asyncio.Future[Any]
    deadline: float

    def deliver(self) -> None:
        if self.future.done():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class Database:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.serves_many = backend.serves_many
        self._writes = _Lane(backend, writing=True)
        # Reads have threads of their own, so that no report holds up a move.
        self._reads = _Lane(backend, writing=False)
        self._scrubbing: asyncio.Task[None] | None = None

    @property
    def queued(self) -> int:
        return len(self._writes) + len(self._reads)

    def write(
        self, work: Callable[[Transaction], T], *, lock: Lock, receipt: int | None = None
    ) -> asyncio.Future[T]:
        """Run `work` in turn with those whose locks overlap, and once for a `receipt`."""
        return self._writes.submit(work, lock, receipt)

    def read(self, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        return self._reads.submit(work, None, None)

    async def scrub(self) -> None:
        """Get what was deleted out of the files: now, or once a backup or an audit is out of the way."""
        if not await asyncio.to_thread(self._backend.scrub):
            self._stop_scrubbing()
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_PAUSE)
            if await asyncio.to_thread(self._backend.scrub):
                return

    def _stop_scrubbing(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()

    async def close(self) -> None:
        self._stop_scrubbing()
        await self._writes.close()
        await self._reads.close()
        self._backend.close()


class _Lane:
    """A bounded queue and the threads that empty it. Only the event loop touches the queue."""

    def __init__(self, backend: Backend, *, writing: bool) -> None:
        self._backend = backend
        self._writing = writing
        self._batch = backend.batch if writing else READ_BATCH
        self._connections = backend.writers if writing else READERS
        self._threads = ThreadPoolExecutor(self._connections, "database")
        self._draining = 0
        self._running: list[list[_Job]] = []
        self._queue: deque[_Job] = deque()
        self._drains: set[asyncio.Task[None]] = set()
        self._closed = False
        self._away = False
        self._quiet_until = 0.0

    def __len__(self) -> int:
        return len(self._queue)

    def submit(
        self, work: Callable[[Transaction], T], lock: Lock | None, receipt: int | None
    ) -> asyncio.Future[T]:
        if self._closed:
            raise Unavailable
        if len(self._queue) >= QUEUE_LIMIT:
            raise Busy
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, lock, receipt, future=future, deadline=time.perf_counter() + PATIENCE))
        self._add_drain()
        return future

    async def close(self) -> None:
        self._closed = True
        if self._drains:
            await asyncio.wait(self._drains, timeout=PATIENCE)
        self._threads.shutdown(wait=False)

    def _add_drain(self) -> None:
        if self._draining < self._connections:
            self._draining += 1
            drain = asyncio.create_task(self._drain())
            self._drains.add(drain)
            drain.add_done_callback(self._drains.discard)

    async def _drain(self) -> None:
        try:
            while jobs := self._take():
                await self._see_through(jobs)
                for job in jobs:
                    if job.done:
                        job.deliver()
                for job in reversed(jobs):
                    if not job.done:
                        self._warn_of_slowness()
                        self._queue.appendleft(job)
        finally:
            self._draining -= 1

    def _take(self) -> list[_Job]:
        """Of the jobs that could start now, one idle connection's share."""
        # A job waits for its lock here. In the database, it would keep its whole batch waiting.
        running = (job for jobs in self._running for job in jobs if not job.future.done())
        ready = list(unblocked(self._queue, running) if self._backend.interleaves else self._queue)
        share = min(self._batch, math.ceil(len(ready) / (self._connections - len(self._running))))
        taken = set(ready[:share])
        self._queue = deque(job for job in self._queue if job not in taken)
        if len(ready) > share:
            self._add_drain()
        return ready[:share]

    async def _see_through(self, jobs: list[_Job]) -> None:
        self._running.append(jobs)
        running = asyncio.get_running_loop().run_in_executor(self._threads, self._run, jobs)
        # A thread stuck on a dead connection must not keep anyone waiting.
        while not (await asyncio.wait([running], timeout=0.5))[0]:
            self._drop_late_jobs()
            self._abandon_stuck(jobs)
            self._add_drain()  # for any job that those were blocking
        self._running.remove(jobs)

    def _drop_late_jobs(self) -> None:
        while self._queue and self._gives_up(self._queue[0]):
            self._queue.popleft().deliver()

    def _abandon_stuck(self, jobs: list[_Job]) -> None:
        for job in jobs:
            if job.done:
                job.deliver()
            elif not job.future.done() and time.perf_counter() > job.deadline + _OVERTIME:
                self._warn_of_slowness()
                job.future.set_exception(Unconfirmed() if self._writing else Unavailable())

    def _gives_up(self, job: _Job) -> bool:
        if late := time.perf_counter() > job.deadline:
            job.error, job.done = Unconfirmed() if job.in_doubt else Unavailable(), True
            self._warn_of_slowness()
        return late

    def _warn_of_slowness(self) -> None:
        if not self._away and (now := time.perf_counter()) > self._quiet_until:
            self._quiet_until = now + _WARN_EVERY
            log.warning(
                "The database %s is slow, so players are kept waiting or told to try again: "
                "check its load, and how far it is from this machine.",
                self._backend.name,
            )

    def _run(self, jobs: list[_Job]) -> None:
        """In a thread. Leaves undone only the jobs that a batch had no time for."""
        while jobs := [job for job in jobs if not self._gives_up(job)]:
            try:
                self._attempt(jobs)
            except Exception as error:
                if self._backend.is_outage(error) or jobs[0].rejected:
                    self._pause(error)
                elif len(jobs) == 1:
                    jobs[0].rejected = error
                else:
                    # One of them has a bad statement, and the others must not fail with it.
                    for job in jobs:
                        self._run([job])
                    return
            else:
                if self._away:
                    log.info("The database is back.")
                self._away = False
                return

    def _attempt(self, jobs: list[_Job]) -> None:
        connection = self._backend.engine.raw_connection()
        try:
            Batch(self._backend, self._backend.link(connection), jobs).run()
        except Exception:
            connection.invalidate()
            raise
        connection.close()

    def _pause(self, error: Exception) -> None:
        if not self._away:
            log.error(
                "The database is away, retrying. %s", self._backend.explain(getattr(error, "orig", error))
            )
        self._away = True
        time.sleep(_RETRY_PAUSE)

"""Runs use cases off the event loop, each as a transaction that is on disk before its caller hears of it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn, TypeVar

from blackjack.db.backends import Backend
from blackjack.db.checkpoints import Checkpoints
from blackjack.db.connections import Connections
from blackjack.db.outages import OutageLog
from blackjack.db.transaction import Transaction
from blackjack.db.version import Outdated
from blackjack.db.waiting import Queued, WaitingRoom
from blackjack.errors import SetupError, Unconfirmed
from blackjack.model import Lock
from blackjack.refusals import Unavailable
from blackjack.turns import serving

T = TypeVar("T")

PATIENCE = 6.0
"""Seconds that a transaction waits for its turn, or for the database to come back."""
_OVERTIME = 5.0
"""Seconds more that a player waits for a transaction that has started."""


class Database:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.serves_many = backend.serves_many
        self._outdated = asyncio.Event()
        outages = OutageLog(backend.name)
        self._writes = self._reads = _Pool(backend, backend.writers, outages, self._outdated)
        if backend.readers:
            self._reads = _Pool(backend, backend.readers, outages, self._outdated)

    @property
    def queued(self) -> int:
        return sum(len(lane.waiting) for lane in {self._writes, self._reads})

    def write(
        self, work: Callable[[Transaction], T], *, lock: Lock, receipt: int | None = None
    ) -> asyncio.Future[T]:
        """Run `work` in turn with those whose locks overlap, and once for a `receipt`."""
        return self._writes.submit(work, lock, receipt, line=lock.guild_id)

    def read(self, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        return self._reads.submit(work, None, None, line=("read", serving.get()))

    async def scrub(self) -> None:
        """Get what was deleted out of the files: now, or once a backup or an audit is out of the way."""
        await self._writes.checkpoints.now()

    async def fail_when_outdated(self) -> NoReturn:
        await self._outdated.wait()
        raise SetupError(
            f"Another version of this bot has upgraded the database {self._backend.name}, "
            "so this process has stopped: upgrade it too."
        )

    async def close(self) -> None:
        await asyncio.gather(*(lane.close() for lane in {self._writes, self._reads}))
        self._backend.close()


class _Pool:
    """Jobs that wait, and the threads that run them. Only the event loop touches those that wait."""

    def __init__(self, backend: Backend, threads: int, outages: OutageLog, outdated: asyncio.Event) -> None:
        self._backend, self._outages, self._outdated = backend, outages, outdated
        self._connections = Connections(backend, outages)
        self._threads = ThreadPoolExecutor(threads, "database")
        self._free_threads = threads
        self.waiting = WaitingRoom(backend.most_for_one_server)
        self._running: set[Queued] = set()
        self._drains: set[asyncio.Task[None]] = set()
        self.checkpoints = Checkpoints(backend, self._connections, self._threads)
        self._closed = False

    def submit(
        self, work: Callable[[Transaction], T], lock: Lock | None, receipt: int | None, line: object
    ) -> asyncio.Future[T]:
        if self._closed:
            raise Unavailable
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.waiting.add(
            Queued(work, lock, receipt, time.perf_counter() + PATIENCE, future=future, line=line)
        )
        self._add_drain()
        return future

    async def close(self) -> None:
        self._closed = True
        if self._drains:
            await asyncio.wait(self._drains, timeout=PATIENCE)
        self.checkpoints.stop()
        self._threads.shutdown(wait=False)
        self._connections.close()

    def _add_drain(self) -> None:
        if self._free_threads:
            self._free_threads -= 1
            drain = asyncio.create_task(self._drain())
            self._drains.add(drain)
            drain.add_done_callback(self._drains.discard)

    async def _drain(self) -> None:
        try:
            while jobs := self._take():
                if self.waiting:
                    self._add_drain()
                self._running.update(jobs)
                await self._see_through(jobs)
                self._running.difference_update(jobs)
                for job in jobs:
                    if job.done:
                        job.deliver()
                for job in reversed(jobs):
                    if not job.done:
                        self.waiting.put_back(job)
        finally:
            self._free_threads += 1

    def _take(self) -> list[Queued]:
        jobs: list[Queued] = []
        while len(jobs) < self._backend.batch and (job := self.waiting.take(self._running)):
            jobs.append(job)
        return jobs

    async def _see_through(self, jobs: list[Queued]) -> None:
        running = asyncio.get_running_loop().run_in_executor(self._threads, self._run, jobs)
        # A thread that is stuck, on a dead disk say, must not keep anyone waiting.
        while not (await asyncio.wait([running], timeout=0.5))[0]:
            self._answer_the_late(jobs)
        try:
            running.result()
        except Outdated:
            self._outdated.set()
            for job in jobs:
                if not job.done:
                    job.give_up()

    def _run(self, jobs: list[Queued]) -> None:
        """In a thread."""
        self._connections.run(jobs)
        if jobs[0].lock:
            self.checkpoints.soon()

    def _answer_the_late(self, running: list[Queued]) -> None:
        for job in self.waiting.take_late():
            self._outages.was_slow()
            job.give_up()
            job.deliver()
        for job in running:
            if job.done:
                job.deliver()
            elif not job.future.done() and time.perf_counter() > job.deadline + _OVERTIME:
                self._outages.was_slow()
                job.future.set_exception(Unconfirmed() if job.lock else Unavailable())

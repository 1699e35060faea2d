"""Which of the waiting transactions goes next."""

from asyncio import Future
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from blackjack.db.batch import Job
from blackjack.turns import Lines

LINE_LIMIT = 1_000


@dataclass(slots=True, eq=False, kw_only=True)
class Queued(Job):
    line: object
    """Each server has one for its writes, and one for its reads."""
    future: Future[Any]

    def deliver(self) -> None:
        if self.future.done():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class WaitingRoom:
    """A job waits for its lock here, as in the database it would keep a connection from the others."""

    def __init__(self, share: int) -> None:
        """A line may have at most `share` jobs running."""
        self._share = share
        self._lines = Lines[Queued](LINE_LIMIT)

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, job: Queued) -> None:
        self._lines.add(job.line, job)

    def put_back(self, job: Queued) -> None:
        self._lines.put_back(job.line, job)

    def take(self, running: Collection[Queued]) -> Queued | None:
        for line in self._lines:
            if job := self._first_free(line, running):
                self._lines.remove(job.line, job)
                return job
        return None

    def take_late(self) -> list[Queued]:
        late = [job for line in self._lines for job in line if job.is_late()]
        for job in late:
            self._lines.remove(job.line, job)
        return late

    def _first_free(self, line: deque[Queued], running: Collection[Queued]) -> Queued | None:
        """A job may overtake those ahead of it in its line, but only if their locks don't overlap."""
        if not running:
            return line[0]
        if sum(job.line == line[0].line for job in running) >= self._share:
            return None
        ahead = {job.lock for job in running if job.lock}
        for job in line:
            if not job.lock or not any(map(job.lock.overlaps, ahead)):
                return job
            if job.lock.user_id is None:
                break  # It wants the whole server, so nothing behind it is free either.
            ahead.add(job.lock)
        return None

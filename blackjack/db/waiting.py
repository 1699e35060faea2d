"""Who goes next. Each server has a line of its own, and the lines take turns, so none can stall another."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from typing import Generic, Protocol, TypeVar

from blackjack.model import Lock
from blackjack.refusals import Busy

LINE_LIMIT = 1_000
TOTAL_LIMIT = 2 * LINE_LIMIT


class Waiter(Protocol):
    @property
    def lock(self) -> Lock | None: ...

    @property
    def line(self) -> object: ...


W = TypeVar("W", bound=Waiter)


class WaitingRoom(Generic[W]):
    def __init__(self, share: int) -> None:
        """A line may have at most `share` jobs running."""
        self._share = share
        self._lines: dict[object, deque[W]] = {}
        """The one whose turn is next comes first."""
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add(self, job: W) -> None:
        if self._size >= TOTAL_LIMIT or len(self._lines.get(job.line, ())) >= LINE_LIMIT:
            raise Busy
        self._lines.setdefault(job.line, deque()).append(job)
        self._size += 1

    def put_back(self, job: W) -> None:
        self._lines.setdefault(job.line, deque()).appendleft(job)
        self._size += 1

    def take(self, running: Collection[W]) -> W | None:
        """A job waits for its lock here, as in the database it would keep a connection from the others."""
        for line in self._lines.values():
            if job := self._first_free(line, running):
                self._remove(job)
                return job
        return None

    def take_late(self, is_late: Callable[[W], bool]) -> Iterator[W]:
        for line in list(self._lines.values()):
            while line and is_late(job := line[0]):
                self._remove(job)
                yield job

    def _first_free(self, line: deque[W], running: Collection[W]) -> W | None:
        """One may overtake those ahead of it in its line, but only if their locks don't overlap."""
        if not running:
            return line[0]
        if sum(job.line == line[0].line for job in running) >= self._share:
            return None
        ahead = {job.lock for job in running if job.lock}
        for job in line:
            if not job.lock or not any(map(job.lock.overlaps, ahead)):
                return job
            ahead.add(job.lock)
        return None

    def _remove(self, job: W) -> None:
        line = self._lines.pop(job.line)
        line.remove(job)
        self._size -= 1
        if line:
            self._lines[job.line] = line

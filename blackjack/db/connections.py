"""The part of running a job that blocks, and so happens in a thread: connecting, and trying again."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from blackjack.db import batch
from blackjack.db.backends import Backend
from blackjack.db.batch import Job
from blackjack.db.link import Link
from blackjack.db.outages import OutageLog
from blackjack.db.version import Outdated

_RETRY_PAUSE = 0.1


class Connections:
    """Opens them as they are needed, so never more than there are threads."""

    def __init__(self, backend: Backend, outages: OutageLog) -> None:
        self._backend = backend
        self._outages = outages
        self._idle: deque[Link] = deque()

    def run(self, jobs: Sequence[Job]) -> None:
        """Leaves undone only the jobs that a batch had no time for. Raises only `Outdated`."""
        while jobs := self._in_time(jobs):
            began = time.perf_counter()
            try:
                with self.borrow() as link:
                    batch.run(self._backend, link, jobs)
            except Outdated:
                raise
            except Exception as error:
                if self._backend.is_outage(error) or jobs[0].rejected:
                    self._recover(error)
                elif len(jobs) == 1:
                    jobs[0].rejected = error
                else:
                    # One of them has a bad statement, and the others must not fail with it.
                    for job in jobs:
                        self.run([job])
                    return
            else:
                self._outages.worked(began)
                return

    @contextmanager
    def borrow(self) -> Iterator[Link]:
        try:
            link = self._idle.pop()
        except IndexError:
            link = self._backend.link()
        try:
            yield link
        except Exception as error:
            link.close()
            if self._backend.is_disconnect(error):
                self.close()  # The others are as dead, and each would take seconds to show it.
            raise
        self._idle.append(link)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _in_time(self, jobs: Sequence[Job]) -> list[Job]:
        for job in jobs:
            if job.is_late():
                job.give_up()
                self._outages.was_slow()
        return [job for job in jobs if not job.done]

    def _recover(self, error: Exception) -> None:
        self._outages.failed(self._backend.explain(getattr(error, "orig", error)))
        self._backend.recover(error)
        time.sleep(_RETRY_PAUSE)

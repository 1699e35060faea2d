"""Which writes may run side by side."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from blackjack.db.batch import Job

J = TypeVar("J", bound=Job)


def unblocked(waiting: Iterable[J], running: Iterable[J]) -> Iterator[J]:
    """The waiting jobs whose locks overlap none that is running, nor any that has waited longer."""
    own: set[int | None] = set()
    shared: set[int] = set()

    def claim(job: Job) -> bool:
        if not job.lock:
            return True
        key, within = job.lock
        free = not own or (key is not None and key not in shared and own.isdisjoint((None, key, within)))
        own.add(key)
        shared.add(within)
        return free

    for job in running:
        claim(job)
    return filter(claim, waiting)

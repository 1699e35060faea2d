"""The refusals that any command can meet. Each feature has its own in a `refusals.py`."""

from dataclasses import dataclass

from blackjack.errors import Unconfirmed


class Refusal(Exception):
    """A way of saying no. Raising one undoes its transaction, and the cogs find its words."""


class DeadEnd(Refusal):
    """A refusal that leaves nothing to try again, so its answer goes on to name a way to play."""


class Unavailable(Refusal):
    """The database could not be reached, and nothing was written."""


class Busy(Refusal):
    """A queue is full, and nothing was started."""


class StillWorking(Busy):
    """The worker is taking longer than a player waits. It goes on, so the next try is quicker."""


class WorkerBroken(Busy):
    """The worker can't do this job at all. The log says why."""


STORE_ERRORS = (Busy, Unavailable, Unconfirmed)
"""The ways in which any read or write can fail."""


@dataclass
class TooFast(Refusal):
    wait: float


class NeedsServer(Refusal):
    pass


class NotAdmin(Refusal):
    pass


class NotAPlayer(Refusal):
    pass


@dataclass
class OutOfRange(Refusal):
    name: str
    low: int
    high: int

    @classmethod
    def check(cls, name: str, value: int, low: int, high: int) -> None:
        if not low <= value <= high:
            raise cls(name, low, high)


class UnknownControl(DeadEnd):
    """A button or command that this version doesn't have."""

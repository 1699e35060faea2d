"""Spaced repetition: what to ask next, in any drill. docs/coach.md has the schedule and its effect."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Protocol, TypeVar

from blackjack.model import DAY

K = TypeVar("K")
Roll = Callable[[], float]
"""A random number from 0 to 1."""

GAPS = (3, 12, 50, 200, 800, 3200)
"""By level: the hands that must pass before a square is due again."""
HANDS_A_DAY = 50
"""Memory fades between visits too, so a day counts as this many hands."""
LEARNED = 3
"""The level of a square that was right the first time, or three times running since its last miss."""


class Moment(NamedTuple):
    answers: int
    """How many the player had given."""
    time: int

    def hands_since(self, then: "Moment") -> float:
        return self.answers - then.answers + (self.time - then.time) * HANDS_A_DAY / DAY


class Fact(NamedTuple):
    """One thing to know. Its answer is part of it, so it stays learned under any rules with that answer."""

    topic: str
    hand: int
    upcard: int
    answer: str


class Weighed(Protocol):
    @property
    def frequency(self) -> float: ...
    @property
    def risk(self) -> float: ...


class Spot(NamedTuple):
    """How well one player knows one thing."""

    level: int
    cost: float
    """Of the last miss, per unit of the bet; 0 if there has been none."""
    seen: Moment
    missed: int = 0
    """The question last missed, as its drill numbers it; 0 if there has been none."""

    @property
    def is_learned(self) -> bool:
        return self.level >= LEARNED

    def ripeness(self, now: Moment) -> float:
        """1 or more when it is due."""
        return now.hands_since(self.seen) / GAPS[self.level]


Memory = Mapping[Fact, Spot]


def after_answer(spot: Spot | None, cost: float, now: Moment, question: int = 0) -> Spot:
    if cost:
        return Spot(0, cost, now, question)
    if not spot:
        return Spot(LEARNED, 0, now)
    return spot._replace(level=min(spot.level + 1, len(GAPS) - 1), seen=now)


def after_table_mistake(cost: float, now: Moment, question: int) -> Spot:
    """Due at once: unlike a miss in training, nobody has put it right yet."""
    return Spot(0, cost, now._replace(answers=now.answers - GAPS[0]), question)


def next_square(
    lessons: Mapping[K, Weighed], spots: Mapping[K, Spot], now: Moment, roll: Roll, first: Collection[K] = ()
) -> K:
    """Of the squares that are due or new, the one where most is to be gained. Only misses precede `first`."""

    def claim(square: K) -> tuple[bool, bool, bool, float]:
        lesson, spot = lessons[square], spots.get(square)
        if spot and (ripeness := spot.ripeness(now)) < 1:
            return False, False, False, ripeness
        loss = (spot.cost or lesson.risk) / 2**spot.level if spot else lesson.risk
        # A little chance, or squares that weigh alike would come in a row and give each other away.
        return True, bool(spot and not spot.level), square in first, lesson.frequency * loss * (1 + roll())

    return max(lessons, key=claim)

"""Exercises in keeping the Hi-Lo count: some cards, shown a few at a time, and then a question."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from blackjack.coach.indices import HI_LO
from blackjack.coach.position import points
from blackjack.coach.repetition import Roll
from blackjack.game.cards import DECK, Card

CHOICES = 4


class Stage(NamedTuple):
    presses: int
    cards_a_press: int
    furthest_start: int
    """How far from 0 the running count may begin."""
    decks_left: tuple[float, ...] = ()
    """With any, the question may be the true count."""
    remainders: bool = False


# Buttons and stored misses name a stage by its place.
STAGES = (
    Stage(2, 2, 0),
    Stage(3, 3, 0),
    Stage(3, 4, 5),
    Stage(2, 4, 8, (2, 3, 4)),
    Stage(3, 5, 8, (2, 3, 4, 5), remainders=True),
    Stage(4, 6, 12, (0.5, 1.5, 2.5, 3.5, 4.5), remainders=True),
)
_POINTS_A_STAGE = 4
_MISS_COSTS = 2
_ALL_POINTS = _POINTS_A_STAGE * len(STAGES)
_TRUE_COUNTS = (-3, -2, -1, 1, 2, 3, 4, 5)
_TRUE_COUNT_SHARE = 0.75


@dataclass(frozen=True, slots=True)
class Exercise:
    start: int
    batches: tuple[tuple[Card, ...], ...]
    decks_left: float | None
    """None when it asks for the running count."""
    place: int
    """Of the right answer among the choices."""

    @property
    def running_count(self) -> int:
        return self.start + sum(map(count_of, self.batches))

    @property
    def answer(self) -> int:
        return floor(self.running_count / (self.decks_left or 1))

    @property
    def choices(self) -> range:
        return range(self.answer - self.place, self.answer - self.place + CHOICES)


def count_of(cards: Iterable[Card]) -> int:
    return sum(HI_LO[points(card)] for card in cards)


def stage_at(score: int) -> int:
    return min(score // _POINTS_A_STAGE, len(STAGES) - 1)


def score_after(score: int, right: bool) -> int:
    return min(score + 1, _ALL_POINTS) if right else max(score - _MISS_COSTS, 0)


def is_mastered(score: int) -> bool:
    return score == _ALL_POINTS


def set_exercise(stage: Stage, roll: Roll) -> Exercise:
    def below(bound: int) -> int:
        return int(roll() * bound)

    deck, size = sorted(DECK, key=lambda _: roll()), stage.cards_a_press
    batches = tuple(tuple(deck[at * size : (at + 1) * size]) for at in range(stage.presses))
    if not stage.decks_left or roll() > _TRUE_COUNT_SHARE:
        return Exercise(
            below(2 * stage.furthest_start + 1) - stage.furthest_start, batches, None, below(CHOICES)
        )

    decks, true_count = stage.decks_left[below(len(stage.decks_left))], _TRUE_COUNTS[below(len(_TRUE_COUNTS))]
    # Books round a negative count in different ways, so one is asked only where it divides evenly.
    if true_count * decks % 1:
        true_count = abs(true_count)
    running = ceil(true_count * decks)
    if stage.remainders and true_count > 0:
        running += below(int(decks))
    return Exercise(running - sum(map(count_of, batches)), batches, decks, below(CHOICES))

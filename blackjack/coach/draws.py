"""Every draw (a multiset of cards) of at most 21 points: one table serves each player's and dealer's hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from blackjack.coach.position import ACE, CARDS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

NOTHING = 0
"""The row of the draw with no cards in it."""


@dataclass(frozen=True, slots=True)
class Draws:
    """Rows rise by points, so the draws that a hand can take without busting are always the first rows."""

    counts: Ints
    """By row and card: how many the draw holds."""
    points: Ints
    sizes: Ints
    successors: Ints
    """By row and card: the row with that card added, or one past the last row beyond 21 points."""
    layers: tuple[slice, ...]
    """By points: the rows with that many."""

    def up_to(self, points: int) -> slice:
        return slice(0, self.layers[points].stop if points >= 0 else 0)

    def totals(self, hand: Sequence[int]) -> tuple[Ints, NDArray[np.bool_]]:
        """The hand's total after each draw that doesn't bust it, and whether that total is soft."""
        rows = self.up_to(21 - sum(hand))
        hard = sum(hand) + self.points[rows]
        soft = (hard <= 11) & ((self.counts[rows, ACE - 1] > 0) | (ACE in hand))
        return hard + 10 * soft, soft


@lru_cache(maxsize=1)
def all_draws() -> Draws:
    # A draw's key is a number in base 22: its points, then a digit for each card's count.
    # Adding a card is then an addition, and sorting the keys sorts by points.
    base, cards = 22, np.array(CARDS)
    places, points_place = base ** (cards - 1), base ** len(cards)
    steps = cards * points_place + places
    keys = np.zeros(1, dtype=np.int64)
    for step in steps[::-1]:
        keys = np.add.outer(keys, step * np.arange(base)).ravel()
        keys = keys[keys < base * points_place]
    keys.sort()

    counts, points = keys[:, None] // places % base, keys // points_place
    successors = np.searchsorted(keys, keys[:, None] + steps)
    starts = np.searchsorted(points, np.arange(base + 1)).tolist()
    layers = tuple(slice(start, stop) for start, stop in pairwise(starts))
    return Draws(counts, points, counts.sum(axis=1), successors, layers)

"""The chance of each total that the dealer stands on, after every draw that the player might take.

The chance that the dealer draws some cards in one given order is a product of falling factorials, one for
each kind of card, over a falling factorial of the shoe's size. It is the same for every order. So the
dealer's draws are listed once, with their number of legal orders, and a shoe only supplies the factorials.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.coach.draws import NOTHING, Floats, Ints, all_draws
from blackjack.coach.position import Position
from blackjack.game.rules import Rules

STANDING_TOTALS = range(17, 22)

# Thousands of draws share a few hundred combinations of aces, twos and threes, and fewer of the rest.
# Multiplying out each half first leaves one product for a player's and a dealer's draw, instead of nine.
_HALVES = (slice(0, 3), slice(3, 10))

# Products per step: few enough to stay in the processor's cache.
_BLOCK = 15_000


@dataclass(frozen=True, slots=True)
class _Half:
    counts: Ints
    """The distinct combinations of this half's cards, in the order that the draws first show them."""
    index: Ints
    """By draw: its row of `counts`."""


@dataclass(frozen=True, slots=True)
class _FinalDraws:
    """What the dealer can add to one upcard and then stand: no busts and no blackjack."""

    orders: Floats
    sizes: Ints
    halves: list[_Half]
    by_total: dict[int, slice]


def dealer_chances(position: Position, before_resplit: Floats | None = None) -> Floats:
    """By standing total and by the player's draw: the chance that the dealer ends on that total.

    A total below the player's points can't cost the player anything, so its chance is left at 0.
    `before_resplit` only saves work: it is the result for the same lone card, with one more like it unseen.
    """
    draws, dealer = all_draws(), _final_draws(position.rules, position.upcard)
    held, unseen = sum(position.hand), np.array(position.unseen, dtype=float)
    rows = draws.up_to(21 - held)
    our_low, our_high = _player_halves()
    low, high = (
        _ways(unseen[cards], ours.counts[: ours.index[rows].max() + 1], theirs.counts).take(theirs.index, 1)
        for cards, ours, theirs in zip(_HALVES, (our_low, our_high), dealer.halves, strict=True)
    )
    all_ways = _ways(unseen.sum(keepdims=True), np.arange(22 - held)[:, None], dealer.sizes[:, None])
    # Only a draw that the shoe can't supply has no ways at all, and it never happens.
    weights = dealer.orders / np.maximum(all_ways, 1)

    chances = np.zeros((len(STANDING_TOTALS), rows.stop))
    for total, finals in dealer.by_total.items():
        line, known = STANDING_TOTALS.index(total), 0
        if before_resplit is not None:
            # The dealer's shoe is the same whether that card went to this hand or to another.
            known = draws.up_to(total - 2 * held).stop
            chances[line, :known] = before_resplit[line, draws.successors[:known, held - 1]]
        stop, step = draws.up_to(total - held).stop, _BLOCK // (finals.stop - finals.start)
        for start in range(known, stop, step):
            block = slice(start, min(start + step, stop))
            ways = low[our_low.index[block], finals]
            ways *= high[our_high.index[block], finals]
            # Short dot products: a matrix product would wake the BLAS threads.
            chances[line, block] = np.vecdot(ways, weights[draws.sizes[block], finals])
    return chances


def _ways(supply: Floats, ours: Ints, theirs: Ints) -> Floats:
    """By our draw and theirs: the ways to deal theirs, in one order, from what ours leaves of the supply."""
    ways = np.ones((len(ours), len(theirs)))
    by_kind = _falling_factorials(supply[:, None] - np.arange(ours.max() + 1), theirs.max())
    for factorials, we_take, they_take in zip(by_kind, ours.T, theirs.T, strict=True):
        ways *= factorials.take(they_take, axis=1).take(we_take, axis=0)
    return ways


def _falling_factorials(n: Floats, most: int) -> Floats:
    """Along a new last axis, by k up to `most`: n × (n − 1) × ..., with k factors."""
    factors = np.maximum(n[..., None] - np.arange(-1, most), 0)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)


@lru_cache(maxsize=256)
def _final_draws(rules: Rules, upcard: int) -> _FinalDraws:
    draws = all_draws()
    totals, soft = draws.totals([upcard])
    must_draw = np.array([[rules.dealer_draws(total, s) for s in (False, True)] for total in range(22)])
    draws_again = must_draw[totals, soft.astype(int)]

    orders = np.zeros(len(draws.points) + 1)
    orders[NOTHING] = 1
    for layer in draws.layers[: 22 - upcard]:
        np.add.at(orders, draws.successors[layer], (orders[layer] * draws_again[layer])[:, None])

    rows = draws.up_to(21 - upcard)
    blackjack = rules.has_blackjacks & (totals == 21) & (draws.sizes[rows] == 1)
    final = np.flatnonzero((orders[rows] > 0) & ~draws_again & ~blackjack)
    final = final[np.argsort(totals[final], kind="stable")]
    by_total = {
        total: slice(*np.searchsorted(totals[final], [total, total + 1]).tolist())
        for total in range(rules.dealer_stands_on, 22)
    }
    return _FinalDraws(orders[final], draws.sizes[final], _halve(draws.counts[final]), by_total)


@lru_cache(maxsize=1)
def _player_halves() -> list[_Half]:
    return _halve(all_draws().counts)


def _halve(counts: Ints) -> list[_Half]:
    halves = []
    for half in (counts[:, cards] for cards in _HALVES):
        keys = np.ravel_multi_index(tuple(half.T), half.max(axis=0) + 1)
        _, first_seen, inverse = np.unique(keys, return_index=True, return_inverse=True)
        distinct, index = np.unique(first_seen[inverse], return_inverse=True)
        halves.append(_Half(half[distinct], index))
    return halves

"""What standing, hitting and doubling are worth, for one hand and for everything it can become.

Values here are not yet conditioned on the peek: they count 0 wherever the dealer has a blackjack. That
keeps each card's chance a plain share of the unseen cards, and changes no choice, since all the moves at
one point are scaled alike. The caller divides once by the chance that there is no dealer blackjack.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.coach.dealer import STANDING_TOTALS
from blackjack.coach.draws import Floats, all_draws
from blackjack.coach.position import Position
from blackjack.game.rules import Rules


@dataclass(frozen=True, slots=True)
class HandValues:
    """Each by the draw added to the hand. At 21, where only standing is legal, the others are a sure loss."""

    stand: Floats
    hit: Floats
    double: Floats


def solve_hand(position: Position, dealer: Floats) -> HandValues:
    """`dealer` is `dealer_chances` for the same unseen cards, and for this hand or a part of it."""
    draws, room = all_draws(), 21 - sum(position.hand)
    rows = draws.up_to(room)
    stand, stake = stand_values(position, dealer, rows), _no_blackjack(position, rows)
    left = np.maximum(np.array(position.unseen) - draws.counts[rows], 0)
    next_card = left / left.sum(axis=1, keepdims=True)
    next_card[draws.totals(position.hand)[0] == 21] = 0  # A soft 21 stands by itself.

    # Work in chips handed back (2 for a win, 1 for a push), so that every row past the end, a bust, is 0.
    on_standing = np.zeros(len(draws.points) + 1)
    on_standing[rows] = stand + stake
    on_one_card = np.vecdot(next_card, on_standing.take(draws.successors[rows]))
    on_best_play, on_hitting = on_standing.copy(), np.zeros(rows.stop)
    for layer in reversed(draws.layers[:room]):
        np.vecdot(next_card[layer], on_best_play.take(draws.successors[layer]), out=on_hitting[layer])
        np.maximum(on_standing[layer], on_hitting[layer], out=on_best_play[layer])
    return HandValues(stand, on_hitting - stake, 2 * (on_one_card - stake))


def stand_values(position: Position, dealer: Floats, rows: slice) -> Floats:
    totals = all_draws().totals(position.hand)[0][rows]
    lost: Floats = (_shortfall(position.rules).take(totals, axis=1) * dealer[:, rows]).sum(axis=0)
    return _no_blackjack(position, rows) - lost


def _no_blackjack(position: Position, rows: slice) -> Floats:
    """By draw: the chance that the dealer has no blackjack."""
    draws, card = all_draws(), position.peeked_for
    if card is None:
        return np.ones(rows.stop)
    left = np.maximum(position.unseen[card - 1] - draws.counts[rows, card - 1], 0)
    # Only a draw that the shoe can't supply empties it, and it never happens.
    chance: Floats = 1 - left / np.maximum(sum(position.unseen) - draws.sizes[rows], 1)
    return chance


@lru_cache(maxsize=32)
def _shortfall(rules: Rules) -> Floats:
    """By the dealer's standing total and the player's: how many chips fewer than a win's come back."""
    dealer, player = np.array(STANDING_TOTALS)[:, None], np.arange(22)
    shortfall: Floats = 2.0 * (dealer > player) + (dealer == player) * (not rules.player_wins_ties)
    if rules.twenty_one_wins:
        shortfall[:, 21] = 0
    return shortfall

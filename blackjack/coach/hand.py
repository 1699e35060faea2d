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
    draws, rules, room = all_draws(), position.rules, 21 - sum(position.hand)
    rows, totals = draws.up_to(room), draws.totals(position.hand)[0]
    left = np.maximum(np.array(position.unseen) - draws.counts[rows], 0)
    next_card = left / left.sum(axis=1, keepdims=True)
    stake = 1 - next_card[:, position.peeked_for - 1] if position.peeked_for else np.ones(len(totals))

    # Work in chips handed back (2 for a win, 1 for a push), so that every row past the end, a bust, is 0.
    on_standing = np.zeros(len(draws.points) + 1)
    on_standing[rows] = 2 * stake - (_shortfall(rules).take(totals, axis=1) * dealer[:, rows]).sum(axis=0)
    next_card[totals == 21] = 0  # A soft 21 stands by itself.
    on_one_card = np.vecdot(next_card, on_standing.take(draws.successors[rows]))
    on_best_play, on_hitting = on_standing.copy(), np.zeros(len(totals))
    for layer in reversed(draws.layers[:room]):
        np.vecdot(next_card[layer], on_best_play.take(draws.successors[layer]), out=on_hitting[layer])
        np.maximum(on_standing[layer], on_hitting[layer], out=on_best_play[layer])
    return HandValues(on_standing[rows] - stake, on_hitting - stake, 2 * (on_one_card - stake))


@lru_cache(maxsize=32)
def _shortfall(rules: Rules) -> Floats:
    """By the dealer's standing total and the player's: how many chips fewer than a win's come back."""
    dealer, player = np.array(STANDING_TOTALS)[:, None], np.arange(22)
    shortfall: Floats = 2.0 * (dealer > player) + (dealer == player) * (not rules.player_wins_ties)
    if rules.twenty_one_wins:
        shortfall[:, 21] = 0
    return shortfall

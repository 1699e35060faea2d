"""What a split is worth, over all the hands that come of it. docs/coach.md lists what this assumes.

As in hand.py, the values count 0 wherever the dealer has a blackjack.

Cards that a hand doesn't look at don't change its value, so a split is worth two equal hands, plus the
gain of each resplit times its chance. A resplit happens after a known run of second cards, each of which
matched the pair or didn't, and "didn't match" is "any card" less "matched". Everything therefore reduces
to the value of one hand in shoes with a few more of the pair's cards gone.
"""

from collections.abc import Sequence

import numpy as np

from blackjack.coach.dealer import dealer_chances
from blackjack.coach.draws import NOTHING, Floats, all_draws
from blackjack.coach.hand import solve_hand, stand_values
from blackjack.coach.position import ACE, TEN, Position


def split_aces_value(position: Position, dealer: Floats) -> float:
    """`dealer` is the pair's `dealer_chances`, which reach far enough for each ace's one card."""
    draws = all_draws()
    stand = stand_values(position.holding(ACE), dealer, draws.up_to(TEN))
    return 2 * _average(position, stand[draws.successors[NOTHING]])


def split_value(position: Position, dealer: Floats, resplits: int) -> float:
    """`position` holds one card of a pair other than aces, and `dealer` is its `dealer_chances`."""
    (card,) = position.hand
    second_cards = _by_second_card(position, dealer)
    two_hands = 2 * _average(position, second_cards)

    # gains[n]: the chance that n second cards in a row match, times the gain of resplitting the last.
    # The last resplit comes at the latest with second card number 2 × resplits.
    gains, chance = [0.0] * (2 * resplits + 1), 1.0
    for matched in range(1, min(2 * resplits, int(position.unseen[card - 1])) + 1):
        chance *= position.chance_of(card)
        kept_pair = float(second_cards[card - 1])
        position = position.without(card)
        dealer = dealer_chances(position, before_resplit=dealer)
        second_cards = _by_second_card(position, dealer)
        gains[matched] = chance * (2 * _average(position, second_cards) - kept_pair)
    return two_hands + _resplit_gain(gains, resplits, matched=0, missed=0)


def _by_second_card(position: Position, dealer: Floats) -> Floats:
    """A split hand's value after each second card, played best but not split again."""
    values = solve_hand(position, dealer)
    best = np.maximum(values.stand, values.hit)
    if position.rules.double and position.rules.double_after_split:
        best = np.maximum(best, values.double)
    by_card: Floats = best[all_draws().successors[NOTHING]]
    return by_card


def _average(position: Position, by_card: Floats) -> float:
    return float(np.vecdot(by_card, position.unseen)) / sum(position.unseen)


def _resplit_gain(gains: Sequence[float], resplits: int, matched: int, missed: int) -> float:
    """The gain of the resplits still to come, after a run of second cards that matched or missed."""
    if matched == resplits or missed == matched + 2:
        return 0.0
    return (
        _run_gain(gains, matched + 1, missed)
        + _resplit_gain(gains, resplits, matched + 1, missed)
        + _resplit_gain(gains, resplits, matched, missed + 1)
    )


def _run_gain(gains: Sequence[float], matched: int, missed: int) -> float:
    """The chance of one such run that ends in a match, times the gain of resplitting it."""
    if not missed:
        return gains[matched]
    return _run_gain(gains, matched, missed - 1) - _run_gain(gains, matched + 1, missed - 1)

"""What a table earns from a player who makes no mistakes."""

from functools import lru_cache
from math import fsum

from blackjack.coach.openings import openings
from blackjack.coach.values import value_before_peek
from blackjack.game.rules import Rules


@lru_cache(maxsize=256)
def house_edge(rules: Rules) -> float:
    """The share of the opening bet that best play loses: 0.0033 is 0.33%, and below 0 the player gains."""
    # Best play never insures: at most 16 of a fresh shoe's 49 unseen cards are tens, short of one in three.
    return -fsum(chance * value_before_peek(view) for view, chance in openings(rules))

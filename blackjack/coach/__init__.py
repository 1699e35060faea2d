"""Exact odds from the cards that the player can see. docs/coach.md says what the values mean."""

from blackjack.coach.edge import house_edge
from blackjack.coach.indices import true_count_index
from blackjack.coach.values import expected_values

__all__ = ["expected_values", "house_edge", "true_count_index"]

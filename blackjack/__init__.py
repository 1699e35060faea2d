"""Blackjack's cards, rounds and exact odds. What is exported here keeps working in every later release."""

from blackjack import coach
from blackjack.game.cards import Card, calculate_hand_score
from blackjack.game.round import Round
from blackjack.game.rules import CASINO, CLASSIC
from blackjack.game.shuffle import new_shuffled_deck
from blackjack.game.view import Action

__version__ = "1.2.0"
__all__ = [
    "CASINO",
    "CLASSIC",
    "Action",
    "Card",
    "Round",
    "calculate_hand_score",
    "coach",
    "new_shuffled_deck",
]

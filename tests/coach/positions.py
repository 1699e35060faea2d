"""Positions written as cases/coach.json writes them: 1 is an ace and 10 any ten-value card."""

from blackjack import Card
from blackjack.game.cards import HIDDEN
from blackjack.game.view import Hand, Insurance, View


def position(rules, player, upcard):
    def card(points):
        return Card("A" if points == 1 else points, "♠")

    hand = Hand(tuple(map(card, player)))
    return View(rules, 100, (HIDDEN, card(upcard)), (hand,), 0, Insurance.NOT_OFFERED)

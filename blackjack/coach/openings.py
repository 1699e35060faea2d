"""Every way that a round can start, with its chance."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from blackjack.coach.chart import UPCARDS
from blackjack.coach.position import Position, full_shoe, points
from blackjack.game.cards import DECK, HIDDEN, Card
from blackjack.game.rules import Rules
from blackjack.game.view import Hand, Insurance, View

CARD_OF = {card.score: card for card in DECK}
"""One card for each score."""


def openings(rules: Rules) -> Iterator[tuple[View, float]]:
    """Each upcard with each two-card hand, blackjacks included. The chances add up to 1."""
    for upcard in UPCARDS:
        yield from openings_against(rules, upcard)


def first_decisions(rules: Rules, upcard: int) -> Iterator[tuple[View, float]]:
    """The openings that leave a move to make, each with the chance that a round comes to it."""
    for view, chance in openings_against(rules, upcard):
        if view.hands[0].score < 21:
            yield view, chance * (1 - Position.of(view).dealer_blackjack_chance)


def openings_against(rules: Rules, upcard: int) -> Iterator[tuple[View, float]]:
    for first, second in combinations_with_replacement(CARD_OF.values(), 2):
        shoe, chance = full_shoe(rules.decks), 1.0 if first == second else 2.0
        for card in map(points, (CARD_OF[upcard], first, second)):
            chance *= shoe[card - 1] / sum(shoe)
            shoe[card - 1] -= 1
        yield facing(rules, CARD_OF[upcard], (first, second)), chance


def facing(rules: Rules, upcard: Card, cards: Sequence[Card]) -> View:
    """A lone hand with no stake, and no insurance to settle."""
    return View(rules, 0, (HIDDEN, upcard), (Hand(tuple(cards)),), 0, Insurance.NOT_OFFERED)

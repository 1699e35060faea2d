"""Every way that a round can start, with its chance."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from blackjack.coach.position import CARDS, full_shoe, points
from blackjack.game.cards import DECK, HIDDEN
from blackjack.game.rules import Rules
from blackjack.game.view import Hand, Insurance, View


def openings(rules: Rules) -> Iterator[tuple[View, float]]:
    """Each upcard with each two-card hand, blackjacks included. The chances add up to 1."""
    card_of = {points(card): card for card in DECK}
    for upcard in CARDS:
        for first, second in combinations_with_replacement(CARDS, 2):
            shoe, chance = full_shoe(rules.decks), 1.0 if first == second else 2.0
            for card in (upcard, first, second):
                chance *= shoe[card - 1] / sum(shoe)
                shoe[card - 1] -= 1
            hand = Hand((card_of[first], card_of[second]))
            yield View(rules, 0, (HIDDEN, card_of[upcard]), (hand,), 0, Insurance.NOT_OFFERED), chance

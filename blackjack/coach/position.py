"""A view reduced to what the odds depend on. Here a card is its points: 1 for an ace, 10 for a picture."""

from dataclasses import dataclass

from blackjack.game.cards import DECK, Card
from blackjack.game.rules import Rules
from blackjack.game.view import View

ACE = 1
TEN = 10
CARDS = range(ACE, TEN + 1)


def points(card: Card) -> int:
    return ACE if card.value == "A" else card.score


def full_shoe(decks: int) -> list[int]:
    """How many there are of each card, aces first."""
    return [decks * len(DECK) // 13 * (4 if card == TEN else 1) for card in CARDS]


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    upcard: int
    hand: tuple[int, ...]
    """The hand in play, sorted so that equal positions compare equal."""
    unseen: tuple[float, ...]
    """How many of each card, aces first, are in the shoe or face down. An average shoe has fractions."""

    @classmethod
    def of(cls, view: View) -> "Position":
        if view.active is None:
            raise ValueError("This seat's round is over, so no hand is in play.")
        unseen = full_shoe(view.rules.decks)
        for card in (view.upcard, *view.others, *(card for hand in view.hands for card in hand.cards)):
            unseen[points(card) - 1] -= 1
            if unseen[points(card) - 1] < 0:
                raise ValueError(
                    f"The table shows more cards like {card} than a {view.rules.decks}-deck shoe holds."
                )
        hand = sorted(map(points, view.hands[view.active].cards))
        return cls(view.rules, points(view.upcard), tuple(hand), tuple(unseen))

    def without(self, card: int) -> "Position":
        unseen = list(self.unseen)
        unseen[card - 1] -= 1
        return Position(self.rules, self.upcard, self.hand, tuple(unseen))

    def holding(self, *hand: int) -> "Position":
        return Position(self.rules, self.upcard, hand, self.unseen)

    def chance_of(self, card: int) -> float:
        """That any one unseen card is this one, ignoring what the peek has told."""
        return self.unseen[card - 1] / sum(self.unseen)

    @property
    def peeked_for(self) -> int | None:
        """The face-down card that would give the dealer a blackjack, if there is one."""
        return {ACE: TEN, TEN: ACE}.get(self.upcard) if self.rules.has_blackjacks else None

    @property
    def dealer_blackjack_chance(self) -> float:
        """Before the peek."""
        return self.chance_of(self.peeked_for) if self.peeked_for else 0.0

    @property
    def bust_chance(self) -> float:
        """After the peek, which says something about the face-down card and so about the next one."""
        bust_and_no_blackjack = sum(
            self.chance_of(card) * (1 - self.without(card).dealer_blackjack_chance)
            for card in CARDS
            if sum(self.hand) + card > 21
        )
        return bust_and_no_blackjack / (1 - self.dealer_blackjack_chance)

"""Playing cards and what a hand of them scores."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

SUITS = ("♣", "♦", "♥", "♠")
VALUES: tuple[int | str, ...] = (2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K", "A")

_SCORES = dict(zip(VALUES, (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11), strict=True))
_VALUE_BY_TEXT = {str(value): value for value in VALUES}
_SUIT_BY_TEXT = dict(zip("CDHS♣♦♥♠", SUITS * 2, strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    value: int | str
    suit: str
    face_down: bool = False
    score: int = field(init=False, repr=False, compare=False)
    """2 to 11. Whether an ace drops to 1 depends on its hand."""

    def __post_init__(self) -> None:
        if self.value not in _SCORES or self.suit not in SUITS:
            raise ValueError(
                f"No card has value {self.value!r} and suit {self.suit!r}: "
                "values are 2 to 10, 'J', 'Q', 'K' and 'A', and suits are ♣ ♦ ♥ ♠."
            )
        object.__setattr__(self, "score", _SCORES[self.value])

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a face-up card such as ``Q♦``, ``qd`` or ``10s``."""
        # A suit copied from a chat brings an invisible variation selector with it.
        face = text.strip().rstrip("\ufe0e\ufe0f").upper()
        try:
            return cls(_VALUE_BY_TEXT[face[:-1]], _SUIT_BY_TEXT[face[-1:]])
        except KeyError:
            raise ValueError(
                f"{text!r} is not a card: write a value and a suit, like Q♦, qd or 10s."
            ) from None

    @property
    def face(self) -> str:
        return "??" if self.face_down else f"{self.value}{self.suit}"

    @property
    def color(self) -> Literal["black", "red"]:
        return "red" if self.suit in "♦♥" else "black"

    @property
    def visible_score(self) -> int:
        return 0 if self.face_down else self.score

    def turned(self, *, face_down: bool) -> "Card":
        return self if face_down == self.face_down else Card(self.value, self.suit, face_down)

    def __str__(self) -> str:
        return self.face


DECK = tuple(Card(value, suit) for suit in SUITS for value in VALUES)
"""One deck in the order that the shuffle starts from."""

HIDDEN = DECK[0].turned(face_down=True)
"""Stands in for the dealer's face-down card wherever the real one must not go."""


def calculate_hand_score(cards: Iterable[Card], visible_only: bool = False) -> int:
    """The hand's best total, with each ace counted as 11 or 1."""
    return _count(cards, visible_only)[0]


def is_soft(cards: Iterable[Card]) -> bool:
    """Whether an ace among the face-up cards still counts as 11."""
    return _count(cards, visible_only=True)[1] > 0


def _count(cards: Iterable[Card], visible_only: bool) -> tuple[int, int]:
    total = elevens = 0
    for card in cards:
        if not (visible_only and card.face_down):
            total += card.score
            elevens += card.score == 11
    while total > 21 and elevens:
        total -= 10
        elevens -= 1
    return total, elevens

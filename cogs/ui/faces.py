"""How a card is written: as text, or as one of the application's emojis."""

from collections.abc import Iterable, Mapping

from blackjack.game.cards import DECK, HIDDEN, Card

Faces = Mapping[str, str]
"""From `Card.face` to what is shown."""

_RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}


def spoken(card: Card) -> str:
    if card.face_down:
        return "face down card"
    return f"{_RANKS.get(str(card.value), card.value)} of {_SUITS[card.suit]}"


# A screen reader says an emoji's name.
EMOJI_NAMES = {card: spoken(card).replace(" ", "_") for card in (*DECK, HIDDEN)}

# Without the selector a suit turns into a colour emoji, and the black ones vanish on the dark theme.
TEXT_FACES: Faces = {card.face: f"{card.face}\ufe0e" for card in DECK} | {HIDDEN.face: HIDDEN.face}


def write(cards: Iterable[Card], faces: Faces = TEXT_FACES) -> str:
    return " ".join([faces[card.face] for card in cards])

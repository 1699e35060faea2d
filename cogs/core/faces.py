"""How a card is written: as text, or as one of the application's emojis."""

from collections.abc import Iterable, Mapping

from blackjack.game.cards import DECK, HIDDEN, Card
from cogs.core.voice import Label, Voice

Faces = Mapping[str, str]
"""From `Card.face` to what is shown."""

_RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_SPOKEN_RANKS = {
    "J": Label("card rank", "jack"),
    "Q": Label("card rank", "queen"),
    "K": Label("card rank", "king"),
    "A": Label("card rank", "ace"),
}
_SPOKEN_SUITS = {
    "♣": Label("card", "{rank} of clubs"),
    "♦": Label("card", "{rank} of diamonds"),
    "♥": Label("card", "{rank} of hearts"),
    "♠": Label("card", "{rank} of spades"),
}


def spoken(say: Voice, card: Card) -> str:
    if card.face_down:
        return say.label("card", "face down card")
    rank = _SPOKEN_RANKS.get(str(card.value))
    return say.label(*_SPOKEN_SUITS[card.suit], rank=say.label(*rank) if rank else card.value)


# A screen reader says an emoji's name. They are uploaded under these, so they never change.
EMOJI_NAMES = {card: f"{_RANKS.get(str(card.value), card.value)}_of_{_SUITS[card.suit]}" for card in DECK}
EMOJI_NAMES[HIDDEN] = "face_down_card"

# Without the selector a suit turns into a colour emoji, and the black ones vanish on the dark theme.
TEXT_FACES: Faces = {card.face: f"{card.face}\ufe0e" for card in DECK} | {HIDDEN.face: HIDDEN.face}


def write(cards: Iterable[Card], faces: Faces = TEXT_FACES) -> str:
    return " ".join([faces[card.face] for card in cards])

"""Checks a revealed seed against its hash, deals its cards again, and compares them with those shown."""

import re
from collections.abc import Sequence
from dataclasses import replace

from blackjack.errors import SetupError
from blackjack.game.cards import Card
from blackjack.game.rules import MAX_DECKS, MAX_SEATS
from blackjack.game.shuffle import PLAYER_SEED, SEAT_SEPARATOR, Seeds, Shoe, seed_hash, table_seed


def verify(hash_: str, seeds: Seeds, decks: int, seats: int, shown: Sequence[str]) -> str:
    """FAILED is kept for values that don't fit together. A slip in the input says NOT CHECKED."""
    for name, value in (("--hash", hash_), ("--seed", seeds.server)):
        if not re.fullmatch("[0-9a-f]{64}", value):
            raise _miscopied(f"{name} must be 64 hex digits")
    if not (1 <= decks <= MAX_DECKS and 1 <= seats <= MAX_SEATS):
        raise _miscopied("no round has that --decks or --seats")
    shoe, cards = Shoe(decks, replace(seeds, player=_player_seed(seeds.player, seats))), _cards(shown)
    if not 2 + 2 * seats <= len(cards) <= len(shoe):
        raise _miscopied("no round has that many cards in --shown")
    if (actual := seed_hash(seeds.server)) != hash_:
        # Two seeds have hashes with nothing in common, so a hash that is nearly right was mistyped.
        if hash_[:8] in actual or hash_[-8:] in actual:
            raise _miscopied("--hash has a typing mistake")
        raise SetupError(f"FAILED: the seed does not match the hash. Its SHA-256 is {actual}, not {hash_}.")
    for position, card in enumerate(cards):
        if card != shoe[position]:
            raise SetupError(
                f"FAILED: these values don't deal the cards shown. Card {position + 1} would be "
                f"{shoe[position]}, not {card}. Unless the line was changed, the deal was not this shuffle."
            )
    verdict = "OK: the seed matches the hash, and deals the cards shown."
    return "\n".join([verdict, *_layout(cards, seats), "Compare the hash with the one you noted before."])


def _player_seed(text: str, seats: int) -> str:
    own = text.split(SEAT_SEPARATOR) if text else [""] * seats
    if not all(PLAYER_SEED.fullmatch(seed) for seed in own if seed):
        raise _miscopied("--player-seed has only letters, digits and underscores, and a - between seats")
    if len(own) != seats:
        raise _miscopied(f"--player-seed is for --seats {len(own)}, not {seats}")
    return table_seed(own)


def _cards(shown: Sequence[str]) -> list[Card]:
    try:
        return [Card.parse(face) for face in " ".join(shown).replace(",", " ").split()]
    except ValueError as error:
        raise SetupError(f"NOT CHECKED: in --shown, {error}") from None


def _layout(cards: Sequence[Card], seats: int) -> list[str]:
    names = [f"Seat {seat + 1}" for seat in range(seats)] if seats > 1 else ["Player"]
    return [
        f"Dealer: {cards[0]} (face down) {cards[1]}",
        *(f"{name}: {cards[2 * n]} {cards[2 * n + 1]}" for n, name in enumerate(names, start=1)),
        f"Drawn after that, in order: {' '.join(map(str, cards[2 + 2 * seats :])) or 'none'}",
    ]


def _miscopied(cause: str) -> SetupError:
    return SetupError(f"NOT CHECKED: {cause}. Copy the whole line from Check deal again.")

"""Checks a revealed seed against its hash, and deals its cards again."""

import re

from blackjack.errors import SetupError
from blackjack.game.rules import MAX_DECKS
from blackjack.game.shuffle import PLAYER_SEED, Seeds, Shoe, seed_hash

_COPY_AGAIN = "copy the whole line from Review again"


def verify(hash_: str, seeds: Seeds, decks: int, count: int | None) -> str:
    for name, value in (("--hash", hash_), ("--seed", seeds.server)):
        if not re.fullmatch("[0-9a-f]{64}", value):
            raise SetupError(f"FAILED: {name} must be 64 hex digits: {_COPY_AGAIN}.")
    if not 1 <= decks <= MAX_DECKS or (count is not None and not 4 <= count <= decks * 52):
        raise SetupError(f"FAILED: no round has that --decks or --cards: {_COPY_AGAIN}.")
    if seeds.player and not PLAYER_SEED.fullmatch(seeds.player):
        raise SetupError(f"FAILED: --player-seed has only letters, digits and underscores: {_COPY_AGAIN}.")
    if (actual := seed_hash(seeds.server)) != hash_:
        raise SetupError(f"FAILED: the seed does not match the hash. Its SHA-256 is {actual}, not {hash_}.")
    faces = [card.face for card in Shoe(decks, seeds)[:count]]
    lines = [
        "OK: the seed matches the hash. Compare that hash with the one you noted before the deal.",
        f"Dealer: {faces[0]} (face down) {faces[1]}",
        f"Player: {faces[2]} {faces[3]}",
        f"Drawn after that, in order: {' '.join(faces[4:]) or 'none'}",
    ]
    return "\n".join(lines)

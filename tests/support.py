"""Small helpers that tests of every layer share."""

import json
from pathlib import Path

from blackjack import CASINO, Action, Card, Round
from blackjack.db.queries import accounts
from blackjack.game.shuffle import Seeds, Shoe, seed_hash
from cogs.core.voice import Voices

ROOT = Path(__file__).parent.parent
ENGLISH = Voices().of("en-US")
_SCORES = dict(zip("23456789TA", range(2, 12), strict=True))


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def cards(text):
    return [Card.parse(face) for face in text.split()]


def played(shoe, moves="", rules=CASINO, bet=100):
    """The round after `moves`, from a shoe written as dealer down, dealer up, player, player, draws."""
    round_ = Round.deal(rules, cards(shoe), bet=bet)
    for move in moves.split():
        round_ = round_.play(Action(move))
    return round_


def seed_that_deals(pattern, deal_id, decks, player_seed=""):
    """A server seed whose real shuffle begins as `pattern` says, found by search.

    The pattern has a word for each card, listing the ranks it may have: "* T 56 A" is any card, then a
    ten-value card, a five or a six, and an ace.
    """
    wanted = [{_SCORES[rank] for rank in word.replace("*", "".join(_SCORES))} for word in pattern.split()]
    for attempt in range(5_000_000):
        seed = seed_hash(f"{deal_id}:{attempt}")
        shoe = Shoe(decks, Seeds(seed, player_seed, deal_id))
        if all(shoe[position].score in scores for position, scores in enumerate(wanted)):
            return seed
    raise ValueError(f"{pattern!r} is too rare to search for")


def stack_next_deal(tx, wallet, pattern, deal_id, decks):
    """Plant that seed as the player's next one, as a host with the database could."""
    account = accounts.load(tx, wallet, now=0)
    account.next_seed = seed_that_deals(pattern, deal_id, decks, account.player_seed)
    accounts.save_player(tx, account)
    return account.next_seed

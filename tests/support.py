"""Small helpers that tests of every layer share."""

import json
from pathlib import Path

from blackjack import CASINO, Action, Card, Round

ROOT = Path(__file__).parent.parent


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

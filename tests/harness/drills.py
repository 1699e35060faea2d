"""Plays the hands of /train and /challenge, from cards shown as text."""

import re

from blackjack import CASINO, Card
from blackjack.coach.advice import advise
from blackjack.coach.openings import facing


def on_show(shown, rules=CASINO):
    """The hand, read from the message as a player reads it."""
    dealer, own = re.findall(r"^# (.*)", shown.text, re.M)
    return facing(rules, Card.parse(dealer.split()[1]), [Card.parse(face) for face in own.split()])


def ranked_moves(shown, rules=CASINO):
    view = on_show(shown, rules)
    return [action.capitalize() for action in advise(view, view.legal_actions).values]

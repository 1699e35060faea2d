"""Plays the hands of /train and /challenge, from cards shown as text."""

import re
from functools import cache

from blackjack import CASINO, CLASSIC, Card
from blackjack.coach.advice import advise
from blackjack.coach.openings import facing
from blackjack.coach.repetition import LEARNED
from blackjack.coach.syllabus import syllabus_of
from blackjack.model import DAY

syllabus = cache(syllabus_of)


def on_show(shown, rules=CASINO):
    """The hand, read from the message as a player reads it."""
    dealer, own = re.findall(r"^# (.*)", shown.text, re.M)
    return facing(rules, Card.parse(dealer.split()[1]), [Card.parse(face) for face in own.split()])


def ranked_moves(shown, rules=CASINO):
    view = on_show(shown, rules)
    return [action.capitalize() for action in advise(view, view.legal_actions).values]


async def learn_chart(harness, person, rules, days_ago=0, but=()):
    """As if each square, `but` those, had been answered well, without the hundreds of presses."""
    kind = "classic" if rules is CLASSIC else "casino"
    trainer = await person.slash("train", table=kind)
    await person.press(trainer, ranked_moves(trainer, rules)[0])
    [(seen_at,)] = harness.sql("SELECT max(seen_at) FROM facts")
    rows = [
        str((person.id, kind, *fact, LEARNED, 0, 0, seen_at - days_ago * DAY, 0))
        for square, facts in syllabus(rules).facts.items()
        for fact in facts
        if square not in but
    ]
    harness.sql(f"DELETE FROM facts WHERE user_id = {person.id} AND kind = '{kind}'")
    harness.sql(
        "INSERT INTO facts (user_id, kind, topic, hand, upcard, answer, level, cost, seen_answers, seen_at, "
        f"missed) VALUES {', '.join(rows)}"
    )

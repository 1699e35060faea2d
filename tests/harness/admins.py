"""What the tests of a community keep doing."""

import json
from datetime import UTC, datetime

from blackjack.db.schema import metadata
from tests.harness.bot import Shown

WIN, LOSS, OPEN = "* 5 A T", "A T T 5", "T T T 5"


def now(harness):
    return int(datetime.fromisoformat(harness.env.backend.now_iso()).timestamp())


def seconds(*date):
    return int(datetime(*date, tzinfo=UTC).timestamp())


def go_to(harness, *date):
    harness.env.backend.advance_clock(seconds(*date) - now(harness))


async def reset(admin):
    """The admin's own answer, and what followed it."""
    question = await admin.slash("casino reset")
    pressed = await admin.actor.click(question.message, label="Reset economy")
    return question, [Shown(message) for message in pressed.followups]


async def remove(admin, member, **options):
    return await admin.press(await admin.slash("casino remove", player=member, **options), "Reset player")


async def erase(person):
    question = await person.press(await person.slash("privacy"), "Erase my data")
    return await person.press(question, "Erase everything")


async def export(person):
    return json.loads(await (await person.press(await person.slash("privacy"), "Export my data")).file())


async def board(person, by="chips"):
    return rows(await person.slash("leaderboard", by=by))


def rows(shown):
    return [
        line.removesuffix(" 👈") for line in shown.text.splitlines() if line[:1] in "🥇🥈🥉123456789" and line
    ]


def headings(shown):
    return [field.name for field in shown.embed.fields]


def tables_naming(harness, number):
    """Besides the note that every erasure leaves for 30 days."""
    names = metadata.tables.keys() - {"erasures"}
    return {name for name in names if str(number) in str(harness.sql(f"SELECT * FROM {name}"))}

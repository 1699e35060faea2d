"""What the tests of events keep doing."""

from tests.harness.admins import LOSS, WIN
from tests.harness.bot import Shown, as_read

HOUR, DAY = 3600, 86_400


async def hold(admin, **options):
    return await admin.slash("casino event", **{"hands": 5} | options)


async def press_public(person, event, label):
    """The private answer to a press on an event's message. A podium may follow it."""
    result = await person.actor.click(event.message, custom_id=f"bj:event_{label.lower()}")
    [answer] = [Shown(message) for message in result.followups if message.ephemeral]
    return answer


async def enter(person, event):
    return await press_public(person, event, "Play")


async def deal(person, run, cards, bet=None):
    person.stack(cards)
    if bet is None:
        return await person.press(run, "Deal")
    return await person.answer_box(run, "Change bet", str(bet))


async def play(person, event, results, bet=None):
    """A new run, with a blackjack for each W and the dealer's for each L."""
    run = await enter(person, event)
    for result in results:
        await deal(person, run, WIN if result == "W" else LOSS, bet)
    return run


async def end_now(admin):
    question = await admin.press(await admin.slash("casino event"), "End now")
    await admin.actor.click(question.message, label="End event")
    return question


def wait(harness, seconds):
    harness.env.backend.advance_clock(seconds)


def podiums(channel):
    shown = [Shown(message) for message in channel.history()]
    return [each for each in shown if "The event's winners" in each.text]


def medals(harness):
    rows = harness.sql("SELECT user_id, place, won FROM medals WHERE contest = 'event'")
    return {(user_id, place): won for user_id, place, won in rows}


def rows(shown):
    """The entrants that a message lists, without the mark on the reader's own."""
    lines = as_read(shown.embed.description).splitlines()
    return [line.removesuffix(" 👈") for line in lines if " · " in line]

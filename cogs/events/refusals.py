"""The words for an event's refusals."""

from blackjack.events import refusals as no
from blackjack.refusals import Refusal
from cogs.core import words
from cogs.core.voice import Voice


def explain(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.NoEventRunning(next_start) if next_start:
            return say("No event is running now. The next event starts {when}.", when=words.soon(next_start))
        case no.NoEventRunning():
            return say("No event is running now. An admin can start one with `/casino event`.")
        case no.RunGone():
            return say(
                "Your run in this event was deleted, and each player gets only one run. "
                "You can play again in the next event."
            )
        case no.HandNotFinished():
            return say(
                "There is no finished hand to check. Type `/event` and press **Play** to see your run."
            )
        case no.EventChanged():
            return say(
                "That event has already ended or stopped repeating, so nothing has changed. "
                "Type `/event` to see the event as it is now."
            )
    return None

"""The words for a solo table's refusals."""

from blackjack.refusals import Refusal
from blackjack.solo import refusals as no
from cogs.core.buttons import Button
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.solo import controls


def explain(say: Voice, refusal: Refusal) -> Message | str | None:
    match refusal:
        case no.NoOpenRound():
            return say.label("refusal", "You have no round open here.")
        case no.BetOnClassic():
            return say.label(
                "refusal",
                "The Classic table is free: its rules favour you, so it takes no bets. "
                "To play for chips, leave `table` out.",
            )
        case no.OldCopy():
            return old_copy(say, refusal)
    return None


def old_copy(say: Voice, refusal: no.OldCopy) -> Message:
    fetch = Button(say.label("button", "Bring my table here"), controls.Fetch(refusal.round_id))
    return Message(say("This was out of date, so that press did nothing."), rows=[[fetch]])

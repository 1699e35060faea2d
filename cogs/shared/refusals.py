"""Every no at a shared table."""

from blackjack.refusals import Refusal
from blackjack.shared import refusals as no
from cogs.core.buttons import Button
from cogs.core.message import Message, confirmation
from cogs.core.voice import Voice
from cogs.shared import controls


def explain(say: Voice, refusal: Refusal) -> Message | str | None:
    if isinstance(refusal, no.AlreadyOpened) and refusal.table_id:
        text = say(
            "The table that you opened here is still in use, and one is the limit. "
            "Try again a minute after its last round, or ask a friend to open this one."
        )
        return Message(
            text, rows=[[Button(say.label("button", "Bring it here"), controls.Fetch(refusal.table_id))]]
        )
    if isinstance(refusal, no.WouldForfeit):
        text = say("Leave the tournament? You lose your stack, and can't come back in.")
        return confirmation(
            say, text, say.label("button", "Leave tournament"), controls.Forfeit(refusal.table_id)
        )
    return _words(say, refusal)


def _words(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.AlreadyOpened():
            return say(
                "The table that you opened in another server is still in use, and one is the limit. "
                "Try again a minute after its last round, or ask a friend to open this one."
            )
        case no.TooManyTables(limit):
            return say.plural(
                "This server already has {n} live table, the limit. Join it, or play alone with `/deal`.",
                "This server already has {n} live tables, the limit. Join one, or play alone with `/deal`.",
                limit,
            )
        case no.TableClosed():
            return say("This table has closed. `/table` or `/tournament` opens another.")
        case no.TableMoved():
            return say(
                "That table has moved to a newer message, so your press did nothing. "
                "If you have a seat, `/table` brings it here."
            )
        case no.TableFull():
            return say(
                "All seven seats are taken, so you weren't charged. Wait for one, or open your own `/table`."
            )
        case no.BettingClosed():
            return say(
                "The cards were already dealt, so you weren't charged. Press **Join** after this round."
            )
        case no.ClockRanOut():
            return say("The clock ran out just before your press, so the table went on without it.")
        case no.NotSeated():
            return say("You have no seat at this table. Press **Join** first.")
        case no.NotDealtIn():
            return say("You have no hand in this round. Press **Join** between rounds to play the next.")
        case no.BetweenDeals():
            return say("Your table is waiting for its next deal. `/table` brings it back.")
        case no.DealOver():
            return say("That round is already over, so your press did nothing.")
        case no.DealNotOver():
            return say("That round is still in play. Try again when it ends.")
        case no.InsuranceFirst():
            return say("First press **Insurance** or **No insurance**. `/table` brings your table back.")
        case no.NoMoveDue():
            return say("You have nothing to decide right now. The table is waiting for those marked ⏳.")
        case no.NeedsARival():
            return say("A tournament takes two players or more. Wait for someone to press **Join**.")
        case no.NotInTournament(out=True):
            return say("You're out of this tournament. **Rematch** appears when it ends.")
        case no.NotInTournament():
            return say(
                "This tournament has already begun. Wait for the **Rematch**, or open your own `/tournament`."
            )
        case no.PlayingAlone():
            return say(
                "You have a round of your own open. Type `/deal` to bring it back, finish it, then join."
            )
    return None

"""Every no at a shared table."""

from blackjack.refusals import Refusal
from blackjack.shared import refusals as no
from cogs.core.buttons import Button
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.shared import controls


def explain(say: Voice, refusal: Refusal) -> Message | str | None:
    if isinstance(refusal, no.AlreadyOpened) and refusal.table_id:
        text = say(
            "You can open one table at a time, and your table here is still in use. "
            "Try again a minute after its last round, or ask a friend to open a table."
        )
        return Message(
            text,
            rows=[[Button(say.label("button", "Bring my table here"), controls.Fetch(refusal.table_id))]],
        )
    return _about_a_seat(say, refusal) or _about_a_round(say, refusal)


def table_closed(say: Voice) -> str:
    return say("This table has closed. Type `/table` or `/tournament` to open a new one.")


def _about_a_seat(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.AlreadyOpened():
            return say(
                "You can open one table at a time, and your table in another server is still in use. "
                "Try again a minute after its last round, or ask a friend to open a table."
            )
        case no.TooManyTables(limit):
            return say.plural(
                "This server already has {n} open table, which is the limit. "
                "Join a table, or type `/deal` to play alone.",
                "This server already has {n} open tables, which is the limit. "
                "Join a table, or type `/deal` to play alone.",
                limit,
            )
        case no.TableClosed():
            return table_closed(say)
        case no.TableMoved():
            return say(
                "This table has moved to a newer message, so nothing happened. "
                "If you have a seat, type `/table` to bring the table here."
            )
        case no.TableFull():
            return say(
                "All seven seats are taken, so your bet was not placed. "
                "Wait for a free seat, or type `/table` to open your own table."
            )
        case no.NotSeated():
            return say("You have no seat at this table. Press **Join** to play.")
        case no.NeedsARival():
            return say("A tournament needs at least two players. Wait for someone to press **Join**.")
        case no.NotInTournament(out=True):
            return say("You're out of this tournament. When it ends, press **Rematch** to play again.")
        case no.NotInTournament():
            return say(
                "This tournament has already started. "
                "Press **Rematch** when it ends, or type `/tournament` to open your own."
            )
        case no.TournamentOver():
            return say("This tournament is over. Press **Rematch** to play again.")
        case no.PlayingAlone():
            return say("Finish your own round before you join a table. Type `/deal` to bring the round back.")
    return None


def _about_a_round(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.BettingClosed(is_tournament=True):
            return say("The cards were already dealt, so that bet came too late. Play the hand on the table.")
        case no.BettingClosed():
            return say(
                "The cards were already dealt, so your bet was not placed. Press **Join** after this round."
            )
        case no.ClockRanOut():
            return say("Time ran out just before you pressed the button, so the game went on.")
        case no.NotDealtIn():
            return say("You have no hand in this round. Press **Join** between rounds to play the next one.")
        case no.BetweenDeals(must_join=True):
            return say(
                "Your table is between rounds. Press **Join** there to play the next round, "
                "or type `/table` to bring the table back."
            )
        case no.BetweenDeals():
            return say("Your table is waiting for the next hand. Type `/table` to bring the table back.")
        case no.DealOver():
            return say("That round is already over, so nothing happened.")
        case no.DealNotOver():
            return say("That round is still in play. Try again when it ends.")
        case no.InsuranceFirst():
            return say("First press **Insurance** or **No insurance**. Type `/table` to see the table.")
        case no.NoMoveDue():
            return say("You have nothing to decide right now. The table is waiting for other players.")
    return None

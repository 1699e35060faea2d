"""The words for a solo table's refusals."""

from blackjack.refusals import Refusal
from blackjack.solo import refusals as no
from cogs.core.buttons import Button
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.solo import controls
from cogs.wallet.messages import chips_return


def explain(say: Voice, refusal: Refusal) -> Message | str | None:
    match refusal:
        case no.NoOpenRound():
            return say.label("refusal", "You have no round open here.")
        case no.BetOnClassic():
            return say.label(
                "refusal",
                "The Classic table is free: its rules favour you, so it takes no bets. "
                "To play for chips, leave out the `table` option.",
            )
        case no.OldCopy():
            return old_copy(say, refusal)
        case no.EarningOff():
            return say("You can't earn chips in this server.")
        case no.FinishRoundFirst():
            return say("Finish your round before you earn chips. Type `/deal` to bring the round back.")
        case no.ClaimFirst():
            return say(
                "Your daily chips are ready, so you don't need to earn any. Type `/daily` to claim them."
            )
        case no.NotBroke(balance):
            return say.plural(
                "You have **{n} chip**, which is enough to bet, so you can't earn more now.",
                "You have **{n} chips**, which is enough to bet, so you can't earn more now.",
                balance,
            )
        case no.EarnedEnough(due):
            return " ".join([say("You can't earn any more chips today."), chips_return(say, due)])
    return None


def old_copy(say: Voice, refusal: no.OldCopy) -> Message:
    fetch = Button(say.label("button", "Bring my table here"), controls.Fetch(refusal.round_id))
    return Message(say("This message was out of date, so nothing has changed."), rows=[[fetch]])

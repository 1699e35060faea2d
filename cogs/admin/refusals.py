"""The words for the refusals of admins' commands."""

from blackjack.admin import refusals as no
from blackjack.refusals import Refusal
from cogs.core.voice import Voice


def explain(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.NoWallet():
            return say.label(
                "refusal",
                "That player has no chips on record in this server, so nothing has changed. "
                "To keep them from playing for any, use `/casino ban`.",
            )
        case no.NothingToTake(0):
            return say.label("refusal", "That player has 0 chips, so there is nothing to take.")
        case no.NothingToTake():
            return say.label(
                "refusal",
                "All of that player's chips are on the table, so nothing has changed. "
                "Try again when their round is over, or use `/casino remove`.",
            )
        case no.AlreadyBanned():
            return say.label("refusal", "That player is already banned here. `/casino unban` ends it.")
        case no.NotBanned():
            return say.label("refusal", "That player isn't banned here, so nothing has changed.")
        case no.AlreadyRemoved():
            return say.label(
                "refusal",
                "That player has been removed since this was asked. To do it again, use `/casino remove`.",
            )
        case no.AlreadyReset():
            return say.label(
                "refusal",
                "The chips have been reset since this was asked. To do it again, use `/casino reset`.",
            )
        case no.LimitsCrossed(low, high):
            return say(
                "The smallest bet ({low}) can't be above the largest ({high}), so nothing has changed. "
                "Set `min_bet` and `max_bet` together.",
                low=low,
                high=high,
            )
        case no.NobodyCouldBet(start, low):
            return say(
                "With {start} to start, no daily chips and a smallest bet of {low}, a newcomer could never "
                "bet, so nothing has changed. Raise `starting_chips` or `daily_chips`.",
                start=start,
                low=low,
            )
    return None

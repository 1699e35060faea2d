"""The words for the refusals of admins' commands."""

from blackjack.admin import refusals as no
from blackjack.refusals import Refusal
from cogs.core.voice import Voice


def explain(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.NoWallet():
            return say.label(
                "refusal",
                "That player has no saved chips in this server, so nothing has changed. "
                "To stop them from betting, use `/casino ban`.",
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
            return say.label(
                "refusal", "That player is already banned here. Type `/casino unban` to end the ban."
            )
        case no.NotBanned():
            return say.label("refusal", "That player isn't banned here, so nothing has changed.")
        case no.AlreadyRemoved():
            return say.label(
                "refusal",
                "That player has already been reset. To reset them again, type `/casino remove`.",
            )
        case no.AlreadyReset():
            return say.label(
                "refusal",
                "That season has already ended. To end the new season too, type `/casino reset`.",
            )
        case no.LimitsCrossed(low, high):
            return say(
                "The smallest bet ({low}) can't be above the largest bet ({high}), so nothing has changed. "
                "Set `min_bet` and `max_bet` together.",
                low=low,
                high=high,
            )
        case no.NobodyCouldBet(start, low):
            # Translators: {start} and {low} are numbers of chips.
            return say(
                "New players could never bet: they would start with {start} and get no daily chips, but the "
                "smallest bet would be {low}. Nothing has changed. Raise `starting_chips` or `daily_chips`.",
                start=start,
                low=low,
            )
    return None

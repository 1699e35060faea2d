"""The words for the coach's, the trainer's and the challenge's refusals."""

from blackjack.practice import refusals as no
from blackjack.refusals import Refusal
from cogs.core.voice import Voice


def explain(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.HintsOff():
            return say.label(
                "refusal",
                "Hints are off here for rounds with a bet. For a free round with hints, type "
                "`/deal table:casino`.",
            )
        case no.NothingToReview():
            return say.label("refusal", "You have no finished rounds here to review yet.")
        case no.NoPairs():
            return say.label(
                "refusal",
                "These rules have no splitting, so there are no pairs to practise. Try `/train focus:hard`.",
            )
        case no.CasinoOnly():
            return say.label(
                "refusal",
                "Other rules and card counting are only for the Casino table. Leave out the `table` option.",
            )
        case no.ChallengeClosed():
            return say.label("refusal", "That challenge is over. Type `/challenge` for today's challenge.")
    return None

"""The words for the refusals of a player's record."""

from blackjack.records import refusals as no
from blackjack.refusals import Refusal
from cogs.core.voice import Voice


def explain(say: Voice, refusal: Refusal) -> str | None:
    match refusal:
        case no.CareerNotShared():
            return say.label(
                "refusal",
                "That player hasn't shared their career here. "
                "To share it, they can type `/stats` and press **Share**.",
            )
        case no.ReviewIsPrivate():
            return say.label(
                "refusal", "You can review only your own rounds. Leave out `player` or `review`."
            )
        case no.NothingToShare():
            return say.label("refusal", "You have no career here to share yet.")
    return None

"""The words that stand in for a table's picture."""

from blackjack.art.jobs import TABLE_FORMAT
from blackjack.game.view import Hand, View
from cogs.core import results, words
from cogs.core.faces import spoken
from cogs.core.message import File
from cogs.core.voice import Voice

_ALT_LIMIT = 1024


def table_picture(say: Voice, view: View, image: bytes) -> File:
    def of(hand: Hand) -> dict[str, str]:
        return {"total": words.total(say, hand.cards), "cards": ", ".join(spoken(say, c) for c in hand.cards)}

    parts = [f"{results.headline(say, view)}." if view.is_over else say("A blackjack table.")]
    dealer = of(Hand(view.dealer)) | {"total": str(view.dealer_score)}
    # Translators: these are read aloud. {total} is "17" or "soft 17", and {cards} a list of their names.
    parts.append(say("Dealer has {total}: {cards}.", **dealer))
    for index, hand in enumerate(view.hands):
        if len(view.hands) == 1:
            parts.append(say("You have {total}: {cards}.", **of(hand)))
        elif index == view.active:
            parts.append(say("Hand {number}, in play, has {total}: {cards}.", number=index + 1, **of(hand)))
        else:
            parts.append(say("Hand {number} has {total}: {cards}.", number=index + 1, **of(hand)))
    return File(f"table.{TABLE_FORMAT}", image, " ".join(parts)[:_ALT_LIMIT])

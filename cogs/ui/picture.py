"""The words on a table's picture, and those that stand in for it."""

from blackjack.art.table import TABLE_FORMAT, Captions
from blackjack.game.view import Hand, Insurance, Outcome, Verdict, View
from cogs.ui import results, words
from cogs.ui.faces import spoken
from cogs.ui.message import File

_ALT_LIMIT = 1024


def captions(view: View) -> Captions:
    state = " shows" if not view.is_over else " bust" if view.dealer_score > 21 else ""
    if len(view.hands) == 1:
        hands: tuple[str, ...] = (f"You: {words.total(view.hands[0].cards)}",)
    else:
        hands = tuple(_split_caption(hand) for hand in view.hands)
    return Captions(f"Dealer{state} {words.total(view.dealer)}", hands, _banner(view))


def table_picture(view: View, image: bytes) -> File:
    def describe(who: str, hand: Hand) -> str:
        return f"{who} {words.total(hand.cards)}: {', '.join(map(spoken, hand.cards))}."

    parts = [f"{results.headline(view)}." if view.is_over else "A blackjack table."]
    parts.append(describe("Dealer has", Hand(view.dealer)))
    for index, hand in enumerate(view.hands):
        in_play = ", in play," if index == view.active else ""
        parts.append(describe("You have" if len(view.hands) == 1 else f"Hand {index + 1}{in_play} has", hand))
    return File(f"table.{TABLE_FORMAT}", image, " ".join(parts)[:_ALT_LIMIT])


def _split_caption(hand: Hand) -> str:
    result = results.in_a_word(hand)
    return f"{hand.score} {result.capitalize()}" if result else words.total(hand.cards).capitalize()


def _banner(view: View) -> str | None:
    if not view.is_over:
        return "Insurance?" if view.insurance is Insurance.OFFERED else None
    if view.verdict is Verdict.WIN:
        cheer = "Blackjack! " if view.hands[0].outcome is Outcome.BLACKJACK else ""
        return f"{cheer}You win {view.net:,}" if view.bet else f"{cheer}You win"
    if view.verdict is Verdict.LOSS:
        return f"You lose {-view.net:,}" if view.bet else "Dealer wins"
    return "Push" if all(hand.outcome is Outcome.PUSH for hand in view.hands) else "You break even"

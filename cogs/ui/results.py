"""Who won, and why."""

from blackjack.game.view import Hand, Outcome, Verdict, View
from cogs.ui.faces import write

_NOBODY = ", nobody wins"
_REASONS = {
    Outcome.BLACKJACK: "Blackjack: you win",
    Outcome.TWENTY_ONE: "You have 21: you win",
    Outcome.DEALER_BUST: "Dealer busts with {dealer}: you win",
    Outcome.HIGHER: "Your {you} beats {dealer}: you win",
    Outcome.TIE_WON: "Tie at {you}: you win",
    Outcome.PUSH: "Tie at {you}: push" + _NOBODY,
    Outcome.LOWER: "{dealer} beats your {you}: dealer wins",
    Outcome.BUST: "You bust with {you}: dealer wins",
    Outcome.DEALER_BLACKJACK: "Dealer has blackjack: dealer wins",
    Outcome.SURRENDERED: "You surrendered: dealer wins half",
}
_OVERALL = {
    Verdict.WIN: "you win overall",
    Verdict.PUSH: "you break even",
    Verdict.LOSS: "dealer wins overall",
}
_IN_A_WORD = {Outcome.PUSH: "push", Outcome.BUST: "bust", Outcome.LOWER: "lost"}


def headline(view: View) -> str:
    side_bet = view.as_if_staked.insurance_net
    reason = _reason(view)
    if not side_bet or len(view.hands) > 1:
        return reason
    return f"{reason.removesuffix(_NOBODY)}. Your insurance {'pays' if side_bet > 0 else 'is lost'}"


def _reason(view: View) -> str:
    hand = view.hands[0]
    assert hand.outcome
    if len(view.hands) > 1:
        reason = f"Dealer busts with {view.dealer_score}" if view.dealer_score > 21 else "Split hands"
        return f"{reason}: {_OVERALL[view.verdict]}"
    if view.dealer_has_blackjack and hand.outcome is Outcome.PUSH:
        return f"You both have blackjack: push{_NOBODY}"
    return _REASONS[hand.outcome].format(you=hand.score, dealer=view.dealer_score)


def recap(view: View) -> str:
    """Everyone's cards in two lines of text."""
    hands = " / ".join(f"{write(hand.cards)} ({hand.score})" for hand in view.hands)
    return f"You {hands}\nDealer {write(view.dealer)} ({view.dealer_score})"


def in_a_word(hand: Hand) -> str | None:
    """The result of one of several split hands, once it is known."""
    return _IN_A_WORD.get(hand.outcome, "won") if hand.outcome else None

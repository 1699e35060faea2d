"""Who won, and why."""

from fractions import Fraction

from blackjack.game.view import Hand, Outcome, Verdict, View
from cogs.core.faces import write
from cogs.core.voice import Label, Voice

_REASONS = {
    Outcome.BLACKJACK: Label("result", "Blackjack: you win"),
    Outcome.TWENTY_ONE: Label("result", "You have 21: you win"),
    # Translators: in all of these, {you} and {dealer} are scores, such as 20.
    Outcome.DEALER_BUST: Label("result", "Dealer busts with {dealer}: you win"),
    Outcome.HIGHER: Label("result", "Your {you} beats {dealer}: you win"),
    Outcome.TIE_WON: Label("result", "Tie at {you}: you win"),
    Outcome.PUSH: Label("result", "Tie at {you}: push, nobody wins"),
    Outcome.LOWER: Label("result", "{dealer} beats your {you}: dealer wins"),
    Outcome.BUST: Label("result", "You bust with {you}: dealer wins"),
    Outcome.DEALER_BLACKJACK: Label("result", "Dealer has blackjack: dealer wins"),
    Outcome.SURRENDERED: Label("result", "You surrendered: dealer wins half your bet"),
}
_SPLIT = {
    Verdict.WIN: Label("result", "Split hands: you win overall"),
    # Translators: to break even is to end with no win and no loss.
    Verdict.PUSH: Label("result", "Split hands: you break even"),
    Verdict.LOSS: Label("result", "Split hands: you lose overall"),
}
_WON = Label("one hand's result", "won")
_IN_A_WORD = {
    Outcome.PUSH: Label("one hand's result", "push"),
    Outcome.BUST: Label("one hand's result", "bust"),
    Outcome.LOWER: Label("one hand's result", "lost"),
}


def headline(say: Voice, view: View) -> str:
    """It agrees with the round's verdict, which counts every hand and the insurance."""
    hand, staked = view.hands[0], view.as_if_staked
    assert hand.outcome
    only_insurance_lost = staked.net == staked.insurance_net < 0
    if len(view.hands) > 1:
        if only_insurance_lost:
            return say("Split hands break even: you lose only your insurance")
        if view.dealer_score > 21 and view.verdict is Verdict.WIN:
            return say("Dealer busts with {dealer}: you win overall", dealer=view.dealer_score)
        return say.label(*_SPLIT[view.verdict])
    if staked.insurance_net and is_even_money(view):
        # Translators: the player insured a blackjack, and wins as much as they bet.
        return say("Blackjack: you win even money")
    if staked.insurance_net > 0:
        return _insurance_pays(say, view)
    if hand.outcome is Outcome.PUSH and view.dealer_has_blackjack:
        return say("You both have blackjack: push, nobody wins")
    if only_insurance_lost:
        return say("Tie at {you}: you lose only your insurance", you=hand.score)
    reason = say.label(*_REASONS[hand.outcome], you=hand.score, dealer=view.dealer_score)
    # Translators: it follows a result and a full stop, and has no full stop of its own.
    return ". ".join([reason, say("You lose your insurance")]) if staked.insurance_net else reason


def is_even_money(view: View) -> bool:
    """Insuring a blackjack wins the bet either way, but only where a blackjack pays 3:2."""
    first, *others = view.hands
    blackjack = not others and len(first.cards) == 2 and first.score == 21
    return blackjack and view.rules.blackjack_pays == Fraction(3, 2)


def _insurance_pays(say: Voice, view: View) -> str:
    if view.verdict is Verdict.WIN:
        return say("You both have blackjack: your insurance wins")
    if view.verdict is Verdict.PUSH:
        return say("Dealer has blackjack, but you were insured: you break even")
    # Half of an odd bet rounds down.
    return say("Dealer has blackjack, but you were insured: you lose only 1 chip")


def recap(say: Voice, view: View) -> str:
    """Everyone's cards in two lines of text."""
    hands = " / ".join(f"{write(hand.cards)} ({hand.score})" for hand in view.hands)
    dealer = f"{write(view.dealer)} ({view.dealer_score})"
    # Translators: each is followed by cards and their score: "K♠ 7♦ (17)".
    return say("You {hands}\nDealer {dealer}", hands=hands, dealer=dealer)


def in_a_word(say: Voice, hand: Hand) -> str | None:
    """The result of one of several split hands, once it is known."""
    return say.label(*_IN_A_WORD.get(hand.outcome, _WON)) if hand.outcome else None

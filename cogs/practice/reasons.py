"""Why the best move beats the one chosen. Each claim is tested on every square that can show it."""

from blackjack.coach.advice import Judgement
from blackjack.game.view import Action
from cogs.core.voice import Voice


def reason(say: Voice, judgement: Judgement) -> str:
    chosen, best, values = judgement.decision.chosen, judgement.advice.best, judgement.advice.values
    if best is Action.SURRENDER:
        return say("Surrendering costs half your bet. On average, playing this hand costs more than that.")
    if best is Action.DOUBLE:
        return say("With just one more card you win more often than you lose, so double your bet.")
    if best is Action.SPLIT and values[best] < 0:
        return say("Every move loses on average here, but splitting loses the least.")
    if best is Action.SPLIT:
        return say("On average, splitting wins more than playing these cards as one hand.")
    if chosen is Action.SURRENDER:
        return say("On average, surrendering loses more than playing.")
    if chosen is Action.SPLIT:
        return say("These cards do better as one hand than as two hands with a bet on each.")
    if chosen is Action.DOUBLE and values[chosen] < 0:
        return say("With just one more card you lose more often than you win, so don't double your bet.")
    if chosen is Action.DOUBLE and best is Action.HIT:
        return say("Doubling gives you only one card, and you may need more.")
    return _why_hit(say, judgement) if best is Action.HIT else _why_stand(say, judgement)


def _why_hit(say: Voice, judgement: Judgement) -> str:
    if dealer_busts := _dealer_busts(say, judgement):
        return say(
            "If you stand, you win only when the dealer busts: {chance} of the time. Hitting is better.",
            chance=dealer_busts,
        )
    if not judgement.advice.bust_chance:
        return say(
            "One card can't bust you, and you can hit again after a bad card. "
            "Hitting is better than standing."
        )
    return say("This total is too weak against the dealer's card. On average, hitting is better.")


def _why_stand(say: Voice, judgement: Judgement) -> str:
    if not judgement.advice.bust_chance:
        return say("One card can't bust you, but it is more likely to lower this total than to raise it.")
    bust = say.percent(judgement.advice.bust_chance)
    if dealer_busts := _dealer_busts(say, judgement):
        # Translators: both are percentages.
        return say(
            "If you hit, you bust {bust} of the time. "
            "Let the dealer take the risk: they bust {chance} of the time.",
            bust=bust,
            chance=dealer_busts,
        )
    return say("If you hit, you bust {bust} of the time. That is too much risk with this total.", bust=bust)


def _dealer_busts(say: Voice, judgement: Judgement) -> str | None:
    """Only for a total that no standing dealer ties, which wins exactly when the dealer busts."""
    view = judgement.decision.view
    if view.hands[0].score >= view.rules.dealer_stands_on:
        return None
    return say.percent((1 + judgement.advice.values[Action.STAND]) / 2)

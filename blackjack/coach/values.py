"""The value of every legal move, per unit of the opening bet."""

from dataclasses import replace

from blackjack.coach.position import ACE, TEN, Position
from blackjack.game.round import Round
from blackjack.game.view import Action, Insurance, View


def expected_values(round_: Round | View) -> dict[Action, float]:
    """What each legal move wins on average, per unit of the opening bet, with best play afterwards.

    The values are for the hand in play, or at the insurance choice for the whole round. A seat that has
    no move to make has none.
    """
    view = round_.view if isinstance(round_, Round) else round_
    if not view.legal_actions:
        return {}
    if view.insurance is Insurance.OFFERED:
        declined, side_bet = value_before_peek(view), insurance_value(Position.of(view))
        return {Action.INSURE: declined + side_bet, Action.DECLINE_INSURANCE: declined}
    return values_in(view, Position.of(view))


def insurance_value(position: Position) -> float:
    """Of the side bet alone, which is half the opening bet and pays 2:1."""
    chance = position.dealer_blackjack_chance
    return (2 * chance - (1 - chance)) / 2


def values_in(view: View, position: Position) -> dict[Action, float]:
    """After the peek, and with the cards that `position` has left unseen."""
    # Imported here, so that a process can name the coach's functions and types without loading numpy.
    from blackjack.coach.moves import move_values

    spare_hands = view.rules.max_hands - len(view.hands)
    return dict(move_values(position, view.legal_actions, spare_hands))


def value_before_peek(opening: View) -> float:
    """What a round is worth with four cards dealt, played best and without insurance."""
    position, rules = Position.of(opening), opening.rules
    dealer_blackjack = position.dealer_blackjack_chance
    if position.hand == (ACE, TEN):
        return (1 - dealer_blackjack) * float(rules.blackjack_pays) if rules.has_blackjacks else 1.0
    best = max(expected_values(replace(opening, insurance=Insurance.DECLINED)).values())
    return (1 - dealer_blackjack) * best - dealer_blackjack

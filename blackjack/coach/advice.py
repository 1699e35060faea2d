"""Values put to use: a hint for the next move, a review of past ones, and what a run of rounds came to."""

from collections.abc import Sequence
from dataclasses import dataclass

from blackjack.coach.edge import house_edge
from blackjack.coach.position import Position
from blackjack.coach.values import expected_values
from blackjack.game.view import Action, Insurance, View

_TIE = 1e-12
"""Values closer than this differ only by floating-point rounding."""


@dataclass(frozen=True, slots=True)
class Advice:
    best: Action
    """Among the allowed moves, so not always the first of `values`."""
    values: dict[Action, float]
    """Every legal move, best first."""
    bust_chance: float | None
    """Of the next card. None at the insurance choice."""
    dealer_blackjack_chance: float | None
    """Only at the insurance choice."""


@dataclass(frozen=True, slots=True)
class Decision:
    view: View
    allowed: frozenset[Action]
    """The moves that the player could afford."""
    chosen: Action


@dataclass(frozen=True, slots=True)
class Judgement:
    decision: Decision
    best: Action
    cost: float
    """What the choice gave up against the best allowed move, per unit of the opening bet."""


@dataclass(frozen=True, slots=True)
class PlayedRound:
    final: View
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Amounts are chips, negative for a loss, and `result` is the sum of the other three."""

    rounds: int
    decisions: int
    correct: int
    result: float
    edge: float
    mistakes: float
    luck: float


def advise(view: View, allowed: frozenset[Action]) -> Advice:
    values = dict(sorted(expected_values(view).items(), key=lambda item: -item[1]))
    best = next((action for action in values if action in allowed), None)
    if best is None:
        raise ValueError("There is nothing to advise: none of the allowed moves is legal now.")
    position = Position.of(view)
    if view.insurance is Insurance.OFFERED:
        return Advice(best, values, None, position.dealer_blackjack_chance)
    return Advice(best, values, position.bust_chance, None)


def judge(decisions: Sequence[Decision]) -> list[Judgement]:
    judgements = []
    for decision in decisions:
        advice = advise(decision.view, decision.allowed)
        cost = advice.values[advice.best] - advice.values[decision.chosen]
        best, cost = (advice.best, cost) if cost > _TIE else (decision.chosen, 0.0)
        judgements.append(Judgement(decision, best, cost))
    return judgements


def appraise(rounds: Sequence[PlayedRound]) -> Appraisal:
    """Luck is whatever the house edge and the mistakes leave unexplained."""
    decisions = correct = 0
    result = edge = mistakes = 0.0
    for played in rounds:
        final, judgements = played.final.as_if_staked, judge(played.decisions)
        decisions += len(judgements)
        correct += sum(judgement.best is judgement.decision.chosen for judgement in judgements)
        result += final.net
        edge -= final.bet * house_edge(final.rules)
        mistakes -= final.bet * sum(judgement.cost for judgement in judgements)
    return Appraisal(len(rounds), decisions, correct, result, edge, mistakes, luck=result - edge - mistakes)

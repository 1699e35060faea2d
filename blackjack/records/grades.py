"""The coach's grades for finished rounds. This runs in the worker, so it must not import the database."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.career import Badge
from blackjack.coach.advice import Decision, advise
from blackjack.coach.strategy import chart_move
from blackjack.db.records import StoredRound
from blackjack.game.cards import is_soft
from blackjack.game.view import Action
from blackjack.model import Kind, WalletId
from blackjack.wallet.replay import decisions_of


class Ungraded(NamedTuple):
    """A wallet's oldest rounds that have no grades yet."""

    wallet: WalletId
    first_id: int
    rounds: list[tuple[StoredRound, int]]
    """Each with the season that it was dealt in."""
    hinted: set[tuple[int, int]]


class Grade(NamedTuple):
    cost: float
    """Per unit of the opening bet, and 0 unless the move was a mistake."""
    badges: int
    season: int | None
    """Whose Skill board it counts for. None at the Classic table."""


class Graded(NamedTuple):
    wallet: WalletId
    first_id: int
    last_id: int
    grades: list[Grade]


def grade_all(portion: Sequence[Ungraded]) -> list[Graded]:
    return [_grade_wallet(*each) for each in portion]


def _grade_wallet(
    wallet: WalletId, first_id: int, rounds: list[tuple[StoredRound, int]], hinted: set[tuple[int, int]]
) -> Graded:
    grades = []
    for stored, season in rounds:
        try:
            decisions = decisions_of(stored)
        except ValueError:
            continue  # A damaged round is for the audit to report. It must not hold up everyone's grades.
        for number, decision in decisions.items():
            if (stored.id, number) not in hinted:
                grades.append(Grade(*grade(decision), None if stored.kind is Kind.CLASSIC else season))
    return Graded(wallet, first_id, rounds[-1][0].id if rounds else first_id, grades)


def grade(decision: Decision) -> tuple[float, int]:
    """What the move cost, as Review would say, and the badges that it earns."""
    view, chosen, badges = decision.view, decision.chosen, 0
    # The chart's move is never a mistake, so most moves need no odds worked out.
    if chosen is not chart_move(view, decision.allowed):
        advice = advise(view, decision.allowed)
        if cost := advice.cost(chosen):
            return cost, 0
        if chosen is advice.best:
            badges |= Badge.BEAT_THE_CHART
    if chosen is Action.SURRENDER:
        badges |= Badge.WISE_SURRENDER
    if chosen is Action.DOUBLE and is_soft(view.hands[view.active or 0].cards):
        badges |= Badge.SOFT_DOUBLE
    return 0, badges

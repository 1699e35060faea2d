"""Which deviation to ask next, on which side of its index, and with which hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from blackjack.coach.advice import Advice, Decision, Judgement
from blackjack.coach.deviations import Case, Deviation
from blackjack.coach.drills import drill, from_number, scores_of, to_number
from blackjack.coach.repetition import Fact, Memory, Moment, Roll, next_square
from blackjack.game.rules import Rules
from blackjack.game.view import Action, Insurance, View

_COUNTS = 64
"""Room in a question's number for its true count, with 0 in the middle."""


class Question(NamedTuple):
    deviation: Deviation
    case: Case
    view: View

    @property
    def number(self) -> int:
        """Stored and posted, so its form never changes: the hand, the count, and whether it is insurance."""
        with_count = to_number(self.view) * _COUNTS + self.case.true_count + _COUNTS // 2
        return 2 * with_count + (self.deviation.cell is None)

    @property
    def fact(self) -> Fact:
        return _fact(self.deviation, self.case.best)

    def judge(self, chosen: Action) -> Judgement:
        advice = Advice(self.case.best, self.case.best, None, dict(self.case.values), None, None)
        return Judgement(Decision(self.view, self.view.legal_actions, chosen), advice)


class _Side(NamedTuple):
    """The cases of a deviation that have one answer."""

    deviation: Deviation
    cases: list[Case]
    frequency: float
    risk: float = 0.1


def _fact(deviation: Deviation, move: Action) -> Fact:
    """With the index in its answer, so that rules which move the index ask it anew."""
    topic, hand = (deviation.cell.block.value, deviation.cell.row) if deviation.cell else ("insurance", 0)
    above, below = deviation.moves
    rival, side = (below, "from") if move is above else (above, "below")
    return Fact(topic, hand, deviation.upcard, f"{move}, not {rival}, {side} {deviation.index:+}")


def _sides(deviations: Sequence[Deviation]) -> dict[Fact, _Side]:
    sides: dict[Fact, _Side] = {}
    for rank, deviation in enumerate(deviations):
        for move in deviation.moves:
            if cases := [case for case in deviation.cases if case.best is move]:
                # By rank and gently, or the order of the questions could be learned in place of the index.
                sides[_fact(deviation, move)] = _Side(deviation, cases, 1 / (rank + len(deviations)))
    return sides


def count_learned(deviations: Sequence[Deviation], memory: Memory) -> int:
    """A deviation is learned once both of its sides are."""
    weak = [side for at, side in _sides(deviations).items() if not (at in memory and memory[at].is_learned)]
    return sum(all(side.deviation is not each for side in weak) for each in deviations)


def next_question(
    rules: Rules, deviations: Sequence[Deviation], memory: Memory, now: Moment, roll: Roll
) -> Question:
    sides = _sides(deviations)
    # Straight after one side of an index, the other side would be too easy to guess.
    just_asked = [
        sides[at].deviation for at in sides if at in memory and memory[at].seen.answers == now.answers
    ]
    fact = next_square({at: s for at, s in sides.items() if s.deviation not in just_asked}, memory, now, roll)
    side, spot = sides[fact], memory.get(fact)
    missed = find_question(rules, [side.deviation], spot.missed) if spot and not spot.level else None
    case = missed.case if missed else side.cases[int(roll() * len(side.cases))]
    return _question(side.deviation, case, drill(rules, side.deviation.upcard, case.scores, roll))


def find_question(rules: Rules, deviations: Sequence[Deviation], number: int) -> Question | None:
    """None if these rules don't ask it."""
    with_count, is_insurance = divmod(number, 2)
    hand, count = divmod(with_count, _COUNTS)
    view = from_number(rules, hand)
    for deviation in deviations:
        if (deviation.upcard, deviation.cell is None) == (view.upcard.score, is_insurance):
            for case in deviation.cases:
                if (list(case.scores), case.true_count) == (sorted(scores_of(view)), count - _COUNTS // 2):
                    return _question(deviation, case, view)
    return None


def _question(deviation: Deviation, case: Case, view: View) -> Question:
    return Question(deviation, case, view if deviation.cell else replace(view, insurance=Insurance.OFFERED))

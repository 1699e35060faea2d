"""The daily challenge's hands: close calls on which the chart and the exact cards agree."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from blackjack.coach.advice import Advice, Decision, Judgement, advise
from blackjack.coach.chart import UPCARDS, Block, Cell
from blackjack.coach.drills import drill
from blackjack.coach.openings import first_decisions
from blackjack.coach.repetition import Roll
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View

POINTS = 1000
"""To a bet. Scores are whole points, so that two which read the same are the same."""

_CLOSE = range(5, 81)
"""What the second best move may cost: enough to show in a score, and too little to be obvious."""
_MIX = {Block.HARD: 4, Block.SOFT: 3, Block.PAIRS: 3}
_MIX_WITHOUT_PAIRS = {Block.HARD: 6, Block.SOFT: 4}
_CHOICE = 3


class Puzzle(NamedTuple):
    view: View
    costs: Mapping[Action, int]
    """Of each legal move, in points. Kept, so that a change to the coach can't mark one day two ways."""

    @property
    def best(self) -> Action:
        return min(self.costs, key=self.costs.__getitem__)

    def judge(self, chosen: Action) -> Judgement:
        values = {action: -cost / POINTS for action, cost in self.costs.items()}
        decision = Decision(self.view, self.view.legal_actions, chosen)
        return Judgement(decision, Advice(self.best, self.best, None, values, None, None))


def set_puzzles(rules: Rules, roll: Roll) -> list[Puzzle]:
    mix = _MIX if rules.max_hands > 1 else _MIX_WITHOUT_PAIRS
    puzzles: list[Puzzle] = []
    answers = Counter[Action]()
    for block, count in mix.items():
        choice = list(islice(_close_calls(rules, block, roll), _CHOICE * count))
        for _ in range(count):
            # Most close calls are hits, and pressing Hit ten times must not do well.
            puzzles.append(min(choice, key=lambda puzzle: answers[puzzle.best]))
            answers[puzzles[-1].best] += 1
            choice.remove(puzzles[-1])
    return sorted(puzzles, key=lambda _: roll())


def _close_calls(rules: Rules, block: Block, roll: Roll) -> Iterator[Puzzle]:
    """In random order, and no two from one cell."""
    openings = [view for upcard in UPCARDS for view, _ in first_decisions(rules, upcard)]
    used = set()
    for view in sorted(openings, key=lambda _: roll()):
        cell = Cell.of(view, view.legal_actions)
        if cell.block is not block or cell in used:
            continue
        advice = advise(view, view.legal_actions)
        costs = {action: round(POINTS * advice.cost(action)) for action in advice.values}
        if advice.best is advice.chart and sorted(costs.values())[1] in _CLOSE:
            used.add(cell)
            yield Puzzle(drill(rules, cell.upcard, [card.score for card in view.hands[0].cards], roll), costs)

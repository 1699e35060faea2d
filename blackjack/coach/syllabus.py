"""What there is to learn at a table: each square of its chart, how often it comes up, and what is at risk."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import exp
from typing import NamedTuple

from blackjack.coach.chart import UPCARDS, Cell, Chart
from blackjack.coach.openings import CARD_OF, facing, first_decisions
from blackjack.coach.position import Position, points
from blackjack.coach.strategy import cell_values, chart_move, strategy_chart
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View

Roll = Callable[[], float]
"""A random number from 0 to 1."""

_SENSE = 0.2
"""A move that is worse by this much of a bet is taken to tempt a newcomer e times less."""


class Example(NamedTuple):
    scores: tuple[int, ...]
    chance: float
    """That a round comes to this hand."""
    risk: float
    """What it is expected to cost, each time, a player who has never been asked it."""


class Lesson(NamedTuple):
    examples: Sequence[Example]
    """The hands of two or three cards that call for the square's move."""
    frequency: float
    risk: float

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Lesson":
        frequency = sum(each.chance for each in examples)
        return cls(examples, frequency, sum(each.chance * each.risk for each in examples) / frequency)

    def pick(self, roll: Roll) -> Example:
        """By chance times risk, so that the row of 17 and up asks 17 far more often than 20."""
        stakes = list(accumulate(each.chance * each.risk for each in self.examples))
        return self.examples[bisect_left(stakes, roll() * stakes[-1])]


@dataclass(frozen=True, slots=True)
class Syllabus:
    rules: Rules
    chart: Chart
    lessons: Mapping[Cell, Lesson]

    def square_of(self, view: View, allowed: frozenset[Action]) -> Cell | None:
        """None for a pair from another table, if this one has no splitting."""
        cell = Cell.of(view, allowed)
        return self.chart.drawn(cell) if cell.block in self.chart.blocks else None


def syllabus_of(rules: Rules) -> Syllabus:
    chart = strategy_chart(rules)
    risk_at = cache(lambda cell: _risk(cell_values(rules, cell)))
    hands: defaultdict[Cell, defaultdict[tuple[int, ...], float]] = defaultdict(lambda: defaultdict(float))
    for view, chance in chart_decisions(rules):
        cell = Cell.of(view, view.legal_actions)
        # Three cards can't double or surrender, so they would show nothing about a square that says to.
        if chart.play(cell).best in view.legal_actions:
            hands[cell][tuple(sorted(card.score for card in view.hands[0].cards))] += chance
    squares: defaultdict[Cell, list[Example]] = defaultdict(list)
    for cell, chances in hands.items():
        squares[chart.drawn(cell)] += [Example(*hand, risk_at(cell)) for hand in chances.items()]
    return Syllabus(rules, chart, {square: Lesson.of(examples) for square, examples in squares.items()})


def chart_decisions(rules: Rules) -> Iterator[tuple[View, float]]:
    """A round's first decision, and its second after a hit, when it is played by the chart."""
    for upcard in UPCARDS:
        for view, chance in first_decisions(rules, upcard):
            yield view, chance
            if chart_move(view, view.legal_actions) is Action.HIT:
                position = Position.of(view)
                for card in CARD_OF.values():
                    after = facing(rules, view.upcard, (*view.hands[0].cards, card))
                    if after.hands[0].score < 21 and (draw := position.chance_of(points(card))):
                        yield after, chance * draw


def _risk(values: Mapping[Action, float]) -> float:
    """Nobody hits 20, and a near tie costs nothing: the dear squares lie between."""
    costs = [max(values.values()) - value for value in values.values()]
    pulls = [exp(-cost / _SENSE) for cost in costs]
    return sum(cost * pull for cost, pull in zip(costs, pulls, strict=True)) / sum(pulls)

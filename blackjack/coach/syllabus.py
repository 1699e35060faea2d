"""What there is to learn at a table: each square of its chart, how often it comes up, and what is at risk."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import exp
from typing import NamedTuple

from blackjack.coach.chart import UPCARDS, Cell, Chart
from blackjack.coach.edge import house_edge
from blackjack.coach.openings import CARD_OF, facing, first_decisions
from blackjack.coach.position import Position, points
from blackjack.coach.repetition import Fact, Memory, Roll, Spot
from blackjack.coach.strategy import cell_values, chart_move, strategy_chart
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View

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


class Progress(NamedTuple):
    """How well one player knows one chart."""

    spots: Mapping[Cell, Spot]
    changed: frozenset[Cell]
    """The squares that they have met only under rules with another answer."""
    squares: int

    @property
    def learned(self) -> int:
        return sum(spot.is_learned for spot in self.spots.values())

    @property
    def is_complete(self) -> bool:
        return self.learned == self.squares


@dataclass(frozen=True, slots=True)
class Syllabus:
    rules: Rules
    edge: float
    chart: Chart
    lessons: Mapping[Cell, Lesson]
    facts: Mapping[Cell, Sequence[Fact]]
    """One for each of a square's totals, as other rules may group the totals into other rows."""

    def spot_at(self, square: Cell, memory: Memory) -> Spot | None:
        """A square is known as well as the weakest of its totals."""
        try:
            return min(map(memory.__getitem__, self.facts[square]))
        except KeyError:
            return None

    def progress(self, memory: Memory) -> Progress:
        spots = {square: spot for square in self.facts if (spot := self.spot_at(square, memory))}
        unknown = self.facts.keys() - spots.keys()
        met = {fact[:3] for fact in memory} if unknown else set()
        changed = frozenset(
            square
            for square in unknown
            if any(fact[:3] in met and fact not in memory for fact in self.facts[square])
        )
        return Progress(spots, changed, len(self.facts))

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
    lessons = {square: Lesson.of(examples) for square, examples in squares.items()}
    facts = {
        square: [
            Fact(square.block.value, total, square.upcard, chart.play(square).best.value)
            for total in chart.totals(square)
        ]
        for square in lessons
    }
    return Syllabus(rules, house_edge(rules), chart, lessons, facts)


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

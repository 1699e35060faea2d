"""Where a card counter should leave the chart: the deviations that are worth most, and questions on them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, floor
from statistics import NormalDist, fmean
from typing import NamedTuple

from blackjack.coach.chart import Cell
from blackjack.coach.indices import FURTHEST, crossing, values_at
from blackjack.coach.openings import CARD_OF, facing, openings_against
from blackjack.coach.strategy import cell_values, chart_move
from blackjack.coach.syllabus import chart_decisions
from blackjack.game.cards import DECK
from blackjack.game.rules import Rules
from blackjack.game.view import Action, Insurance, View

TAUGHT = 20
MARGIN = 1.25
"""Published indices are up to this far from the exact ones, so no question comes nearer."""

_COUNTS_A_SIDE = 3
_HANDS_A_TOTAL = 4
_SHORTLIST = TAUGHT + 8
_PROBE = 5
_REACH = 200
"""A move isn't tried if it trails the chart's by more bets than this times the hand's chance in a round.
It would catch up too seldom to be worth learning."""
_DEPTHS = (0.125, 0.375, 0.625)
"""The shares of the shoe already dealt that stand for its first three quarters."""
_HIGHEST_BET = 8

Hands = Mapping[tuple[int, ...], float]
"""From a hand's scores to the chance that a round comes to it."""


class Case(NamedTuple):
    """One hand at one true count."""

    scores: tuple[int, ...]
    true_count: int
    values: Mapping[Action, float]

    @property
    def best(self) -> Action:
        return max(self.values, key=self.values.__getitem__)


@dataclass(frozen=True, slots=True)
class Deviation:
    cell: Cell | None
    """None for insurance, which is the same for every hand."""
    move: Action
    usual: Action
    """The chart's move."""
    exact: float
    rises: bool
    """Whether `move` is for the counts from the index up, or for those below it."""
    after_hit: bool
    """Only for three cards or more: with two, there is something better to do."""
    worth: float
    """What it gains in a round, in smallest bets."""
    cases: Sequence[Case] = ()

    @property
    def index(self) -> int:
        """The nearest whole number, which is right for a player who rounds the true count down."""
        return floor(self.exact + 0.5)

    @property
    def upcard(self) -> int:
        return self.cell.upcard if self.cell else 11

    @property
    def moves(self) -> tuple[Action, Action]:
        """The one for the counts from the index up, and the one for those below it."""
        return (self.move, self.usual) if self.rises else (self.usual, self.move)


class _Idea(NamedTuple):
    """A deviation before its index is known."""

    cell: Cell | None
    move: Action
    usual: Action


def deviations_of(rules: Rules) -> Sequence[Deviation]:
    """The most valuable first."""
    hands, guesses = _ideas(rules)
    shortlist = sorted(guesses, key=guesses.__getitem__, reverse=True)[:_SHORTLIST]
    found = [each for idea in shortlist if (each := _work_out(rules, idea, hands[idea]))]
    found.sort(key=lambda each: -each.worth)
    return [
        replace(each, cases=tuple(_cases(rules, each, hands[_Idea(each.cell, each.move, each.usual)])))
        for each in found[:TAUGHT]
    ]


def _ideas(rules: Rules) -> tuple[Mapping[_Idea, Hands], Mapping[_Idea, float]]:
    """Each move that overtakes the chart's, with its hands and a guess at its worth from two counts."""
    by_cell: dict[Cell, dict[frozenset[Action], dict[tuple[int, ...], float]]]
    by_cell = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for view, chance in chart_decisions(rules):
        by_cell[Cell.of(view, view.legal_actions)][view.legal_actions][_scores(view)] += chance

    hands: defaultdict[_Idea, dict[tuple[int, ...], float]] = defaultdict(dict)
    guesses: defaultdict[_Idea, float] = defaultdict(float)
    for cell, by_moves in by_cell.items():
        example = _view(rules, cell, _likeliest(by_moves[max(by_moves, key=len)])[0])
        off_the_top = cell_values(rules, cell)
        reach = _REACH * sum(sum(these.values()) for these in by_moves.values())
        for legal, these in by_moves.items():
            usual = chart_move(example, legal)
            rivals = [m for m in legal - {usual} if off_the_top[usual] - off_the_top[m] < reach]
            for move, index, slope in _first_to_overtake(example, usual, rivals):
                hands[_Idea(cell, move, usual)].update(these)
                guesses[_Idea(cell, move, usual)] += sum(these.values()) * _gain(rules, index, slope)
    if rules.insurance:
        insure = _Idea(None, Action.INSURE, Action.DECLINE_INSURANCE)
        hands[insure] = {_scores(view): chance for view, chance in openings_against(rules, 11)}
        guesses[insure] = float("inf")
    return hands, guesses


def _first_to_overtake(
    view: View, usual: Action, rivals: Sequence[Action]
) -> Iterator[tuple[Action, float, float]]:
    """At most one move as the count rises, and one as it falls: each with its rough index and its slope."""
    if not rivals:
        return
    low, high = values_at(view, -_PROBE), values_at(view, _PROBE)
    lines = []
    for move in rivals:
        at_low, at_high = low[move] - low[usual], high[move] - high[usual]
        slope = (at_high - at_low) / (2 * _PROBE)
        lines.append((move, _PROBE - at_high / slope, slope))
    for side in (1, -1):
        if this_way := [line for line in lines if side * line[2] > 0]:
            yield min(this_way, key=lambda line: side * line[1])


def _work_out(rules: Rules, idea: _Idea, hands: Hands) -> Deviation | None:
    sample = _sample(hands) if idea.cell else hands
    views = [_view(rules, idea.cell, scores) for scores in sample]

    def lead(count: float) -> float:
        values = [values_at(view, count) for view in views]
        return fmean([each[idea.move] - each[idea.usual] for each in values], list(sample.values()))

    if (exact := crossing(lead)) is None:
        return None
    slope = (lead(FURTHEST) - lead(-FURTHEST)) / (2 * FURTHEST)
    worth = sum(hands.values()) * _gain(rules, exact, slope)
    return Deviation(*idea, exact, slope > 0, min(map(len, hands)) > 2, worth)


def _gain(rules: Rules, index: float, slope: float) -> float:
    """Each time that the hand is dealt, to a player who bets the true count: from 1 to 8 smallest bets."""
    return sum(
        chance * min(max(count, 1), _HIGHEST_BET) * max(slope * (count + 0.5 - index), 0)
        for count, chance in _count_chances(rules.decks).items()
    )


@cache
def _count_chances(decks: int) -> dict[int, float]:
    """Of each true count, rounded down. Ten cards in 13 move the count, by one each."""
    bells = [NormalDist(0, (len(DECK) * 10 / 13 * dealt / (1 - dealt) / decks) ** 0.5) for dealt in _DEPTHS]
    return {
        count: fmean(bell.cdf(count + 1) - bell.cdf(count) for bell in bells)
        for count in range(-2 * FURTHEST, 2 * FURTHEST)
    }


def _cases(rules: Rules, deviation: Deviation, hands: Hands) -> Iterator[Case]:
    """On both sides of the index, and only where these very cards call for the move that the index gives."""
    above, below = ceil(deviation.exact + MARGIN), floor(deviation.exact - MARGIN)
    for step in range(_COUNTS_A_SIDE):
        for count, move in zip((above + step, below - step), deviation.moves, strict=True):
            for scores in _likeliest(hands):
                case = Case(scores, count, values_at(_view(rules, deviation.cell, scores), count))
                if case.best is move:
                    yield case


def _sample(hands: Hands) -> Hands:
    """The likeliest hands of each length, which share the chance of all that are as long."""
    sample: dict[tuple[int, ...], float] = {}
    for length in set(map(len, hands)):
        these = {scores: chance for scores, chance in hands.items() if len(scores) == length}
        kept = _likeliest(these)
        scale = sum(these.values()) / sum(these[scores] for scores in kept)
        sample |= {scores: these[scores] * scale for scores in kept}
    return sample


def _likeliest(hands: Hands) -> list[tuple[int, ...]]:
    """Of those with the fewest cards."""
    fewest = min(map(len, hands))
    short = [scores for scores in hands if len(scores) == fewest]
    return sorted(short, key=lambda scores: -hands[scores])[:_HANDS_A_TOTAL]


def _scores(view: View) -> tuple[int, ...]:
    return tuple(sorted(card.score for card in view.hands[0].cards))


def _view(rules: Rules, cell: Cell | None, scores: Sequence[int]) -> View:
    view = facing(rules, CARD_OF[cell.upcard if cell else 11], [CARD_OF[score] for score in scores])
    return view if cell else replace(view, insurance=Insurance.OFFERED)

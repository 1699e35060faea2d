"""Does /train teach faster than random deals? A simulated learner tries both: python -m benchmarks.learner

docs/coach.md lists what is assumed of the learner. No person was measured.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from blackjack import CASINO, CLASSIC, Action
from blackjack.coach.advice import advise
from blackjack.coach.chart import Cell
from blackjack.coach.openings import CARD_OF, facing
from blackjack.coach.repetition import Moment, Spot, after_answer, next_square
from blackjack.coach.syllabus import Example, Syllabus, syllabus_of
from blackjack.game.rules import Rules
from blackjack.game.view import View

TARGET = 2
MOST_ANSWERS = 20_000
_CHECK_EVERY = 5

Habit = Callable[[View, Action], Action]
"""The move made on a hand, given the chart's, by one who doesn't recall its square."""


def like_the_dealer(view: View, _chart: Action) -> Action:
    return Action.HIT if view.hands[0].score < 17 else Action.STAND


def never_bust(view: View, _chart: Action) -> Action:
    return Action.HIT if view.hands[0].score < 12 else Action.STAND


def only_hit_or_stand(view: View, chart: Action) -> Action:
    """Right whenever that is enough."""
    both = frozenset((Action.HIT, Action.STAND))
    return chart if chart in both else advise(view, both).chart


@dataclass(frozen=True, slots=True)
class Mind:
    habit: Habit
    uptake: float = 0.7
    """The chance that a correction sinks in."""
    half_life: float = 100
    """Answers until a square just learned is as likely forgotten as not."""
    growth: float = 3
    """What each recall, and each relearning, multiplies that by."""


@dataclass(frozen=True, slots=True)
class Course:
    syllabus: Syllabus
    costs: Mapping[Cell, Mapping[Example, float]]
    """Of the habit, on each hand."""
    losses: Mapping[Cell, float]
    """Of the habit, in a round."""

    @classmethod
    def of(cls, rules: Rules, habit: Habit) -> "Course":
        def cost(square: Cell, example: Example) -> float:
            view = facing(rules, CARD_OF[square.upcard], [CARD_OF[score] for score in example.scores])
            advice = advise(view, view.legal_actions)
            return advice.cost(habit(view, advice.chart))

        syllabus = syllabus_of(rules)
        costs = {at: {each: cost(at, each) for each in its.examples} for at, its in syllabus.lessons.items()}
        losses = {at: sum(each.chance * lost for each, lost in its.items()) for at, its in costs.items()}
        return cls(syllabus, costs, losses)


class Learner:
    def __init__(self, course: Course, mind: Mind, dice: random.Random) -> None:
        self.course, self.mind, self.dice = course, mind, dice
        self.answers = 0
        self._memories: dict[Cell, tuple[int, float]] = {}
        """When each square was last learned or recalled, and its half-life."""

    def answer(self, square: Cell, example: Example) -> float:
        """Plays the hand, is corrected if wrong, and returns the cost."""
        recalled = self.dice.random() < self._recall(square)
        cost = 0 if recalled else self.course.costs[square][example]
        self.answers += 1
        if recalled or (cost and self.dice.random() < self.mind.uptake):
            old = self._memories.get(square)
            self._memories[square] = self.answers, old[1] * self.mind.growth if old else self.mind.half_life
        return cost

    def expected_loss(self) -> float:
        return sum(loss * (1 - self._recall(square)) for square, loss in self.course.losses.items() if loss)

    def _recall(self, square: Cell) -> float:
        if square not in self._memories:
            return 0
        since, half_life = self._memories[square]
        return 2 ** ((since - self.answers) / half_life)


def by_trainer(learner: Learner) -> Callable[[], None]:
    spots: dict[Cell, Spot] = {}

    def ask() -> None:
        lessons, roll = learner.course.syllabus.lessons, learner.dice.random
        square = next_square(lessons, spots, Moment(learner.answers, 0), roll)
        cost = learner.answer(square, lessons[square].pick(roll))
        spots[square] = after_answer(spots.get(square), cost, Moment(learner.answers, 0))

    return ask


def by_random_deals(learner: Learner) -> Callable[[], None]:
    hands = [(square, example) for square, costs in learner.course.costs.items() for example in costs]
    chances = list(accumulate(example.chance for _, example in hands))
    return lambda: learner.answer(*learner.dice.choices(hands, cum_weights=chances)[0])


def answers_to_cut(course: Course, mind: Mind, teacher: Callable, share: float, learners: int) -> float:
    """The median number of answers after which that share of the expected loss is gone."""
    counts = []
    for seed in range(learners):
        learner = Learner(course, mind, random.Random(seed))
        ask, goal = teacher(learner), learner.expected_loss() * (1 - share)
        while learner.expected_loss() > goal and learner.answers < MOST_ANSWERS:
            for _ in range(_CHECK_EVERY):
                ask()
        counts.append(learner.answers)
    return statistics.median(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=41, help="for each figure (default: %(default)s)")
    learners = parser.parse_args().learners
    usual = Mind(like_the_dealer)
    cases = {
        "Casino, plays like the dealer": (CASINO, usual),
        "  learns at once, never forgets": (CASINO, replace(usual, uptake=1, half_life=1e9)),
        "  slow: uptake 0.4, half-life 30": (CASINO, replace(usual, uptake=0.4, half_life=30)),
        "Casino, stands on 12 or more": (CASINO, Mind(never_bust)),
        "Casino, knows hit and stand only": (CASINO, Mind(only_hit_or_stand)),
        "Classic, plays like the dealer": (CLASSIC, usual),
    }
    print(f"Median answers of {learners} learners: random deals / trainer\n")
    print(f"{'':34}{'first loss':>11}{'to cut half':>24}{'to cut three quarters':>24}")
    ratios = []
    for name, (rules, mind) in cases.items():
        course = Course.of(rules, mind.habit)
        line = f"{name:34}{sum(course.losses.values()):11.1%}"
        for share in (0.5, 0.75):
            dealt, trained = (
                answers_to_cut(course, mind, teacher, share, learners)
                for teacher in (by_random_deals, by_trainer)
            )
            ratios.append(dealt / trained)
            line += f"{f'{dealt:.0f} / {trained:.0f} = {ratios[-1]:.1f}×':>24}"
        print(line, flush=True)
    return int(ratios[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())

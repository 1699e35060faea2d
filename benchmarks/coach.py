"""How long the coach takes at the default six-deck table: python -m benchmarks.coach"""

import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from blackjack import CASINO, Action, coach
from blackjack.coach import dealer, draws, hand, strategy
from blackjack.coach.advice import advise
from blackjack.coach.counting import STAGES, set_exercise
from blackjack.coach.deviation_drills import find_question, next_question
from blackjack.coach.deviations import deviations_of
from blackjack.coach.drills import next_drill
from blackjack.coach.moves import move_values
from blackjack.coach.openings import openings
from blackjack.coach.repetition import LEARNED, Fact, Moment, Spot
from blackjack.coach.syllabus import syllabus_of
from blackjack.game.rules import Rules
from blackjack.game.view import View

REPEATS = 5


def forget_answers() -> None:
    """Clear every cache whose contents depend on the cards in the shoe."""
    move_values.cache_clear()
    coach.house_edge.cache_clear()
    strategy._play.cache_clear()
    strategy._hands_by_cell.cache_clear()


def forget_everything() -> None:
    """Also clear the tables that depend only on the rules, as in a new process."""
    forget_answers()
    draws.all_draws.cache_clear()
    dealer._final_draws.cache_clear()
    dealer._player_halves.cache_clear()
    hand._shortfall.cache_clear()


def milliseconds(jobs: Sequence[Callable[[], object]], forget: Callable[[], None]) -> list[float]:
    """Each job's least CPU time. Its runs are far apart, so that one busy moment can't spoil them all."""
    best = [math.inf] * len(jobs)
    for _ in range(REPEATS):
        for index, job in enumerate(jobs):
            forget()
            started = time.process_time()
            job()
            best[index] = min(best[index], 1000 * (time.process_time() - started))
    return best


def positions(rules: Rules) -> list[View]:
    return [view for view, _ in openings(rules) if view.hands[0].score < 21]


def pairs(rules: Rules) -> list[View]:
    return [view for view in positions(rules) if Action.SPLIT in view.legal_actions]


def drill_answers() -> list[Callable[[], object]]:
    """For each drill: marking an answer and choosing the next question, with every question met before."""
    syllabus, taught, roll = syllabus_of(CASINO), deviations_of(CASINO), random.Random(1).random
    spot, now = Spot(LEARNED, 0, Moment(0, 0)), Moment(500, 0)
    squares = {fact: spot for facts in syllabus.facts.values() for fact in facts}
    sides: dict[Fact, Spot] = {}
    for _ in range(2 * len(taught)):
        asked = next_question(CASINO, taught, sides, Moment(1, 0), roll)
        sides[asked.fact] = spot
    view = next_drill(syllabus, syllabus.progress(squares), None, now, roll)
    return [
        lambda: (
            advise(view, view.legal_actions),
            next_drill(syllabus, syllabus.progress(squares), None, now, roll),
        ),
        lambda: (
            find_question(CASINO, taught, asked.number),
            next_question(CASINO, taught, sides, now, roll),
        ),
        lambda: [set_exercise(STAGES[-1], roll).answer for _ in ("marked", "next")],
    ]


def measure(forget: Callable[[], None]) -> list[float]:
    def each(views: list[View]) -> list[float]:
        return milliseconds([partial(coach.expected_values, view) for view in views], forget)

    return [
        statistics.median(each(positions(CASINO))),
        max(each(pairs(replace(CASINO, max_hands=2)))),
        max(each(pairs(CASINO))),
        *milliseconds([partial(coach.house_edge, CASINO)], forget),
        max(milliseconds([partial(advise, v, v.legal_actions) for v in pairs(CASINO)[::5]], forget)),
        *milliseconds([partial(syllabus_of, CASINO)], forget),
        *milliseconds([partial(deviations_of, CASINO)], forget),
        *milliseconds(drill_answers(), forget),
    ]


def main() -> int:
    targets = {
        f"median of {len(positions(CASINO))} opening positions": 1,
        "worst with one split": 5,
        "worst with resplits": 20,
        "a whole house edge": 1000,
        "worst hint, of every fifth pair": 50,
        "a chart with its syllabus": 1500,
        "the deviations, with their chart": 3000,
        "an answer in the chart's drill": 50,
        "an answer in the deviations' drill": 2,
        "an answer in the counting drill": 2,
    }
    print(f"Six decks. CPU milliseconds, each the best of {REPEATS} runs. Cleared before every run:")
    print("  no answers: every cache that depends on the shoe (position values, house edges, charts)")
    print("  no tables:  also the tables built once from the rules (draws, dealer's draws, factorials)\n")
    print(f"{'':36}{'target':>8}{'no answers':>12}{'no tables':>12}")
    rows = list(zip(targets.items(), measure(forget_answers), measure(forget_everything), strict=True))
    for (name, target), usual, first in rows:
        print(f"{name:36}{target:8}{usual:12.2f}{first:12.2f}{'' if usual <= target else '  missed'}")
    return int(any(usual > target for (_, target), usual, _ in rows))


if __name__ == "__main__":
    sys.exit(main())

"""Engine, shuffle and coach, checked against each other: python -m benchmarks.simulate

Plays each table by the coach's advice, and fails if the result is not within the sampling error of the
computed house edge.
"""

import argparse
import math
import statistics
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from tqdm import tqdm

from blackjack import CASINO, CLASSIC, Round, coach
from blackjack.coach.advice import advise
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds, Shoe
from blackjack.game.view import NOMINAL_BET

TOLERANCE = 3
"""In standard errors. A correct table lands outside it for one seed in 370."""


@dataclass(frozen=True, slots=True)
class Measurement:
    edge: float
    standard_error: float

    def errors_from(self, computed_edge: float) -> float:
        return abs(self.edge - computed_edge) / self.standard_error


def play_round(rules: Rules, seeds: Seeds) -> float:
    """The result per unit of the bet."""
    round_ = Round.deal(rules, Shoe(rules.decks, seeds), bet=NOMINAL_BET)
    while not round_.is_over:
        round_ = round_.play(advise(round_.view, round_.legal_actions).best)
    return round_.view.net / NOMINAL_BET


def simulate(rules: Rules, seed: str, deal_ids: Iterable[int]) -> Measurement:
    results = [play_round(rules, Seeds(seed, deal_id=deal_id)) for deal_id in deal_ids]
    return Measurement(-statistics.fmean(results), statistics.stdev(results) / math.sqrt(len(results)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000, help="of each table (default: %(default)s)")
    parser.add_argument("--seed", default="simulate", help="the server seed (default: %(default)s)")
    options = parser.parse_args()
    if options.rounds < 1000:
        parser.error("--rounds must be 1000 or more for the sampling error to mean anything.")

    failed = False
    for name, rules in (("Classic", CLASSIC), ("Casino", CASINO)):
        measured = simulate(rules, options.seed, tqdm(range(options.rounds), desc=name, unit="round"))
        computed = coach.house_edge(rules)
        errors = measured.errors_from(computed)
        failed |= errors > TOLERANCE
        print(
            f"{name}: measured {measured.edge:.3%} ± {measured.standard_error:.3%}, computed {computed:.3%}, "
            f"{errors:.2f} standard errors apart: {'OUTSIDE' if errors > TOLERANCE else 'within'} {TOLERANCE}"
        )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

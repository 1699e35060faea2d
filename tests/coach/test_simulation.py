"""A short, seeded run of benchmarks/simulate.py."""

from dataclasses import replace

import pytest

from benchmarks.simulate import TOLERANCE, simulate
from blackjack import CASINO, CLASSIC, coach


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=["classic", "casino"])
def test_play_by_the_coachs_advice_lands_on_the_computed_edge(rules):
    measured = simulate(rules, "simulate", range(10_000))
    assert measured.errors_from(coach.house_edge(rules)) < TOLERANCE

    # The run is long enough to notice if the engine and the coach disagreed on one rule.
    other_ties = replace(rules, player_wins_ties=not rules.player_wins_ties)
    assert measured.errors_from(coach.house_edge(other_ties)) > TOLERANCE

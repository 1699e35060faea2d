"""The coach against figures from other solvers. cases/coach.json names their sources."""

from dataclasses import replace
from fractions import Fraction

import pytest

from blackjack import CASINO, CLASSIC, Action, coach
from tests.coach.positions import position
from tests.support import cases

CASES = cases("coach")


def name(case):
    return f"{'+'.join(map(str, case['player']))}v{case['upcard']}"


def values_of(case, **changes):
    rules = replace(CASINO, decks=case["decks"], hits_soft_17=case["hits_soft_17"], **changes)
    return coach.expected_values(position(rules, case["player"], case["upcard"]))


@pytest.mark.parametrize("case", CASES["casino_positions"], ids=name)
def test_casino_position(case):
    expected = {Action(move): case[move] for move in ("stand", "hit", "double") if case[move] is not None}
    assert values_of(case, max_hands=1, surrender=False) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", [case for case in CASES["casino_positions"] if case["split"]], ids=name)
@pytest.mark.parametrize("max_hands", [2, 4])
@pytest.mark.parametrize("das", ["das", "nodas"])
def test_split(case, max_hands, das):
    expected = {Action(move): case[move] for move in ("stand", "hit", "double")}
    expected |= {Action.SPLIT: case["split"][f"max{max_hands}hands_{das}"], Action.SURRENDER: -0.5}
    values = values_of(case, max_hands=max_hands, double_after_split=das == "das")
    assert values == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", CASES["classic_positions"], ids=name)
def test_classic_position(case):
    values = coach.expected_values(position(CLASSIC, case["player"], case["upcard"]))
    assert values == pytest.approx({Action.STAND: case["stand"], Action.HIT: case["hit"]}, abs=1e-9)


@pytest.mark.parametrize("case", CASES["casino_edges"], ids=lambda case: f"{case['house_edge']:.3%}")
def test_casino_edge(case):
    changes = case | {"blackjack_pays": Fraction(case["blackjack_pays"])}
    expected = changes.pop("house_edge")
    assert coach.house_edge(replace(CASINO, **changes)) == pytest.approx(expected, abs=1e-9)


def test_classic_edge():
    assert coach.house_edge(CLASSIC) == pytest.approx(-0.076433736935, abs=1e-9)

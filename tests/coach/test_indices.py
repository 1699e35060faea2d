import random
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from blackjack import CASINO, CLASSIC, Action, coach
from blackjack.coach.chart import Cell
from blackjack.coach.deviations import TAUGHT, deviations_of
from blackjack.coach.games import Game
from blackjack.coach.indices import HI_LO, at_count, values_at
from blackjack.coach.position import Position
from blackjack.coach.strategy import chart_move
from blackjack.coach.values import values_in
from tests.coach.oracle import Oracle
from tests.coach.positions import position
from tests.support import cases, played

PUBLISHED = cases("indices")["cases"]
deviations = cache(deviations_of)


def round_of(case, rules=CASINO):
    declined = "decline_insurance" if case["up"] == "A" and case["move"] != "INSURE" else ""
    return played(" ".join(f"{rank}s" for rank in ("7", case["up"], *case["hand"])), declined, rules)


def name(case):
    return f"{'-'.join(case['hand'])} v {case['up']} {case['move']}"


@pytest.mark.parametrize("case", PUBLISHED, ids=name)
def test_an_index_agrees_with_the_published_one(case):
    round_, move, other = round_of(case), Action[case["move"]], Action[case["other"]]
    index = coach.true_count_index(round_, move, other)
    assert index == pytest.approx(case["index"], abs=1.25)
    assert coach.true_count_index(round_, other, move) == pytest.approx(index)
    at, above = values_at(round_.view, index), values_at(round_.view, index + 1)
    assert at[move] == pytest.approx(at[other], abs=1e-5)
    assert above[move] > above[other]


def test_an_index_follows_the_rules():
    twelve = [played("7s 6s 10s 2s", rules=replace(CASINO, hits_soft_17=hits)) for hits in (False, True)]
    indices = [coach.true_count_index(each, Action.STAND, Action.HIT) for each in twelve]
    assert indices == pytest.approx([-1, -3], abs=0.5)


def test_insurance_breaks_even_where_a_third_of_the_cards_are_tens():
    round_ = played("7s As 8s 9s", rules=replace(CASINO, decks=1))
    # Of 49 unseen cards, 10 count 0, and 16 of the 19 high ones are tens.
    by_hand = 52 * (2 * 19 / 16 / 3 - 39 / 49)
    assert coach.true_count_index(round_, Action.INSURE, Action.DECLINE_INSURANCE) == pytest.approx(by_hand)


def test_moves_that_never_meet_have_no_index():
    assert coach.true_count_index(played("7s 6s 10s 9s"), Action.STAND, Action.HIT) is None
    assert coach.true_count_index(played("7s 6s 3s 2s", rules=CLASSIC), Action.STAND, Action.HIT) is None


@pytest.mark.parametrize(
    ("moves", "other", "cause"),
    [("", "split", "split is not a legal"), ("", "hit", "two different"), ("stand", "stand", "are: none")],
)
def test_an_index_needs_two_legal_moves(moves, other, cause):
    with pytest.raises(ValueError, match=cause):
        coach.true_count_index(played("10s 10s 10s 6s", moves), Action.HIT, Action(other))


@pytest.mark.parametrize("decks", [1, 8])
@pytest.mark.parametrize("count", [-10, 0, 3.5, 10])
def test_the_shoe_has_the_count_asked_for_with_the_table_counted(decks, count):
    unseen = at_count(Position.of(position(replace(CASINO, decks=decks), [5, 6], 5)), count).unseen
    running = -sum(HI_LO[card] * left for card, left in enumerate(unseen, 1))
    assert (sum(unseen), running / (sum(unseen) / 52)) == pytest.approx((decks * 52 * 2 / 3, count))
    assert min(unseen) > 0


def test_values_in_an_average_shoe_agree_with_plain_recursion():
    view = position(CASINO, [10, 5], 10)
    oracle = Oracle(view)
    oracle.shoe = at_count(Position.of(view), 4).unseen
    assert values_at(view, 4) == pytest.approx(oracle.values(), abs=1e-9)


def test_the_average_shoe_stands_for_real_shoes_with_its_count():
    view, dice, leads = position(CASINO, [10, 2], 3), random.Random(1), []
    start = Position.of(view)
    cards = [card for card, left in enumerate(start.unseen, 1) for _ in range(left)]
    while len(leads) < 150:
        left = dice.sample(cards, 4 * 52)
        if sum(map(HI_LO.get, left)) == -8:
            values = values_in(view, replace(start, unseen=tuple(map(left.count, range(1, 11)))))
            leads.append(values[Action.STAND] - values[Action.HIT])
    average = values_at(view, 2)
    # One point of the count moves this by 0.014.
    assert fmean(leads) == pytest.approx(average[Action.STAND] - average[Action.HIT], abs=0.004)


@pytest.mark.parametrize("game", [Game.ONE_HITS, Game.SIX_STANDS_SURRENDER, Game.EIGHT_STANDS])
def test_each_deviation_leaves_the_chart_and_is_asked_on_both_sides(game):
    found = deviations(game.rules)
    assert len(found) == TAUGHT
    assert Action.INSURE in (found[0].move, found[1].move)
    assert [each.worth for each in found] == sorted((each.worth for each in found), reverse=True)
    for each in found:
        assert {case.best for case in each.cases} == {each.move, each.usual}
        for case in each.cases if each.cell else ():
            view = position(game.rules, [score % 11 or 1 for score in case.scores], each.upcard % 11 or 1)
            assert Cell.of(view, view.legal_actions) == each.cell
            assert chart_move(view, view.legal_actions) is each.usual
            assert case.values == values_at(view, case.true_count)


@pytest.mark.parametrize("game", [Game.SIX_STANDS_SURRENDER, Game.EIGHT_STANDS])
def test_no_question_has_another_answer_by_the_published_index(game):
    compared = 0
    for case in PUBLISHED:
        view, move, other = round_of(case).view, Action[case["move"]], Action[case["other"]]
        cell = None if move is Action.INSURE else Cell.of(view, view.legal_actions)
        for each in deviations(game.rules):
            if (each.cell, {each.move, each.usual}) == (cell, {move, other}):
                compared += 1
                for asked in each.cases:
                    assert asked.best is (move if asked.true_count >= case["index"] else other)
    assert compared >= 15, "most of those worth most are the published ones"

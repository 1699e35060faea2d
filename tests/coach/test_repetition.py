import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.learner import (
    TARGET,
    Course,
    Mind,
    answers_to_cut,
    by_random_deals,
    by_trainer,
    like_the_dealer,
)
from blackjack import CASINO, CLASSIC
from blackjack.coach.advice import advise
from blackjack.coach.chart import Block, Cell
from blackjack.coach.drills import drill, from_number, to_number
from blackjack.coach.puzzles import POINTS, set_puzzles
from blackjack.coach.repetition import GAPS, Moment, Spot, after_answer, next_square
from blackjack.coach.syllabus import Example, Lesson, syllabus_of
from blackjack.model import DAY

syllabus = cache(syllabus_of)
A, B, C = (Cell(Block.HARD, 12, upcard) for upcard in (2, 3, 4))
START = Moment(0, 0)


def asked(lessons, spots, now):
    lessons = {square: Lesson((), *weight) for square, weight in lessons.items()}
    return next_square(lessons, spots, now, roll=lambda: 0)


def test_weak_spots_come_in_order_of_frequency_times_cost():
    lessons = {A: (0.5, 1), B: (0.2, 1), C: (0.1, 1)}
    spots = {A: Spot(0, 0.1, START), B: Spot(0, 0.3, START), C: Spot(0, 0.5, START)}
    assert asked(lessons, spots, Moment(9, 0)) == B


def test_a_miss_waits_three_hands_and_then_comes_before_anything_new():
    lessons, spots = {A: (0.001, 0.001), B: (1, 1)}, {A: after_answer(None, 0.001, START)}
    assert [asked(lessons, spots, Moment(hands, 0)) for hands in (2, 3)] == [B, A]


def test_each_right_answer_lengthens_the_wait_and_a_miss_starts_it_again():
    spot, levels = None, []
    for cost in (0.2, 0, 0, 0, 0, 0, 0, 0.1):
        spot = after_answer(spot, cost, START)
        levels.append((spot.level, spot.is_learned))
    assert levels == [(level, level >= 3) for level in (0, 1, 2, 3, 4, 5, 5, 0)]
    assert after_answer(None, 0, START).is_learned


def test_days_away_make_a_square_due_as_hands_do():
    lessons, spots = {A: (1, 1), B: (0.001, 0.001)}, {A: Spot(2, 0.1, START)}
    assert [asked(lessons, spots, now) for now in (Moment(49, 0), Moment(50, 0), Moment(0, DAY))] == [B, A, A]


def test_with_nothing_due_the_nearest_to_it_is_asked():
    spots = {A: Spot(5, 0, START), B: Spot(4, 0, START)}
    assert asked({A: (1, 1), B: (0.1, 0.1)}, spots, Moment(GAPS[3], 0)) == B


def test_a_squares_frequency_is_its_share_of_real_deals():
    lessons = syllabus(CASINO).lessons
    assert lessons[Cell(Block.PAIRS, 8, 6)].frequency == pytest.approx(24 * 23 * 24 / (312 * 311 * 310))
    assert {len(each.scores) for each in lessons[Cell(Block.HARD, 16, 7)].examples} == {2, 3}
    assert {len(each.scores) for each in lessons[Cell(Block.HARD, 16, 10)].examples} == {2}, (
        "it says to surrender"
    )


@pytest.mark.parametrize("rules", [CASINO, CLASSIC])
def test_every_drill_is_in_its_square_and_survives_its_button(rules):
    course, roll = syllabus(rules), random.Random(1).random
    assert len(course.lessons) == 10 * sum(map(len, course.chart.blocks.values()))
    for square, lesson in course.lessons.items():
        for scores, _, _ in lesson.examples:
            view = drill(rules, square.upcard, scores, roll)
            assert course.square_of(view, view.legal_actions) == square
            assert from_number(rules, to_number(view)) == view


def test_a_squares_hands_are_asked_by_chance_times_risk():
    lesson = Lesson.of([Example((7, 10), 0.1, 0.6), Example((10, 10), 0.2, 0.1)])
    roll = random.Random(1).random
    assert sum(lesson.pick(roll).scores == (7, 10) for _ in range(1_000)) == pytest.approx(750, abs=45)


def test_the_simulated_learner_halves_its_loss_at_least_twice_as_fast():
    course, mind = Course.of(CASINO, like_the_dealer), Mind(like_the_dealer)
    dealt, trained = (answers_to_cut(course, mind, way, 0.5, 5) for way in (by_random_deals, by_trainer))
    assert dealt > TARGET * trained


@pytest.mark.parametrize(
    "rules",
    [
        CASINO,
        replace(CASINO, decks=1, hits_soft_17=True),
        replace(CASINO, decks=8, max_hands=1, surrender=False),
    ],
)
def test_a_challenge_is_ten_close_calls_with_one_answer_that_the_chart_gives_too(rules):
    puzzles = set_puzzles(rules, random.Random(1).random)
    assert len({Cell.of(view, view.legal_actions) for view, _ in puzzles}) == len(puzzles) == 10
    assert max(Counter(puzzle.best for puzzle in puzzles).values()) <= 4
    for view, costs in puzzles:
        advice = advise(view, view.legal_actions)
        best, second, *_ = advice.values
        assert [move for move in costs if not costs[move]] == [best] == [advice.chart]
        assert 0.004 < costs[second] / POINTS == pytest.approx(advice.cost(second), abs=0.0005)
        assert advice.cost(second) < 0.081

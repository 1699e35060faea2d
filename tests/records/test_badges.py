"""Which hands and moves earn which badge."""

import random

import pytest

from blackjack import CASINO, CLASSIC, Action, Round
from blackjack.career import GOALS, Badge, Career, Skill, read_score
from blackjack.coach.advice import Decision, judge
from blackjack.game.cards import DECK
from blackjack.records.grades import grade
from cogs.core.badges import BADGES
from tests.support import played

SPLIT_FOUR = "split split split stand stand stand stand"


def earned(shoe, moves, rules=CASINO, bet=100):
    view, career = played(shoe, moves, rules, bet).view, Career()
    assert view.is_over
    career.count_round(1, view, 0, has_moves=bool(moves))
    return {badge.name for badge in Badge.among(career.badges)}


@pytest.mark.parametrize("bet", [0, 10, 100_000])
@pytest.mark.parametrize(
    ("shoe", "moves", "badges"),
    [
        ("9s 9d As Kh", "", "BLACKJACK"),
        ("9s 9d Ac Js", "", "BLACKJACK BLACK_JACK"),
        ("9s 9d Ah Js", "", "BLACKJACK"),
        ("As Kd Ah Qs", "", "BLACKJACK STANDOFF"),
        ("As Kd Kh Qs", "", ""),
        ("9s 9d 5h 6s Kd", "double", "DOUBLED_21"),
        ("9s 9d 5h 6s 9h", "double", ""),
        ("9s 9d 2h 3s 4d 5c 7h", "hit hit hit", "FIVE_CARD_21"),
        ("9s 9d 2h 3s 6d Kc", "hit hit", ""),
        ("9s 9d 2h 3s 4d 5c 6h", "hit hit hit stand", ""),
        ("9s 9d 8h 6s 7d", "hit", "SIX_SEVEN_EIGHT"),
        ("9s 9d 7h 7s 7d", "hit", "THREE_SEVENS"),
        ("9s 9d 7h 7s 7d Kc Kd", "split stand stand", ""),
        ("9s 9d 2h 2s 2d 3c 3h 4h", "hit hit hit hit stand", "SIX_CARDS"),
        ("9s 9d 2h 2s 2d 3c 3h Kh", "hit hit hit hit", ""),
        ("2s 2d Kh 9s 2h 3c 4c Kd", "stand", "LONG_BUST"),
        ("2s 2d Kh 9s 2h 7c Kd", "stand", ""),
        ("9s 9d Ah As Kd Qc", "split", "TWIN_ACES"),
        ("9s 9d Ah As Kd 9c", "split", ""),
        ("9s 9d Kh Ks Ad Ac", "split", ""),
        ("9s 9d Kh Ks Kd Kc 9h 9c Qs Qd", SPLIT_FOUR, "FOUR_HANDS"),
        ("9s 9d Kh Ks Kd Kc 9h 9c Qs 8d", SPLIT_FOUR, ""),
    ],
)
def test_a_rare_hand_earns_its_badge_and_a_near_miss_does_not_whatever_the_bet(shoe, moves, badges, bet):
    assert earned(shoe, moves, bet=bet) == set(badges.split())


def test_the_classic_table_earns_them_too():
    assert earned("9s 9d As Kh", "", CLASSIC, 0) == {"BLACKJACK"}
    assert earned("9s 9d 7h 7s 7d", "hit", CLASSIC, 0) == {"THREE_SEVENS"}


@pytest.mark.parametrize(
    ("shoe", "before", "move", "badge"),
    [
        ("9s 6d Ah 6s", "", "double", Badge.SOFT_DOUBLE),
        ("9s 9d Ah 6s", "", "double", 0),
        ("9s 6d 5h 6s", "", "double", 0),
        ("9s Kd Kh 6s", "", "surrender", Badge.WISE_SURRENDER),
        ("9s 6d Kh 6s", "", "surrender", 0),
        # The chart hits 16 against a ten, but with three small cards gone it is better to stand.
        ("9s Kd 4h 7s 5d", "hit", "stand", Badge.BEAT_THE_CHART),
        ("9s Kd 4h 7s 5d", "hit", "hit", 0),
    ],
)
def test_a_move_earns_its_badge_only_where_it_is_right(shoe, before, move, badge):
    view = played(shoe, before).view
    assert grade(Decision(view, view.legal_actions, Action(move)))[1] == badge


@pytest.mark.parametrize("rules", [CASINO, CLASSIC])
def test_a_grade_costs_what_review_says(rules):
    dice, decisions = random.Random(21), []
    while len(decisions) < 150:
        round_ = Round.deal(rules, dice.sample(DECK, len(DECK)), 100)
        while not round_.is_over:
            allowed = round_.view.affordable_actions(dice.choice([0, 1_000]))
            decisions.append(Decision(round_.view, allowed, dice.choice(sorted(allowed))))
            round_ = round_.play(decisions[-1].chosen)
    costs = [judgement.cost for judgement in judge(decisions)]
    assert [grade(decision)[0] for decision in decisions] == costs
    assert 30 < costs.count(0) < 120


def test_a_mistake_ends_a_run_of_right_moves_but_the_best_run_stays():
    career = Career()
    for right in [True] * 99 + [False] + [True] * 99:
        career.count_move(right=right, badges=0)
    assert (career.badges, career.progress(Badge.FLAWLESS)) == (Badge.SHARP, (99, 100))
    career.count_move(right=True, badges=0)
    assert career.unannounced == Badge.SHARP | Badge.FLAWLESS


def test_skill_ranks_by_loss_then_by_decisions_and_only_no_mistake_reads_as_zero():
    best_first = [Skill(5_000, 0), Skill(100, 0), Skill(10**6, 1), Skill(200, 10**6), Skill(100, 500_000)]
    scores = [skill.score for skill in best_first]
    assert scores == sorted(set(scores), reverse=True)
    assert [read_score(score) for score in scores[1:4]] == [(0, 100), (0.001, 10**6), (0.5, 200)]
    assert Skill(99, 0).score is None


def test_every_badge_has_words_that_name_its_goal():
    assert len({words.emoji for words in BADGES.values()}) == len(Badge)
    for badge in GOALS.keys() - {Badge.CHART_LEARNED}:
        assert f" {GOALS[badge][1]} " in BADGES[badge].how.text

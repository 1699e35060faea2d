"""Every reason that the trainer gives, on every square that shows it, against numbers worked out apart."""

import re
from dataclasses import replace
from functools import cache

import pytest

from blackjack import CASINO, CLASSIC, Action
from blackjack.coach.advice import Decision, Judgement, advise
from blackjack.coach.games import Game
from blackjack.coach.openings import CARD_OF, facing
from blackjack.coach.syllabus import syllabus_of
from cogs.practice.reasons import reason
from tests.coach.oracle import Oracle, add, total
from tests.support import ENGLISH, played

HIT, STAND, DOUBLE, SPLIT, SURRENDER = list(Action)[:5]


class Numbers:
    """A move's value is the coach's, which tests/coach checks. Every chance is the oracle's."""

    def __init__(self, view, values):
        self.oracle, self.values = Oracle(view), values
        self.bust = self.oracle.bust_chance()
        self.dealer_busts = cache(self.dealer_busts)

    def best_without(self, move):
        return max(value for other, value in self.values.items() if other is not move)

    def dealer_busts(self):
        finals = self.oracle.dealer((self.oracle.upcard,), self.oracle.shoe)
        return sum(chance for final, chance in finals.items() if final > 21)

    def next_card(self, side):
        """The chance that it raises the total (1), or lowers it (-1)."""
        hand, draws = self.oracle.hand, self.oracle.draw(self.oracle.shoe)
        return sum(chance for card, chance, _ in draws if side * (total(add(hand, card)) - total(hand)) > 0)

    def only_a_bust_wins(self):
        return total(self.oracle.hand) < self.oracle.rules.dealer_stands_on

    def beats(self, move, other):
        return self.values[move] > self.values[other]


def shows(percent, chance):
    return abs(int(percent) - 100 * chance) < 0.5001


CLAIMS = {
    "playing this hand costs more than that": lambda n: n.best_without(SURRENDER) < -0.5,
    "one more card you win more often than you lose": lambda n: n.values[DOUBLE] > 0,
    "one more card you lose more often than you win": lambda n: n.values[DOUBLE] < 0,
    "Every move loses .* splitting loses the least": lambda n: n.best_without(SPLIT) < n.values[SPLIT] < 0,
    "On average, splitting wins more": lambda n: n.values[SPLIT] > max(0, n.best_without(SPLIT)),
    "surrendering loses more than playing": lambda n: n.best_without(SURRENDER) > -0.5,
    "better as one hand": lambda n: max(n.values.get(m, -9) for m in (HIT, STAND, DOUBLE)) > n.values[SPLIT],
    # A double is worth twice what one card and no more is.
    "you may need more": lambda n: n.values[HIT] > n.values[DOUBLE] > n.values[DOUBLE] / 2,
    r"you win only when the dealer busts: (\d+)%": lambda n, busts: (
        n.only_a_bust_wins() and shows(busts, n.dealer_busts()) and n.beats(HIT, STAND)
    ),
    "can't bust you, .* Hitting is better than standing": lambda n: not n.bust and n.beats(HIT, STAND),
    "too weak against the dealer's card": lambda n: n.values[STAND] < min(0, n.values[HIT]),
    "can't bust you, .* more likely to lower": lambda n: not n.bust and n.next_card(-1) > n.next_card(1),
    r"you bust (\d+)% .* they bust (\d+)%": lambda n, own, dealers: (
        shows(own, n.bust) and shows(dealers, n.dealer_busts()) and n.beats(STAND, HIT)
    ),
    r"you bust (\d+)% .* too much risk": lambda n, own: shows(own, n.bust) and n.beats(STAND, HIT),
}


def mistakes(rules):
    """On each square: every hand of two cards, and of each total the likeliest hand of three."""
    for square, lesson in syllabus_of(rules).lessons.items():
        by_chance = sorted(lesson.examples, key=lambda each: each.chance)
        hands = {
            each.scores if len(each.scores) == 2 else sum(each.scores): each.scores for each in by_chance
        }
        for scores in hands.values():
            view = facing(rules, CARD_OF[square.upcard], [CARD_OF[score] for score in scores])
            advice = advise(view, view.legal_actions)
            numbers = Numbers(view, advice.values)
            for move in filter(advice.cost, advice.values):
                yield numbers, Judgement(Decision(view, view.legal_actions, move), advice)


@pytest.mark.parametrize(
    "rules",
    [CASINO, CLASSIC, Game.ONE_HITS.rules, replace(Game.SIX_HITS_SURRENDER.rules, double_after_split=False)],
    ids=["casino", "classic", "one deck", "hits soft 17"],
)
def test_every_reason_is_true_wherever_it_is_shown(rules):
    shown = set()
    for numbers, judgement in mistakes(rules):
        text = reason(ENGLISH, judgement)
        [(claim, found)] = [(claim, found) for claim in CLAIMS if (found := re.search(claim, text))]
        assert CLAIMS[claim](numbers, *found.groups()), (numbers.oracle.hand, numbers.oracle.upcard, text)
        shown.add(claim)
    assert len(shown) >= (5 if rules is CLASSIC else 11)


def test_soft_18_against_a_ten_is_not_promised_a_helpful_card():
    view = played("7s Kd Ac 7h").view
    advice = advise(view, view.legal_actions)
    numbers = Numbers(view, advice.values)
    assert (numbers.next_card(1), numbers.next_card(-1)) == pytest.approx((0.23, 0.46), abs=0.01)
    assert "you can hit again" in reason(
        ENGLISH, Judgement(Decision(view, view.legal_actions, STAND), advice)
    )

"""Hands set up to be asked about. No shoe stands behind one, so it fits in a number, and so in a button."""

from collections import Counter
from collections.abc import Sequence

from blackjack.coach.chart import Block
from blackjack.coach.openings import CARD_OF, facing
from blackjack.coach.repetition import Moment, Roll, next_square
from blackjack.coach.syllabus import Lesson, Progress, Syllabus
from blackjack.game.cards import DECK, SUITS, Card, calculate_hand_score
from blackjack.game.rules import Rules
from blackjack.game.view import View
from blackjack.refusals import UnknownControl

_BASE = len(DECK) + 1
_MOST_CARDS = 8
"""In a hand that is asked again. Its number must fit 63 bits."""


def next_drill(syllabus: Syllabus, progress: Progress, block: Block | None, now: Moment, roll: Roll) -> View:
    """A miss comes back as the very hand, and then as others of its total until the square is learned."""
    rules = syllabus.rules
    lessons = {square: each for square, each in syllabus.lessons.items() if block in (None, square.block)}
    square = next_square(lessons, progress.spots, now, roll, first=progress.changed)
    lesson, spot = lessons[square], progress.spots.get(square)
    if spot and spot.missed and not spot.is_learned:
        missed = from_number(rules, spot.missed)
        if not spot.level and syllabus.square_of(missed, missed.legal_actions) == square:
            return drill(rules, square.upcard, scores_of(missed), roll)
        total = missed.hands[0].score
        alike = [each for each in lesson.examples if _total(each.scores) == total]
        lesson = Lesson.of(alike or lesson.examples)
    return drill(rules, square.upcard, lesson.pick(roll).scores, roll)


def _total(scores: Sequence[int]) -> int:
    return calculate_hand_score(CARD_OF[score] for score in scores)


def scores_of(view: View) -> list[int]:
    """Of the hand in play."""
    return [card.score for card in view.hands[view.active or 0].cards]


def number_of_played(view: View) -> int:
    """For a hand from a real table, whose shoe may have dealt it one card twice. 0 if no one deck could."""
    scores = scores_of(view)
    copies = Counter(score for score in (view.upcard.score, *scores) if score != 10)
    if len(scores) > _MOST_CARDS or max(copies.values(), default=0) > len(SUITS):
        return 0
    return to_number(drill(view.rules, view.upcard.score, scores, roll=lambda: 0))


def drill(rules: Rules, upcard: int, scores: Sequence[int], roll: Roll) -> View:
    """With cards from one deck, so that any table could have dealt them."""
    deck = sorted(DECK, key=lambda _: roll())
    cards: list[Card] = []
    for score in (upcard, *scores):
        cards.append(next(card for card in deck if card.score == score and card not in cards))
    # Three cards stay lowest first, as a hand that was worth hitting.
    return facing(rules, cards[0], cards[1:] if len(scores) > 2 else sorted(cards[1:], key=deck.index))


def to_number(view: View) -> int:
    """Stored and posted, so its form never changes: a digit for each card, the upcard last."""
    cards = (view.upcard, *view.hands[0].cards)
    return sum((DECK.index(card) + 1) * int(_BASE**place) for place, card in enumerate(cards))


def from_number(rules: Rules, number: int) -> View:
    digits = []
    while number:
        number, digit = divmod(number, _BASE)
        digits.append(digit)
    if len(digits) < 3 or 0 in digits or len(set(digits)) < len(digits):
        raise UnknownControl
    upcard, *cards = (DECK[digit - 1] for digit in digits)
    view = facing(rules, upcard, cards)
    if view.hands[0].score >= 21:
        raise UnknownControl
    return view

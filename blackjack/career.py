"""A player's lifetime record in one server, and what earns each badge. None looks at the size of a bet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from math import ceil
from typing import NamedTuple

from blackjack.game.view import Hand, Outcome, View

PLACES = (1, 2, 3)
"""The ranks that win gold, silver and bronze."""
SKILL_MIN_DECISIONS = 100
MILLIONTHS = 1_000_000
_SCORE_STEP = 2**32


class Contest(StrEnum):
    SEASON = auto()
    TOURNAMENT = auto()
    EVENT = auto()


class Medals(NamedTuple):
    gold: int = 0
    silver: int = 0
    bronze: int = 0


class Badge(IntEnum):
    """Each is one bit of a stored number, so it keeps its value. They are listed in the order shown."""

    BLACKJACK = 1 << 0
    DOUBLED_21 = 1 << 1
    FIVE_CARD_21 = 1 << 2
    SIX_SEVEN_EIGHT = 1 << 3
    THREE_SEVENS = 1 << 4
    SIX_CARDS = 1 << 5
    BLACK_JACK = 1 << 6
    STANDOFF = 1 << 7
    LONG_BUST = 1 << 8
    TWIN_ACES = 1 << 9
    FOUR_HANDS = 1 << 10
    HOT_STREAK = 1 << 11
    SHARP = 1 << 12
    FLAWLESS = 1 << 13
    SOFT_DOUBLE = 1 << 14
    WISE_SURRENDER = 1 << 15
    BEAT_THE_CHART = 1 << 16
    CHART_LEARNED = 1 << 17
    PERFECT_CHALLENGE = 1 << 18
    CHALLENGE_WEEK = 1 << 19

    @classmethod
    def among(cls, bits: int) -> list["Badge"]:
        return [badge for badge in cls if bits & badge]


class Tip(IntEnum):
    """Bits of a stored number, as badges are."""

    EVENT = 1 << 0
    TRAIN = 1 << 1
    STRATEGY = 1 << 2
    FAIR = 1 << 3
    SKILL_BOARD = 1 << 4
    CHALLENGE = 1 << 5
    TABLE = 1 << 6
    LEADERBOARD = 1 << 7
    SHARE = 1 << 8


class Progress(NamedTuple):
    done: int
    goal: int


# The badges that are earned step by step: the field of `Career` that counts the steps, and how many it takes.
GOALS = {
    Badge.HOT_STREAK: ("best_win_streak", 7),
    Badge.SHARP: ("best_right_moves", 25),
    Badge.FLAWLESS: ("best_right_moves", 100),
    Badge.CHART_LEARNED: ("chart_percent", 100),
    Badge.CHALLENGE_WEEK: ("best_challenge_streak", 7),
}


@dataclass(slots=True)
class Career:
    rounds: int = 0
    blackjacks: int = 0
    badges: int = 0
    best_win_streak: int = 0
    right_moves: int = 0
    """In a row, up to the last one that the coach has graded."""
    best_right_moves: int = 0
    mistakes: int = 0
    chart_percent: int = 0
    best_challenge_streak: int = 0
    shared: int = 0
    """1 while others may look it up."""
    grade_from: int = 0
    """The oldest finished round that the coach has yet to grade, or 0 if there is none."""
    unannounced: int = 0
    """Badges that the coach has given since the last result."""
    last_round: int = 0
    """With the next two, so that a result says the same however often it is drawn."""
    last_badges: int = 0
    last_tip: int = 0

    def earn(self, badges: int = 0) -> int:
        """Add these, and any whose goal is reached. Returns those that are new."""
        for badge, (steps, goal) in GOALS.items():
            if getattr(self, steps) >= goal:
                badges |= badge
        new = badges & ~self.badges
        self.badges |= new
        return new

    def progress(self, badge: Badge) -> Progress | None:
        """None for a badge that is earned all at once."""
        if badge not in GOALS:
            return None
        steps, goal = GOALS[badge]
        return Progress(min(getattr(self, steps), goal), goal)

    def count_move(self, *, right: bool, badges: int) -> None:
        """The coach's grade comes later than the result, so the next result tells of what it earns."""
        self.right_moves = self.right_moves + 1 if right else 0
        self.best_right_moves = max(self.best_right_moves, self.right_moves)
        self.mistakes += not right
        self.unannounced |= self.earn(badges)

    def count_round(self, round_id: int, view: View, win_streak: int, *, has_moves: bool) -> None:
        if has_moves:
            self.grade_from = min(self.grade_from or round_id, round_id)
        self.rounds += 1
        self.blackjacks += is_blackjack(view)
        self.best_win_streak = max(self.best_win_streak, win_streak)
        new = self.earn(sum(set(_rare_hands(view))))
        self.last_round, self.last_badges, self.last_tip = round_id, new | self.unannounced, 0
        self.unannounced = 0


class Skill(NamedTuple):
    """A season's Casino decisions that were made without Hint."""

    decisions: int = 0
    lost: int = 0
    """What their mistakes are expected to cost, in millionths of a bet."""

    def after(self, costs: Sequence[float]) -> "Skill":
        return Skill(self.decisions + len(costs), self.lost + sum(ceil(cost * MILLIONTHS) for cost in costs))

    @property
    def score(self) -> int | None:
        """For the board, in one number that is higher for less loss, and then for more decisions."""
        if self.decisions < SKILL_MIN_DECISIONS:
            return None
        # In thousandths of a bet for 100 decisions, as shown. Rounded up, so that 0 means no mistake.
        rate = ceil(self.lost / (10 * self.decisions))
        return self.decisions - rate * _SCORE_STEP


def read_score(score: int) -> tuple[float, int]:
    """The bets lost for each 100 decisions, and the number of decisions, of a `Skill.score`."""
    steps, decisions = divmod(score, _SCORE_STEP)
    return -steps / 1000, decisions


def is_blackjack(view: View) -> bool:
    """21 on the deal, at either table."""
    return len(view.hands) == 1 and len(view.hands[0].cards) == 2 and view.hands[0].score == 21


def _rare_hands(view: View) -> Iterator[Badge]:
    hands = view.hands
    twenty_ones = [hand for hand in hands if hand.score == 21]
    for hand in twenty_ones:
        yield from _rare_21(hand)
    if twenty_ones and is_blackjack(view):
        yield Badge.BLACKJACK
        if all(card.value in ("A", "J") and card.color == "black" for card in hands[0].cards):
            yield Badge.BLACK_JACK
        if len(view.dealer) == 2 and view.dealer_score == 21:
            yield Badge.STANDOFF
    if len(twenty_ones) == 2 and all(hand.cards[0].value == "A" for hand in hands):
        yield Badge.TWIN_ACES
    if len(hands) == 4 and all(hand.outcome in (Outcome.HIGHER, Outcome.DEALER_BUST) for hand in hands):
        yield Badge.FOUR_HANDS
    for hand in hands:
        if len(hand.cards) >= 6 and hand.score <= 21:
            yield Badge.SIX_CARDS
        if len(view.dealer) >= 6 and hand.outcome is Outcome.DEALER_BUST:
            yield Badge.LONG_BUST


def _rare_21(hand: Hand) -> Iterator[Badge]:
    scores = sorted([card.score for card in hand.cards])
    if hand.doubled:
        yield Badge.DOUBLED_21
    if len(scores) >= 5:
        yield Badge.FIVE_CARD_21
    if scores == [6, 7, 8]:
        yield Badge.SIX_SEVEN_EIGHT
    if scores == [7, 7, 7]:
        yield Badge.THREE_SEVENS

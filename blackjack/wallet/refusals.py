"""Why a bet, a move or a claim is refused, in any game."""

from dataclasses import dataclass
from decimal import Decimal

from blackjack.game.view import Action
from blackjack.refusals import DeadEnd, Refusal


class UnknownRound(DeadEnd):
    pass


class NotYourTable(DeadEnd):
    pass


class RoundVoided(DeadEnd):
    pass


class RoundOver(DeadEnd):
    pass


class RoundNotOver(Refusal):
    pass


@dataclass
class MoveNotAllowed(Refusal):
    action: Action
    allowed: frozenset[Action]


@dataclass
class CannotAffordMove(Refusal):
    action: Action
    cost: int
    balance: int


class BetUnreadable(Refusal):
    pass


@dataclass
class BetTooLong(Refusal):
    limit: int


@dataclass
class BetAmbiguous(Refusal):
    readings: tuple[Decimal, Decimal]
    percent: bool


class BetNotWhole(Refusal):
    pass


@dataclass
class BetOutsideLimits(Refusal):
    stake: int
    min_bet: int
    max_bet: int
    balance: int


@dataclass
class CannotAffordBet(Refusal):
    stake: int
    balance: int


@dataclass
class OutOfChips(Refusal):
    balance: int
    min_bet: int
    daily_chips: int
    next_daily: int | None
    earnable: int


BAD_BETS = (BetUnreadable, BetTooLong, BetAmbiguous, BetNotWhole, BetOutsideLimits, CannotAffordBet)
"""Those that another bet would cure."""


@dataclass
class OnBreak(DeadEnd):
    until: int


class Banned(DeadEnd):
    pass


@dataclass
class DailyClaimed(Refusal):
    next_due: int


class DailyOff(DeadEnd):
    pass


@dataclass
class BadPlayerSeed(Refusal):
    limit: int


class SeatedAtTable(Refusal):
    pass

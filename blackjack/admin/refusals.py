"""Why an admin's command is refused."""

from dataclasses import dataclass

from blackjack.refusals import Refusal


@dataclass
class LimitsCrossed(Refusal):
    min_bet: int
    max_bet: int


@dataclass
class NobodyCouldBet(Refusal):
    starting_chips: int
    min_bet: int


class NoWallet(Refusal):
    pass


@dataclass
class NothingToTake(Refusal):
    in_play: int


class AlreadyBanned(Refusal):
    pass


class NotBanned(Refusal):
    pass


class AlreadyRemoved(Refusal):
    pass


class AlreadyReset(Refusal):
    pass

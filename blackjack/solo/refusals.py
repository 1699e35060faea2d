"""Why something is refused at a solo table."""

from dataclasses import dataclass

from blackjack.refusals import DeadEnd, Refusal


class NoOpenRound(DeadEnd):
    pass


@dataclass
class OldCopy(Refusal):
    """The press was on a message that the table has left."""

    round_id: int


class BetOnClassic(Refusal):
    pass


class EarningOff(DeadEnd):
    pass


class FinishRoundFirst(Refusal):
    pass


class ClaimFirst(Refusal):
    pass


@dataclass
class NotBroke(DeadEnd):
    balance: int


@dataclass
class EarnedEnough(Refusal):
    next_daily: int

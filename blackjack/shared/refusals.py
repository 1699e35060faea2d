"""Why something is refused at a shared table."""

from dataclasses import dataclass

from blackjack.refusals import Refusal


class TableClosed(Refusal):
    pass


class TableMoved(Refusal):
    pass


class TableFull(Refusal):
    pass


class BettingClosed(Refusal):
    pass


class ClockRanOut(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotDealtIn(Refusal):
    pass


class BetweenDeals(Refusal):
    """A move was asked of a seat with no cards in play."""


class DealOver(Refusal):
    """The press was meant for an earlier deal."""


class DealNotOver(Refusal):
    pass


class InsuranceFirst(Refusal):
    pass


class NoMoveDue(Refusal):
    pass


class NeedsARival(Refusal):
    pass


class PlayingAlone(Refusal):
    pass


@dataclass
class AlreadyOpened(Refusal):
    table_id: int | None
    """None if it is in another server."""


@dataclass
class WouldForfeit(Refusal):
    table_id: int


@dataclass
class TooManyTables(Refusal):
    limit: int


@dataclass
class NotInTournament(Refusal):
    out: bool

"""Why something is refused at a shared table."""

from dataclasses import dataclass

from blackjack.refusals import Refusal


class TableClosed(Refusal):
    pass


class TableMoved(Refusal):
    pass


class TableFull(Refusal):
    pass


@dataclass
class BettingClosed(Refusal):
    is_tournament: bool


class ClockRanOut(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotDealtIn(Refusal):
    pass


@dataclass
class BetweenDeals(Refusal):
    """A move was asked of a seat with no cards in play."""

    must_join: bool


class DealOver(Refusal):
    """The press was meant for an earlier deal."""


class DealNotOver(Refusal):
    pass


class InsuranceFirst(Refusal):
    pass


class NoMoveDue(Refusal):
    pass


class TournamentOver(Refusal):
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
class TooManyTables(Refusal):
    limit: int


@dataclass
class NotInTournament(Refusal):
    out: bool

"""A tournament's ranks, who has won it, and whether that win counts."""

from enum import Enum, auto
from typing import NamedTuple

from blackjack.career import PLACES
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.model import Phase


class Ending(Enum):
    RANKED = auto()
    """Only this kind counts in stats, boards and medals."""
    TOO_FEW_HANDS = auto()
    ABANDONED = auto()
    """Nobody bet on a hand."""


class Place(NamedTuple):
    rank: int = 0
    has_won: bool = False
    has_medal: bool = False
    missed_hands: bool = False
    """It is behind those who played their share, whatever its stack."""


def places(table: StoredTable) -> list[Place]:
    """For each seat, in their order. Until the end they go by stack alone."""
    ending = ending_of(table)
    is_decided = bool(table.number) and ending in (Ending.RANKED, Ending.TOO_FEW_HANDS)
    running = [seat for seat in table.seats if _is_in_the_running(table, seat)]
    # Doing nothing loses only the smallest bet on each hand, which would often be enough to win.
    ahead = [seat for seat in running if is_decided and _played_enough(table, seat)] or running

    def score(seat: Seat) -> tuple[bool, bool, int]:
        return seat in ahead, seat in running, seat.stack

    def place(seat: Seat) -> Place:
        rank = 1 + sum(score(other) > score(seat) for other in table.seats)
        has_won = is_decided and rank == 1 and seat in running
        beat_somebody = any(score(other) < score(seat) for other in table.seats)
        is_placed = rank in PLACES and beat_somebody and _played_enough(table, seat)
        missed_hands = seat in running and seat not in ahead
        return Place(rank, has_won, ending is Ending.RANKED and is_placed, missed_hands)

    return [place(seat) for seat in table.seats]


def ending_of(table: StoredTable) -> Ending | None:
    if table.phase is not Phase.PODIUM:
        return None
    if not is_finished(table):
        return Ending.ABANDONED
    played = [seat for seat in table.seats if _played_enough(table, seat)]
    # Those who played rank first, so the winner is among them if any of them is still in the running.
    if len(played) > 1 and any(_is_in_the_running(table, seat) for seat in played):
        return Ending.RANKED
    return Ending.TOO_FEW_HANDS


def is_finished(table: StoredTable) -> bool:
    """Between hands."""
    return table.number == table.hands or has_no_rivals(table)


def has_no_rivals(table: StoredTable) -> bool:
    return sum(not seat.gone for seat in table.seats) < 2


def _played_enough(table: StoredTable, seat: Seat) -> bool:
    """Half of the hands. Going broke cuts that short, also for whoever is left. Leaving does not."""
    ended_by_chips = not seat.gone and any(other.broke_on == table.number for other in table.seats)
    return 2 * seat.played >= (seat.broke_on or (table.number if ended_by_chips else table.hands))


def _is_in_the_running(table: StoredTable, seat: Seat) -> bool:
    """If the last players all go broke on one hand, they still beat those who were out before."""
    return not seat.gone or (seat.position is not None and all(other.gone for other in table.seats))

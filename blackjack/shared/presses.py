"""What every press at a table has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from blackjack.db.queries import tables
from blackjack.db.transaction import Transaction
from blackjack.game.view import View
from blackjack.refusals import Refusal
from blackjack.shared.dealer import Dealer
from blackjack.shared.refusals import (
    BettingClosed,
    ClockRanOut,
    NoMoveDue,
    NotDealtIn,
    NotInTournament,
    TableClosed,
    TableFull,
    TableMoved,
    TournamentOver,
)
from blackjack.shared.state import SharedState, state_of
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller
from blackjack.wallet.refusals import RoundVoided

_OUT_OF_STEP = (BettingClosed, NoMoveDue, NotDealtIn, NotInTournament, RoundVoided, TableFull, TournamentOver)
"""The message may be out of date, with only this press able to redraw it."""


class Pressed(NamedTuple):
    """The table that a press is for, as the process that heard it knows it."""

    table_id: int
    message_id: int | None = None
    """None for a press that came from anywhere but the table's own message."""
    outage_ended: int = 0
    """When its players were last unable to press."""


class Remark(Enum):
    BROUGHT_BACK = auto()
    """They asked for a new table, and get the one that they are already at."""
    LATE_REMATCH = auto()
    LEFT = auto()
    WOULD_FORFEIT = auto()
    """Leave has done nothing yet: they must confirm it."""


@dataclass(slots=True)
class PressResult:
    """The table after a press, and what only the presser is told."""

    state: SharedState
    notice: Remark | None = None
    replaced: SharedState | None = None
    """Their deserted table, which closed to make way for this one."""
    refusal: Refusal | None = None
    """For a press that did nothing itself, but found the table changed. Raising it would undo that."""
    bet: int | None = None
    move: tuple[View, View] | None = None
    """Their own hands before and after."""


def dealer_at(tx: Transaction, caller: Caller, table_id: int) -> Dealer:
    table = tables.get(tx, table_id)
    if not table or table.guild_id != caller.wallet.guild_id:
        raise TableClosed
    return Dealer(tx, table, caller.now)


def at_table(
    tx: Transaction, caller: Caller, pressed: Pressed, act: Callable[[Dealer], PressResult]
) -> PressResult:
    """`act` must raise its refusals before it changes anything."""
    dealer = dealer_at(tx, caller, pressed.table_id)
    table = dealer.table
    if pressed.message_id and pressed.message_id < table.message_id:
        raise TableMoved
    version, deadline = table.version, table.deadline
    was_away = _note_presence(dealer, caller)
    if dealer.is_overdue:
        dealer.allow_for_outage(pressed.outage_ended)
    if dealer.is_overdue:
        dealer.run_out()
        _note_presence(dealer, caller)
        return saved(dealer, refusal=TableClosed() if dealer.closed else ClockRanOut())
    # Either is kept even if the press itself does nothing, or is refused.
    has_changed = was_away or table.deadline != deadline
    try:
        done = act(dealer)
    except Refusal as refusal:
        if not (has_changed or isinstance(refusal, _OUT_OF_STEP)):
            raise
        done = PressResult(state_of(dealer), refusal=refusal)
    if has_changed and table.version == version:
        done.state = saved(dealer).state
    caller.podium_waits |= dealer.bank.has_seen_a_podium
    return done


def is_away(tx: Transaction, caller: Caller, table_id: int) -> bool:
    seat = dealer_at(tx, caller, table_id).table.seat_of(caller.wallet.user_id)
    return seat is not None and seat.away


@locks.server
def come_back(tx: Transaction, caller: Caller, table_id: int) -> SharedState | None:
    """For a press that otherwise leaves the table alone, such as Hint."""
    dealer = dealer_at(tx, caller, table_id)
    return saved(dealer).state if _note_presence(dealer, caller) else None


def saved(
    dealer: Dealer,
    *,
    notice: Remark | None = None,
    refusal: Refusal | None = None,
    bet: int | None = None,
    move: tuple[View, View] | None = None,
) -> PressResult:
    dealer.save()
    return PressResult(state_of(dealer), notice, refusal=refusal, bet=bet, move=move)


def _note_presence(dealer: Dealer, caller: Caller) -> bool:
    """Returns whether they had been away."""
    if not (seat := dealer.table.seat_of(caller.wallet.user_id)):
        return False
    was_away, seat.away = seat.away, False
    return was_away

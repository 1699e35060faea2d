"""What every press at a table has in common."""

from collections.abc import Callable
from dataclasses import dataclass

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
)
from blackjack.shared.state import SharedState, state_of
from blackjack.wallet.caller import Caller
from blackjack.wallet.refusals import RoundVoided

_OUT_OF_STEP = (BettingClosed, NoMoveDue, NotDealtIn, NotInTournament, RoundVoided, TableFull)
"""Raised before any change. The message may be out of date, with only this press able to redraw it."""


@dataclass(slots=True)
class PressResult:
    """The table after a press, and what only the presser is told."""

    state: SharedState
    instead: bool = False
    """They asked for a new table, and get the one that they are already at."""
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
    tx: Transaction,
    caller: Caller,
    table_id: int,
    message_id: int | None,
    act: Callable[[Dealer], PressResult],
) -> PressResult:
    """`message_id` is None for a press that came from anywhere but the table's own message."""
    dealer = dealer_at(tx, caller, table_id)
    if message_id and message_id < dealer.table.message_id:
        raise TableMoved
    if dealer.is_overdue:
        dealer.run_out()
        return saved(dealer, refusal=TableClosed() if dealer.closed else ClockRanOut())
    try:
        done = act(dealer)
    except _OUT_OF_STEP as refusal:
        return PressResult(state_of(dealer), refusal=refusal)
    caller.podium_waits |= dealer.bank.has_seen_a_podium
    return done


def saved(
    dealer: Dealer,
    *,
    refusal: Refusal | None = None,
    bet: int | None = None,
    move: tuple[View, View] | None = None,
) -> PressResult:
    dealer.save()
    return PressResult(state_of(dealer), refusal=refusal, bet=bet, move=move)

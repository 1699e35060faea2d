"""A seat's moves, and what the coach and the proof may know of its hand."""

from blackjack.db.queries import accounts, grading
from blackjack.db.queries.tables import Seat
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action, Insurance
from blackjack.model import Phase
from blackjack.practice.coaching import HandInPlay
from blackjack.practice.refusals import HintsOff
from blackjack.shared.banks import was_committed
from blackjack.shared.dealer import Dealer
from blackjack.shared.presses import Pressed, PressResult, at_table, dealer_at, saved
from blackjack.shared.refusals import (
    BetweenDeals,
    ClockRanOut,
    DealNotOver,
    DealOver,
    InsuranceFirst,
    NoMoveDue,
    NotDealtIn,
    NotInTournament,
)
from blackjack.shared.state import state_of
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller
from blackjack.wallet.fairness import Proof, proof_of
from blackjack.wallet.refusals import RoundVoided
from blackjack.wallet.settling import checked_move

_SECOND_TAP = 700 << 22
"""0.7 seconds, as a difference between two of Discord's ids."""


@locks.server
def press(
    tx: Transaction,
    caller: Caller,
    pressed: Pressed,
    number: int,
    moves_seen: int,
    action: Action,
) -> PressResult:
    """`moves_seen` is how many moves, by anyone, were in Discord's copy of the message when it was pressed.

    The player can't have seen more than that, but may have seen less: their screen lags behind that copy.
    """

    def act(dealer: Dealer) -> PressResult:
        table = dealer.table
        if number != table.number:
            return PressResult(state_of(dealer), refusal=DealOver())
        seat = _own_seat(dealer, caller)
        own = [move for position, move in table.moves if position == seat.position]
        unseen = any(position == seat.position for position, _ in table.moves[moves_seen:])
        if own and own[-1].by_clock and (unseen or table.phase is not Phase.PLAYING):
            return PressResult(state_of(dealer), refusal=ClockRanOut())
        if unseen or caller.interaction_id < seat.moved_by + _SECOND_TAP:
            return PressResult(state_of(dealer))  # A second tap.
        return _move(dealer, caller, seat, action)

    return at_table(tx, caller, pressed, act)


@locks.server
def type_move(tx: Transaction, caller: Caller, pressed: Pressed, action: Action) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if table.phase is not Phase.PLAYING:
            raise BetweenDeals(must_join=not (seat and table.holds(seat)))
        return _move(dealer, caller, _own_seat(dealer, caller), action)

    return at_table(tx, caller, pressed, act)


@locks.player
def position(tx: Transaction, caller: Caller, table_id: int, number: int) -> HandInPlay:
    """For a Hint, after which the next move is not graded."""
    dealer = dealer_at(tx, caller, table_id)
    if number != dealer.table.number or dealer.table.phase is not Phase.PLAYING:
        raise DealOver
    if not dealer.table.hints:
        raise HintsOff
    seat = _own_seat(dealer, caller)
    assert dealer.deal
    assert seat.position is not None
    view = dealer.deal.view(seat.position)
    if not view.legal_actions:
        raise NoMoveDue
    balance = accounts.load(tx, caller.wallet, caller.now).balance
    if seat.round_id:
        made = sum(mover == seat.position for mover, _ in dealer.table.moves)
        grading.note_hint(tx, caller.wallet, seat.round_id, made)
    return HandInPlay(view, view.affordable_actions(balance))


def own_round_id(tx: Transaction, caller: Caller, table_id: int, number: int) -> int:
    dealer = dealer_at(tx, caller, table_id)
    if number != dealer.table.number:
        raise DealOver
    if not (round_id := _own_seat(dealer, caller).round_id):
        raise NotDealtIn
    return round_id


def last_proof(tx: Transaction, caller: Caller, table_id: int, number: int) -> Proof:
    """For anyone who asks: a tournament's hands are nobody's rounds, so only the table has its last one."""
    dealer = dealer_at(tx, caller, table_id)
    table, deal = dealer.table, dealer.deal
    if number != table.number or not (deal and table.seeds):
        raise DealOver
    if not deal.is_over:
        raise DealNotOver
    return proof_of(table.seeds, table.rules, deal.drawn, was_committed(table), table.next_seed)


def _own_seat(dealer: Dealer, caller: Caller) -> Seat:
    seat = dealer.table.seat_of(caller.wallet.user_id)
    if seat and seat.position is not None:
        return seat
    if dealer.table.is_tournament and dealer.table.phase is not Phase.PODIUM:
        raise NotInTournament(out=seat is not None)
    raise RoundVoided if seat and seat.round_id else NotDealtIn


def _move(dealer: Dealer, caller: Caller, seat: Seat, action: Action) -> PressResult:
    assert dealer.deal
    assert seat.position is not None
    position, before = seat.position, dealer.deal.seats[seat.position]
    if before.is_over:
        return PressResult(state_of(dealer), refusal=DealOver())
    if dealer.bank.absent([seat]):
        dealer.drop_absent()
        dealer.carry_on()
        return saved(dealer, refusal=RoundVoided())
    if not before.legal_actions:
        raise NoMoveDue
    if before.insurance is Insurance.OFFERED and action not in before.legal_actions:
        raise InsuranceFirst
    move = checked_move(before, action, dealer.bank.spare_chips(seat, before))
    seat.moved_by = caller.interaction_id
    dealer.play(seat, move)
    return saved(dealer, move=(before, dealer.deal.seats[position]))

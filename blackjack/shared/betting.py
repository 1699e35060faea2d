"""Between deals: Join, Bet, Change bet, Leave and Deal. No chip moves here until the cards are dealt."""

from blackjack.db.queries import rounds
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.db.transaction import Transaction
from blackjack.game.rules import MAX_SEATS
from blackjack.model import Phase
from blackjack.refusals import Refusal
from blackjack.shared import banks, standings
from blackjack.shared.dealer import Dealer
from blackjack.shared.presses import Pressed, PressResult, Remark, at_table, saved
from blackjack.shared.refusals import (
    BettingClosed,
    NeedsARival,
    NotInTournament,
    NotSeated,
    PlayingAlone,
    TableClosed,
    TableFull,
    TournamentOver,
)
from blackjack.shared.state import state_of, usual_bet
from blackjack.wallet import bets, locks
from blackjack.wallet.caller import Caller, check_may_bet
from blackjack.wallet.fairness import NO_DEAL_ID
from blackjack.wallet.refusals import SeatedAtTable

_LEAVERS_SHOWN = 3


@locks.server
def enter(tx: Transaction, caller: Caller, pressed: Pressed) -> PressResult:
    """A tournament's Join. It never bets, even if the tournament has started since it was drawn."""

    def act(dealer: Dealer) -> PressResult:
        if dealer.table.phase is Phase.ENTRY:
            add_entrant(tx, caller, dealer)
            return saved(dealer)
        if not dealer.table.seat_of(caller.wallet.user_id):
            raise NotInTournament(out=False)
        return PressResult(state_of(dealer))

    return at_table(tx, caller, pressed, act)


@locks.server
def join(tx: Transaction, caller: Caller, pressed: Pressed, number: int) -> PressResult:
    """`number` is how many deals there had been when the button was drawn, so it bets on no later one."""

    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if table.phase is Phase.ENTRY:  # In a lobby that version 1.1 posted.
            add_entrant(tx, caller, dealer)
            return saved(dealer)
        is_open = table.phase is Phase.BETTING and number == table.number
        if seat and (seat.bet if is_open else seat.position is not None and seat.bet_id != NO_DEAL_ID):
            return PressResult(state_of(dealer))  # A second tap.
        if not is_open:
            raise _too_late(table, seat)
        place_bet(tx, caller, dealer, None)
        return saved(dealer)

    return at_table(tx, caller, pressed, act)


@locks.server
def change_bet(tx: Transaction, caller: Caller, pressed: Pressed, typed: str) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        if dealer.table.phase is not Phase.BETTING:
            raise _too_late(dealer.table, dealer.table.seat_of(caller.wallet.user_id))
        return saved(dealer, bet=place_bet(tx, caller, dealer, typed))

    return at_table(tx, caller, pressed, act)


@locks.server
def leave(tx: Transaction, caller: Caller, pressed: Pressed) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if table.is_tournament and table.phase is not Phase.ENTRY:
            if not seat or not table.holds(seat):
                raise _too_late(table, seat)
            return PressResult(state_of(dealer), Remark.WOULD_FORFEIT)
        if not seat:
            raise NotSeated
        if seat.has_left:
            return PressResult(state_of(dealer))  # A second tap.
        if table.phase is Phase.PLAYING and seat.position is not None:
            raise SeatedAtTable
        was_idle = dealer.is_idle
        leavers = [other for other in table.seats if other.has_left and other.position is None]
        if len(leavers) >= _LEAVERS_SHOWN:
            table.seats.remove(leavers[0])
        seat.bet, seat.last_bet, seat.gone = None, None, True
        if table.phase is Phase.BETTING:
            if dealer.is_idle and not was_idle:
                dealer.restart_clock()
            dealer.deal_if_ready()
        return saved(dealer, notice=Remark.LEFT)

    return at_table(tx, caller, pressed, act)


@locks.server
def forfeit(tx: Transaction, caller: Caller, pressed: Pressed) -> PressResult:
    """Leaving a tournament, confirmed. The next hand may have been dealt while they thought about it."""

    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if not seat or seat.gone:
            return PressResult(state_of(dealer))  # A second tap.
        if not table.is_tournament or table.phase not in (Phase.BETTING, Phase.PLAYING):
            raise TableClosed
        dealer.forfeit(seat)
        return saved(dealer)

    return at_table(tx, caller, pressed, act)


@locks.server
def deal_now(tx: Transaction, caller: Caller, pressed: Pressed, number: int) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        # In a tournament this only starts it: later, it would force the others to the smallest bet.
        if number != table.number or table.phase is not (
            Phase.ENTRY if table.is_tournament else Phase.BETTING
        ):
            return PressResult(state_of(dealer))
        if not seat or not table.holds(seat):
            raise NotSeated
        if not table.is_tournament:
            dealer.start_deal()
        elif standings.has_no_rivals(table):
            raise NeedsARival
        else:
            table.seats = list(filter(table.holds, table.seats))
            dealer.open_betting()
        return saved(dealer)

    return at_table(tx, caller, pressed, act)


def add_entrant(tx: Transaction, caller: Caller, dealer: Dealer) -> None:
    table, seat = dealer.table, _own_or_new_seat(dealer.table, caller)
    entrants = list(filter(table.holds, table.seats))
    if seat in entrants:
        return
    if len(entrants) == MAX_SEATS:
        raise TableFull
    _check_free(tx, caller, dealer, seat)
    seat.stack = banks.STACK
    _sit_down(table, seat, caller)
    dealer.restart_clock()


def place_bet(tx: Transaction, caller: Caller, dealer: Dealer, typed: str | None) -> int:
    """With nothing typed, the amount that the table shows for this player."""
    table, was_idle = dealer.table, dealer.is_idle
    seat = _own_or_new_seat(table, caller)
    if table.is_tournament and (seat not in table.seats or seat.gone):
        raise NotInTournament(out=seat.gone)
    _check_free(tx, caller, dealer, seat)
    balance, settings = dealer.bank.limits(seat)
    if typed is None:
        bets.check_stake(stake := usual_bet(table, seat), balance, settings)
    else:
        stake = bets.read_bet(typed, balance, settings, caller.locale)
    seat.bet = stake
    _sit_down(table, seat, caller)
    if was_idle:
        dealer.restart_clock()
    dealer.deal_if_ready()
    return stake


def _own_or_new_seat(table: StoredTable, caller: Caller) -> Seat:
    user_id = caller.wallet.user_id
    seat = table.seat_of(user_id) or Seat(user_id, caller.name, caller.interaction_id)
    seat.name = caller.name
    return seat


def _sit_down(table: StoredTable, seat: Seat, caller: Caller) -> None:
    seat.bet_id, seat.gone = caller.interaction_id, False
    if seat not in table.seats:
        table.seats.append(seat)


def _check_free(tx: Transaction, caller: Caller, dealer: Dealer, seat: Seat) -> None:
    account = dealer.bank.account(seat)
    check_may_bet(account, caller.now)
    if account.table_id not in (None, dealer.table.id):
        raise SeatedAtTable
    if not account.table_id and rounds.open_at(tx, account.wallet):
        raise PlayingAlone


def _too_late(table: StoredTable, seat: Seat | None) -> Refusal:
    if table.phase is Phase.PODIUM:
        return TournamentOver()
    if table.is_tournament and (not seat or seat.gone):
        return NotInTournament(out=seat is not None)
    return TableFull() if not seat and len(table.bets) == MAX_SEATS else BettingClosed(table.is_tournament)

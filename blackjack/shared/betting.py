"""Between deals: Join, Change bet, Leave and Deal. Nothing here moves a chip until the cards are dealt."""

from blackjack.db.queries import rounds
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.db.transaction import Transaction
from blackjack.game.rules import MAX_SEATS
from blackjack.model import Phase
from blackjack.shared import banks
from blackjack.shared.dealer import Dealer
from blackjack.shared.presses import PressResult, at_table, saved
from blackjack.shared.refusals import (
    BettingClosed,
    NeedsARival,
    NotInTournament,
    NotSeated,
    PlayingAlone,
    TableClosed,
    TableFull,
    WouldForfeit,
)
from blackjack.shared.state import state_of, usual_bet
from blackjack.wallet import bets, locks
from blackjack.wallet.caller import Caller, check_may_bet
from blackjack.wallet.refusals import SeatedAtTable


@locks.server
def join(tx: Transaction, caller: Caller, table_id: int, message_id: int | None, number: int) -> PressResult:
    """`number` is how many deals there had been when the button was drawn, so it bets on no later one."""

    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if table.phase is Phase.ENTRY:
            enter(tx, caller, dealer)
            return saved(dealer)
        is_open = table.phase is Phase.BETTING and number == table.number
        if seat and (seat.bet if is_open else seat.position is not None):
            return PressResult(state_of(dealer))  # A second tap.
        if not is_open:
            raise _too_late(table, seat)
        place_bet(tx, caller, dealer, None)
        return saved(dealer)

    return at_table(tx, caller, table_id, message_id, act)


@locks.server
def change_bet(
    tx: Transaction, caller: Caller, table_id: int, message_id: int | None, typed: str
) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        if dealer.table.phase is not Phase.BETTING:
            raise _too_late(dealer.table, dealer.table.seat_of(caller.wallet.user_id))
        return saved(dealer, bet=place_bet(tx, caller, dealer, typed))

    return at_table(tx, caller, table_id, message_id, act)


@locks.server
def leave(tx: Transaction, caller: Caller, table_id: int, message_id: int | None) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if not seat or seat.gone or table.phase is Phase.PODIUM:
            raise NotSeated
        if table.hands and table.phase is not Phase.ENTRY:
            raise WouldForfeit(table.id)
        if table.phase is Phase.PLAYING and seat.position is not None:
            raise SeatedAtTable
        was_idle = dealer.is_idle
        if seat.position is None:
            table.seats.remove(seat)
        else:
            seat.bet, seat.last_bet, seat.gone = None, None, True
        if table.phase is Phase.BETTING:
            if dealer.is_idle and not was_idle:
                dealer.restart_clock()
            dealer.deal_if_ready()
        return saved(dealer)

    return at_table(tx, caller, table_id, message_id, act)


@locks.server
def forfeit(tx: Transaction, caller: Caller, table_id: int, message_id: int | None) -> PressResult:
    """Leaving a tournament, confirmed. The next hand may have been dealt while they thought about it."""

    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        if not seat or seat.gone:
            return PressResult(state_of(dealer))  # A second tap.
        if not table.hands or table.phase not in (Phase.BETTING, Phase.PLAYING):
            raise TableClosed
        banks.withdraw(seat)
        if table.phase is Phase.BETTING:
            dealer.deal_if_ready()
        else:
            dealer.drop_absent()
            dealer.carry_on()
        return saved(dealer)

    return at_table(tx, caller, table_id, message_id, act)


@locks.server
def deal_now(
    tx: Transaction, caller: Caller, table_id: int, message_id: int | None, number: int
) -> PressResult:
    def act(dealer: Dealer) -> PressResult:
        table, seat = dealer.table, dealer.table.seat_of(caller.wallet.user_id)
        # In a tournament this only starts it: later, it would force the others to the smallest bet.
        if number != table.number or table.phase is not (Phase.ENTRY if table.hands else Phase.BETTING):
            return PressResult(state_of(dealer))
        if not seat or not table.holds(seat):
            raise NotSeated
        if not table.hands:
            dealer.start_deal()
        elif len(table.seats) < 2:
            raise NeedsARival
        else:
            dealer.open_betting()
        return saved(dealer)

    return at_table(tx, caller, table_id, message_id, act)


def enter(tx: Transaction, caller: Caller, dealer: Dealer) -> None:
    table = dealer.table
    if table.seat_of(caller.wallet.user_id):
        return
    if len(table.seats) == MAX_SEATS:
        raise TableFull
    seat = Seat(caller.wallet.user_id, caller.name, caller.interaction_id, stack=banks.STACK)
    seat.bet_id = caller.interaction_id
    _check_free(tx, caller, dealer, seat)
    table.seats.append(seat)
    dealer.restart_clock()


def place_bet(tx: Transaction, caller: Caller, dealer: Dealer, typed: str | None) -> int:
    """With nothing typed, the amount that the table shows for this player."""
    table, was_idle = dealer.table, dealer.is_idle
    seat = table.seat_of(caller.wallet.user_id)
    if table.hands and (not seat or seat.gone):
        raise NotInTournament(out=seat is not None)
    if not seat:
        seat = Seat(caller.wallet.user_id, caller.name, caller.interaction_id)
        table.seats.append(seat)
    seat.name = caller.name
    _check_free(tx, caller, dealer, seat)
    balance, settings = dealer.bank.limits(seat)
    if typed is None:
        bets.check_stake(stake := usual_bet(table, seat), balance, settings)
    else:
        stake = bets.read_bet(typed, balance, settings, caller.locale)
    seat.bet, seat.bet_id, seat.gone = stake, caller.interaction_id, False
    if was_idle:
        dealer.restart_clock()
    dealer.deal_if_ready()
    return stake


def _check_free(tx: Transaction, caller: Caller, dealer: Dealer, seat: Seat) -> None:
    account = dealer.bank.account(seat)
    check_may_bet(account, caller.now)
    if account.table_id not in (None, dealer.table.id):
        raise SeatedAtTable
    if not account.table_id and rounds.open_at(tx, account.wallet):
        raise PlayingAlone


def _too_late(table: StoredTable, seat: Seat | None) -> BettingClosed | NotInTournament | TableFull:
    if table.hands and (not seat or seat.gone):
        return NotInTournament(out=seat is not None)
    return TableFull() if not seat and len(table.bets) == MAX_SEATS else BettingClosed()

"""What a table does by itself: deal when betting ends, keep the clock, and pay when the round is over."""

from blackjack.db.queries import tables
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.db.records import Move, SeatMove
from blackjack.db.transaction import Transaction
from blackjack.game.deal import Deal, clock_move, shared_rules
from blackjack.game.rules import MAX_SEATS
from blackjack.game.shuffle import Seeds, new_server_seed, table_seed
from blackjack.game.view import Insurance
from blackjack.model import Phase
from blackjack.shared import banks, standings
from blackjack.wallet.replay import live_deal

IDLE_SECONDS = 600
GRACE = 1
"""Seconds past the deadline shown, for a press that is on its way."""


class Dealer:
    """One table for one transaction. `save` stores what has been done to it."""

    def __init__(self, tx: Transaction, table: StoredTable, now: int) -> None:
        self._tx, self._now = tx, now
        self.table = table
        self.bank = banks.bank_of(tx, table, now)
        self.closed = False
        self._unrecorded: set[int] = set()
        self.deal: Deal | None = None
        if table.seeds:
            self.deal = live_deal(table.rules, table.seeds, table.bets, table.moves)

    def save(self) -> None:
        if self.closed:
            self.table.version += 1
            tables.drop(self._tx, self.table)
        else:
            tables.save(self._tx, self.table)

    @property
    def is_overdue(self) -> bool:
        return self._now >= self.table.deadline + GRACE

    @property
    def is_idle(self) -> bool:
        """Whether the deadline is the one that closes the table."""
        table = self.table
        if table.phase is Phase.BETTING:
            return not table.is_tournament and not any(seat.bet for seat in table.seats)
        return table.phase is not Phase.PLAYING

    @property
    def wait(self) -> int:
        table = self.table
        if self.is_idle:
            return IDLE_SECONDS
        return table.seconds if table.number or table.is_tournament else 2 * table.seconds

    def restart_clock(self) -> None:
        self.table.deadline = self._now + self.wait

    def allow_for_outage(self, ended: int) -> None:
        """Nobody could press until `ended`, so an overdue table's time starts again from then."""
        # An idle table that has been open since then has lost nothing.
        if not (self.is_idle and ended < self.table.deadline):
            self.table.deadline = max(self.table.deadline, ended + self.wait)

    def run_out(self) -> None:
        if self.is_idle:
            self.closed = True
        elif self.table.phase is Phase.BETTING:
            self.start_deal()
        else:
            self.drop_absent()
            if self.deal:
                self._play_for(set(self.deal.waiting))
                self.carry_on()

    @property
    def regulars(self) -> list[Seat]:
        """Those whose bets the next deal waits for: a tournament's players, or else the last round's."""
        table = self.table
        seats = table.seats if table.is_tournament else self._in_deal()
        return [seat for seat in seats if not (seat.gone or seat.away)]

    def deal_if_ready(self) -> None:
        is_full = sum(seat.bet is not None for seat in self.table.seats) == MAX_SEATS
        if is_full or self.bank.is_finished() or (self.regulars and all(s.bet for s in self.regulars)):
            self.start_deal()

    def start_deal(self) -> None:
        table = self.table
        self.bank.close_betting()
        players = [seat for seat in table.seats if seat.bet]
        if table.is_tournament and (not players or self.bank.is_finished()):
            self._end_tournament()
            return
        if not players:
            self.open_betting()
            return
        accounts = [self.bank.account(seat) for seat in players]
        if not table.is_tournament:
            table.rules, table.hints = shared_rules(accounts[0].settings.rules), accounts[0].settings.hints
            self._forget_passers_by()
        own_seeds = table_seed(account.player_seed for account in accounts)
        table.seeds = Seeds(table.next_seed, own_seeds, max(seat.bet_id for seat in players))
        table.bets, table.moves = tuple(seat.bet or 0 for seat in players), ()
        table.phase, table.number, table.next_seed = Phase.PLAYING, table.number + 1, new_server_seed()
        for seat in table.seats:
            seat.position = seat.round_id = None
        self.deal = live_deal(table.rules, table.seeds, table.bets, ())
        for position, seat in enumerate(players):
            seat.position, seat.last_bet, seat.bet = position, seat.bet, None
            self._unrecorded.add(position)
        self._play_unattended_seats()
        self._record()

    def forfeit(self, seat: Seat) -> None:
        banks.withdraw(seat)
        if self.table.phase is Phase.BETTING:
            self.deal_if_ready()
        elif standings.has_no_rivals(self.table):
            self._void_deal()
        else:
            self.carry_on()

    def play(self, seat: Seat, move: Move) -> None:
        assert seat.position is not None
        self._make(seat.position, move)
        self.carry_on()

    def carry_on(self) -> None:
        if not self.deal:
            return
        self._play_unattended_seats()
        if self.deal.is_over:
            self.drop_absent()
            if not self.table.seeds:
                return
        self._record()

    def drop_absent(self) -> None:
        """Seats whose round was closed leave the deal. With nobody left it is void, its seed unrevealed."""
        for seat in self.bank.absent(self._in_deal()):
            seat.position = None
        if not self._in_deal():
            self._void_deal()

    def open_betting(self) -> None:
        if self.bank.is_finished():
            self._end_tournament()
        else:
            self.table.phase = Phase.BETTING
            self.restart_clock()

    def _end_tournament(self) -> None:
        banks.crown(self._tx, self.bank, self.table)
        self.restart_clock()

    def _void_deal(self) -> None:
        table = self.table
        self.deal, table.seeds, table.bets, table.moves = None, None, (), ()
        for seat in table.seats:
            seat.position = None
        self.open_betting()

    def _record(self) -> None:
        """Bring the chips and the clock in line with the deal."""
        assert self.deal
        due = [seat for seat in self._in_deal() if self.deal.is_over or seat.position in self._unrecorded]
        for seat in due:
            assert seat.position is not None
            self.bank.record(seat, self.deal.seats[seat.position])
        if self.deal.is_over:
            self.open_betting()
        else:
            self.restart_clock()

    def _in_deal(self) -> list[Seat]:
        return [seat for seat in self.table.seats if seat.position is not None]

    def _make(self, position: int, move: Move) -> None:
        assert self.deal
        self.deal = self.deal.play(position, move.action)
        self.table.moves += (SeatMove(position, move),)
        self._unrecorded.add(position)

    def _play_unattended_seats(self) -> None:
        """An away seat is played only once it holds somebody up, so its player can come back until then."""
        assert self.deal
        taken = {seat.position for seat in self._in_deal()}
        present = {seat.position for seat in self._in_deal() if not seat.away}
        while waiting := set(self.deal.waiting):
            if empty := waiting - taken:  # Its player has forfeited, or erased their data.
                self._play_for(empty)
            elif present and not waiting & present:
                self._play_for(waiting)
            else:
                return

    def _play_for(self, positions: set[int]) -> None:
        """Under an ace this only declines insurance: the hand itself is a decision of its own."""
        assert self.deal
        for seat in self.table.seats:
            seat.away |= seat.position in positions
        at_insurance = any(view.insurance is Insurance.OFFERED for view in self.deal.seats)
        for position in sorted(positions):
            while position in self.deal.waiting:
                self._make(position, Move(clock_move(self.deal.seats[position]), by_clock=True))
                if at_insurance:
                    break

    def _forget_passers_by(self) -> None:
        """The message shows what Join would bet for each who sits out, and has room for only so many."""
        seats = self.table.seats
        sitting_out = sorted((s for s in seats if s.last_bet and not s.bet), key=lambda seat: -seat.bet_id)
        self.table.seats = [seat for seat in seats if seat.bet or seat in sitting_out[:MAX_SEATS]]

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
from blackjack.shared import banks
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
            tables.drop(self._tx, self.table.id)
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
            return not table.hands and not any(seat.bet for seat in table.seats)
        return table.phase is not Phase.PLAYING

    @property
    def wait(self) -> int:
        table = self.table
        if self.is_idle:
            return IDLE_SECONDS
        return table.seconds if table.number or table.hands else 2 * table.seconds

    def restart_clock(self) -> None:
        self.table.deadline = self._now + self.wait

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

    def deal_if_ready(self) -> None:
        table = self.table
        if table.hands:
            expected = [seat for seat in table.seats if table.holds(seat)]
        else:
            expected = [seat for seat in table.seats if seat.position is not None and not seat.gone]
        is_full = sum(seat.bet is not None for seat in table.seats) == MAX_SEATS
        if is_full or self.bank.is_finished() or (expected and all(seat.bet for seat in expected)):
            self.start_deal()

    def start_deal(self) -> None:
        table = self.table
        self.bank.close_betting()
        players = [seat for seat in table.seats if seat.bet]
        if not players or self.bank.is_finished():
            self.open_betting()
            return
        accounts = [self.bank.account(seat) for seat in players]
        if not table.hands:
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
        self._record()

    def play(self, seat: Seat, move: Move) -> None:
        assert seat.position is not None
        self._make(seat.position, move)
        self.carry_on()

    def carry_on(self) -> None:
        if not self.deal:
            return
        # Nobody waits for a player who has erased their data.
        while empty := set(self.deal.waiting) - {seat.position for seat in self.table.seats}:
            self._play_for(empty)
        if self.deal.is_over:
            self.drop_absent()
            if not self.table.seeds:
                return
        self._record()

    def drop_absent(self) -> None:
        """Seats whose round was closed leave the deal. With nobody left it is void, its seed unrevealed."""
        table = self.table
        for seat in self.bank.absent(self._in_deal()):
            seat.position = None
        if not self._in_deal():
            self.deal, table.seeds, table.bets, table.moves = None, None, (), ()
            self.open_betting()

    def open_betting(self) -> None:
        self.table.phase = Phase.BETTING
        if self.bank.is_finished():
            banks.crown(self._tx, self.bank, self.table)
        self.restart_clock()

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

    def _play_for(self, positions: set[int]) -> None:
        """Under an ace this only declines insurance: the hand then gets its own time."""
        assert self.deal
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

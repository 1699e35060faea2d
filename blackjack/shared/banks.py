"""Whose chips a table plays for: wallets', or a tournament's own. All else is the same at both."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from blackjack.career import Contest
from blackjack.db.queries import careers, rounds, stats
from blackjack.db.queries import seats as stored_seats
from blackjack.db.queries.tables import Seat, StoredTable
from blackjack.db.records import Account, Share, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.view import View
from blackjack.model import Kind, Phase, ServerSettings, Status
from blackjack.refusals import Refusal
from blackjack.shared import standings
from blackjack.wallet import bets, chips
from blackjack.wallet.caller import check_may_bet, open_account, open_loaded
from blackjack.wallet.fairness import NO_DEAL_ID
from blackjack.wallet.refusals import Banned, OnBreak
from blackjack.wallet.settling import settle_up

STACK = 1_000
SMALLEST_BET = 10


class Bank(ABC):
    """Lives for one transaction."""

    def __init__(self, tx: Transaction, table: StoredTable, now: int) -> None:
        self._tx, self._table, self._now = tx, table, now
        self._accounts: dict[int, Account] = {}
        self._rounds: dict[int | None, StoredRound | None] = {}

    def account(self, seat: Seat) -> Account:
        if seat.user_id not in self._accounts:
            wallet = self._table.wallet_of(seat)
            self._accounts[seat.user_id] = open_account(self._tx, wallet, seat.name, self._now)
        return self._accounts[seat.user_id]

    def open_accounts(self, seats: Iterable[Seat]) -> None:
        """With their rounds, and ahead of their use, as one by one each would cost a round trip."""
        names = {seat.user_id: seat.name for seat in seats if seat.user_id not in self._accounts}
        if not names:
            return
        for account, stored in stored_seats.load(self._tx, self._table, set(names), self._now):
            user_id = account.wallet.user_id
            self._accounts[user_id] = open_loaded(self._tx, account, names[user_id], self._now)
            if stored:
                self._rounds.setdefault(stored.id, stored)

    @property
    def has_seen_a_podium(self) -> bool:
        return any(account.podium_may_wait(self._now) for account in self._accounts.values())

    @abstractmethod
    def limits(self, seat: Seat) -> tuple[int, ServerSettings]:
        """The chips that it has for its next bet, and what bounds that."""

    @abstractmethod
    def close_betting(self) -> None:
        """Leave a bet only with the seats that will be dealt in."""

    @abstractmethod
    def spare_chips(self, seat: Seat, view: View) -> int: ...

    @abstractmethod
    def absent(self, seats: list[Seat]) -> list[Seat]:
        """Those whose part in the deal a reset or an admin has closed."""

    @abstractmethod
    def record(self, seat: Seat, view: View) -> None:
        """Move the chips that its new state calls for. Only a round that is over pays."""

    @abstractmethod
    def is_finished(self) -> bool:
        """Between deals, whether there are to be no more."""


class Wallets(Bank):
    """Each seat is an ordinary round of its player's, through the one ledger."""

    def limits(self, seat: Seat) -> tuple[int, ServerSettings]:
        account = self.account(seat)
        chips.check_can_bet(account, self._now)
        return account.balance, account.settings

    def close_betting(self) -> None:
        self.open_accounts(seat for seat in self._table.seats if seat.bet)
        for seat in self._table.seats:
            if seat.gone:
                seat.last_bet = None
            elif seat.bet:
                try:
                    bets.check_stake(seat.bet, *self.limits(seat))
                except Refusal as refusal:
                    # A break or a ban is private, so it looks just as if they had pressed Leave.
                    seat.last_bet = None if isinstance(refusal, Banned | OnBreak) else seat.bet
                    seat.bet, seat.gone = None, True

    def spare_chips(self, seat: Seat, view: View) -> int:
        return self.account(seat).balance

    def absent(self, seats: list[Seat]) -> list[Seat]:
        self.open_accounts(seats)
        return [s for s in seats if not (stored := self._round(s)) or stored.status is not Status.OPEN]

    def record(self, seat: Seat, view: View) -> None:
        table, account = self._table, self.account(seat)
        assert table.seeds
        assert seat.position is not None
        is_new = seat.round_id is None
        if is_new:
            seat.round_id = seat.bet_id
            self._rounds[seat.round_id] = StoredRound(
                id=seat.round_id,
                wallet=account.wallet,
                kind=Kind.CASINO,
                rules=table.rules,
                bet=view.bet,
                hints=table.hints,
                seeds=table.seeds,
                committed=was_committed(table),
                dealt_at=self._now,
            )
        stored = self._round(seat)
        assert stored
        stored.share = Share(seat.position, table.bets, table.moves)
        stored.moves = tuple([move for position, move in table.moves if position == seat.position])
        settle_up(self._tx, account, stored, view, self._now)
        seat.new_badges = account.career.last_badges if view.is_over else 0
        (rounds.add if is_new else rounds.save)(self._tx, stored)

    def is_finished(self) -> bool:
        return False

    def _round(self, seat: Seat) -> StoredRound | None:
        if seat.round_id and seat.round_id not in self._rounds:
            self._rounds[seat.round_id] = rounds.get(self._tx, seat.round_id)
        return self._rounds.get(seat.round_id)


class Stacks(Bank):
    """A tournament's equal stacks, which never touch a wallet."""

    def limits(self, seat: Seat) -> tuple[int, ServerSettings]:
        return seat.stack, ServerSettings(min_bet=SMALLEST_BET, max_bet=seat.stack)

    def close_betting(self) -> None:
        self.open_accounts(seated := list(filter(self._table.holds, self._table.seats)))
        for seat in seated:
            try:
                check_may_bet(self.account(seat), self._now)
            except Refusal:
                withdraw(seat)
        # With no bet at all, nothing in the shuffle would be newer than the host's seed: so no deal.
        if any(seat.bet for seat in seated):
            for seat in seated:
                if not (seat.bet or seat.gone):
                    seat.bet, seat.bet_id, seat.away = SMALLEST_BET, NO_DEAL_ID, True

    def spare_chips(self, seat: Seat, view: View) -> int:
        return seat.stack - view.staked

    def absent(self, seats: list[Seat]) -> list[Seat]:
        return []

    def record(self, seat: Seat, view: View) -> None:
        if view.is_over:
            seat.stack += view.net
            seat.played += not seat.away
            if seat.stack < SMALLEST_BET:
                seat.gone, seat.broke_on = True, self._table.number

    def is_finished(self) -> bool:
        return standings.is_finished(self._table)


def bank_of(tx: Transaction, table: StoredTable, now: int) -> Bank:
    return (Stacks if table.is_tournament else Wallets)(tx, table, now)


def was_committed(table: StoredTable) -> bool:
    """Whether the deal's id was made with the hash on show: not for an opener's bet alone, or for no bet."""
    return table.seeds is not None and table.seeds.deal_id not in (table.id, NO_DEAL_ID)


def withdraw(seat: Seat) -> None:
    """Walking away with the lead must not win."""
    seat.bet, seat.position, seat.stack, seat.gone = None, None, 0, True


def crown(tx: Transaction, bank: Bank, table: StoredTable) -> None:
    table.phase, table.opener_id = Phase.PODIUM, None
    for seat in table.seats:
        seat.bet = None
    if standings.ending_of(table) is standings.Ending.RANKED:
        bank.open_accounts(table.seats)
        for seat, place in zip(table.seats, standings.places(table), strict=True):
            stats.record_tournament(tx, bank.account(seat), won=place.has_won)
            if place.has_medal and not bank.account(seat).banned:
                careers.award_medal(tx, table.wallet_of(seat), Contest.TOURNAMENT, place.rank)

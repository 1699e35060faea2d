"""Statistics, history and leaderboards. Each reads a bounded number of rows, however long the history."""

import heapq
from dataclasses import dataclass
from typing import TypeAlias

from blackjack.career import Career
from blackjack.db.queries import accounts, admin_log, boards, grading, ledger, rounds, stats
from blackjack.db.records import Account, Entry, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.view import View
from blackjack.model import LOWEST_RANK, Board, Kind, Reason, Season, Standing, Stats, Status, Tournaments
from blackjack.records.sharing import CareerCard, card_of
from blackjack.wallet.caller import Caller
from blackjack.wallet.chips import suggested_bet
from blackjack.wallet.replay import view_of

HISTORY_PAGE = 5
HISTORY_PAGES = 200
BOARD_PAGE = 10

# The balance just before one of these is short of a stake, which would chart as a dip that never was.
_MID_ROUND = {Reason.DOUBLE, Reason.SPLIT, Reason.INSURE, Reason.PAYOUT, Reason.REFUND}

_Dated: TypeAlias = tuple[int, int, Entry | None]
"""A round or an entry: its second, and its interaction's id, which tells the order within that."""


@dataclass(frozen=True, slots=True)
class PlayerStats:
    totals: dict[Kind, Stats]
    balances: list[tuple[int, int]]
    """Time and chips between rounds, oldest first."""
    tournaments: Tournaments
    suggested_bet: int | None
    seated: bool
    career: Career
    card: CareerCard


@dataclass(frozen=True, slots=True)
class PastRound:
    id: int
    status: Status
    dealt_at: int
    view: View
    net: int | None


@dataclass(frozen=True, slots=True)
class PastAdjustment:
    """What an admin, or a season's end, did to the player's chips."""

    reason: Reason
    amount: int
    balance: int
    at: int
    why: str | None


@dataclass(frozen=True, slots=True)
class History:
    page: int
    events: list[PastRound | PastAdjustment]
    newer_rounds: int
    """How many the pages before it hold."""
    more: bool
    seated: bool

    @property
    def rounds(self) -> list[PastRound]:
        return [event for event in self.events if isinstance(event, PastRound)]


@dataclass(frozen=True, slots=True)
class Leaderboard:
    board: Board
    page: int
    rows: list[Standing]
    more: bool
    own: Standing | None
    season: Season
    suggested_bet: int | None
    progress: int
    """The rounds or decisions that the reader has so far, on a board that needs a number of them."""


@dataclass(frozen=True, slots=True)
class PastSeason:
    season: int
    ended_at: int
    rows: list[Standing]
    newer: bool
    older: bool


def record(tx: Transaction, caller: Caller) -> PlayerStats:
    account = accounts.load_with_ledger(tx, caller.wallet, caller.now)
    balances = [
        (e.at, e.balance - e.amount) for e in ledger.sample(tx, account)[1:] if e.reason not in _MID_ROUND
    ]
    totals = {kind: stats.get(tx, caller.wallet, kind) for kind in Kind}
    balances.append((caller.now, account.balance + account.in_play))
    bet, seated = suggested_bet(account, caller.now), account.table_id is not None
    tournaments = stats.tournaments(tx, caller.wallet)
    return PlayerStats(totals, balances, tournaments, bet, seated, account.career, card_of(tx, account))


def history(tx: Transaction, caller: Caller, page: int = 0) -> History:
    seated = accounts.load_with_ledger(tx, caller.wallet, caller.now).table_id is not None
    page = min(page, HISTORY_PAGES - 1)
    start, end = page * HISTORY_PAGE, (page + 1) * HISTORY_PAGE
    dealt: list[_Dated] = [(at, id_, None) for at, id_ in rounds.recent_times(tx, caller.wallet, end + 1)]
    adjusted: list[_Dated] = [
        (e.at, e.act_id or 0, e) for e in ledger.adjustments(tx, caller.wallet, end + 1)
    ]
    merged = list(heapq.merge(dealt, adjusted, key=lambda dated: dated[:2], reverse=True))
    newer_rounds = sum(not entry for *_, entry in merged[:start])
    found = iter(rounds.recent(tx, caller.wallet, HISTORY_PAGE, newer_rounds))
    events = [_adjustment(tx, entry) if entry else _round(next(found)) for *_, entry in merged[start:end]]
    return History(page, events, newer_rounds, len(merged) > end and page + 1 < HISTORY_PAGES, seated)


def _round(stored: StoredRound) -> PastRound:
    return PastRound(stored.id, stored.status, stored.dealt_at, view_of(stored), stored.net)


def _adjustment(tx: Transaction, entry: Entry) -> PastAdjustment:
    act = admin_log.get(tx, entry.act_id)
    return PastAdjustment(Reason(entry.reason), entry.amount, entry.balance, entry.at, act and act.reason)


def leaderboard(tx: Transaction, caller: Caller, board: Board, page: int = 0) -> Leaderboard:
    account = _visitor(tx, caller)
    page = min(page, LOWEST_RANK // BOARD_PAGE - 1)
    rows = boards.standings(tx, caller.wallet.guild_id, board, BOARD_PAGE + 1, page * BOARD_PAGE)
    if page and not rows:
        return leaderboard(tx, caller, board)  # The board has shrunk since its buttons were drawn.
    own, bet = boards.standing(tx, caller.wallet, board), suggested_bet(account, caller.now)
    progress = 0 if own or account.banned else _progress(tx, account, board)
    more = len(rows) > BOARD_PAGE
    return Leaderboard(board, page, rows[:BOARD_PAGE], more, own, account.season, bet, progress)


def _progress(tx: Transaction, account: Account, board: Board) -> int:
    if board is Board.SKILL:
        return grading.skill(tx, account.wallet).decisions
    return stats.get(tx, account.wallet, Kind.CASINO).rounds if board is Board.WIN_RATE else 0


def past_season(tx: Transaction, caller: Caller, board: Board, latest: int) -> PastSeason | None:
    """The newest that has been kept, up to `latest`."""
    current, guild_id = _visitor(tx, caller).season, caller.wallet.guild_id
    if not (kept := boards.kept_seasons(tx, guild_id, latest)):
        return None
    season, ended_at = kept[0]
    rows = boards.kept(tx, guild_id, season)[board]
    return PastSeason(season, ended_at, rows, season + 1 < current.number, len(kept) > 1)


def _visitor(tx: Transaction, caller: Caller) -> Account:
    account = accounts.load(tx, caller.wallet, caller.now)
    caller.podium_waits = account.podium_may_wait(caller.now)
    return account

"""What an admin can look up: the log, and a player's ledger.

A page is found by the key that it borders on, so the last of a million costs what the first does.
"""

from dataclasses import dataclass
from itertools import groupby, islice

from blackjack.db.queries import accounts, admin_log, ledger, rounds
from blackjack.db.records import Entry
from blackjack.db.transaction import Transaction
from blackjack.game.view import View
from blackjack.model import Act, LogLine, Reason, Status, WalletId
from blackjack.wallet.caller import Caller

PAGE = 6
NEWEST = 2**63 - 1
# A bet, insurance, three splits, four doubles and a payout.
_MOST_ENTRIES = 10


@dataclass(frozen=True, slots=True)
class LogPage:
    lines: list[LogLine]
    newer: bool
    older: bool


@dataclass(frozen=True, slots=True)
class Event:
    """One entry, or a round's."""

    amounts: list[tuple[Reason, int]]
    balance: int
    at: int
    act: LogLine | None
    status: Status | None = None
    final: View | None = None
    """An open round shows no cards at all."""


@dataclass(frozen=True, slots=True)
class LedgerPage:
    user_id: int
    name: str
    balance: int
    in_play: int
    banned: bool
    ban: LogLine | None
    """Until the log forgets it."""
    events: list[Event]
    first: int
    last: int
    entries: int


def older_acts(tx: Transaction, caller: Caller, than: int = NEWEST) -> LogPage:
    guild_id = caller.wallet.guild_id
    lines = admin_log.before(tx, guild_id, than, PAGE + 1)
    if not lines and than != NEWEST:
        return older_acts(tx, caller)  # They have expired since the button was drawn.
    newer = bool(lines and admin_log.after(tx, guild_id, lines[0].id, 1))
    return LogPage(lines[:PAGE], newer, len(lines) > PAGE)


def newer_acts(tx: Transaction, caller: Caller, than: int) -> LogPage:
    lines = admin_log.after(tx, caller.wallet.guild_id, than, PAGE + 1)
    return older_acts(tx, caller, lines[PAGE].id if len(lines) > PAGE else NEWEST)


def older_entries(tx: Transaction, caller: Caller, user_id: int, than: int = NEWEST) -> LedgerPage:
    wallet = WalletId(user_id, caller.wallet.guild_id)
    account = accounts.load_with_ledger(tx, wallet, caller.now)
    groups = _by_round(ledger.up_to(tx, wallet, max(than - 1, 1), PAGE * _MOST_ENTRIES))
    return LedgerPage(
        user_id,
        account.name,
        account.balance,
        account.in_play,
        account.banned,
        admin_log.last_done_to(tx, wallet, Act.BAN) if account.banned else None,
        [_event(tx, group[::-1]) for group in groups],
        groups[-1][-1].number if groups else 0,
        groups[0][0].number if groups else 0,
        account.entries,
    )


def newer_entries(tx: Transaction, caller: Caller, user_id: int, than: int) -> LedgerPage:
    wallet = WalletId(user_id, caller.wallet.guild_id)
    groups = _by_round(ledger.after(tx, wallet, than, PAGE * _MOST_ENTRIES))
    return older_entries(tx, caller, user_id, groups[-1][-1].number + 1 if groups else NEWEST)


def _by_round(entries: list[Entry]) -> list[list[Entry]]:
    return [list(run) for _, run in islice(groupby(entries, lambda e: e.round_id or -e.number), PAGE)]


def _event(tx: Transaction, entries: list[Entry]) -> Event:
    amounts, last = [(Reason(entry.reason), entry.amount) for entry in entries], entries[-1]
    if last.round_id and (stored := rounds.get(tx, last.round_id)):
        return Event(amounts, last.balance, last.at, None, stored.status, stored.final)
    return Event(amounts, last.balance, last.at, admin_log.get(tx, last.act_id))

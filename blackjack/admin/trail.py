"""What an admin can look up: the log, and a player's ledger.

A page is found by the key that it borders on, so the last of a million costs what the first does.
"""

from dataclasses import dataclass
from typing import NamedTuple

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
# Enough for a page, the first of the next, and a round that ends outside them.
_SPAN = (PAGE + 2) * _MOST_ENTRIES


class _Group(NamedTuple):
    entries: list[Entry]
    staked: int
    """By then, in a round that is listed later."""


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
    staked: int
    """Counted in `balance`, so that each balance follows from the one before and the change between."""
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
    last = min(max(than - 1, 1), account.entries)
    groups = _groups(tx, wallet, ledger.up_to(tx, wallet, last, _SPAN)[::-1])[::-1]
    return LedgerPage(
        user_id,
        account.name,
        account.balance,
        account.in_play,
        account.banned,
        admin_log.last_done_to(tx, wallet, Act.BAN) if account.banned else None,
        [_event(tx, group) for group in groups[:PAGE]],
        groups[PAGE].entries[-1].number + 1 if len(groups) > PAGE else 1,
        last,
        account.entries,
    )


def newer_entries(tx: Transaction, caller: Caller, user_id: int, than: int) -> LedgerPage:
    wallet = WalletId(user_id, caller.wallet.guild_id)
    groups = _groups(tx, wallet, ledger.after(tx, wallet, than, _SPAN))
    return older_entries(tx, caller, user_id, groups[:PAGE][-1].entries[-1].number + 1 if groups else NEWEST)


def _groups(tx: Transaction, wallet: WalletId, span: list[Entry]) -> list[_Group]:
    """Those that end within this run of entries, oldest first. A round stands where its last entry does."""
    if not span:
        return []
    first, last = span[0].number, span[-1].number
    # A hand can wait for months, so any number of other entries may lie between those of its round.
    entries = [
        *reversed(ledger.up_to(tx, wallet, first - 1, _MOST_ENTRIES, of_rounds=True)),
        *span,
        *ledger.after(tx, wallet, last, _MOST_ENTRIES, of_rounds=True),
    ]
    ends = {entry.round_id: entry.number for entry in entries}
    groups: list[_Group] = []
    begun: list[Entry] = []
    for entry in entries:
        if not entry.round_id:
            groups.append(_Group([entry], -sum(stake.amount for stake in begun)))
        elif entry.number < ends[entry.round_id]:
            begun.append(entry)
        else:
            groups.append(_Group([*begun, entry], 0))
            begun = []
    return [group for group in groups if first <= group.entries[-1].number <= last]


def _event(tx: Transaction, group: _Group) -> Event:
    amounts, last = [(Reason(entry.reason), entry.amount) for entry in group.entries], group.entries[-1]
    if last.round_id and (stored := rounds.get(tx, last.round_id)):
        return Event(amounts, last.balance, 0, last.at, None, stored.status, stored.final)
    return Event(amounts, last.balance + group.staked, group.staked, last.at, admin_log.get(tx, last.act_id))

"""Replays every round against the ledger, and adds up every ledger against its balance."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from blackjack.db import whole_database
from blackjack.db.backends import Backend
from blackjack.db.queries import history, ledger, rounds
from blackjack.db.records import Entry, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.events.audit import check_events
from blackjack.host.progress import progress_bar
from blackjack.model import PERSONAL, Reason, Status, WalletId
from blackjack.wallet.replay import mismatches, replay
from blackjack.wallet.settling import STAKE_REASONS

_WITHOUT_A_ROUND = {
    Reason.START,
    Reason.DAILY,
    Reason.EARN,
    Reason.GRANT,
    Reason.TAKE,
    Reason.RESET,
    Reason.REMOVE,
    Reason.IMPORT,
}


@dataclass(slots=True)
class Audit:
    wallets: int = 0
    rounds: int = 0
    entries: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"{self.rounds:,} rounds, {self.entries:,} ledger entries and {self.wallets:,} wallets"
        verdict = f"mismatches found: {len(self.problems):,}" if self.problems else "all agree"
        return "\n".join([*self.problems, f"Audited {counts}: {verdict}."])


def audit(backend: Backend) -> Audit:
    """Reads one snapshot, so it is safe beside a running bot."""
    report = Audit()
    with backend.transaction(backend.begin_read) as tx, progress_bar("Auditing", "rounds") as progress:
        stored_rounds, stored_entries = whole_database.count(tx, "rounds"), whole_database.count(tx, "ledger")
        erasing = history.erasing_wallets(tx)
        for wallet, balance, worth, entry_count in whole_database.all_wallets(tx):
            server = "personal wallet" if wallet.guild_id == PERSONAL else f"server {wallet.guild_id}"
            problems = _check_wallet(tx, wallet, balance, worth, entry_count, report)
            found = [f"Player {wallet.user_id}, {server}: {problem}." for problem in problems]
            # Part of the history of a wallet that is being erased is gone already.
            report.problems += [] if wallet in erasing else found
            progress(report.rounds, stored_rounds)
        report.problems += check_events(tx)
    strays = {"Rounds": stored_rounds - report.rounds, "Ledger entries": stored_entries - report.entries}
    report.problems += [f"{what} that belong to no wallet: {n:,}." for what, n in strays.items() if n]
    return report


def _check_wallet(
    tx: Transaction, wallet: WalletId, balance: int, worth: int, entry_count: int, report: Audit
) -> Iterator[str]:
    entries, rows = ledger.entries(tx, wallet), rounds.all_rows(tx, wallet)
    report.wallets += 1
    report.entries += len(entries)
    report.rounds += len(rows)
    yield from _check_entries(entries, balance, entry_count)
    if worth - balance != (staked := rounds.open_stake(tx, wallet)):
        yield f"the leaderboard counts {worth - balance} on the table, but {staked} is staked"

    by_round = defaultdict(list)
    for entry in entries:
        if entry.round_id is not None:
            by_round[entry.round_id].append((entry.reason, entry.amount))
    for row in rows:
        posted = by_round.pop(row[0], [])
        try:
            yield from (f"round {row[0]} {problem}" for problem in _check_round(rounds.from_row(row), posted))
        except (ValueError, KeyError, ArithmeticError) as error:
            yield f"round {row[0]} doesn't replay ({error})"
    yield from (f"the ledger names round {round_id}, which isn't theirs" for round_id in by_round)


def _check_entries(entries: list[Entry], balance: int, entry_count: int) -> Iterator[str]:
    before = 0
    for entry in entries:
        if entry.balance != before + entry.amount or entry.balance < 0:
            yield f"entry {entry.number} adds {entry.amount} to {before}, but leaves {entry.balance}"
        if (entry.round_id is None) != (entry.reason in _WITHOUT_A_ROUND):
            yield f"entry {entry.number} is a {entry.reason} with round {entry.round_id}"
        before = entry.balance
    if (total := sum(entry.amount for entry in entries)) != balance:
        yield f"the balance is {balance}, but its entries add up to {total}"
    if [entry.number for entry in entries] != list(range(1, entry_count + 1)):
        yield f"its entries should be numbered 1 to {entry_count}, and aren't"


def _check_round(stored: StoredRound, posted: list[tuple[str, int]]) -> Iterator[str]:
    *earlier, round_ = replay(stored)
    due: list[tuple[str, int]] = [(Reason.BET.value, -stored.bet)]
    for state, move in zip(earlier, stored.moves, strict=True):
        if cost := state.view.cost(move.action):
            due.append((STAKE_REASONS[move.action].value, -cost))
    view = round_.view
    if view.is_over:
        due.append((Reason.PAYOUT.value, view.staked + view.net))
    elif stored.status is Status.VOID:
        due.append((Reason.REFUND.value, view.staked))

    yield from mismatches(stored, round_)
    if posted != (due := [(reason, amount) for reason, amount in due if amount]):
        yield f"should have the entries {due}, but has {posted}"

"""What the bot does for a table with nobody pressing: its clock, and keeping its message true."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.db.queries import tables
from blackjack.db.transaction import Transaction
from blackjack.model import Handle
from blackjack.shared.dealer import GRACE, Dealer
from blackjack.shared.state import SharedState, state_of
from blackjack.wallet import locks, seasons

_AT_ONCE = 50


class Alarm(NamedTuple):
    at: int
    table_id: int
    guild_id: int


def alarms(tx: Transaction, shards: Sequence[int], shard_count: int) -> list[Alarm]:
    """The soonest first, of this process's tables: another's players can't press while it is down."""
    rows = [row for shard in shards for row in tables.soonest(tx, shard, shard_count, _AT_ONCE)]
    return sorted(Alarm(deadline + GRACE, table_id, guild_id) for deadline, table_id, guild_id in rows)


@locks.server_by_id
def run_out(
    tx: Transaction, guild_id: int, table_id: int, now: int, outage_ended: int = 0
) -> SharedState | None:
    """One that isn't overdue is returned too: this may be the second run of a write that did land."""
    if not (table := tables.get(tx, table_id)):
        return None
    dealer = Dealer(tx, table, now)
    if dealer.is_overdue:
        seasons.end_if_due(tx, guild_id, now)
        dealer.allow_for_outage(outage_ended)
        if dealer.is_overdue:
            dealer.run_out()
        dealer.save()
    return state_of(dealer)


def newer_than(tx: Transaction, table_id: int, version: int) -> SharedState | None:
    table = tables.get(tx, table_id) if tables.version(tx, table_id) > version else None
    return state_of(Dealer(tx, table, now=0)) if table else None


@locks.server_by_id
def note_message(tx: Transaction, _guild_id: int, table_id: int, message_id: int, handle: Handle) -> None:
    """The table lives in the newest message that has shown it."""
    if (table := tables.get(tx, table_id)) and message_id >= table.message_id:
        # A move counts as a change, so that a process that has just drawn the old message draws this one.
        table.version += 0 < table.message_id < message_id
        table.message_id, table.handle = message_id, handle
        tables.save_message(tx, table)


def count_live(tx: Transaction) -> int:
    return tables.count_live(tx)

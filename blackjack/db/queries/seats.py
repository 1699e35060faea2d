"""All that a table needs to know of its players, in one query: seat by seat, each would be a round trip."""

from typing import NamedTuple

from sqlalchemy import and_, bindparam

from blackjack.db import schema
from blackjack.db.queries import accounts, rounds, stats
from blackjack.db.queries.tables import StoredTable
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.model import Kind, Stats, WalletId

_SEAT = schema.seats.alias("seat")
_ACCOUNTS = accounts.query(_SEAT, _SEAT.c.user_id)
_ALL = (
    _ACCOUNTS.add_columns(*rounds.COLUMNS, *stats.COLUMNS, _SEAT.c.user_id)
    .outerjoin(schema.rounds, schema.rounds.c.id == _SEAT.c.round_id)
    .outerjoin(
        schema.stats,
        and_(
            schema.stats.c.user_id == _SEAT.c.user_id,
            schema.stats.c.guild_id == _SEAT.c.guild_id,
            stats.AT_CASINO,
        ),
    )
    .where(_SEAT.c.table_id == bindparam("table"))
)
_ONE = _ALL.where(_SEAT.c.user_id == bindparam("user"))
_ROUND_AT = len(_ACCOUNTS.selected_columns)
_STATS_AT = _ROUND_AT + len(rounds.COLUMNS)


class Sitter(NamedTuple):
    account: Account
    round: StoredRound | None


def load(tx: Transaction, table: StoredTable, user_ids: set[int], now: int) -> list[Sitter]:
    """Those of them whose seats are stored."""
    query = _ONE if len(user_ids) == 1 else _ALL
    sitters = []
    for row in tx.all(query, table=table.id, guild=table.guild_id, user=min(user_ids)):
        own, round_, totals, user_id = row[:_ROUND_AT], row[_ROUND_AT:_STATS_AT], row[_STATS_AT:-1], row[-1]
        if user_id in user_ids:
            account = accounts.account_of(tx, WalletId(user_id, table.guild_id), own, now)
            account.totals[Kind.CASINO] = Stats() if totals[0] is None else Stats(*totals)
            sitters.append(Sitter(account, None if round_[0] is None else rounds.from_row(round_)))
    return sitters

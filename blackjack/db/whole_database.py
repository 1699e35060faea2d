"""Work on a whole database: walking it, and copying its rows."""

from collections.abc import Callable, Iterable

from sqlalchemy import Connection, Table, func, insert, inspect, select

from blackjack.db.backends import Backend
from blackjack.db.schema import leases, metadata, wallets
from blackjack.db.transaction import Transaction
from blackjack.errors import SetupError
from blackjack.model import WalletId

Progress = Callable[[int, int], None]
"""Called with the work done and the work in all."""

_TABLES = [table for table in metadata.sorted_tables if table is not leases]
_COUNTS = {table.name: select(func.count()).select_from(table) for table in _TABLES}
_WALLETS = select(*wallets.c["user_id", "guild_id", "balance", "worth", "entries"])


def count(tx: Transaction, table: str) -> int:
    return int(tx.value(_COUNTS[table]))


def all_wallets(tx: Transaction) -> list[tuple[WalletId, int, int, int]]:
    """Each one's id, balance, worth and number of entries."""
    return [(WalletId(user, guild), chips, worth, n) for user, guild, chips, worth, n in tx.all(_WALLETS)]


def copy_rows(source: Backend, target: Backend, progress: Progress) -> None:
    """All or nothing, from one snapshot."""
    with source.connect(source.begin_read) as reader:
        total = sum(reader.execute(query).scalar_one() for query in _COUNTS.values())
        with target.connect(target.begin_alone) as writer:
            if any(writer.execute(query).scalar_one() for query in _COUNTS.values()):
                raise SetupError(f"The database {target.name} already holds data: copy to an empty one.")
            pour(reader, writer, _TABLES, lambda done: progress(done, total))


def pour(
    reader: Connection,
    writer: Connection,
    tables: Iterable[Table],
    tell: Callable[[int], None] = lambda done: None,
) -> None:
    done = 0
    for table in tables:
        for rows in reader.execute(select(table).execution_options(yield_per=5_000)).partitions():
            writer.execute(insert(table), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])
            done += len(rows)
            tell(done)


def has_schema(backend: Backend) -> bool:
    with backend.connect(backend.begin_read) as connection:
        return inspect(connection).has_table(wallets.name)


def check(backend: Backend) -> None:
    """Refuses a database that is missing, damaged or not this bot's, and changes nothing."""
    backend.inspect(create=False)
    if not has_schema(backend):
        raise SetupError(f"The database {backend.name} holds none of this bot's data: check DATABASE_URL.")

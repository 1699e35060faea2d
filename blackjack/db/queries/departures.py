"""Servers that have removed the bot, and deleting all that is stored about one."""

from sqlalchemy import bindparam, delete, select, text, union

from blackjack.db.queries import runs
from blackjack.db.schema import Int64, departures, metadata, wallets
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import PERSONAL, WalletId

_GUILD = bindparam("guild", type_=Int64)
# Read off the schema, so that no new table can be forgotten. Those that belong to another go with its rows.
_ROOTS = [
    table
    for table in metadata.sorted_tables
    if "guild_id" in table.c and not table.foreign_keys and table is not departures
]
_STORED = union(*(select(table.c.guild_id) for table in (wallets, *_ROOTS)))
_MARKED = select(departures.c.guild_id, departures.c.until)
_UNTIL = select(departures.c.until).where(departures.c.guild_id == _GUILD)
_MARK = text("INSERT INTO departures (guild_id, until) VALUES (:guild, :until) ON CONFLICT DO NOTHING")
_UNMARK = delete(departures).where(departures.c.guild_id == _GUILD)
_UNMARK_ALL = delete(departures)
_WALLETS = (
    select(wallets.c.user_id, wallets.c.entries).where(wallets.c.guild_id == _GUILD).limit(bindparam("count"))
)
_DELETE_WALLET = delete(wallets).where(of_wallet(wallets))
_DELETE_THE_REST = [delete(table).where(table.c.guild_id == _GUILD) for table in _ROOTS]


def stored_servers(tx: Transaction) -> set[int]:
    return {guild_id for (guild_id,) in tx.all(_STORED)} - {PERSONAL}


def marked(tx: Transaction) -> dict[int, int]:
    """When each one's data is to go."""
    return dict(tx.all(_MARKED))


def kept_until(tx: Transaction, guild_id: int) -> int | None:
    until: int | None = tx.value(_UNTIL, guild=guild_id)
    return until


def mark(tx: Transaction, guild_id: int, until: int) -> None:
    """An earlier mark stands."""
    tx.run(_MARK, guild=guild_id, until=until)


def unmark(tx: Transaction, guild_id: int) -> None:
    tx.run(_UNMARK, guild=guild_id)


def unmark_all(tx: Transaction) -> None:
    tx.run(_UNMARK_ALL)


def some_wallets(tx: Transaction, guild_id: int, count: int) -> list[tuple[WalletId, int]]:
    """Each with its number of entries."""
    return [(WalletId(user, guild_id), n) for user, n in tx.all(_WALLETS, guild=guild_id, count=count)]


def delete_wallet(tx: Transaction, wallet: WalletId) -> None:
    runs.withdraw(tx, wallet)
    tx.run(_DELETE_WALLET, wallet)


def delete_the_rest(tx: Transaction, guild_id: int) -> None:
    for statement in _DELETE_THE_REST:
        tx.run(statement, guild=guild_id)

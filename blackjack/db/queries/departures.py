"""The servers that the bot is or was a member of, and deleting all that is stored about one."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, text, update

from blackjack.db.queries import runs
from blackjack.db.schema import Int64, memberships, metadata, wallets
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import WalletId

_GUILD = bindparam("guild", type_=Int64)
# Read off the schema, so that no new table can be forgotten. Those that belong to another go with its rows.
_ROOTS = [
    table
    for table in metadata.sorted_tables
    if "guild_id" in table.c and not table.foreign_keys and table is not memberships
]
_ITS = memberships.c.guild_id == _GUILD
_ALL = select(*memberships.c["guild_id", "until", "last_day"])
_GET = _ALL.where(_ITS)
_ADD = text("INSERT INTO memberships (guild_id) VALUES (:guild) ON CONFLICT DO NOTHING")
_SAVE = text(
    "INSERT INTO memberships (guild_id, until, last_day) VALUES (:guild_id, :until, :last_day) "
    "ON CONFLICT (guild_id) DO UPDATE SET until = :until, last_day = :last_day"
)
_FORGET = delete(memberships).where(_ITS)
_UNMARK_ALL = update(memberships).values(until=None)
_WALLETS = (
    select(wallets.c.user_id, wallets.c.entries).where(wallets.c.guild_id == _GUILD).limit(bindparam("count"))
)
_DELETE_WALLET = delete(wallets).where(of_wallet(wallets))
_DELETE_THE_REST = [delete(table).where(table.c.guild_id == _GUILD) for table in _ROOTS]


class Membership(NamedTuple):
    guild_id: int
    until: int | None = None
    """When its data is to go, once it has removed the bot."""
    last_day: int = 0


def all_memberships(tx: Transaction) -> list[Membership]:
    return [Membership(*row) for row in tx.all(_ALL)]


def membership(tx: Transaction, guild_id: int) -> Membership | None:
    row = tx.one(_GET, guild=guild_id)
    return Membership(*row) if row else None


def add_unless_known(tx: Transaction, guild_id: int) -> None:
    tx.run(_ADD, guild=guild_id)


def save(tx: Transaction, member: Membership) -> None:
    tx.run(_SAVE, **member._asdict())


def forget(tx: Transaction, guild_id: int) -> None:
    tx.run(_FORGET, guild=guild_id)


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

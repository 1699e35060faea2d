"""The tables as they are today. Times are Unix seconds, and `guild_id` 0 is a player's personal wallet."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

# SQLite's INTEGER holds 64 bits too, and only under that name does a key become the row id.
Int64 = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str, *extras: ForeignKey) -> Column[int]:
    return Column(name, Int64, *extras, primary_key=True, autoincrement=False)


def _required(name: str, type_: Any = Int64) -> Column[Any]:
    return Column(name, type_, nullable=False)


def _belongs_to_wallet() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
    )


servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    _required("house", Text),
    _required("resets"),
)

players = Table(
    "players",
    metadata,
    _key("user_id"),
    _required("style", Text),
    _required("player_seed", Text),
    Column("next_seed", Text),
)

wallets = Table(
    "wallets",
    metadata,
    _key("user_id", ForeignKey("players.user_id", ondelete="CASCADE")),
    _key("guild_id"),
    _required("name", Text),
    _required("balance"),
    _required("entries"),
    _required("ranked", Boolean),
    _required("daily_day"),
    CheckConstraint("balance >= 0", name="balance_not_negative"),
    Index("wallets_by_balance", "guild_id", "ranked", "balance", "user_id"),
    sqlite_with_rowid=False,
)

rounds = Table(
    "rounds",
    metadata,
    _key("id"),
    _required("user_id"),
    _required("guild_id"),
    _required("kind", Text),
    _required("rules", Text),
    _required("bet"),
    _required("hints", Boolean),
    _required("server_seed", Text),
    _required("player_seed", Text),
    _required("committed", Boolean),
    _required("dealt_at"),
    _required("moves", Text),
    _required("status", Text),
    _required("staked"),
    Column("result", Text),
    Column("net", Int64),
    _required("followed", Boolean),
    Column("token", Text),
    Column("token_at", Int64),
    _belongs_to_wallet(),
    Index("rounds_by_wallet", "user_id", "guild_id", "id"),
    Index(
        "one_open_round",
        "guild_id",
        "user_id",
        unique=True,
        sqlite_where=text("status = 'open'"),
        postgresql_where=text("status = 'open'"),
    ),
)

ledger = Table(
    "ledger",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("number"),
    _required("amount"),
    _required("balance"),
    _required("reason", Text),
    _required("at"),
    Column("round_id", Int64),
    Column("admin_id", Int64),
    _belongs_to_wallet(),
    Index(
        "ledger_by_admin",
        "admin_id",
        sqlite_where=text("admin_id IS NOT NULL"),
        postgresql_where=text("admin_id IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

stats = Table(
    "stats",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    Column("kind", Text, primary_key=True),
    _required("rounds"),
    _required("wins"),
    _required("pushes"),
    _required("blackjacks"),
    _required("streak"),
    _required("best_streak"),
    _required("biggest_win"),
    _required("net"),
    Column("win_rate", Int64),
    _belongs_to_wallet(),
    Index("stats_by_net", "guild_id", "kind", "net", "user_id"),
    Index("stats_by_win_rate", "guild_id", "kind", "win_rate", "user_id"),
    sqlite_with_rowid=False,
)

# These two outlive an erasure, so that it can't cut a break short or refill a wallet.
breaks = Table(
    "breaks",
    metadata,
    _key("user_id"),
    _required("until"),
    Index("breaks_by_expiry", "until"),
)

erased = Table(
    "erased",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _required("balance"),
    _required("daily_day"),
    _required("until"),
    Index("erased_by_expiry", "until"),
    sqlite_with_rowid=False,
)

receipts = Table("receipts", metadata, _key("interaction_id"))

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    _required("holder", Text),
    _required("until"),
)

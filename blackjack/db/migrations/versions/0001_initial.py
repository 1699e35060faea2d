"""The initial schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Int64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "breaks",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("until", Int64, nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_index("breaks_by_expiry", "breaks", ["until"])
    op.create_table(
        "erased",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("guild_id", Int64, autoincrement=False, nullable=False),
        sa.Column("balance", Int64, nullable=False),
        sa.Column("daily_day", Int64, nullable=False),
        sa.Column("until", Int64, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("erased_by_expiry", "erased", ["until"])
    op.create_table(
        "leases",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("until", Int64, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "players",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("style", sa.Text(), nullable=False),
        sa.Column("player_seed", sa.Text(), nullable=False),
        sa.Column("next_seed", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "receipts",
        sa.Column("interaction_id", Int64, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("interaction_id"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", Int64, autoincrement=False, nullable=False),
        sa.Column("house", sa.Text(), nullable=False),
        sa.Column("resets", Int64, nullable=False),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "wallets",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("guild_id", Int64, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("balance", Int64, nullable=False),
        sa.Column("entries", Int64, nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("daily_day", Int64, nullable=False),
        sa.CheckConstraint("balance >= 0", name="balance_not_negative"),
        sa.ForeignKeyConstraint(["user_id"], ["players.user_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("wallets_by_balance", "wallets", ["guild_id", "ranked", "balance", "user_id"])
    op.create_table(
        "ledger",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("guild_id", Int64, autoincrement=False, nullable=False),
        sa.Column("number", Int64, autoincrement=False, nullable=False),
        sa.Column("amount", Int64, nullable=False),
        sa.Column("balance", Int64, nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", Int64, nullable=False),
        sa.Column("round_id", Int64, nullable=True),
        sa.Column("admin_id", Int64, nullable=True),
        sa.ForeignKeyConstraint(
            ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "number"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ledger_by_admin",
        "ledger",
        ["admin_id"],
        sqlite_where=sa.text("admin_id IS NOT NULL"),
        postgresql_where=sa.text("admin_id IS NOT NULL"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", Int64, autoincrement=False, nullable=False),
        sa.Column("user_id", Int64, nullable=False),
        sa.Column("guild_id", Int64, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("bet", Int64, nullable=False),
        sa.Column("hints", sa.Boolean(), nullable=False),
        sa.Column("server_seed", sa.Text(), nullable=False),
        sa.Column("player_seed", sa.Text(), nullable=False),
        sa.Column("committed", sa.Boolean(), nullable=False),
        sa.Column("dealt_at", Int64, nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("staked", Int64, nullable=False),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("net", Int64, nullable=True),
        sa.Column("followed", sa.Boolean(), nullable=False),
        sa.Column("token", sa.Text(), nullable=True),
        sa.Column("token_at", Int64, nullable=True),
        sa.ForeignKeyConstraint(
            ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "one_open_round",
        "rounds",
        ["guild_id", "user_id"],
        unique=True,
        sqlite_where=sa.text("status = 'open'"),
        postgresql_where=sa.text("status = 'open'"),
    )
    op.create_index("rounds_by_wallet", "rounds", ["user_id", "guild_id", "id"])
    op.create_table(
        "stats",
        sa.Column("user_id", Int64, autoincrement=False, nullable=False),
        sa.Column("guild_id", Int64, autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("rounds", Int64, nullable=False),
        sa.Column("wins", Int64, nullable=False),
        sa.Column("pushes", Int64, nullable=False),
        sa.Column("blackjacks", Int64, nullable=False),
        sa.Column("streak", Int64, nullable=False),
        sa.Column("best_streak", Int64, nullable=False),
        sa.Column("biggest_win", Int64, nullable=False),
        sa.Column("net", Int64, nullable=False),
        sa.Column("win_rate", Int64, nullable=True),
        sa.ForeignKeyConstraint(
            ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "kind"),
        sqlite_with_rowid=False,
    )
    op.create_index("stats_by_net", "stats", ["guild_id", "kind", "net", "user_id"])
    op.create_index("stats_by_win_rate", "stats", ["guild_id", "kind", "win_rate", "user_id"])

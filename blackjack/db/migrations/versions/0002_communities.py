"""What a community needs: seasons, an admin log, bans and tournaments."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Int64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_DISCORD_EPOCH = 1_420_070_400


def upgrade() -> None:
    _add_seasons()
    _add_boards()
    _add_moderation()
    _add_imports()
    _move_admins_to_the_log()
    _add_places_of_tables()
    _add_training()
    _add_shared_tables()


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, Int64, autoincrement=False, nullable=False) for name in names]


def _add_numbers(table: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, Int64, nullable=False, server_default="0"))


def _belongs_to_wallet() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
    )


def _partial_index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    op.create_index(
        name, table, columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def _add_seasons() -> None:
    _add_numbers("servers", "season_began", "season_chips")
    for name in ("season_act", "season_ends", "podium"):
        op.add_column("servers", sa.Column(name, Int64))
    _add_numbers("wallets", "season")
    _add_numbers("stats", "season")
    _add_numbers("rounds", "season")
    # Until now a reset reached every wallet at once, so all are in their server's current season.
    for table, which in (("wallets", "true"), ("stats", "true"), ("rounds", "status = 'open'")):
        op.execute(
            f"UPDATE {table} SET season = (SELECT resets FROM servers WHERE guild_id = {table}.guild_id) "
            f"WHERE {which} AND guild_id IN (SELECT guild_id FROM servers WHERE resets > 0)"
        )
    op.create_table(
        "seasons",
        *_numbers("guild_id", "season", "ended_at"),
        sa.PrimaryKeyConstraint("guild_id", "season"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "honours",
        *_numbers("user_id", "guild_id", "season", "rank", "value"),
        sa.Column("board", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "season", "board"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_index("honours_by_season", "honours", ["guild_id", "season"])


def _add_boards() -> None:
    op.drop_index("wallets_by_balance", "wallets")
    _add_numbers("wallets", "worth")
    op.execute(
        "UPDATE wallets SET worth = balance + coalesce((SELECT staked FROM rounds WHERE status = 'open' "
        "AND user_id = wallets.user_id AND guild_id = wallets.guild_id), 0)"
    )
    op.create_index("wallets_by_worth", "wallets", ["guild_id", "season", "ranked", "worth", "user_id"])
    for score in ("net", "win_rate"):
        op.drop_index(f"stats_by_{score}", "stats")
        op.create_index(f"stats_by_{score}", "stats", ["guild_id", "season", "kind", score, "user_id"])
    op.create_table(
        "tournament_stats",
        *_numbers("user_id", "guild_id", "season", "played", "won"),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_index("tournament_stats_by_wins", "tournament_stats", ["guild_id", "season", "won", "user_id"])


def _add_places_of_tables() -> None:
    op.add_column("players", sa.Column("private", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("rounds", sa.Column("message_id", Int64))
    _add_numbers("rounds", "drawn_by")


def _add_shared_tables() -> None:
    op.add_column("rounds", sa.Column("share", sa.Text()))
    texts = ("locale", "phase", "rules", "next_seed", "bets", "moves", "handle")
    op.create_table(
        "tables",
        *_numbers("id", "guild_id", "seconds", "opening_bet", "hands", "deadline", "number", "version"),
        *_numbers("message_id", "handle_at"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Text()) for name in ("server_seed", "player_seed")),
        *(sa.Column(name, Int64) for name in ("opener_id", "deal_id", "rematch_id")),
        sa.Column("hints", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.ForeignKeyConstraint(["opener_id"], ["players.user_id"], ondelete="SET NULL"),
    )
    op.create_index("tables_by_server", "tables", ["guild_id"])
    op.create_index("tables_by_deadline", "tables", ["deadline"])
    op.create_index("one_table_opened", "tables", ["opener_id"], unique=True)
    op.create_table(
        "seats",
        *_numbers("user_id", "guild_id", "table_id", "since", "bet_id", "stack"),
        *(sa.Column(name, Int64) for name in ("bet", "last_bet", "position", "round_id")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("gone", "seated")),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "table_id"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_index("seats_by_table", "seats", ["table_id"])
    _partial_index("one_seat", "seats", ["guild_id", "user_id"], "seated", unique=True)


def _add_training() -> None:
    def of_player() -> sa.ForeignKeyConstraint:
        return sa.ForeignKeyConstraint(["user_id"], ["players.user_id"], ondelete="CASCADE")

    def texts(*names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text(), nullable=False) for name in names]

    op.create_table(
        "trainees",
        *_numbers("user_id", "answers", "streak", "best_streak", "last_hand"),
        *texts("kind"),
        sa.Column("last_move", sa.Text()),
        sa.PrimaryKeyConstraint("user_id", "kind"),
        of_player(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "spots",
        *_numbers("user_id", "hand", "upcard", "level", "cost", "seen_answers", "seen_at"),
        *texts("kind", "block"),
        sa.PrimaryKeyConstraint("user_id", "kind", "block", "hand", "upcard"),
        of_player(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "studied",
        *_numbers("user_id", "guild_id", "round_id"),
        *texts("kind"),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "kind"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "challenges",
        *_numbers("guild_id", "day"),
        *texts("rules", "puzzles"),
        sa.PrimaryKeyConstraint("guild_id", "day"),
    )
    op.create_table(
        "attempts",
        *_numbers("user_id", "guild_id", "day"),
        *texts("moves"),
        sa.Column("lost", Int64),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "day"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_index("attempts_by_score", "attempts", ["guild_id", "day", "lost"])


def _add_moderation() -> None:
    op.create_table(
        "bans",
        *_numbers("user_id", "guild_id", "since"),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        sqlite_with_rowid=False,
    )
    op.create_table("departures", *_numbers("guild_id", "until"), sa.PrimaryKeyConstraint("guild_id"))
    op.create_table(
        "admin_log",
        *_numbers("id", "guild_id", "at", "admin_id"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("act", "admin_name", "details")),
        sa.Column("player_id", Int64),
        sa.Column("player_name", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("admin_log_by_server", "admin_log", ["guild_id", "id"])
    op.create_index("admin_log_by_admin", "admin_log", ["admin_id", "id"])
    op.create_index("admin_log_by_player", "admin_log", ["player_id", "id"])
    op.create_index("admin_log_by_age", "admin_log", ["at"])


def _add_imports() -> None:
    op.create_index("wallets_by_server", "wallets", ["guild_id", "user_id"])
    op.create_table(
        "imports",
        *_numbers("id", "guild_id", "players", "chips", "done", "changed", "season", "handle_at"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("stage", "locale")),
        *(sa.Column(name, Int64) for name in ("until", "act_id")),
        sa.Column("handle", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "import_rows",
        *_numbers("import_id", "user_id", "balance"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("import_id", "user_id"),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )


def _move_admins_to_the_log() -> None:
    """An entry used to name its admin. Now it names a line of the log, which does."""
    execute = op.get_bind().execute
    name_of = "coalesce((SELECT name FROM wallets WHERE user_id = {} AND guild_id = ledger.guild_id), '')"
    # A reset made an entry in every wallet, and is one line.
    acts = sa.text(
        f"SELECT guild_id, at, reason AS act, admin_id, {name_of.format('admin_id')} AS admin_name, "
        f"user_id AS player_id, {name_of.format('ledger.user_id')} AS player_name, "
        "number, abs(amount) AS chips FROM ledger WHERE admin_id IS NOT NULL AND reason <> 'reset' "
        f"UNION SELECT guild_id, at, reason, admin_id, {name_of.format('admin_id')}, "
        "NULL, NULL, 0, balance FROM ledger WHERE admin_id IS NOT NULL AND reason = 'reset' "
        "ORDER BY at, number"
    )
    add = sa.text(
        "INSERT INTO admin_log (id, guild_id, at, act, admin_id, admin_name, player_id, player_name, details)"
        " VALUES (:id, :guild_id, :at, :act, :admin_id, :admin_name, :player_id, :player_name, :details)"
    )
    link = "UPDATE ledger SET admin_id = :id WHERE guild_id = :guild_id AND admin_id = :admin_id AND "
    for serial, row in enumerate(execute(acts).mappings().all()):
        # Shaped like the id of an interaction at that time, as those of later lines are.
        act_id = ((row["at"] - _DISCORD_EPOCH) * 1000 << 22) + serial
        act = {**row, "id": act_id, "details": json.dumps({"chips": row["chips"]})}
        which = "user_id = :player_id AND number = :number" if row["number"] else "at = :at AND reason = :act"
        execute(add, act)
        execute(sa.text(link + which), act)
    op.drop_index("ledger_by_admin", "ledger")
    op.alter_column("ledger", "admin_id", new_column_name="act_id")
    _partial_index(
        "ledger_adjustments",
        "ledger",
        ["user_id", "guild_id", "at", "number"],
        "round_id IS NULL AND reason NOT IN ('start', 'daily')",
    )

"""The tables as they are today. Times are Unix seconds, and `guild_id` 0 is a player's personal wallet."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Connection,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    event,
    false,
    text,
)

metadata = MetaData()

# SQLite's INTEGER holds 64 bits too, and only under that name does a key become the row id.
Int64 = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str, *extras: ForeignKey) -> Column[int]:
    return Column(name, Int64, *extras, primary_key=True, autoincrement=False)


def _required(name: str, type_: Any = Int64) -> Column[Any]:
    return Column(name, type_, nullable=False)


def _zeroed(name: str) -> Column[int]:
    return Column(name, Int64, nullable=False, server_default="0")


def _renamed(key: str, name: str, type_: Any = Int64, *, nullable: bool = False) -> Column[Any]:
    """Python knows it by `key`, and SQL by `name`. Migration 0003 says why the two differ."""
    return Column(name, type_, key=key, nullable=nullable)


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    index = Index(name, *columns, unique=unique, sqlite_where=text(where))

    # Not before: naming PostgreSQL's option loads its dialect, which would cost SQLite's hosts 2 MiB.
    @event.listens_for(index, "before_create")
    def for_postgresql(_index: Index, connection: Connection, **_: object) -> None:
        if connection.dialect.name == "postgresql":
            index.dialect_kwargs["postgresql_where"] = text(where)

    return index


def _belongs_to_wallet() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
    )


servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    _renamed("house", "settings", Text),
    _renamed("resets", "current_season"),  # The current season, counted from 0.
    _zeroed("season_began"),
    _zeroed("season_chips"),
    Column("season_act", Int64),
    Column("season_ends", Int64),
    Column("podium", Int64),
)

players = Table(
    "players",
    metadata,
    _key("user_id"),
    _required("style", Text),
    _required("player_seed", Text),
    Column("next_seed", Text),
    Column("private", Boolean, nullable=False, server_default=false()),
    _zeroed("tips"),
    # Their history is being deleted, a portion at a time.
    Column("erasing", Boolean, nullable=False, server_default=false()),
)

IS_ERASING = "erasing"

wallets = Table(
    "wallets",
    metadata,
    _key("user_id", ForeignKey("players.user_id", ondelete="CASCADE")),
    _key("guild_id"),
    _renamed("name", "display_name", Text),
    _required("balance"),
    _required("entries"),
    _required("ranked", Boolean),
    _required("daily_day"),
    _zeroed("season"),
    _zeroed("worth"),  # The balance, and the stake of the open round.
    _zeroed("right_answers"),
    Column("erasing", Boolean, nullable=False, server_default=false()),  # As a player's, for this one alone.
    CheckConstraint("balance >= 0", name="balance_not_negative"),
    _partial_index("wallets_erasing", "guild_id", where=IS_ERASING),
    Index("wallets_by_server", "guild_id", "user_id"),
    Index("wallets_by_worth", "guild_id", "season", "ranked", "worth", "user_id"),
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
    _renamed("committed", "hash_shown", Boolean),
    _required("dealt_at"),
    _required("moves", Text),
    _required("status", Text),
    _required("staked"),
    Column("result", Text),
    Column("net", Int64),
    _required("followed", Boolean),
    Column("token", Text),
    Column("token_at", Int64),
    Column("message_id", Int64),
    _zeroed("drawn_by"),
    Column("share", Text),
    _zeroed("season"),
    _belongs_to_wallet(),
    Index("rounds_by_wallet", "user_id", "guild_id", "id"),
    _partial_index("one_open_round", "guild_id", "user_id", where="status = 'open'", unique=True),
)

tables = Table(
    "tables",
    metadata,
    _key("id"),
    *map(_required, ("guild_id", "seconds", "opening_bet", "hands", "deadline", "number", "version")),
    *(_required(name, Text) for name in ("locale", "phase", "rules", "next_seed", "bets", "moves", "handle")),
    _required("hints", Boolean),
    Column("opener_id", Int64, ForeignKey("players.user_id", ondelete="SET NULL")),
    Column("server_seed", Text),
    Column("player_seed", Text),
    Column("deal_id", Int64),
    Column("rematch_id", Int64),
    _required("message_id"),
    _required("handle_at"),
    Index("tables_by_server", "guild_id"),
    Index("tables_by_deadline", "deadline"),
    Index("one_table_opened", "opener_id", unique=True),
)

IS_SEATED = "seated"

seats = Table(
    "seats",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("table_id", ForeignKey("tables.id", ondelete="CASCADE")),
    *map(_required, ("since", "bet_id", "stack")),
    *(Column(name, Int64) for name in ("bet", "last_bet", "position", "round_id")),
    _required("gone", Boolean),
    _required("seated", Boolean),
    Column("away", Boolean, nullable=False, server_default=false()),
    _zeroed("moved_by"),
    _zeroed("played"),
    Column("broke_on", Int64),
    _belongs_to_wallet(),
    Index("seats_by_table", "table_id"),
    _partial_index("one_seat", "guild_id", "user_id", where=IS_SEATED, unique=True),
    sqlite_with_rowid=False,
)

IS_ADJUSTMENT = "round_id IS NULL AND reason NOT IN ('start', 'daily', 'earn')"
"""An entry that its player had no hand in."""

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
    Column("act_id", Int64),
    _belongs_to_wallet(),
    _partial_index("ledger_adjustments", "user_id", "guild_id", "at", "number", where=IS_ADJUSTMENT),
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
    _zeroed("season"),
    _belongs_to_wallet(),
    Index("stats_by_net", "guild_id", "season", "kind", "net", "user_id"),
    Index("stats_by_win_rate", "guild_id", "season", "kind", "win_rate", "user_id"),
    sqlite_with_rowid=False,
)

tournament_stats = Table(
    "tournament_stats",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _required("season"),
    _required("played"),
    _required("won"),
    _belongs_to_wallet(),
    Index("tournament_stats_by_wins", "guild_id", "season", "won", "user_id"),
    sqlite_with_rowid=False,
)

seasons = Table(
    "seasons", metadata, _key("guild_id"), _key("season"), _required("ended_at"), sqlite_with_rowid=False
)

# The top of each board, as a season ended.
honours = Table(
    "honours",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("season"),
    Column("board", Text, primary_key=True),
    _required("rank"),
    _required("value"),
    _belongs_to_wallet(),
    Index("honours_by_season", "guild_id", "season"),
    sqlite_with_rowid=False,
)

IS_WAITING = "grade_from > 0"

careers = Table(
    "careers",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    *map(_zeroed, ("rounds", "blackjacks", "badges", "best_win_streak", "right_moves", "best_right_moves")),
    *map(_zeroed, ("mistakes", "chart_percent", "best_challenge_streak", "shared", "grade_from")),
    *map(_zeroed, ("unannounced", "last_round", "last_badges", "last_tip")),
    _belongs_to_wallet(),
    _partial_index("careers_waiting", "grade_from", where=IS_WAITING),
    sqlite_with_rowid=False,
)

medals = Table(
    "medals",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    Column("contest", Text, primary_key=True),
    _key("place"),
    _required("won"),
    _belongs_to_wallet(),
    sqlite_with_rowid=False,
)

# The moves that followed a Hint, until their round has been graded.
hints = Table(
    "hints",
    metadata,
    *map(_key, ("user_id", "guild_id", "round_id", "move")),
    _belongs_to_wallet(),
    sqlite_with_rowid=False,
)

skills = Table(
    "skills",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    *map(_required, ("season", "decisions", "lost")),
    Column("score", Int64),
    _belongs_to_wallet(),
    Index("skills_by_score", "guild_id", "season", "score", "user_id"),
    sqlite_with_rowid=False,
)

# These five outlive an erasure, so that it can't be misused, nor be undone by an import or a restore.
admin_log = Table(
    "admin_log",
    metadata,
    _key("id"),
    _required("guild_id"),
    _renamed("at", "done_at"),
    _required("act", Text),
    _required("details", Text),
    _required("admin_id"),
    _required("admin_name", Text),
    Column("player_id", Int64),
    Column("player_name", Text),
    Column("reason", Text),
    Index("admin_log_by_server", "guild_id", "id"),
    Index("admin_log_by_admin", "admin_id", "id"),
    Index("admin_log_by_player", "player_id", "id"),
    Index("admin_log_by_age", "at"),
)

bans = Table(
    "bans",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _required("since"),
    Index("bans_by_server", "guild_id", "user_id"),
    sqlite_with_rowid=False,
)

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

erasures = Table(
    "erasures",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _required("until"),
    Index("erasures_by_expiry", "until"),
    sqlite_with_rowid=False,
)

# Made before an upgrade or a restore, with the days that the bot has run since.
safety_copies = Table(
    "safety_copies",
    metadata,
    Column("path", Text, primary_key=True),
    _required("days"),
    _required("last_day"),
)

# Servers that the bot is a member of, or was. One that has only its commands is never here.
memberships = Table(
    "memberships",
    metadata,
    _key("guild_id"),
    Column("until", Int64),  # Once it has removed the bot: when its data is to go.
    _zeroed("last_day"),  # The last of its days of grace on which the bot was running.
)

imports = Table(
    "imports",
    metadata,
    _key("id"),
    _required("guild_id"),
    _required("stage", Text),
    _required("players"),
    _required("chips"),
    _renamed("until", "expires", nullable=True),
    _required("done"),
    _required("changed"),
    _required("season"),
    Column("act_id", Int64),
    _required("locale", Text),
    Column("handle", Text),
    _required("handle_at"),
)

# Those that are yet to be applied.
import_rows = Table(
    "import_rows",
    metadata,
    _key("import_id", ForeignKey("imports.id", ondelete="CASCADE")),
    _key("user_id"),
    _required("name", Text),
    _required("balance"),
    sqlite_with_rowid=False,
)

receipts = Table("receipts", metadata, _key("id"))

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    _required("held_by", Text),
    _required("until"),
)

# Training follows the player from server to server. `kind` is the subject: a table's chart, or a drill.
trainees = Table(
    "trainees",
    metadata,
    _key("user_id", ForeignKey("players.user_id", ondelete="CASCADE")),
    Column("kind", Text, primary_key=True),
    _required("answers"),
    _required("streak"),
    _required("best_streak"),
    _required("last_hand"),
    Column("last_move", Text),
    _zeroed("score"),
    Column("game", Text),  # On the Casino row: the other casino's rules that the player chose.
    sqlite_with_rowid=False,
)

facts = Table(
    "facts",
    metadata,
    _key("user_id", ForeignKey("players.user_id", ondelete="CASCADE")),
    Column("kind", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    _key("hand"),
    _key("upcard"),
    Column("answer", Text, primary_key=True),
    _required("level"),
    _required("cost"),
    _required("seen_answers"),
    _required("seen_at"),
    _required("missed"),
    sqlite_with_rowid=False,
)

# The newest of a wallet's rounds that has been searched for mistakes.
studied = Table(
    "studied",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    Column("kind", Text, primary_key=True),
    _required("round_id"),
    _belongs_to_wallet(),
    sqlite_with_rowid=False,
)

challenges = Table(
    "challenges",
    metadata,
    _key("guild_id"),
    _key("day"),
    _required("rules", Text),
    _required("puzzles", Text),
)

attempts = Table(
    "attempts",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("day"),
    _required("moves", Text),
    Column("lost", Int64),
    _zeroed("began"),
    _zeroed("streak_until"),
    _belongs_to_wallet(),
    Index("attempts_by_score", "guild_id", "day", "lost"),
    sqlite_with_rowid=False,
)

HAS_WORK_LEFT = "due IS NOT NULL"

events = Table(
    "events",
    metadata,
    _key("guild_id"),
    _key("number"),
    *(_required(name, Text) for name in ("stage", "rules", "locale")),
    *map(_required, ("hours", "hands", "ends")),
    *(Column(name, Int64) for name in ("next_start", "podium", "due")),
    _partial_index("one_event_with_work_left", "guild_id", where=HAS_WORK_LEFT, unique=True),
    sqlite_with_rowid=False,
)


def _belongs_to_event() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["guild_id", "event"], ["events.guild_id", "events.number"], ondelete="CASCADE"
    )


IS_UNFINISHED = "NOT finished"

runs = Table(
    "runs",
    metadata,
    *map(_key, ("user_id", "guild_id", "event")),
    *map(_required, ("stack", "dealt", "charged")),
    *(_required(name, Boolean) for name in ("finished", "listed")),
    *(Column(name, Int64) for name in ("medal", "hand_id")),
    CheckConstraint("stack >= 0", name="stack_not_negative"),
    _belongs_to_wallet(),
    _belongs_to_event(),
    Index("runs_by_stack", "guild_id", "event", "listed", "stack", "user_id"),
    _partial_index("unfinished_runs", "guild_id", "event", "user_id", where=IS_UNFINISHED),
    sqlite_with_rowid=False,
)

event_hands = Table(
    "event_hands",
    metadata,
    *map(_key, ("user_id", "guild_id", "id")),
    *map(_required, ("event", "bet", "dealt_at", "staked")),
    *(_required(name, Text) for name in ("server_seed", "player_seed", "moves", "status")),
    _required("committed", Boolean),
    Column("result", Text),
    Column("net", Int64),
    ForeignKeyConstraint(
        ["user_id", "guild_id", "event"], ["runs.user_id", "runs.guild_id", "runs.event"], ondelete="CASCADE"
    ),
    sqlite_with_rowid=False,
)

# How many of an event's listed runs have each stack, so that a rank costs no more in a large event.
event_tallies = Table(
    "event_tallies",
    metadata,
    *map(_key, ("guild_id", "event", "stack")),
    _required("entrants"),
    _belongs_to_event(),
    sqlite_with_rowid=False,
)

# Whose run was erased or removed. It is kept until the event ends, so that nobody gets a second run.
event_leavers = Table(
    "event_leavers",
    metadata,
    *map(_key, ("user_id", "guild_id", "event")),
    _belongs_to_event(),
    Index("event_leavers_by_event", "guild_id", "event"),
    sqlite_with_rowid=False,
)

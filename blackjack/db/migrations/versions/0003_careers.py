"""What brings players back: careers, events and more to learn."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Int64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_attendance()
    _add_careers()
    _start_careers()
    _time_challenges()
    _add_earning()
    _add_safeguards()
    _add_events()
    _add_drills()
    _add_erasing()
    _shut_out_older_versions()


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, Int64, autoincrement=False, nullable=False) for name in names]


def _zeroed(name: str) -> sa.Column[int]:
    return sa.Column(name, Int64, nullable=False, server_default="0")


def _belongs_to_wallet() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["user_id", "guild_id"], ["wallets.user_id", "wallets.guild_id"], ondelete="CASCADE"
    )


def _add_careers() -> None:
    op.add_column("players", _zeroed("tips"))
    op.create_index("bans_by_server", "bans", ["guild_id", "user_id"])
    op.create_table(
        "careers",
        *_numbers("user_id", "guild_id"),
        *map(_zeroed, ("rounds", "blackjacks", "badges", "best_win_streak", "right_moves")),
        *map(_zeroed, ("best_right_moves", "mistakes", "chart_percent", "best_challenge_streak", "shared")),
        *map(_zeroed, ("grade_from", "unannounced", "last_round", "last_badges", "last_tip")),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    waiting = sa.text("grade_from > 0")
    op.create_index(
        "careers_waiting", "careers", ["grade_from"], sqlite_where=waiting, postgresql_where=waiting
    )
    op.create_table(
        "medals",
        *_numbers("user_id", "guild_id", "place", "won"),
        sa.Column("contest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "contest", "place"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "hints",
        *_numbers("user_id", "guild_id", "round_id", "move"),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "round_id", "move"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "skills",
        *_numbers("user_id", "guild_id", "season", "decisions", "lost"),
        sa.Column("score", Int64),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        _belongs_to_wallet(),
        sqlite_with_rowid=False,
    )
    op.create_index("skills_by_score", "skills", ["guild_id", "season", "score", "user_id"])
    op.execute("UPDATE stats SET win_rate = NULL WHERE rounds < 200 AND win_rate IS NOT NULL")


def _start_careers() -> None:
    """From what is stored. Old rounds aren't graded, as nothing says which moves followed a Hint."""
    # Only a blackjack, the player's or the dealer's, ends a round with no move but the insurance choice.
    is_blackjack = "moves IN ('', 'I', 'i', 'N', 'n', 'Z') AND result NOT LIKE '%;dealer_blackjack,%'"
    removals = "SELECT user_id, guild_id, max(act_id) AS id FROM ledger WHERE reason = 'remove' GROUP BY 1, 2"
    finished_days = (
        "SELECT user_id, guild_id, lost, "
        "day - row_number() OVER (PARTITION BY user_id, guild_id ORDER BY day) AS streak "
        "FROM attempts WHERE lost IS NOT NULL"
    )
    # A host may have deleted a wallet by hand, and left its other rows behind.
    by_wallet = "JOIN wallets USING (user_id, guild_id) GROUP BY user_id, guild_id"
    # Each row is: rounds, blackjacks, a win streak, a streak of challenges, and whether one was perfect.
    op.execute(
        "INSERT INTO careers "
        "(user_id, guild_id, rounds, blackjacks, best_win_streak, best_challenge_streak, badges) "
        "SELECT user_id, guild_id, sum(played), sum(dealt_21), max(wins), max(days), "
        f"{_badge(0, 'sum(dealt_21) > 0')} + {_badge(11, 'max(wins) >= 7')} + "
        f"{_badge(18, 'sum(perfect) > 0')} + {_badge(19, 'max(days) >= 7')} FROM ("
        f"SELECT user_id, guild_id, count(*) AS played, count(*) FILTER (WHERE {is_blackjack}) AS dealt_21, "
        f"0 AS wins, 0 AS days, 0 AS perfect FROM rounds LEFT JOIN ({removals}) AS removal "
        "USING (user_id, guild_id) WHERE status = 'finished' AND rounds.id > coalesce(removal.id, 0) "
        "GROUP BY user_id, guild_id "
        "UNION ALL SELECT user_id, guild_id, 0, 0, best_streak, 0, 0 FROM stats "
        "UNION ALL SELECT user_id, guild_id, 0, 0, 0, count(*), count(*) FILTER (WHERE lost = 0) "
        f"FROM ({finished_days}) AS finished GROUP BY user_id, guild_id, streak"
        f") AS facts {by_wallet}"
    )
    add_medals = "INSERT INTO medals (user_id, guild_id, contest, place, won) SELECT user_id, guild_id,"
    op.execute(f"{add_medals} 'season', rank, count(*) FROM honours {by_wallet}, rank HAVING rank <= 3")
    # A season that has ended may be in both tables, with the same wins.
    op.execute(
        f"{add_medals} 'tournament', 1, sum(won) FROM ("
        "SELECT user_id, guild_id, season, won FROM tournament_stats WHERE won > 0 UNION "
        "SELECT user_id, guild_id, season, value FROM honours WHERE board = 'tournaments'"
        f") AS wins {by_wallet}"
    )


def _badge(bit: int, earned: str) -> str:
    return f"CASE WHEN {earned} THEN {1 << bit} ELSE 0 END"


# Each row's first and last total, and its move against each upcard from 2 to the ace.
_DEFAULT_CHARTS = {
    (
        "classic",
        "hard",
    ): "4-11:HHHHHHHHHH 12-13:SSSSSSHHHH 14-14:SSSSSSHHSH 15-17:SSSSSSSSSH 18-20:SSSSSSSSSS",
    ("classic", "soft"): "12-17:HHHHHHHHHH 18-18:SSHSHSSHHH 19-20:SSSSSSSSSS",
    ("casino", "hard"): "4-8:HHHHHHHHHH 9-9:HDDDDHHHHH 10-10:DDDDDDDDHH 11-11:DDDDDDDDDH 12-12:HHSSSHHHHH "
    "13-14:SSSSSHHHHH 15-15:SSSSSHHHRH 16-16:SSSSSHHRRR 17-20:SSSSSSSSSS",
    (
        "casino",
        "soft",
    ): "12-14:HHHDDHHHHH 15-16:HHDDDHHHHH 17-17:HDDDDHHHHH 18-18:SDDDDSSHHH 19-20:SSSSSSSSSS",
    ("casino", "pairs"): "2-2:PPPPPPHHHH 3-3:PPPPPPHHHH 4-4:HHHPPHHHHH 5-5:DDDDDDDDHH 6-6:PPPPPHHHHH "
    "7-7:PPPPPPHHHH 8-8:PPPPPPPPPP 9-9:PPPPPSPPSS 10-10:SSSSSSSSSS 11-11:PPPPPPPPPP",
}
_MOVES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


def _add_drills() -> None:
    """A square becomes a fact for each of its totals. Its rules weren't stored, so it takes the default's."""
    op.add_column("trainees", _zeroed("score"))
    op.add_column("trainees", sa.Column("game", sa.Text()))
    op.create_table(
        "facts",
        *_numbers("user_id", "hand", "upcard", "level", "cost", "seen_answers", "seen_at", "missed"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("kind", "topic", "answer")),
        sa.PrimaryKeyConstraint("user_id", "kind", "topic", "hand", "upcard", "answer"),
        sa.ForeignKeyConstraint(["user_id"], ["players.user_id"], ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    chart = ", ".join(
        f"('{kind}', '{block}', {upcard}, {first}, {total}, '{_MOVES[move]}')"
        for (kind, block), rows in _DEFAULT_CHARTS.items()
        for first, last, moves in re.findall(r"(\d+)-(\d+):(\w+)", rows)
        for total in range(int(first), int(last) + 1)
        for upcard, move in enumerate(moves, 2)
    )
    # A table, as SQLite would read all the squares again for each row of a mere list.
    op.create_table(
        "old_chart",
        *(sa.Column(name, sa.Text()) for name in ("kind", "block")),
        *_numbers("upcard", "first_total", "total"),
        sa.Column("answer", sa.Text()),
    )
    op.execute(f"INSERT INTO old_chart VALUES {chart}")
    # Other rules may have begun a row at any total, and such a square comes before the default row's.
    for named_by in ("total", "first_total"):
        op.execute(
            "INSERT INTO facts "
            "(user_id, kind, topic, hand, upcard, answer, level, cost, seen_answers, seen_at, missed) "
            "SELECT user_id, kind, block, total, upcard, answer, level, cost, seen_answers, seen_at, 0 "
            "FROM spots JOIN players USING (user_id) JOIN old_chart USING (kind, block, upcard) "
            f"WHERE hand = {named_by} ON CONFLICT DO NOTHING"
        )
    op.drop_table("old_chart")
    op.drop_table("spots")


def _add_erasing() -> None:
    for table in ("players", "wallets"):
        op.add_column(table, sa.Column("erasing", sa.Boolean, nullable=False, server_default=sa.false()))
    where = sa.text("erasing")
    op.create_index("wallets_erasing", "wallets", ["guild_id"], sqlite_where=where, postgresql_where=where)


def _shut_out_older_versions() -> None:
    """Versions 1.0 and 1.1 check the schema only at start, and would misread this one if left running.

    Each of their transactions names one of these columns, so now it fails before it changes or shows
    anything. No later schema may use one of the old names again.
    """
    for table, old, new in (
        ("receipts", "interaction_id", "id"),
        ("leases", "holder", "held_by"),
        ("servers", "house", "settings"),
        ("servers", "resets", "current_season"),
        ("wallets", "name", "display_name"),
        ("rounds", "committed", "hash_shown"),
        ("admin_log", "at", "done_at"),
        ("imports", "until", "expires"),
    ):
        op.alter_column(table, old, new_column_name=new)


def _add_safeguards() -> None:
    # Version 1.1 also marked servers that had only ever added the commands, so its marks are no proof.
    op.drop_table("departures")
    op.create_table(
        "memberships",
        *_numbers("guild_id"),
        sa.Column("until", Int64),
        _zeroed("last_day"),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "erasures",
        *(sa.Column(name, Int64, nullable=False) for name in ("user_id", "guild_id", "until")),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("erasures_by_expiry", "erasures", ["until"])
    op.execute("INSERT INTO erasures SELECT user_id, guild_id, until FROM erased")
    op.create_table(
        "safety_copies",
        sa.Column("path", sa.Text(), primary_key=True),
        *(sa.Column(name, Int64, nullable=False) for name in ("days", "last_day")),
    )


def _add_events() -> None:
    def required(type_: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, type_, autoincrement=False, nullable=False) for name in names]

    def belongs_to(table: str, own: list[str], theirs: list[str] | None = None) -> sa.ForeignKeyConstraint:
        return sa.ForeignKeyConstraint(own, [f"{table}.{name}" for name in theirs or own], ondelete="CASCADE")

    def belongs_to_event() -> sa.ForeignKeyConstraint:
        return belongs_to("events", ["guild_id", "event"], ["guild_id", "number"])

    op.create_table(
        "events",
        *_numbers("guild_id", "number", "hours", "hands", "ends"),
        *required(sa.Text(), "stage", "rules", "locale"),
        *(sa.Column(name, Int64) for name in ("next_start", "podium", "due")),
        sa.PrimaryKeyConstraint("guild_id", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "runs",
        *_numbers("user_id", "guild_id", "event", "stack", "dealt", "charged"),
        *required(sa.Boolean(), "finished", "listed"),
        *(sa.Column(name, Int64) for name in ("medal", "hand_id")),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "event"),
        sa.CheckConstraint("stack >= 0", name="stack_not_negative"),
        _belongs_to_wallet(),
        belongs_to_event(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "event_hands",
        *_numbers("user_id", "guild_id", "id", "event", "bet", "dealt_at", "staked"),
        *required(sa.Text(), "server_seed", "player_seed", "moves", "status"),
        *required(sa.Boolean(), "committed"),
        sa.Column("result", sa.Text()),
        sa.Column("net", Int64),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "id"),
        belongs_to("runs", ["user_id", "guild_id", "event"]),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "event_tallies",
        *_numbers("guild_id", "event", "stack", "entrants"),
        sa.PrimaryKeyConstraint("guild_id", "event", "stack"),
        belongs_to_event(),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "event_leavers",
        *_numbers("user_id", "guild_id", "event"),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "event"),
        belongs_to_event(),
        sqlite_with_rowid=False,
    )
    op.create_index("runs_by_stack", "runs", ["guild_id", "event", "listed", "stack", "user_id"])
    op.create_index("event_leavers_by_event", "event_leavers", ["guild_id", "event"])
    for name, table, columns, where, unique in (
        ("one_event_with_work_left", "events", ["guild_id"], sa.text("due IS NOT NULL"), True),
        ("unfinished_runs", "runs", ["guild_id", "event", "user_id"], sa.text("NOT finished"), False),
    ):
        op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _add_attendance() -> None:
    op.add_column("seats", sa.Column("away", sa.Boolean(), nullable=False, server_default=sa.false()))
    for name in ("moved_by", "played"):
        op.add_column("seats", sa.Column(name, Int64, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("broke_on", Int64))
    # Nobody counted before, so a tournament's players are taken to have played every hand so far.
    # A seat that is gone went broke if it has chips or cards left. Otherwise it may have forfeited.
    finished = "(SELECT number - CASE phase WHEN 'playing' THEN 1 ELSE 0 END FROM tables WHERE id = table_id)"
    op.execute(
        f"UPDATE seats SET played = {finished}, broke_on = CASE WHEN gone THEN {finished} END "
        "WHERE table_id IN (SELECT id FROM tables WHERE hands > 0) "
        "AND (NOT gone OR stack > 0 OR position IS NOT NULL)"
    )


def _time_challenges() -> None:
    """Only an attempt's day was stored. These times give each streak the length that it had."""
    for name in ("began", "streak_until"):
        op.add_column("attempts", _zeroed(name))
    op.execute("UPDATE attempts SET began = day * 86400")
    op.execute("UPDATE attempts SET streak_until = (day + 2) * 86400 WHERE lost IS NOT NULL")


def _add_earning() -> None:
    op.add_column("wallets", _zeroed("right_answers"))
    where = sa.text("round_id IS NULL AND reason NOT IN ('start', 'daily', 'earn')")
    op.drop_index("ledger_adjustments", "ledger")
    columns = ["user_id", "guild_id", "at", "number"]
    op.create_index("ledger_adjustments", "ledger", columns, sqlite_where=where, postgresql_where=where)

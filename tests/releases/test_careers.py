"""Careers start from what version 1.1 stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from blackjack import CASINO, CLASSIC
from blackjack.career import Badge, Career, Contest, Medals
from blackjack.db import codec
from blackjack.db.opening import open_database
from blackjack.db.queries import boards, careers
from blackjack.model import Board, WalletId
from tests.releases.samples import load_into_postgresql
from tests.support import played

SAMPLE = json.loads(Path(__file__).with_name("1.1.json").read_text(encoding="utf-8"))
VETERAN, REMOVED = (WalletId(SAMPLE[role], SAMPLE["server"]) for role in ("first", "second"))
BLACKJACKS = [
    ("9s 9d As Kh", "", "", CASINO),
    ("9s 9d As Kh", "", "", CLASSIC),
    ("As Kd As Kh", "", "", CASINO),
    ("9s Ad As Kh", "insure", "I", CASINO),
    ("Ks Ad As Kh", "decline_insurance", "Z", CASINO),
]
OTHERS = [
    ("As Kd Ks Kh", "", "", CASINO),
    ("Ks Ad Ks Kh", "decline_insurance", "N", CASINO),
    ("9s 9d As Ah Kd Kc", "split", "P", CASINO),
    ("9s 9d 5s 6h Kd", "hit", "H", CLASSIC),
]


def add_history(database):
    def add(table, wallet, **values):
        values |= wallet._asdict()
        database.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)

    for table in ("rounds", "stats", "honours", "attempts", "tournament_stats"):
        database.execute(f"DELETE FROM {table}")
    alike = dict.fromkeys(("bet", "hints", "committed", "dealt_at", "staked", "followed"), 0)
    alike |= dict.fromkeys(("kind", "rules", "server_seed", "player_seed"), "")
    for first_id, wallet in ((100, VETERAN), (200, REMOVED)):
        add("rounds", wallet, id=first_id + 50, moves="", status="void", **alike)
        for number, (shoe, moves, letters, rules) in enumerate(BLACKJACKS + OTHERS, first_id):
            result = codec.dump_result(played(shoe, moves, rules).view)
            add("rounds", wallet, id=number, moves=letters, status="finished", result=result, **alike)
    add("ledger", REMOVED, number=99, amount=0, balance=0, reason="remove", at=0, act_id=206)

    [(season,)] = database.execute("SELECT coalesce(max(resets), 0) FROM servers")
    totals = dict.fromkeys(("wins", "pushes", "blackjacks", "streak", "biggest_win", "net"), 0)
    for wallet, rounds, best in ((VETERAN, 200, 7), (REMOVED, 199, 2)):
        add(
            "stats",
            wallet,
            kind="casino",
            season=season,
            rounds=rounds,
            best_streak=best,
            win_rate=1,
            **totals,
        )
    for number, board, rank, value in (
        *((0, "chips", 1, 9), (1, "chips", 1, 9), (1, "win_rate", 3, 9), (1, "net", 4, 9)),
        *((0, "tournaments", 2, 3), (1, "tournaments", 5, 2)),
    ):
        add("honours", VETERAN, season=number, board=board, rank=rank, value=value)
    add("tournament_stats", VETERAN, season=1, played=4, won=2)
    for day in (1, 2, 4, 5, 6, 7, 8, 9, 10):
        add("attempts", VETERAN, day=day, moves="", lost=day - 1)
        add("attempts", REMOVED, day=day, moves="", lost=None if day == 7 else 5)


def test_rounds_medals_and_badges_start_from_what_is_stored(database_url, tmp_path):
    sample = shutil.copy(Path(__file__).with_name("1.1.db"), tmp_path / "blackjack.db")
    with closing(sqlite3.connect(sample)) as database, database:
        add_history(database)
    if not database_url.startswith("sqlite"):
        load_into_postgresql(sample, database_url, "0002")

    with closing(open_database(database_url)) as backend, backend.transaction(backend.begin_read) as tx:
        earned = Badge.BLACKJACK | Badge.HOT_STREAK | Badge.PERFECT_CHALLENGE | Badge.CHALLENGE_WEEK
        assert careers.get(tx, VETERAN) == Career(9, 5, earned, best_win_streak=7, best_challenge_streak=7)
        assert careers.get(tx, REMOVED) == Career(2, 0, 0, best_win_streak=2, best_challenge_streak=3)
        assert careers.medals_of(tx, VETERAN) == {
            Contest.SEASON: Medals(2, 1, 1),
            Contest.TOURNAMENT: Medals(5, 0, 0),
            Contest.EVENT: Medals(),
        }
        win_rates = boards.standings(tx, VETERAN.guild_id, Board.WIN_RATE, 10)
        assert [row.user_id for row in win_rates] == [VETERAN.user_id]
        assert [row.rank for row in boards.kept(tx, VETERAN.guild_id, 1)[Board.WIN_RATE]] == [3]


def test_a_player_whom_the_host_deleted_by_hand_does_not_bar_the_upgrade(sqlite_url, tmp_path):
    sample = shutil.copy(Path(__file__).with_name("1.1.db"), tmp_path / "blackjack.db")
    # As in the sqlite3 shell, foreign keys are off, so the rest of the player's rows stay.
    with closing(sqlite3.connect(sample)) as database, database:
        add_history(database)
        database.execute("DELETE FROM spots")
        database.execute(
            "INSERT INTO spots (user_id, kind, block, hand, upcard, level, cost, seen_answers, seen_at) "
            "VALUES (?, 'casino', 'hard', 4, 2, 1, 0, 0, 0)",
            [VETERAN.user_id],
        )
        for table in ("wallets", "players"):
            database.execute(f"DELETE FROM {table} WHERE user_id = ?", [VETERAN.user_id])
    with closing(open_database(sqlite_url)) as backend, backend.transaction(backend.begin_read) as tx:
        assert [careers.get(tx, wallet).rounds for wallet in (VETERAN, REMOVED)] == [0, 2]

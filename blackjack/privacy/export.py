"""Everything stored about one player, as JSON, less what they may not see yet.

Rounds and ledger entries are read a page at a time, so that no history is too long for a transaction,
or for memory.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import asdict
from datetime import UTC, datetime
from typing import IO, Any, TypeAlias, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from blackjack.career import MILLIONTHS, Badge, Tip, read_score
from blackjack.coach.puzzles import POINTS
from blackjack.db.queries import (
    accounts,
    admin_log,
    boards,
    careers,
    challenges,
    erasures,
    events,
    grading,
    imports,
    ledger,
    rounds,
    runs,
    stats,
    tables,
    training,
)
from blackjack.db.queries.challenges import Attempt
from blackjack.db.queries.runs import Run
from blackjack.db.records import Account, Entry, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.shuffle import SEAT_SEPARATOR, seed_hash
from blackjack.model import DAY, PERSONAL, Board, Kind, LogLine, WalletId
from blackjack.wallet.caller import Caller
from blackjack.wallet.replay import view_of
from blackjack.wallet.store import Store

T = TypeVar("T")
Section: TypeAlias = Callable[[Transaction, WalletId, int], dict[int, dict[str, Any]]]
"""Reads the page of a wallet's rows that follows a key, and returns them by their keys."""

FILE_NAME = "blackjack-data.json"
PAGE = 200


async def write_zip(store: Store, caller: Caller, file: IO[bytes]) -> None:
    entry = ZipInfo(FILE_NAME, time.gmtime(caller.now)[:6])
    entry.compress_type = ZIP_DEFLATED
    with ZipFile(file, "w") as archive, archive.open(entry, "w") as text:
        async for piece in _pieces(store, caller):
            await asyncio.to_thread(text.write, piece)


async def _pieces(store: Store, caller: Caller) -> AsyncIterator[bytes]:
    """One JSON object, with a line for each row of a section."""
    data, wallet_ids = await store.read(summary, caller)
    yield b"{\n" + b",\n".join(b"%s: %s" % (_json(name), _json(value)) for name, value in data.items())
    for name, section in SECTIONS.items():
        yield b",\n%s: [" % _json(name)
        separator = b"\n"
        for wallet in wallet_ids:
            after = 0
            while lines := await store.read(_page, section, wallet, after):
                yield separator + b",\n".join(lines.values())
                separator, after = b",\n", max(lines)
        yield b"\n]"
    yield b"\n}\n"


def summary(tx: Transaction, caller: Caller) -> tuple[dict[str, Any], list[WalletId]]:
    user_id = caller.wallet.user_id
    account, wallet_ids = accounts.load(tx, caller.wallet, caller.now), accounts.wallets_of(tx, user_id)
    data = {
        "user_id": str(user_id),
        "exported_at": _time(caller.now),
        "style": account.style,
        "private_tables": account.private,
        "tips_seen": [tip.name.lower() for tip in Tip if account.tips & tip],
        "player_seed": account.player_seed,
        "next_seed_hash": account.next_seed and seed_hash(account.next_seed),
        "break_until": _time(account.break_until),
        "kept_after_erasure": [
            {
                "server": _server(server),
                "balance": balance,
                "last_daily": _time(day * DAY),
                "until": _time(until),
            }
            for server, balance, day, until in accounts.erasure_marks(tx, user_id, caller.now)
        ],
        "recent_erasures": [
            {"server": _server(erasure.guild_id), "until": _time(erasure.until)}
            for erasure in erasures.of_player(tx, user_id, caller.now)
        ],
        "bans": [
            {"server": _server(server), "since": _time(since)}
            for server, since in accounts.bans_of(tx, user_id)
        ],
        "events_left": [_server(server) for server in events.left_by(tx, user_id)],
        "done_as_admin": [_act(line, line.admin_name) for line in admin_log.by_admin(tx, user_id)],
        "done_by_admins": [_act(line, line.player_name) for line in admin_log.about_player(tx, user_id)],
        "training": {subject: _training(tx, user_id, subject) for subject in training.Subject},
        "training_rules": training.game_of(tx, user_id),
        "table_opened": str(opened.id) if (opened := tables.opened_by(tx, user_id)) else None,
        "waiting_to_be_imported": [
            {"server": _server(server), "name": name, "balance": balance}
            for server, name, balance in imports.rows_of(tx, user_id)
        ],
        "wallets": [_wallet(tx, wallet, caller.now) for wallet in wallet_ids],
    }
    return data, wallet_ids


def _page(tx: Transaction, section: Section, wallet: WalletId, after: int) -> dict[int, bytes]:
    server = {"server": _server(wallet.guild_id)}
    return {key: _json(server | row) for key, row in section(tx, wallet, after).items()}


def _section(
    read: Callable[[Transaction, WalletId, int, int], Iterable[T]],
    key: Callable[[T], int],
    describe: Callable[[T], dict[str, Any]],
) -> Section:
    return lambda tx, wallet, after: {key(row): describe(row) for row in read(tx, wallet, after, PAGE)}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _wallet(tx: Transaction, wallet: WalletId, now: int) -> dict[str, Any]:
    account = accounts.load_with_ledger(tx, wallet, now)
    return {
        "server": _server(wallet.guild_id),
        "name": account.name,
        "balance": account.balance,
        "last_daily": _time(account.daily_day * DAY),
        "right_answers_to_earn_chips": account.right_answers,
        "stats": {kind: stats.get(tx, wallet, kind)._asdict() for kind in Kind},
        "tournaments": stats.tournaments(tx, wallet)._asdict(),
        "career": _career(tx, account),
        "seats": [_seat(tx, wallet, table_id) for table_id in tables.visited_by(tx, wallet)],
        "event_runs": [_run(run) for run in runs.all_of(tx, wallet)],
        "past_seasons": [
            {"season": season + 1, "board": board, "rank": rank, "score": _score(board, score)}
            for season, board, rank, score in boards.honours_of(tx, wallet)
        ],
        "last_round_studied": {k: str(training.studied_up_to(tx, wallet, k)) for k in training.TABLES},
    }


def _career(tx: Transaction, account: Account) -> dict[str, Any]:
    career, wallet = account.career, account.wallet
    decisions, lost = grading.skill(tx, wallet)
    return asdict(career) | {
        **{
            name: [badge.name.lower() for badge in Badge.among(getattr(career, name))]
            for name in ("badges", "unannounced", "last_badges")
        },
        "shared": bool(career.shared),
        "grade_from": str(career.grade_from),
        "last_round": str(career.last_round),
        "medals": {contest: won._asdict() for contest, won in careers.medals_of(tx, wallet).items()},
        "skill_this_season": {"decisions": decisions, "bets_lost": lost / MILLIONTHS},
        "hints_awaiting_grades": [
            {"round": str(round_id), "move": move + 1}
            for round_id, move in sorted(grading.hinted(tx, wallet))
        ],
    }


def _score(board: str, score: int) -> object:
    if board != Board.SKILL:
        return score
    return dict(zip(("bets_lost_in_100_decisions", "decisions"), read_score(score), strict=True))


def _seat(tx: Transaction, wallet: WalletId, table_id: int) -> dict[str, Any]:
    table = tables.get(tx, table_id)
    seat = table and table.seat_of(wallet.user_id)
    assert table
    assert seat
    return {
        "table": str(table_id),
        "next_bet": seat.bet,
        "last_bet": seat.last_bet,
        "tournament_chips": seat.stack if table.is_tournament else None,
        "tournament_hands_played": seat.played if table.is_tournament else None,
        "went_broke_on_hand": seat.broke_on,
        "away": seat.away,
        "last_move": str(seat.moved_by) if seat.moved_by else None,
        "left": seat.gone,
    }


def _run(run: Run) -> dict[str, Any]:
    return {
        "event": run.event.number,
        "event_ends": _time(run.event.ends),
        "chips": run.stack,
        "hands_dealt": run.dealt,
        "charged_for_unplayed_hands": run.charged,
        "finished": run.finished,
        "in_the_standings": run.listed,
        "medal": run.medal,
    }


def _act(line: LogLine, own_name: str | None) -> dict[str, Any]:
    """Without the other person's id or name."""
    return {
        "server": _server(line.guild_id),
        "at": _time(line.at),
        "what": line.act,
        "details": line.details,
        "reason": line.reason,
        "your_name": own_name,
    }


def _round(stored: StoredRound) -> dict[str, Any]:
    view, share = view_of(stored), stored.share
    return {
        "id": str(stored.id),
        "dealt_at": _time(stored.dealt_at),
        "table": stored.kind,
        "shared": share is not None,
        "decks": stored.rules.decks,
        "status": stored.status,
        "bet": stored.bet,
        "dealer": " ".join(card.face for card in view.dealer),
        "hands": [" ".join(card.face for card in hand.cards) for hand in view.hands],
        "moves": " ".join(move.action for move in stored.moves),
        "net": stored.net,
        "seed_hash": seed_hash(stored.seeds.server),
        "server_seed": stored.seeds.server if stored.final else None,
        # A shared round's has every seat's, and the others' aren't this player's data.
        "player_seed": stored.seeds.player.split(SEAT_SEPARATOR)[share.seat if share else 0],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "at": _time(entry.at),
        "reason": entry.reason,
        "amount": entry.amount,
        "balance": entry.balance,
        "round": entry.round_id and str(entry.round_id),
    }


def _training(tx: Transaction, user_id: int, subject: training.Subject) -> dict[str, Any]:
    squares = [
        {"block": block, "row": row, "upcard": upcard, "answer": answer, "level": level, "cost": cost}
        | {"seen_at_answer": seen.answers, "seen_at": _time(seen.time), "question_missed": str(missed)}
        for (block, row, upcard, answer), (level, cost, seen, missed) in training.memory_of(
            tx, user_id, subject
        ).items()
    ]
    return training.trainee(tx, user_id, subject)._asdict() | {"squares": squares}


def _attempt(attempt: Attempt) -> dict[str, Any]:
    lost = attempt.lost and attempt.lost / POINTS
    return {
        "day": _time(attempt.day * DAY),
        "began": _time(attempt.began),
        "moves": " ".join(attempt.moves),
        "bets_lost": lost,
        "streak_until": _time(attempt.streak_until),
    }


def _server(guild_id: int) -> str:
    return "personal" if guild_id == PERSONAL else str(guild_id)


def _time(seconds: int) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None


# Whatever grows with play. What doesn't is a line in `summary` or `_wallet`.
SECTIONS = {
    "rounds": _section(rounds.after, lambda stored: stored.id, _round),
    "ledger": _section(ledger.after, lambda entry: entry.number, _entry),
    "event_hands": _section(
        runs.hands_after, lambda row: row[1].id, lambda row: {"event": row[0]} | _round(row[1])
    ),
    "challenges": _section(challenges.after, lambda attempt: attempt.day, _attempt),
}

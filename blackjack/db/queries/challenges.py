"""Each server's challenge of each day, and the attempts at it."""

import json
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select, text, update

from blackjack.coach.drills import from_number, to_number
from blackjack.coach.puzzles import Puzzle
from blackjack.db import codec
from blackjack.db.schema import attempts, challenges
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.game.view import Action
from blackjack.model import PERSONAL, Lock, WalletId


class Attempt(NamedTuple):
    day: int
    moves: tuple[Action, ...] = ()
    lost: int | None = None
    """In points, once every hand has its move."""
    began: int = 0
    streak_until: int = 0
    """Once it is finished: a challenge that is begun before this time carries its streak on."""


class Place(NamedTuple):
    rank: int
    level: int
    """How many others have the same score."""
    players: int


_PUZZLES = select(challenges.c.rules, challenges.c.puzzles).where(
    challenges.c.guild_id == bindparam("guild"), challenges.c.day == bindparam("day")
)
_SET = text(
    "INSERT INTO challenges (guild_id, day, rules, puzzles) VALUES (:guild, :day, :rules, :puzzles) "
    "ON CONFLICT DO NOTHING"
)
_OWN = select(*attempts.c[Attempt._fields]).where(of_wallet(attempts))
_GET = _OWN.where(attempts.c.day == bindparam("day"))
_AFTER = _OWN.where(attempts.c.day > bindparam("after")).order_by(attempts.c.day).limit(bindparam("count"))
_SAVE = text(
    "INSERT INTO attempts (user_id, guild_id, day, moves, lost, began, streak_until) "
    "VALUES (:user, :guild, :day, :moves, :lost, :began, :streak_until) ON CONFLICT (user_id, guild_id, day) "
    "DO UPDATE SET moves = :moves, lost = :lost, streak_until = :streak_until"
)
_PLACE = select(
    func.count().filter(attempts.c.lost < bindparam("lost")),
    func.count().filter(attempts.c.lost == bindparam("lost")),
    func.count(attempts.c.lost),
).where(attempts.c.guild_id == bindparam("guild"), attempts.c.day == bindparam("day"))
_FINISHED = (
    select(attempts.c.began, attempts.c.streak_until)
    .where(of_wallet(attempts), attempts.c.lost.is_not(None), attempts.c.day <= bindparam("day"))
    .order_by(attempts.c.day.desc())
)
_KEEP_STREAKS = (
    update(attempts)
    .where(attempts.c.user_id == bindparam("user"))
    .where(attempts.c.streak_until > bindparam("now"), attempts.c.streak_until < bindparam("until"))
    .values(streak_until=bindparam("until"))
)


def puzzles(tx: Transaction, guild_id: int, day: int) -> list[Puzzle]:
    """Empty until the day's first player comes."""
    if not (row := tx.one(_PUZZLES, guild=guild_id, day=day)):
        return []
    rules = codec.load_rules(row[0])
    return [
        Puzzle(from_number(rules, hand), {Action(move): cost for move, cost in costs.items()})
        for hand, costs in json.loads(row[1])
    ]


def set_unless_set(tx: Transaction, guild_id: int, day: int, new: Sequence[Puzzle]) -> None:
    hands = json.dumps([(to_number(view), costs) for view, costs in new], separators=(",", ":"))
    tx.run(_SET, guild=guild_id, day=day, rules=codec.dump_rules(new[0].view.rules), puzzles=hands)


def attempt(tx: Transaction, wallet: WalletId, day: int) -> Attempt | None:
    row = tx.one(_GET, wallet, day=day)
    return _attempt(*row) if row else None


def after(tx: Transaction, wallet: WalletId, day: int, count: int) -> list[Attempt]:
    return [_attempt(*row) for row in tx.all(_AFTER, wallet, after=day, count=count)]


def save(tx: Transaction, wallet: WalletId, new: Attempt) -> None:
    tx.run(_SAVE, wallet, **new._asdict() | {"moves": " ".join(new.moves)})


def place(tx: Transaction, guild_id: int, day: int, lost: int) -> Place:
    [(ahead, level, players)] = tx.all(_PLACE, guild=guild_id, day=day, lost=lost)
    return Place(ahead + 1, level - 1, players)


def streak(tx: Transaction, wallet: WalletId, day: int) -> int:
    """How many challenges in a row end with that day's, which is finished."""
    links = pairwise(tx.all(_FINISHED, wallet, day=day))
    return 1 + sum(1 for _ in takewhile(bool, (began < until for (began, _), (_, until) in links)))


def keep_streaks(tx: Transaction, user_id: int, now: int, until: int) -> None:
    """Those that are still running, in every server."""
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_KEEP_STREAKS, user=user_id, now=now, until=until)


def _attempt(day: int, moves: str, *rest: Any) -> Attempt:
    return Attempt(day, tuple(map(Action, moves.split())), *rest)

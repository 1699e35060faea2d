"""What each player knows of a table's chart, and how far their rounds have been searched for mistakes."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, select, text

from blackjack.coach.chart import Block, Cell
from blackjack.coach.repetition import Moment, Spot
from blackjack.db.schema import spots, studied, trainees
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.game.view import Action
from blackjack.model import Kind, WalletId

TABLES = (Kind.CLASSIC, Kind.CASINO)
_MILLIONTHS = 1_000_000


class Trainee(NamedTuple):
    answers: int = 0
    streak: int = 0
    best_streak: int = 0
    last_hand: int = 0
    last_move: Action | None = None
    """With `last_hand`, so that a double tap is shown the first tap's answer."""


_TRAINEE = select(*trainees.c[Trainee._fields]).where(
    trainees.c.user_id == bindparam("user"), trainees.c.kind == bindparam("kind")
)
_SAVE_TRAINEE = text(
    "INSERT INTO trainees (user_id, kind, answers, streak, best_streak, last_hand, last_move) "
    "VALUES (:user, :kind, :answers, :streak, :best_streak, :last_hand, :last_move) "
    "ON CONFLICT (user_id, kind) DO UPDATE SET answers = :answers, streak = :streak, "
    "best_streak = :best_streak, last_hand = :last_hand, last_move = :last_move"
)
_SPOTS = select(*spots.c["block", "hand", "upcard", "level", "cost", "seen_answers", "seen_at"]).where(
    spots.c.user_id == bindparam("user"), spots.c.kind == bindparam("kind")
)
_SAVE_SPOT = text(
    "INSERT INTO spots (user_id, kind, block, hand, upcard, level, cost, seen_answers, seen_at) "
    "VALUES (:user, :kind, :block, :hand, :upcard, :level, :cost, :answers, :at) "
    "ON CONFLICT (user_id, kind, block, hand, upcard) DO UPDATE SET level = :level, cost = :cost, "
    "seen_answers = :answers, seen_at = :at"
)
_STUDIED = select(studied.c.round_id).where(of_wallet(studied), studied.c.kind == bindparam("kind"))
_MARK_STUDIED = text(
    "INSERT INTO studied (user_id, guild_id, kind, round_id) VALUES (:user, :guild, :kind, :round) "
    "ON CONFLICT (user_id, guild_id, kind) DO UPDATE SET round_id = :round"
)


def trainee(tx: Transaction, user_id: int, kind: Kind) -> Trainee:
    found = Trainee(*tx.one(_TRAINEE, user=user_id, kind=kind.value) or ())
    return found._replace(last_move=found.last_move and Action(found.last_move))


def save_trainee(tx: Transaction, user_id: int, kind: Kind, new: Trainee) -> None:
    values = new._asdict() | {"last_move": new.last_move and new.last_move.value}
    tx.run(_SAVE_TRAINEE, user=user_id, kind=kind.value, **values)


def spots_of(tx: Transaction, user_id: int, kind: Kind) -> dict[Cell, Spot]:
    return {
        Cell(Block(block), hand, upcard): Spot(level, cost / _MILLIONTHS, Moment(answers, at))
        for block, hand, upcard, level, cost, answers, at in tx.all(_SPOTS, user=user_id, kind=kind.value)
    }


def save_spots(tx: Transaction, user_id: int, kind: Kind, changed: Mapping[Cell, Spot]) -> None:
    for (block, hand, upcard), (level, cost, (answers, at)) in changed.items():
        square = {"kind": kind.value, "block": block.value, "hand": hand, "upcard": upcard}
        known = {"level": level, "cost": round(cost * _MILLIONTHS), "answers": answers, "at": at}
        tx.run(_SAVE_SPOT, user=user_id, **square, **known)


def studied_up_to(tx: Transaction, wallet: WalletId, kind: Kind) -> int:
    return int(tx.value(_STUDIED, wallet, kind=kind.value) or 0)


def mark_studied(tx: Transaction, wallet: WalletId, kind: Kind, round_id: int) -> None:
    tx.run(_MARK_STUDIED, wallet, kind=kind.value, round=round_id)

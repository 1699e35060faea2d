"""What each player knows in each drill, and how far their rounds have been searched for mistakes."""

from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import bindparam, select, text

from blackjack.coach.games import Game
from blackjack.coach.repetition import Fact, Memory, Moment, Spot
from blackjack.db.schema import facts, studied, trainees
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import PERSONAL, Kind, Lock, WalletId

TABLES = (Kind.CLASSIC, Kind.CASINO)
_MILLIONTHS = 1_000_000


class Subject(StrEnum):
    """Each has its own progress and streak. The first two are the charts of those tables."""

    CLASSIC = auto()
    CASINO = auto()
    COUNTING = auto()
    DEVIATIONS = auto()


class Trainee(NamedTuple):
    answers: int = 0
    streak: int = 0
    best_streak: int = 0
    last_hand: int = 0
    last_move: str | None = None
    """With `last_hand`, so that a double tap is shown the first tap's answer."""
    score: int = 0
    """Only in counting, where it sets how hard the exercises are."""

    def after(self, question: int, answer: str, *, right: bool) -> "Trainee":
        streak = self.streak + 1 if right else 0
        best = max(self.best_streak, streak)
        return Trainee(self.answers + 1, streak, best, question, str(answer), self.score)

    def answer_to(self, answers_seen: int, question: int) -> str | None:
        """What was answered, if that question was the last."""
        return self.last_move if (self.answers, self.last_hand) == (answers_seen + 1, question) else None


_OWN = trainees.c.user_id == bindparam("user"), trainees.c.kind == bindparam("kind")
_TRAINEE = select(*trainees.c[Trainee._fields]).where(*_OWN)
_SAVE_TRAINEE = text(
    "INSERT INTO trainees (user_id, kind, answers, streak, best_streak, last_hand, last_move, score) "
    "VALUES (:user, :kind, :answers, :streak, :best_streak, :last_hand, :last_move, :score) "
    "ON CONFLICT (user_id, kind) DO UPDATE SET answers = :answers, streak = :streak, "
    "best_streak = :best_streak, last_hand = :last_hand, last_move = :last_move, score = :score"
)
_GAME = select(trainees.c.game).where(*_OWN)
_SAVE_GAME = text(
    "INSERT INTO trainees (user_id, kind, answers, streak, best_streak, last_hand, game) "
    "VALUES (:user, :kind, 0, 0, 0, 0, :game) ON CONFLICT (user_id, kind) DO UPDATE SET game = :game"
)
_MEMORY = select(*facts.c[*Fact._fields, "level", "cost", "seen_answers", "seen_at", "missed"]).where(
    facts.c.user_id == bindparam("user"), facts.c.kind == bindparam("kind")
)
_SAVE_SPOT = text(
    "INSERT INTO facts "
    "(user_id, kind, topic, hand, upcard, answer, level, cost, seen_answers, seen_at, missed) "
    "VALUES (:user, :kind, :topic, :hand, :upcard, :answer, :level, :cost, :answers, :at, :missed) "
    "ON CONFLICT (user_id, kind, topic, hand, upcard, answer) DO UPDATE SET level = :level, cost = :cost, "
    "seen_answers = :answers, seen_at = :at, missed = :missed"
)
_FORGET = text(
    "DELETE FROM facts WHERE user_id = :user AND kind = :kind "
    "AND topic = :topic AND hand = :hand AND upcard = :upcard AND answer = :answer"
)
_STUDIED = select(studied.c.round_id).where(of_wallet(studied), studied.c.kind == bindparam("kind"))
_MARK_STUDIED = text(
    "INSERT INTO studied (user_id, guild_id, kind, round_id) VALUES (:user, :guild, :kind, :round) "
    "ON CONFLICT (user_id, guild_id, kind) DO UPDATE SET round_id = :round"
)


def trainee(tx: Transaction, user_id: int, subject: Subject) -> Trainee:
    return Trainee(*tx.one(_TRAINEE, user=user_id, kind=subject.value) or ())


def save_trainee(tx: Transaction, user_id: int, subject: Subject, new: Trainee) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_SAVE_TRAINEE, user=user_id, kind=subject.value, **new._asdict())


def game_of(tx: Transaction, user_id: int) -> Game | None:
    stored = tx.value(_GAME, user=user_id, kind=Subject.CASINO.value)
    return Game(stored) if stored else None


def save_game(tx: Transaction, user_id: int, game: Game | None) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_SAVE_GAME, user=user_id, kind=Subject.CASINO.value, game=game and game.value)


def memory_of(tx: Transaction, user_id: int, subject: Subject) -> Memory:
    rows = tx.all(_MEMORY, user=user_id, kind=subject.value)
    return {
        Fact(topic, hand, upcard, answer): Spot(level, cost / _MILLIONTHS, Moment(answers, at), missed)
        for topic, hand, upcard, answer, level, cost, answers, at, missed in rows
    }


def save_spots(tx: Transaction, user_id: int, subject: Subject, changed: Memory) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.require(Lock.player(user_id, PERSONAL))
    for fact, (level, cost, (answers, at), missed) in changed.items():
        known = {"level": level, "cost": round(cost * _MILLIONTHS), "answers": answers, "at": at}
        tx.run(_SAVE_SPOT, user=user_id, kind=subject.value, missed=missed, **fact._asdict(), **known)


def forget(tx: Transaction, user_id: int, subject: Subject, fact: Fact) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_FORGET, user=user_id, kind=subject.value, **fact._asdict())


def studied_up_to(tx: Transaction, wallet: WalletId, kind: Kind) -> int:
    return int(tx.value(_STUDIED, wallet, kind=kind.value) or 0)


def mark_studied(tx: Transaction, wallet: WalletId, kind: Kind, round_id: int) -> None:
    tx.run(_MARK_STUDIED, wallet, kind=kind.value, round=round_id)

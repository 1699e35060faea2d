"""What every drill shares: what a player is studying, what they know of it, and how an answer is noted."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from blackjack.career import Career
from blackjack.coach.chart import Block
from blackjack.coach.games import Game
from blackjack.coach.repetition import Fact, Memory, Moment, Roll, Spot
from blackjack.db.queries import accounts, training
from blackjack.db.queries.training import Subject, Trainee
from blackjack.db.transaction import Transaction
from blackjack.game.rules import Rules
from blackjack.model import Kind, Style
from blackjack.practice import coaching
from blackjack.practice.refusals import CasinoOnly, NoPairs
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller


class Focus(StrEnum):
    """Buttons name these by their places, so a new one goes at the end."""

    WEAK_SPOTS = "weak spots"
    HARD = auto()
    SOFT = auto()
    PAIRS = auto()
    COUNTING = auto()
    DEVIATIONS = auto()

    @property
    def block(self) -> Block | None:
        """The part of the chart to keep to."""
        return Block(self) if self in (Focus.HARD, Focus.SOFT, Focus.PAIRS) else None

    @property
    def counts_cards(self) -> bool:
        return self in (Focus.COUNTING, Focus.DEVIATIONS)


@dataclass(frozen=True, slots=True)
class Course:
    kind: Kind
    game: Game | None
    """None for the rules that are played here."""
    focus: Focus
    rules: Rules

    @property
    def subject(self) -> Subject:
        return Subject(self.focus if self.focus.counts_cards else self.kind)


@dataclass(frozen=True, slots=True)
class Desk:
    """One player's progress in one course."""

    course: Course
    style: Style
    trainee: Trainee
    memory: Memory
    career: Career | None
    """In the server where they are training. None until they have a wallet there."""

    def now(self, caller: Caller) -> Moment:
        return Moment(self.trainee.answers, caller.now)

    def dice(self, caller: Caller) -> Roll:
        """The same until the next answer, so that a second tap on Next changes nothing."""
        return random.Random(f"{caller.wallet.user_id}:{self.trainee.answers}").random


@locks.player
def keep_game(tx: Transaction, caller: Caller, game: Game | None) -> None:
    """For every server. None goes back to each server's own rules."""
    accounts.save_player(tx, accounts.load(tx, caller.wallet, caller.now))
    training.save_game(tx, caller.wallet.user_id, game)


def usual_course(tx: Transaction, caller: Caller, table: Kind | None, focus: Focus) -> Course:
    """With no table named: the player's chosen game, or else the table last played if it has this focus."""
    game = None if table is Kind.CLASSIC else training.game_of(tx, caller.wallet.user_id)
    if table is None and (game or focus is Focus.PAIRS or focus.counts_cards):
        table = Kind.CASINO
    return course_of(tx, caller, table or coaching.table_rules(tx, caller, None)[0], game, focus)


def course_of(tx: Transaction, caller: Caller, kind: Kind, game: Game | None, focus: Focus) -> Course:
    if kind is Kind.CLASSIC and focus.counts_cards:
        raise CasinoOnly
    rules = game.rules if game else coaching.table_rules(tx, caller, kind)[1]
    if focus is Focus.PAIRS and rules.max_hands == 1:
        raise NoPairs
    return Course(kind, game, focus, rules)


def open_desk(tx: Transaction, caller: Caller, course: Course) -> Desk:
    user_id, account = caller.wallet.user_id, accounts.load(tx, caller.wallet, caller.now)
    trainee, memory = (
        training.trainee(tx, user_id, course.subject),
        training.memory_of(tx, user_id, course.subject),
    )
    return Desk(course, account.style, trainee, memory, account.career if account.entries else None)


def note_answer(tx: Transaction, caller: Caller, desk: Desk, trainee: Trainee) -> Desk:
    if not desk.trainee.answers:
        accounts.save_player(tx, accounts.load(tx, caller.wallet, caller.now))
    training.save_trainee(tx, caller.wallet.user_id, desk.course.subject, trainee)
    return replace(desk, trainee=trainee)


def remember(tx: Transaction, caller: Caller, desk: Desk, facts: Sequence[Fact], spot: Spot) -> Desk:
    changed = dict.fromkeys(facts, spot)
    training.save_spots(tx, caller.wallet.user_id, desk.course.subject, changed)
    return replace(desk, memory={**desk.memory, **changed})

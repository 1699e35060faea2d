"""The drill of counting cards. An exercise follows from its stage and a seed, so it fits in a button."""

import random
from dataclasses import replace
from typing import NamedTuple

from blackjack.coach.counting import CHOICES, STAGES, Exercise, score_after, set_exercise, stage_at
from blackjack.coach.repetition import Fact, after_answer
from blackjack.db.queries import training
from blackjack.db.transaction import Transaction
from blackjack.practice.desk import Course, Desk, note_answer, open_desk, remember
from blackjack.refusals import UnknownControl
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller

_SEEDS = 2**31


class Task(NamedTuple):
    stage: int
    seed: int

    @property
    def exercise(self) -> Exercise:
        if self.stage >= len(STAGES) or self.seed >= _SEEDS:
            raise UnknownControl
        return set_exercise(STAGES[self.stage], random.Random(self.seed).random)

    @property
    def fact(self) -> Fact:
        return Fact("cards", self.seed, self.stage, "")


def next_task(caller: Caller, desk: Desk) -> Task:
    """A miss that is due, the weakest first, or else new cards at the player's stage."""
    now = desk.now(caller)
    if due := [fact for fact, spot in desk.memory.items() if spot.ripeness(now) >= 1]:
        fact = min(due, key=lambda fact: (desk.memory[fact].level, desk.memory[fact].seen))
        return Task(fact.upcard, fact.hand)
    return Task(stage_at(desk.trainee.score), int(desk.dice(caller)() * _SEEDS))


@locks.player
def answer(
    tx: Transaction, caller: Caller, course: Course, answers_seen: int, task: Task, place: int
) -> tuple[Desk, int | None]:
    """Takes the place of the button pressed. Also returns the answer that counts: none if out of date."""
    desk, exercise = open_desk(tx, caller, course), task.exercise
    if place >= CHOICES:
        raise UnknownControl
    if desk.trainee.answers != answers_seen:
        first = desk.trainee.answer_to(answers_seen, task.seed)
        return desk, int(first) if first else None
    given = exercise.choices[place]
    right, old = given == exercise.answer, desk.memory.get(task.fact)
    # Only new cards move the stage: a repeat's answer may be remembered rather than counted.
    score = desk.trainee.score if old else score_after(desk.trainee.score, right)
    trainee = desk.trainee.after(task.seed, str(given), right=right)._replace(score=score)
    desk = note_answer(tx, caller, desk, trainee)
    spot = after_answer(old, 0 if right else 1, desk.now(caller))
    if not spot.is_learned:
        return remember(tx, caller, desk, [task.fact], spot), given
    # There is no end to new cards, so only misses are kept.
    if old:
        training.forget(tx, caller.wallet.user_id, course.subject, task.fact)
    return replace(desk, memory={at: each for at, each in desk.memory.items() if at != task.fact}), given

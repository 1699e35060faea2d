"""The drill of the strategy chart. Hands are chosen and judged outside any transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from blackjack.coach.advice import Decision, Judgement
from blackjack.coach.chart import Cell
from blackjack.coach.drills import next_drill, number_of_played, to_number
from blackjack.coach.repetition import after_answer, after_table_mistake
from blackjack.coach.syllabus import Progress, Syllabus
from blackjack.db.queries import accounts, careers, rounds, training
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action, Insurance, View
from blackjack.model import Kind, WalletId
from blackjack.practice import coaching
from blackjack.practice.desk import (
    Course,
    Desk,
    Focus,
    keep_game,
    note_answer,
    open_desk,
    remember,
    usual_course,
)
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_account

STUDIED_ROUNDS = 200
"""The most that one visit searches for mistakes. Older ones are let go."""


@dataclass(frozen=True, slots=True)
class Homework:
    """What was played at real tables, in any server, since the last visit."""

    decisions: list[Decision]
    """Oldest first."""
    newest: dict[WalletId, int]


class Marked(NamedTuple):
    desk: Desk
    judgement: Judgement | None
    """Of the answer that counts for this hand: none if the hand was out of date."""
    is_new: bool
    """False for a second tap, which is shown the first tap's answer."""


def chart_course(tx: Transaction, caller: Caller, table: Kind | None, focus: Focus) -> Course:
    """For /strategy, which follows an open round's or a shared table's own rules unless told otherwise."""
    course = usual_course(tx, caller, table, focus)
    if table or course.game or focus.counts_cards:
        return course
    return replace(course, rules=coaching.table_rules(tx, caller, None)[1])


def next_hand(caller: Caller, desk: Desk, syllabus: Syllabus, progress: Progress) -> View:
    return next_drill(syllabus, progress, desk.course.focus.block, desk.now(caller), desk.dice(caller))


@locks.player
def answer(
    tx: Transaction, caller: Caller, course: Course, syllabus: Syllabus, answers_seen: int, given: Judgement
) -> Marked:
    desk, decision, hand = open_desk(tx, caller, course), given.decision, to_number(given.decision.view)
    if desk.trainee.answers != answers_seen or decision.chosen not in decision.allowed:
        first = desk.trainee.answer_to(answers_seen, hand)
        if first and first in decision.allowed:
            return Marked(desk, replace(given, decision=replace(decision, chosen=Action(first))), False)
        return Marked(desk, None, False)
    desk = note_answer(tx, caller, desk, desk.trainee.after(hand, decision.chosen, right=not given.cost))
    if square := syllabus.square_of(decision.view, decision.allowed):
        spot = after_answer(syllabus.spot_at(square, desk.memory), given.cost, desk.now(caller), hand)
        desk = remember(tx, caller, desk, syllabus.facts[square], spot)
    if course.kind is not Kind.CLASSIC:
        _note_in_career(tx, caller, desk, syllabus.progress(desk.memory))
    return Marked(desk, given, True)


def _note_in_career(tx: Transaction, caller: Caller, desk: Desk, progress: Progress) -> None:
    """Training opens no wallet, until there is a badge to keep in one."""
    career = desk.career or (own_account(tx, caller).career if progress.is_complete else None)
    percent = 100 * progress.learned // progress.squares
    if career and percent > career.chart_percent:
        career.chart_percent = percent
        career.unannounced |= career.earn()
        careers.save(tx, caller.wallet, career)


def homework(tx: Transaction, caller: Caller, kind: Kind) -> Homework:
    found = [
        stored
        for wallet in accounts.wallets_of(tx, caller.wallet.user_id)
        for stored in rounds.finished_since(
            tx, wallet, training.studied_up_to(tx, wallet, kind), STUDIED_ROUNDS
        )
    ]
    found.sort(key=lambda stored: stored.id)
    here = [stored for stored in found if (stored.kind is Kind.CLASSIC) == (kind is Kind.CLASSIC)]
    decisions = [
        decision
        for stored in here[-STUDIED_ROUNDS:]
        for decision in coaching.played(stored).decisions
        if decision.view.insurance is not Insurance.OFFERED
    ]
    return Homework(decisions, {stored.wallet: stored.id for stored in found})


@locks.player
def note_homework(
    tx: Transaction,
    caller: Caller,
    course: Course,
    syllabus: Syllabus,
    newest: Mapping[WalletId, int],
    judged: Sequence[Judgement],
    rules_named: bool,
) -> int:
    """Returns the number of weak spots that it found. It keeps named rules too, as a command writes once."""
    if rules_named:
        keep_game(tx, caller, course.game)
    desk = open_desk(tx, caller, course)
    # Any that are missing were erased while the coach was thinking.
    wallets = newest.keys() & accounts.wallets_of(tx, caller.wallet.user_id)
    for wallet in wallets:
        training.mark_studied(tx, wallet, course.kind, newest[wallet])
    weak = {square: each for each in judged if wallets and (square := _square_missed(syllabus, each))}
    for square, each in weak.items():
        spot = after_table_mistake(each.cost, desk.now(caller), number_of_played(each.decision.view))
        remember(tx, caller, desk, syllabus.facts[square], spot)
    return len(weak)


def _square_missed(syllabus: Syllabus, judgement: Judgement) -> Cell | None:
    """None unless it was a mistake, on a hand that this chart plays as that table's does."""
    view, allowed = judgement.decision.view, judgement.decision.allowed
    square = syllabus.square_of(view, allowed) if judgement.cost else None
    return square if square and syllabus.chart.play(square).among(allowed) is judgement.advice.chart else None

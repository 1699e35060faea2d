"""The trainer's memory. Hands are chosen and judged elsewhere, outside any transaction."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from blackjack.coach.advice import Decision, Judgement
from blackjack.coach.chart import Block, Cell
from blackjack.coach.drills import next_drill, to_number
from blackjack.coach.repetition import Moment, Spot, after_answer, after_table_mistake
from blackjack.coach.syllabus import Syllabus
from blackjack.db.queries import accounts, rounds, training
from blackjack.db.queries.training import Trainee
from blackjack.db.transaction import Transaction
from blackjack.game.rules import Rules
from blackjack.game.view import Insurance, View
from blackjack.model import Kind, Style, WalletId
from blackjack.practice import coaching
from blackjack.practice.refusals import NoPairs
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller

STUDIED_ROUNDS = 200
"""The most that one visit searches for mistakes. Older ones are let go."""


@dataclass(frozen=True, slots=True)
class Desk:
    """One player's training for one table."""

    kind: Kind
    rules: Rules
    block: Block | None
    """The part of the chart to keep to."""
    style: Style
    trainee: Trainee
    spots: Mapping[Cell, Spot]


@dataclass(frozen=True, slots=True)
class Homework:
    """What was played at real tables, in any server, since the last visit."""

    decisions: list[Decision]
    """Oldest first."""
    newest: dict[WalletId, int]


def open_desk(tx: Transaction, caller: Caller, kind: Kind | None, block: Block | None) -> Desk:
    """With no table named, the one last played, unless only the other has pairs."""
    kind = kind or (Kind.CASINO if block is Block.PAIRS else coaching.table_rules(tx, caller, None)[0])
    rules, user_id = coaching.table_rules(tx, caller, kind)[1], caller.wallet.user_id
    if block is Block.PAIRS and rules.max_hands == 1:
        raise NoPairs
    style = accounts.load(tx, caller.wallet, caller.now).style
    return Desk(kind, rules, block, style, training.trainee(tx, user_id, kind), spots(tx, caller, kind))


def spots(tx: Transaction, caller: Caller, kind: Kind) -> dict[Cell, Spot]:
    return training.spots_of(tx, caller.wallet.user_id, kind)


def next_hand(caller: Caller, desk: Desk, syllabus: Syllabus) -> View:
    """The same until it is answered, so that a second tap on Next changes nothing."""
    now = Moment(desk.trainee.answers, caller.now)
    dice = random.Random(f"{caller.wallet.user_id}:{now.answers}")
    return next_drill(syllabus, desk.spots, desk.block, now, dice.random)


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
    desk: Desk,
    syllabus: Syllabus,
    newest: Mapping[WalletId, int],
    judged: Sequence[Judgement],
) -> tuple[Desk, int]:
    """Also returns the number of weak spots that it found."""
    # Any that are missing were erased while the coach was thinking.
    wallets = newest.keys() & accounts.wallets_of(tx, caller.wallet.user_id)
    for wallet in wallets:
        training.mark_studied(tx, wallet, desk.kind, newest[wallet])
    now = Moment(desk.trainee.answers, caller.now)
    weak = {
        square: after_table_mistake(each.cost, now)
        for each in judged
        if wallets and each.cost and (square := syllabus.square_of(each.decision.view, each.decision.allowed))
    }
    training.save_spots(tx, caller.wallet.user_id, desk.kind, weak)
    return replace(desk, spots={**desk.spots, **weak}), len(weak)


@locks.player
def answer(
    tx: Transaction, caller: Caller, desk: Desk, syllabus: Syllabus, answers_seen: int, given: Judgement
) -> tuple[Desk, Judgement | None]:
    """Also returns the answer that counts for this hand: none if the hand was out of date."""
    user_id, decision, hand = caller.wallet.user_id, given.decision, to_number(given.decision.view)
    old, known = training.trainee(tx, user_id, desk.kind), spots(tx, caller, desk.kind)
    if old.answers != answers_seen or decision.chosen not in decision.allowed:
        desk = replace(desk, trainee=old, spots=known)
        if (old.answers, old.last_hand) == (answers_seen + 1, hand) and old.last_move in decision.allowed:
            return desk, replace(given, decision=replace(decision, chosen=old.last_move))
        return desk, None
    if not old.answers:
        accounts.save_player(tx, accounts.load(tx, caller.wallet, caller.now))
    streak = 0 if given.cost else old.streak + 1
    new = Trainee(old.answers + 1, streak, max(old.best_streak, streak), hand, decision.chosen)
    training.save_trainee(tx, user_id, desk.kind, new)
    if square := syllabus.square_of(decision.view, decision.allowed):
        known[square] = after_answer(known.get(square), given.cost, Moment(new.answers, caller.now))
        training.save_spots(tx, user_id, desk.kind, {square: known[square]})
    return replace(desk, trainee=new, spots=known), given

"""The drill of deviations: a true count and a hand."""

from blackjack.coach.deviation_drills import Question
from blackjack.coach.repetition import after_answer
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action
from blackjack.practice.desk import Course, Desk, note_answer, open_desk, remember
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller


@locks.player
def answer(
    tx: Transaction, caller: Caller, course: Course, answers_seen: int, asked: Question | None, move: Action
) -> tuple[Desk, Action | None]:
    """Also returns the move that counts for this question: none if the question was out of date."""
    desk = open_desk(tx, caller, course)
    if not asked or move not in asked.case.values:
        return desk, None
    if desk.trainee.answers != answers_seen:
        first = desk.trainee.answer_to(answers_seen, asked.number)
        return desk, Action(first) if first and first in asked.case.values else None
    cost = asked.judge(move).cost
    desk = note_answer(tx, caller, desk, desk.trainee.after(asked.number, move, right=not cost))
    spot = after_answer(desk.memory.get(asked.fact), cost, desk.now(caller), asked.number)
    return remember(tx, caller, desk, [asked.fact], spot), move

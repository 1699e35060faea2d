"""Grading in the background: finding the rounds that wait, and adding their grades to each career."""

from blackjack.db.queries import careers, grading, rounds, servers
from blackjack.db.transaction import Transaction
from blackjack.model import Lock
from blackjack.records.grades import Graded, Ungraded
from blackjack.wallet import locks

PORTION = 200
"""Rounds for one job of the worker's."""
_MOST_WALLETS = 20


def next_portion(tx: Transaction, newest_id: int) -> list[Ungraded]:
    """Wallets that began to wait after `newest_id` are left, so that a pass ends even in steady play."""
    portion, room = [], PORTION
    for wallet, first_id in grading.waiting(tx, newest_id, _MOST_WALLETS):
        found = rounds.finished_from(tx, wallet, first_id, room)
        portion.append(Ungraded(wallet, first_id, found, grading.hinted(tx, wallet)))
        if not (room := room - len(found)):
            break
    return portion


@locks.holding(lambda graded: Lock.player(*graded.wallet))
def record(tx: Transaction, graded: Graded) -> None:
    wallet, career = graded.wallet, careers.get(tx, graded.wallet)
    if career.grade_from != graded.first_id:
        return  # They have been graded already, or the career was cleared or erased meanwhile.
    season, skill = servers.load(tx, wallet.guild_id)[1].number, grading.skill(tx, wallet)
    following = rounds.finished_from(tx, wallet, graded.last_id + 1, 1)
    career.grade_from = following[0][0].id if following else 0
    for grade in graded.grades:
        career.count_move(right=not grade.cost, badges=grade.badges)
    careers.save(tx, wallet, career)
    if costs := [grade.cost for grade in graded.grades if grade.season == season]:
        grading.save_skill(tx, wallet, season, skill.after(costs))
    grading.forget_hints(tx, wallet, graded.last_id)

"""What each of the coach's, the trainer's and the challenge's buttons asks for."""

from blackjack.game.view import Action
from blackjack.model import Kind
from cogs.core.buttons import Control


class Hint(Control, verb="hint"):
    round_id: int
    move_number: int


class Review(Control, verb="decisions"):
    round_id: int
    move_number: int


class TableHint(Control, verb="table_hint"):
    table_id: int
    number: int


class TableReview(Control, verb="table_review"):
    table_id: int
    number: int


class Chart(Control, verb="chart_{table}"):
    table: Kind


class AnswerDrill(Control, verb="train_{action}"):
    action: Action
    table: int
    focus: int
    answers: int
    hand: int


class NextDrill(Control, verb="train_next"):
    table: int
    focus: int


class AnswerDeviation(Control, verb="deviation_{action}"):
    action: Action
    table: int
    answers: int
    question: int


class ListDeviations(Control, verb="deviations"):
    table: int


class MoreCards(Control, verb="count_more"):
    table: int
    answers: int
    stage: int
    seed: int
    batch: int


class AnswerCount(Control, verb="count_answer"):
    table: int
    answers: int
    stage: int
    seed: int
    place: int


class AnswerPuzzle(Control, verb="challenge_{action}"):
    action: Action
    day: int
    answered: int


class ShareChallenge(Control, verb="challenge_share"):
    day: int

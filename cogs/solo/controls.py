"""What each of a solo table's buttons asks for."""

from blackjack.game.view import Action
from cogs.core.buttons import Control


class Move(Control, verb="{action}"):
    action: Action
    round_id: int
    move_number: int


class Deal(Control, verb="deal"):
    round_id: int
    move_number: int


class DealHalf(Control, verb="deal_half"):
    round_id: int
    move_number: int


class DealTwice(Control, verb="deal_twice"):
    round_id: int
    move_number: int


class DealFree(Control, verb="deal_free"):
    round_id: int
    move_number: int


class ClaimDaily(Control, verb="daily"):
    round_id: int
    move_number: int


class Fetch(Control, verb="fetch"):
    round_id: int


class AskBet(Control, verb="change_bet"):
    """The modal opens without the database, so its button carries the owner and the limits."""

    round_id: int
    owner_id: int
    min_bet: int
    max_bet: int


class TypedBet(Control, verb="bet"):
    round_id: int
    owner_id: int
    min_bet: int
    max_bet: int


class AskBetAgain(Control, verb="change_bet_again"):
    """As `AskBet`, on the private answer to a bad bet."""

    round_id: int
    owner_id: int
    min_bet: int
    max_bet: int


class TypedBetAgain(Control, verb="bet_again"):
    round_id: int
    owner_id: int
    min_bet: int
    max_bet: int


class AnswerToEarn(Control, verb="earn_{action}"):
    action: Action
    table: int
    answers: int
    hand: int


class NextToEarn(Control, verb="earn_next"):
    pass

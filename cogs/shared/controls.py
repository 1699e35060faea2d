"""What each of a shared table's buttons asks for."""

from blackjack.game.view import Action
from cogs.core.buttons import Control


class Move(Control, verb="table_{action}"):
    action: Action
    table_id: int
    number: int


class Enter(Control, verb="table_enter"):
    """Join, before a tournament has started."""

    table_id: int


class Join(Control, verb="table_join"):
    """Called Bet in a tournament."""

    table_id: int
    number: int


class AskBet(Control, verb="table_ask"):
    table_id: int


class TypedBet(Control, verb="table_bet"):
    table_id: int


class Leave(Control, verb="table_leave"):
    table_id: int


class Forfeit(Control, verb="table_forfeit"):
    table_id: int


class Deal(Control, verb="table_deal"):
    table_id: int
    number: int
    move_count: int


class Fetch(Control, verb="table_fetch"):
    table_id: int


class Rematch(Control, verb="table_rematch"):
    table_id: int

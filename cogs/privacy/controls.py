"""What each of /privacy's buttons asks for."""

from blackjack.game.view import Action
from cogs.core.buttons import Control


class Export(Control, verb="export"):
    pass


class AskToErase(Control, verb="ask_erase"):
    pass


class Erase(Control, verb="erase"):
    pass


class FinishRound(Control, verb="finish_{action}"):
    action: Action
    guild_id: int
    round_id: int
    move_number: int

"""What each of an event's buttons asks for."""

from blackjack.game.view import Action
from cogs.core.buttons import Control


class Play(Control, verb="event_play"):
    """It names no event, so an old message leads to the new one, and no redrawing replaces the id."""


class Standings(Control, verb="event_standings"):
    """As `Play`."""


class StandingsOf(Control, verb="event_standings_of"):
    event: int


class PageBelow(Control, verb="event_below"):
    event: int
    stack: int
    user_id: int


class PageAbove(Control, verb="event_above"):
    event: int
    stack: int
    user_id: int


class OwnPage(Control, verb="event_own_page"):
    event: int


class Move(Control, verb="run_{action}"):
    action: Action
    event: int
    hand_id: int
    move_number: int


class Deal(Control, verb="run_deal"):
    event: int
    last_hand: int


class AskBet(Control, verb="run_change_bet"):
    event: int
    last_hand: int
    most: int


class TypedBet(Control, verb="run_bet"):
    event: int
    last_hand: int


class CheckDeal(Control, verb="run_proof"):
    hand_id: int


class AskToEnd(Control, verb="event_ask_end"):
    event: int


class End(Control, verb="event_end"):
    event: int


class AskToStop(Control, verb="event_ask_stop"):
    event: int


class Stop(Control, verb="event_stop"):
    event: int

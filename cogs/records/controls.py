"""What each of the buttons under statistics, history and leaderboards asks for."""

from blackjack.model import Board
from cogs.core.buttons import Control


class HistoryPage(Control, verb="history"):
    page: int


class Appraise(Control, verb="appraise"):
    pass


class ListBadges(Control, verb="badges"):
    pass


class Share(Control, verb="career_share"):
    pass


class StopSharing(Control, verb="career_hide"):
    pass


class BoardPage(Control, verb="page_{board}"):
    board: Board
    owner_id: int
    page: int


class BoardTab(Control, verb="top_{board}"):
    """Apart from `BoardPage`, as both may lead to one place, and the ids in a message must differ."""

    board: Board
    owner_id: int
    page: int


class SeasonPage(Control, verb="season_{board}"):
    board: Board
    owner_id: int
    season: int


class SeasonTab(Control, verb="past_{board}"):
    board: Board
    owner_id: int
    season: int

"""From a stored round to what its player may see of it."""

from dataclasses import dataclass
from enum import Enum, auto

from blackjack.career import Tip
from blackjack.db.records import Account, StoredRound
from blackjack.game.view import View
from blackjack.model import Handle, ServerSettings, Status, Style
from blackjack.wallet.chips import daily_chips, earnable, next_daily, suggested_bet
from blackjack.wallet.replay import view_of


class Notice(Enum):
    RESUMED = auto()
    RESUMED_WITHOUT_BET = auto()
    BET_TOO_LATE = auto()
    DAILY_CLAIMED = auto()


@dataclass(slots=True)
class SoloState:
    """All that the cogs get of a round. It holds no seed, no shoe and no face-down card."""

    round_id: int
    move_number: int
    view: View
    void: bool
    hints: bool
    name: str
    balance: int
    style: Style
    settings: ServerSettings
    suggested_bet: int | None
    """None when the player can place no bet at all."""
    daily_chips: int
    next_daily: int | None
    earnable: int
    user_id: int
    private: bool
    seated: bool
    """At a shared table, so nothing can be dealt here."""
    note: Notice | None = None
    elsewhere: Handle | None = None
    """The handle of another message that has been this table, while that can be edited."""
    new_badges: int = 0
    tip: Tip | None = None

    @property
    def is_broke(self) -> bool:
        return bool(self.view.bet) and self.view.is_over and self.balance < self.settings.min_bet

    @property
    def can_claim(self) -> bool:
        return bool(self.daily_chips) and not self.next_daily

    @property
    def must_change_bet(self) -> bool:
        bet = self.view.bet
        return bool(bet and self.suggested_bet) and self.view.is_over and not self.can_stake(bet)

    def can_stake(self, stake: int) -> bool:
        return self.suggested_bet is not None and self.settings.allows(stake) and stake <= self.balance


def state_of(
    stored: StoredRound,
    account: Account,
    now: int,
    view: View | None = None,
    note: Notice | None = None,
    elsewhere: Handle | None = None,
) -> SoloState:
    career = account.career
    new_badges, tip = (career.last_badges, career.last_tip) if career.last_round == stored.id else (0, 0)
    return SoloState(
        stored.id,
        len(stored.moves),
        view or view_of(stored),
        stored.status is Status.VOID,
        stored.hints,
        account.name,
        account.balance,
        account.style,
        account.settings,
        suggested_bet(account, now),
        daily_chips(account),
        next_daily(account, now),
        earnable(account, now),
        account.wallet.user_id,
        account.plays_in_private,
        account.table_id is not None,
        note,
        elsewhere,
        new_badges,
        Tip(tip) if tip else None,
    )

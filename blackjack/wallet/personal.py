"""A player's choices that span every server: their style, and a break."""

from typing import NamedTuple

from blackjack.db.queries import accounts, challenges
from blackjack.db.transaction import Transaction
from blackjack.model import DAY, Style
from blackjack.refusals import OutOfRange
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller

LONGEST_BREAK_DAYS = 365
STREAK_GAP = 2 * DAY
"""How long a streak of challenges waits for the next. A UTC day is nobody's own day."""


class Look(NamedTuple):
    style: Style
    private: bool
    private_by_server: bool


@locks.player
def set_style(tx: Transaction, caller: Caller, style: Style | None, private: bool | None = None) -> Look:
    """What is None stays as it was."""
    account = accounts.load(tx, caller.wallet, caller.now)
    if style or private is not None:
        account.style = style or account.style
        accounts.save_player(tx, account)
    if private is not None:
        account.private = private
        accounts.set_private(tx, caller.wallet.user_id, private)
    return Look(account.style, account.private, account.settings.private_tables)


def break_end(tx: Transaction, caller: Caller, days: int) -> int:
    """When a break taken now would end. One already running is never shortened."""
    OutOfRange.check("days", days, 1, LONGEST_BREAK_DAYS)
    return max(caller.now + days * DAY, accounts.load(tx, caller.wallet, caller.now).break_until)


@locks.player
def take_break(tx: Transaction, caller: Caller, days: int, promised: int) -> int | None:
    """It ends when its confirmation said, however late that is pressed. None if that time has passed."""
    if promised <= caller.now:
        return None
    running = accounts.load(tx, caller.wallet, caller.now).break_until
    until = max(min(promised, break_end(tx, caller, days)), running)
    accounts.set_break(tx, caller.wallet.user_id, until)
    challenges.keep_streaks(tx, caller.wallet.user_id, caller.now, until + STREAK_GAP)
    return until

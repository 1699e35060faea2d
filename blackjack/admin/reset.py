"""Ending a season early, with /casino reset."""

from typing import NamedTuple

from blackjack.admin.log import log_act
from blackjack.admin.refusals import AlreadyReset
from blackjack.db.queries import accounts, rounds
from blackjack.db.transaction import Transaction
from blackjack.model import Act, Season
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller
from blackjack.wallet.seasons import end, end_if_due


class Outlook(NamedTuple):
    """What a reset would do. Its confirmation holds all of this, so that it does just that, and once."""

    guild_id: int
    season: int
    chips: int


def outlook(tx: Transaction, caller: Caller) -> Outlook:
    account = accounts.load(tx, caller.wallet, caller.now)
    return Outlook(caller.wallet.guild_id, account.season.number, account.settings.starting_chips)


@locks.server
def end_season(tx: Transaction, caller: Caller, season_seen: int, chips_promised: int) -> Season | None:
    """The new season; or None if the starting chips are no longer what the confirmation said."""
    guild_id = caller.wallet.guild_id
    settings, season = end_if_due(tx, guild_id, caller.now)
    if season.number != season_seen:
        raise AlreadyReset
    if settings.starting_chips != chips_promised:
        return None
    act_id = log_act(tx, caller, Act.RESET, chips=chips_promised)
    return end(tx, guild_id, settings, season, caller.now, act_id)


def open_rounds(tx: Transaction, caller: Caller) -> int:
    return rounds.count_open(tx, caller.wallet.guild_id)

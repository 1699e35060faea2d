"""Writing the admin log."""

from typing import Any

from blackjack.db.queries import admin_log
from blackjack.db.transaction import Transaction
from blackjack.model import Act, LogLine, Target
from blackjack.wallet.caller import Caller

LOG_DAYS = 365


def log_act(tx: Transaction, caller: Caller, act: Act, target: Target | None = None, **details: Any) -> int:
    """One line to an interaction. Returns its id, for the ledger entries that the act makes."""
    admin_id, guild_id = caller.wallet
    line = LogLine(
        act, details, caller.interaction_id, guild_id, caller.now, admin_id, caller.name, *target or ()
    )
    admin_log.add(tx, line)
    return line.id

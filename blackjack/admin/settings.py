"""What a server's admins can do. Whether the caller is one is for the cogs to check."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from blackjack.admin.log import log_act
from blackjack.admin.moderation import require_wallet
from blackjack.admin.refusals import LimitsCrossed, NobodyCouldBet, NothingToTake
from blackjack.db.queries import accounts, ledger, servers
from blackjack.db.transaction import Transaction
from blackjack.game.rules import MAX_DECKS, MAX_HANDS, Rules
from blackjack.model import Act, Reason, Season, ServerSettings, Target, WalletId
from blackjack.refusals import OutOfRange
from blackjack.wallet import locks, seasons
from blackjack.wallet.caller import Caller, open_account

MOST_CHIPS = 1_000_000_000
"""The best round wins 8 bets, so it would take a billion such rounds to reach 64 bits."""

RANGES = {
    "decks": (1, MAX_DECKS),
    "max_hands": (1, MAX_HANDS),
    # Half of the smallest bet, which insurance costs, must still be a chip.
    "min_bet": (2, MOST_CHIPS),
    "max_bet": (2, MOST_CHIPS),
    "starting_chips": (0, MOST_CHIPS),
    "daily_chips": (0, MOST_CHIPS),
    "amount": (1, MOST_CHIPS),
}
_RULES = {field.name for field in fields(Rules)}


@dataclass(frozen=True, slots=True)
class Adjustment:
    name: str
    asked: int
    moved: int
    balance: int


def server_settings(tx: Transaction, caller: Caller) -> tuple[ServerSettings, Season]:
    account = accounts.load(tx, caller.wallet, caller.now)
    return account.settings, account.season


@locks.server
def change_settings(
    tx: Transaction, caller: Caller, changes: Mapping[str, Any]
) -> tuple[ServerSettings, Season]:
    for name, value in changes.items():
        if name in RANGES:
            _check_range(name, value)
    old, season = seasons.end_if_due(tx, caller.wallet.guild_id, caller.now)
    rules = replace(old.rules, **{name: value for name, value in changes.items() if name in _RULES})
    settings = replace(
        old, rules=rules, **{name: value for name, value in changes.items() if name not in _RULES}
    )
    if settings.min_bet > settings.max_bet:
        raise LimitsCrossed(settings.min_bet, settings.max_bet)
    if settings.starting_chips < settings.min_bet and not settings.daily_chips:
        raise NobodyCouldBet(settings.starting_chips, settings.min_bet)
    ends = (season.ends or seasons.month_end(caller.now)) if settings.season == "monthly" else None
    season = season._replace(ends=ends)
    values = {name: (_as_logged(old, name), _as_logged(settings, name)) for name in changes}
    if changed := {name: (was, now) for name, (was, now) in values.items() if was != now}:
        servers.save(tx, caller.wallet.guild_id, settings, season)
        log_act(tx, caller, Act.SETTINGS, None, **changed)
    return settings, season


@locks.target
def adjust(tx: Transaction, caller: Caller, target: Target, amount: int, *, take: bool) -> Adjustment:
    """Grant or take chips. A take stops at the balance, and never reaches a stake on the table."""
    _check_range("amount", amount)
    wallet = WalletId(target.user_id, caller.wallet.guild_id)
    if take:
        require_wallet(tx, wallet, caller.now)
    account = open_account(tx, wallet, target.name, caller.now)
    moved = min(amount, account.balance) if take else amount
    if not moved:
        raise NothingToTake(account.in_play)
    change, reason = (-moved, Reason.TAKE) if take else (moved, Reason.GRANT)
    act_id = log_act(tx, caller, Act(reason), target, chips=moved)
    ledger.post(tx, account, change, reason, caller.now, act_id=act_id)
    ledger.unrank_if_only_adjusted(tx, account)
    return Adjustment(target.name, amount, moved, account.balance)


def _as_logged(settings: ServerSettings, name: str) -> object:
    value = getattr(settings.rules if name in _RULES else settings, name)
    return f"{value.numerator}:{value.denominator}" if isinstance(value, Fraction) else value


def _check_range(name: str, value: int) -> None:
    OutOfRange.check(name, value, *RANGES[name])

"""A player's own chips: the balance and the daily claim."""

from dataclasses import dataclass

from blackjack.db.queries import accounts, ledger
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.model import ANSWERS_TO_EARN, DAY, EARNINGS_A_DAY, PERSONAL, Reason
from blackjack.wallet import bets, locks
from blackjack.wallet.caller import Caller, check_may_bet, own_account
from blackjack.wallet.refusals import Banned, DailyClaimed, DailyOff, OutOfChips


@dataclass(frozen=True, slots=True)
class Purse:
    balance: int
    in_play: int
    seated: bool
    personal: bool
    daily_chips: int
    next_daily: int | None
    """None when it can be claimed now."""
    break_until: int | None
    banned: bool
    suggested_bet: int | None


def balance(tx: Transaction, caller: Caller) -> Purse:
    return _purse(accounts.load(tx, caller.wallet, caller.now), caller.now)


@locks.player
def claim_daily(tx: Transaction, caller: Caller) -> Purse:
    account = own_account(tx, caller)
    pay_daily(tx, account, caller.now)
    return _purse(account, caller.now)


def suggest_bets(tx: Transaction, caller: Caller, typed: str) -> list[int]:
    account = accounts.load(tx, caller.wallet, caller.now)
    if not account.may_bet(caller.now):
        return []
    return bets.suggest_bets(typed, account.balance, account.settings, caller.locale)


def suggested_bet(account: Account, now: int) -> int | None:
    """One that a solo table would take now, if it would take any. Advice may name no other."""
    settings = account.settings
    if account.table_id or not account.may_bet(now) or account.balance < settings.min_bet:
        return None
    return min(settings.usual_bet, account.balance)


def check_can_bet(account: Account, now: int) -> None:
    """Comes before a bet is read, as no other bet would do."""
    check_may_bet(account, now)
    settings = account.settings
    if account.balance < settings.min_bet:
        raise OutOfChips(
            account.balance,
            settings.min_bet,
            settings.daily_chips,
            next_daily(account, now),
            earnable(account, now),
        )


def daily_chips(account: Account) -> int:
    return 0 if account.banned else account.settings.daily_chips


def pay_daily(tx: Transaction, account: Account, now: int) -> None:
    if account.banned:
        raise Banned
    if not account.settings.daily_chips:
        raise DailyOff
    if due := next_daily(account, now):
        raise DailyClaimed(due)
    account.daily_day, account.right_answers = now // DAY, 0
    accounts.save_wallet(tx, account)
    ledger.post(tx, account, account.settings.daily_chips, Reason.DAILY, now)


def next_daily(account: Account, now: int) -> int | None:
    due = (account.daily_day + 1) * DAY
    return due if now < due else None


def earnable(account: Account, now: int) -> int:
    """What right answers would pay now. Only a player who is broke, even after today's claim, earns."""
    is_broke = account.balance + account.in_play < account.settings.min_bet
    has_turns = account.right_answers < ANSWERS_TO_EARN * EARNINGS_A_DAY
    may_earn = is_broke and has_turns and next_daily(account, now) and account.may_bet(now)
    return account.settings.earning if may_earn else 0


def _purse(account: Account, now: int) -> Purse:
    return Purse(
        account.balance,
        account.in_play,
        account.table_id is not None,
        account.wallet.guild_id == PERSONAL,
        daily_chips(account),
        next_daily(account, now),
        account.break_until if account.is_on_break(now) else None,
        account.banned,
        suggested_bet(account, now),
    )

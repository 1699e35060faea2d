"""Who is asking, and their account."""

from dataclasses import dataclass, field

from blackjack.db.queries import accounts, ledger, rounds, stats
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.model import Handle, Reason, WalletId
from blackjack.wallet.refusals import Banned, NotYourTable, OnBreak, UnknownRound


@dataclass(slots=True)
class Caller:
    interaction_id: int
    wallet: WalletId
    name: str
    now: int
    """From the interaction's id, so by Discord's clock."""
    token: str = field(default="", repr=False)
    locale: str = "en-US"
    message_id: int | None = None
    """Of the message whose button was pressed."""
    guild_id: int | None = None
    """The server where this happened. If the bot isn't installed there, `wallet` is the personal one."""
    in_private: bool = False
    """Whether only the caller sees the message whose button was pressed."""
    podium_waits: bool = False
    """Set by a use case that sees that a season's or an event's podium may be waiting to be posted here."""

    @property
    def handle(self) -> Handle:
        """Of the message that this interaction first answers with."""
        return Handle(self.token, self.now, private=self.in_private)


def own_account(tx: Transaction, caller: Caller, wallet: WalletId | None = None) -> Account:
    """The caller's account here, or the `wallet` of a round whose button they pressed."""
    account = open_account(tx, wallet or caller.wallet, caller.name, caller.now)
    caller.podium_waits = account.podium_may_wait(caller.now) and account.wallet == caller.wallet
    return account


def open_account(tx: Transaction, wallet: WalletId, name: str | None, now: int) -> Account:
    """Load an account for writing: a newcomer gets their starting chips, and a changed name is noted.

    A wallet left in an earlier season is brought into this one. With no name, the stored one stays.
    """
    return open_loaded(tx, accounts.load(tx, wallet, now), name, now)


def open_loaded(tx: Transaction, account: Account, name: str | None, now: int) -> Account:
    renamed = name is not None and name != account.name
    account.name = account.name if name is None else name
    if not account.entries:
        start, account.balance = account.balance, 0
        accounts.insert_empty_wallet(tx, account)
        ledger.post(tx, account, start, Reason.START, now)
    elif account.old_balance is not None:
        account.balance, account.old_balance, season = account.old_balance, None, account.season
        start_again(tx, account, season.chips, Reason.RESET, season.began, season.act_id)
    elif renamed:
        accounts.save_wallet(tx, account)
    return account


def start_again(
    tx: Transaction, account: Account, chips: int, reason: Reason, at: int, act_id: int | None
) -> None:
    """Close the open round, and put the chips, the daily claim and the season's totals back to the start."""
    refund_open_round(tx, account, at)
    ledger.post(tx, account, chips - account.balance, reason, at, act_id=act_id)
    account.daily_day = 0
    accounts.save_wallet(tx, account)
    stats.clear_season(tx, account)


def refund_open_round(tx: Transaction, account: Account, at: int) -> None:
    """The one way in which a round ends without a result: it is void, and its stake comes back."""
    if (closed := rounds.close(tx, account.wallet)) and closed.staked:
        ledger.post(tx, account, closed.staked, Reason.REFUND, at, round_id=closed.id)


def check_may_bet(account: Account, now: int) -> None:
    if account.banned:
        raise Banned
    if account.is_on_break(now):
        raise OnBreak(account.break_until)


def own_round(tx: Transaction, caller: Caller, round_id: int) -> StoredRound:
    stored = rounds.get(tx, round_id)
    if not stored:
        raise UnknownRound
    if stored.wallet.user_id != caller.wallet.user_id:
        raise NotYourTable
    return stored

"""Putting one player right: a removal, a ban, and the end of one."""

from typing import NamedTuple

from blackjack.admin.log import log_act
from blackjack.admin.refusals import AlreadyBanned, AlreadyRemoved, NotBanned, NoWallet
from blackjack.db.queries import accounts, admin_log, boards, careers, runs
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.model import Act, Reason, Target, WalletId
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, open_account, start_again


class Removal(NamedTuple):
    had: int
    chips: int


def removal_outlook(tx: Transaction, caller: Caller, user_id: int) -> Removal:
    account = require_wallet(tx, WalletId(user_id, caller.wallet.guild_id), caller.now)
    return Removal(account.balance + account.in_play, account.settings.starting_chips)


@locks.target
def remove(
    tx: Transaction, caller: Caller, target: Target, asked: int, chips_promised: int
) -> Removal | None:
    """None if the starting chips are no longer what the confirmation said. `asked` is its interaction.

    What the player has may have changed too, but playing on must not put their removal off.
    """
    wallet = WalletId(target.user_id, caller.wallet.guild_id)
    if (last := admin_log.last_done_to(tx, wallet, Act.REMOVE)) and last.id > asked:
        raise AlreadyRemoved
    done = removal_outlook(tx, caller, target.user_id)
    if done.chips != chips_promised:
        return None
    account = open_account(tx, wallet, None, caller.now)
    act_id = log_act(tx, caller, Act.REMOVE, target, **done._asdict())
    start_again(tx, account, done.chips, Reason.REMOVE, caller.now, act_id)
    boards.strip_honours(tx, wallet)
    careers.clear(tx, wallet)
    runs.withdraw(tx, wallet)
    return done


@locks.target
def ban(tx: Transaction, caller: Caller, target: Target) -> None:
    wallet = WalletId(target.user_id, caller.wallet.guild_id)
    if accounts.load(tx, wallet, caller.now).banned:
        raise AlreadyBanned
    accounts.ban(tx, wallet, caller.now)
    log_act(tx, caller, Act.BAN, target)


@locks.target
def unban(tx: Transaction, caller: Caller, target: Target) -> None:
    wallet = WalletId(target.user_id, caller.wallet.guild_id)
    if not accounts.load(tx, wallet, caller.now).banned:
        raise NotBanned
    accounts.unban(tx, wallet, caller.now)
    log_act(tx, caller, Act.UNBAN, target)


def require_wallet(tx: Transaction, wallet: WalletId, now: int) -> Account:
    """Nothing is stored about a stranger, or one who has erased their data, just to take chips away."""
    account = accounts.load(tx, wallet, now)
    if not account.entries:
        raise NoWallet
    return account

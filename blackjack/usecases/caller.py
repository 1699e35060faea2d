"""Who is asking, and their account."""

from dataclasses import dataclass, field

from blackjack.storage import accounts, ledger
from blackjack.storage.records import Account, Reason, Seat
from blackjack.storage.transaction import Transaction

DAY = 24 * 60 * 60


@dataclass(slots=True)
class Caller:
    interaction_id: int
    seat: Seat
    name: str
    now: int
    token: str = field(default="", repr=False)


def own_account(tx: Transaction, caller: Caller, seat: Seat | None = None) -> Account:
    """The caller's account here, or at the `seat` of a round whose button they pressed."""
    return open_account(tx, seat or caller.seat, caller.name, caller.now)


def open_account(tx: Transaction, seat: Seat, name: str, now: int) -> Account:
    """Load an account for writing: a newcomer gets their starting chips, and a changed name is noted."""
    account = accounts.load(tx, seat, now)
    if not account.entries:
        start, account.balance, account.name = account.balance, 0, name
        accounts.insert_empty_wallet(tx, account)
        ledger.post(tx, account, start, Reason.START, now)
    elif account.name != name:
        account.name = name
        accounts.save_wallet(tx, account)
    return account

"""Remembering a name that Discord gave."""

from blackjack.db.queries import names
from blackjack.db.transaction import Transaction
from blackjack.model import Lock, WalletId
from blackjack.wallet import locks


@locks.holding(lambda wallet, _: Lock.player(*wallet))
def remember(tx: Transaction, wallet: WalletId, name: str) -> None:
    names.fill(tx, wallet, name)

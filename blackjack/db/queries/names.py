"""The names of players whom a file brought in without one."""

from sqlalchemy import bindparam, update

from blackjack.db.schema import wallets
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import WalletId

_FILL = update(wallets).where(of_wallet(wallets), wallets.c.name == "").values(name=bindparam("found"))


def fill(tx: Transaction, wallet: WalletId, name: str) -> None:
    """Does nothing for one who has played since, or has erased their data."""
    tx.run(_FILL, wallet, found=name)

"""Deleting a long history in portions. In one transaction, a million rounds would stall everyone."""

from sqlalchemy import Column, Delete, Exists, bindparam, delete, func, select, text, true, update

from blackjack.db.queries.rounds import IS_OPEN
from blackjack.db.schema import IS_ERASING, ledger, players, rounds, seats, wallets
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import Lock, WalletId

PORTION = 2_000
"""Rounds, and as many ledger entries."""


def _has_over_a_portion(key: Column[int]) -> Exists:
    its = (key.table.c.user_id == wallets.c.user_id, key.table.c.guild_id == wallets.c.guild_id)
    return select(key).where(*its).order_by(key).limit(1).offset(bindparam("portion")).exists()


def _delete_oldest(key: Column[int]) -> Delete:
    table = key.table
    oldest = select(key).where(of_wallet(table)).order_by(key).limit(bindparam("portion")).subquery()
    return delete(table).where(of_wallet(table), key <= select(func.max(oldest.c[0])).scalar_subquery())


_IS_LONG = _has_over_a_portion(rounds.c.id) | _has_over_a_portion(ledger.c.number)
_LONG_OF_PLAYER = select(wallets.c.guild_id).where(wallets.c.user_id == bindparam("user"), _IS_LONG).limit(1)
_IS_ITS_LONG = select(wallets.c.user_id).where(of_wallet(wallets), _IS_LONG)
_DELETE_PORTION = [_delete_oldest(key) for key in (rounds.c.id, ledger.c.number)]
_END_PLAY = (delete(seats).where(of_wallet(seats)), delete(rounds).where(of_wallet(rounds), IS_OPEN))
_ERASING = select(players.c.user_id).where(players.c.erasing)
_IS_ERASING = _ERASING.where(players.c.user_id == bindparam("user"))
_MARK_ERASING = update(players).where(players.c.user_id == bindparam("user")).values(erasing=true())
_ERASING_WALLETS = select(wallets.c.user_id, wallets.c.guild_id).where(text(IS_ERASING))
_MARK_WALLET = update(wallets).where(of_wallet(wallets)).values(erasing=true())


def long_wallet_of(tx: Transaction, user_id: int) -> WalletId | None:
    """One that has too long a history to be deleted at once."""
    guild_id = tx.value(_LONG_OF_PLAYER, user=user_id, portion=PORTION)
    return None if guild_id is None else WalletId(user_id, guild_id)


def is_long(tx: Transaction, wallet: WalletId) -> bool:
    return tx.one(_IS_ITS_LONG, wallet, portion=PORTION) is not None


def delete_portion(tx: Transaction, wallet: WalletId) -> None:
    """Its books no longer add up after this, so it or its player must be marked as erasing."""
    for statement in _DELETE_PORTION:
        tx.run(statement, wallet, portion=PORTION)


def mark_erasing(tx: Transaction, user_id: int, their_wallets: list[WalletId]) -> None:
    tx.require(Lock.player_everywhere(user_id))
    tx.run(_MARK_ERASING, user=user_id)
    for wallet in their_wallets:
        mark_wallet_erasing(tx, wallet)


def mark_wallet_erasing(tx: Transaction, wallet: WalletId) -> None:
    """Its account can't be loaded from now on, so no table may be left waiting for it."""
    for statement in (_MARK_WALLET, *_END_PLAY):
        tx.run(statement, wallet)


def is_erasing(tx: Transaction, user_id: int) -> bool:
    return tx.one(_IS_ERASING, user=user_id) is not None


def erasing_players(tx: Transaction) -> set[int]:
    return {user_id for (user_id,) in tx.all(_ERASING)}


def erasing_wallets(tx: Transaction) -> list[WalletId]:
    return [WalletId(*row) for row in tx.all(_ERASING_WALLETS)]

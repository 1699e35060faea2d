"""What the bot does for itself: sharing out chores between processes, and deleting what has expired."""

from blackjack.admin.log import LOG_DAYS
from blackjack.db.queries import admin_log, expiring, imports, safety_copies
from blackjack.db.transaction import Transaction
from blackjack.model import DAY
from blackjack.wallet import locks


@locks.housekeeping
def take_lease(tx: Transaction, name: str, holder: str, now: int, seconds: int) -> bool:
    return expiring.take_lease(tx, name, holder, now, now + seconds)


@locks.housekeeping
def drop_lease(tx: Transaction, name: str, holder: str) -> None:
    expiring.drop_lease(tx, name, holder)


@locks.housekeeping
def sweep(tx: Transaction, now: int, receipts_before: int) -> None:
    expiring.sweep(tx, now, receipts_before)
    imports.sweep(tx, now)
    admin_log.sweep(tx, now - LOG_DAYS * DAY)


@locks.housekeeping
def count_day(tx: Transaction, name: str, day: int) -> int:
    """Of running since a safety copy was made. Returns how many there have been."""
    return safety_copies.count_day(tx, name, day)


@locks.housekeeping
def forget_copy(tx: Transaction, name: str) -> None:
    safety_copies.forget(tx, name)

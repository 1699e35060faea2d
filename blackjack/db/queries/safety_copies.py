"""The copies made before an upgrade or a restore, and how many days the bot has run since each."""

from sqlalchemy import bindparam, delete, select, text

from blackjack.db.schema import safety_copies
from blackjack.db.transaction import Transaction

_ITS = safety_copies.c.path == bindparam("path")
_COUNT_DAY = text(
    "INSERT INTO safety_copies (path, days, last_day) VALUES (:path, 0, :day) ON CONFLICT (path) "
    "DO UPDATE SET days = safety_copies.days + 1, last_day = :day WHERE safety_copies.last_day < :day"
)
_DAYS = select(safety_copies.c.days).where(_ITS)
_FORGET = delete(safety_copies).where(_ITS)


def count_day(tx: Transaction, path: str, day: int) -> int:
    """The days counted so far. Each counts once, and the one on which the copy was first seen doesn't."""
    tx.run(_COUNT_DAY, path=path, day=day)
    return int(tx.value(_DAYS, path=path))


def forget(tx: Transaction, path: str) -> None:
    tx.run(_FORGET, path=path)

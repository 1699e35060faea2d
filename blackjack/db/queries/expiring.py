"""Rows that expire: receipts that make a write happen once, and leases that give a chore to one process."""

from sqlalchemy import bindparam, delete, func, select, text

from blackjack.db.schema import breaks, erased, erasures, leases, receipts
from blackjack.db.transaction import Transaction

# Core spells an upsert differently for each database; SQL doesn't.
TAKE_RECEIPT = text("INSERT INTO receipts (id) VALUES (:id) ON CONFLICT DO NOTHING")
RETURN_RECEIPT = delete(receipts).where(receipts.c.id == bindparam("id"))
_TAKE_LEASE = text(
    "INSERT INTO leases (name, held_by, until) VALUES (:name, :holder, :until) "
    "ON CONFLICT (name) DO UPDATE SET held_by = :holder, until = :until "
    "WHERE leases.held_by = :holder OR leases.until <= :now"
)
_DROP_LEASE = delete(leases).where(
    leases.c.name == bindparam("name"), leases.c.held_by == bindparam("holder")
)
# In portions, so that a backlog never holds up the tables.
# The newest always stays: it tells how far a copy of the database had got.
_NEWEST = select(func.max(receipts.alias().c.id)).scalar_subquery()
_OLD_RECEIPTS = (
    select(receipts).where(receipts.c.id < bindparam("before"), receipts.c.id < _NEWEST).limit(20_000)
)
_SWEEP_RECEIPTS = delete(receipts).where(receipts.c.id.in_(_OLD_RECEIPTS))
_SWEEPS = [delete(table).where(table.c.until <= bindparam("now")) for table in (breaks, erased, erasures)]


def take_lease(tx: Transaction, name: str, holder: str, now: int, until: int) -> bool:
    """Take a free or lapsed lease, or extend one's own."""
    return tx.changed(_TAKE_LEASE, name=name, holder=holder, now=now, until=until) == 1


def drop_lease(tx: Transaction, name: str, holder: str) -> None:
    tx.run(_DROP_LEASE, name=name, holder=holder)


def sweep(tx: Transaction, now: int, receipts_before: int) -> None:
    tx.run(_SWEEP_RECEIPTS, before=receipts_before)
    for statement in _SWEEPS:
        tx.run(statement, now=now)

"""Imports, and the rows that each has yet to apply."""

from collections.abc import Sequence
from dataclasses import fields

from sqlalchemy import bindparam, delete, exists, func, insert, select, text, tuple_, update

from blackjack.db import codec
from blackjack.db.queries import erasures
from blackjack.db.schema import import_rows, imports, wallets
from blackjack.db.transaction import Row, Transaction, bound
from blackjack.model import Import, ImportStage

_NAMES = [*(each.name for each in fields(Import)), "handle_at"]
_AT_ONCE = 100
_SWEPT = 5_000

_ALL = select(*imports.c[tuple(_NAMES)])
_GET = _ALL.where(imports.c.id == bindparam("id"))
_RUNNING = _ALL.where(imports.c.until.is_(None))
_ADD = insert(imports).values(bound(*_NAMES))
_SAVE = update(imports).where(imports.c.id == bindparam("key")).values(bound(*_NAMES[2:]))
_EXPIRE_PREVIEWS = (
    update(imports)
    .where(imports.c.guild_id == bindparam("guild"), imports.c.stage == ImportStage.PREVIEW.value)
    .values(until=0)
)

_ADD_ROWS = text(
    "INSERT INTO import_rows (import_id, user_id, name, balance) VALUES "
    + ", ".join(f"(:id, :u{n}, :n{n}, :b{n})" for n in range(_AT_ONCE))
    + " ON CONFLICT DO NOTHING"
)
_ITS = import_rows.c.import_id == bindparam("id")
_NAME_HERE = select(func.nullif(wallets.c.name, "")).where(
    wallets.c.user_id == import_rows.c.user_id, wallets.c.guild_id == bindparam("guild")
)
_NEXT_ROWS = (
    select(
        import_rows.c.user_id,
        func.coalesce(_NAME_HERE.scalar_subquery(), import_rows.c.name),
        import_rows.c.balance,
    )
    .where(_ITS)
    .order_by(import_rows.c.user_id)
    .limit(bindparam("count"))
)
_WALLETS = select(func.count()).where(wallets.c.guild_id == bindparam("guild"))
_NEWCOMERS = select(func.count()).select_from(import_rows).where(_ITS, ~_NAME_HERE.exists())
_DROP_ROWS = delete(import_rows).where(_ITS, import_rows.c.user_id <= bindparam("last"))
_DROP_ERASED = delete(import_rows).where(_ITS, import_rows.c.user_id.in_(erasures.IN_SERVER))

# Imports are few, so going through each of them spares the rows an index by player.
_THEIRS = import_rows.c.import_id.in_(select(imports.c.id)), import_rows.c.user_id == bindparam("user")
_ROWS_OF = (
    select(imports.c.guild_id, import_rows.c.name, import_rows.c.balance)
    .join_from(import_rows, imports)
    .where(*_THEIRS)
)
_FORGET = delete(import_rows).where(*_THEIRS)

# The sweep holds no server's lock. It and a confirmation each write the import's row first, so one wins.
_KEEP = update(imports).where(imports.c.id == bindparam("key"), imports.c.until > 0).values(until=None)
_EXPIRE = update(imports).where(imports.c.until <= bindparam("now")).values(until=0)
_EXPIRED = imports.c.until == 0
_KEY = import_rows.c["import_id", "user_id"]
_SWEEP_ROWS = delete(import_rows).where(
    tuple_(*_KEY).in_(
        select(*_KEY).where(import_rows.c.import_id.in_(select(imports.c.id).where(_EXPIRED))).limit(_SWEPT)
    )
)
_SWEEP = delete(imports).where(_EXPIRED, ~exists().where(import_rows.c.import_id == imports.c.id))


def get(tx: Transaction, import_id: int) -> Import | None:
    row = tx.one(_GET, id=import_id)
    return _from_row(row) if row else None


def running(tx: Transaction) -> list[Import]:
    return [_from_row(row) for row in tx.all(_RUNNING)]


def add(tx: Transaction, job: Import) -> None:
    tx.run(_ADD, guild=job.guild_id, **_values(job))


def save(tx: Transaction, job: Import) -> None:
    tx.run(_SAVE, key=job.id, **_values(job))


def keep(tx: Transaction, import_id: int) -> bool:
    """Put a preview beyond the sweep's reach. False if that has begun on its rows."""
    return tx.changed(_KEEP, key=import_id) == 1


def expire_previews(tx: Transaction, guild_id: int) -> None:
    tx.run(_EXPIRE_PREVIEWS, guild=guild_id)


def add_rows(tx: Transaction, import_id: int, rows: Sequence[tuple[int, str, int]]) -> None:
    """Adding a row again does nothing, so the last statement is filled up with copies."""
    for start in range(0, len(rows), _AT_ONCE):
        values: dict[str, object] = {}
        for n in range(_AT_ONCE):
            values[f"u{n}"], values[f"n{n}"], values[f"b{n}"] = rows[min(start + n, len(rows) - 1)]
        tx.run(_ADD_ROWS, id=import_id, **values)


def next_rows(tx: Transaction, job: Import, count: int) -> list[tuple[int, str, int]]:
    """The id, name and balance of each, in order of id. A name that is stored beats the file's."""
    return tx.all(_NEXT_ROWS, id=job.id, guild=job.guild_id, count=count)


def count_wallets(tx: Transaction, guild_id: int) -> int:
    return int(tx.value(_WALLETS, guild=guild_id))


def count_newcomers(tx: Transaction, job: Import) -> int:
    return int(tx.value(_NEWCOMERS, id=job.id, guild=job.guild_id))


def drop_rows(tx: Transaction, import_id: int, last_user_id: int) -> None:
    tx.run(_DROP_ROWS, id=import_id, last=last_user_id)


def drop_erased_players(tx: Transaction, job: Import, now: int) -> None:
    tx.run(_DROP_ERASED, id=job.id, guild=job.guild_id, now=now)


def rows_of(tx: Transaction, user_id: int) -> list[tuple[int, str, int]]:
    """The server, name and balance of each."""
    return tx.all(_ROWS_OF, user=user_id)


def forget_player(tx: Transaction, user_id: int) -> None:
    tx.run(_FORGET, user=user_id)


def sweep(tx: Transaction, now: int) -> bool:
    """Deletes a portion of what has expired, and returns whether there may be more."""
    tx.run(_EXPIRE, now=now)
    swept = tx.changed(_SWEEP_ROWS)
    tx.run(_SWEEP)
    return swept == _SWEPT


def _values(job: Import) -> dict[str, object]:
    handle, handle_at = codec.dump_handle(job.handle)
    plain = {each.name: getattr(job, each.name) for each in fields(Import)}
    return plain | {"stage": job.stage.value, "handle": handle, "handle_at": handle_at}


def _from_row(row: Row) -> Import:
    import_id, guild_id, stage, *rest, handle, handle_at = row
    job = Import(import_id, guild_id, ImportStage(stage), *rest)
    job.handle = codec.load_handle(handle, handle_at)
    return job

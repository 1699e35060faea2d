"""Who has erased their data lately, and where, so that neither an import nor a restore brings it back."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, text

from blackjack.db.schema import erasures
from blackjack.db.transaction import Transaction


class Erasure(NamedTuple):
    user_id: int
    guild_id: int
    until: int


_CURRENT = select(*erasures.c[Erasure._fields]).where(erasures.c.until > bindparam("now"))
_OF_PLAYER = _CURRENT.where(erasures.c.user_id == bindparam("user"))
IN_SERVER = _CURRENT.with_only_columns(erasures.c.user_id).where(erasures.c.guild_id == bindparam("guild"))
_NOTE = text(
    "INSERT INTO erasures (user_id, guild_id, until) VALUES (:user_id, :guild_id, :until) "
    "ON CONFLICT (user_id, guild_id) DO UPDATE SET until = :until"
)


def note(tx: Transaction, erasure: Erasure) -> None:
    tx.run(_NOTE, **erasure._asdict())


def current(tx: Transaction, now: int) -> list[Erasure]:
    return [Erasure(*row) for row in tx.all(_CURRENT, now=now)]


def of_player(tx: Transaction, user_id: int, now: int) -> list[Erasure]:
    return [Erasure(*row) for row in tx.all(_OF_PLAYER, user=user_id, now=now)]


def in_server(tx: Transaction, guild_id: int, now: int) -> set[int]:
    return {user_id for (user_id,) in tx.all(IN_SERVER, guild=guild_id, now=now)}

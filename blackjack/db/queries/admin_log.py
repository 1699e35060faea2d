"""What admins have done. A line outlives its admin's erasure, and goes after a year."""

import json

from sqlalchemy import bindparam, delete, insert, select, update

from blackjack.db.schema import admin_log
from blackjack.db.transaction import Row, Transaction
from blackjack.model import Act, LogLine, WalletId

_LINES = select(*admin_log.c[LogLine._fields])
_INSERT = insert(admin_log).values({name: bindparam(name) for name in LogLine._fields})
_GET = _LINES.where(admin_log.c.id == bindparam("id"))
_IN_SERVER = _LINES.where(admin_log.c.guild_id == bindparam("guild")).limit(bindparam("count"))
_BEFORE = _IN_SERVER.where(admin_log.c.id < bindparam("id")).order_by(admin_log.c.id.desc())
_AFTER = _IN_SERVER.where(admin_log.c.id > bindparam("id")).order_by(admin_log.c.id)
_LAST_TO_PLAYER = _IN_SERVER.where(
    admin_log.c.act == bindparam("act"), admin_log.c.player_id == bindparam("user")
).order_by(admin_log.c.id.desc())
_BY_ADMIN = _LINES.where(admin_log.c.admin_id == bindparam("user")).order_by(admin_log.c.id)
_ABOUT_PLAYER = _LINES.where(admin_log.c.player_id == bindparam("user")).order_by(admin_log.c.id)
_FORGET_PLAYER = (
    update(admin_log)
    .where(admin_log.c.player_id == bindparam("user"))
    .where(admin_log.c.act != Act.BAN.value, admin_log.c.act != Act.UNBAN.value)
    .values(player_id=None, player_name=None, reason=None)
)
_EXPIRED = select(admin_log.c.id).where(admin_log.c.at <= bindparam("before")).limit(1_000)
_SWEEP = delete(admin_log).where(admin_log.c.id.in_(_EXPIRED))


def add(tx: Transaction, line: LogLine) -> None:
    tx.run(_INSERT, **line._asdict() | {"act": line.act.value, "details": json.dumps(line.details)})


def get(tx: Transaction, act_id: int | None) -> LogLine | None:
    row = tx.one(_GET, id=act_id) if act_id else None
    return _line(row) if row else None


def before(tx: Transaction, guild_id: int, act_id: int, count: int) -> list[LogLine]:
    """Newest first."""
    return [_line(row) for row in tx.all(_BEFORE, guild=guild_id, id=act_id, count=count)]


def after(tx: Transaction, guild_id: int, act_id: int, count: int) -> list[LogLine]:
    return [_line(row) for row in tx.all(_AFTER, guild=guild_id, id=act_id, count=count)]


def last_done_to(tx: Transaction, wallet: WalletId, act: Act) -> LogLine | None:
    row = tx.one(_LAST_TO_PLAYER, wallet, act=act.value, count=1)
    return _line(row) if row else None


def by_admin(tx: Transaction, user_id: int) -> list[LogLine]:
    return [_line(row) for row in tx.all(_BY_ADMIN, user=user_id)]


def about_player(tx: Transaction, user_id: int) -> list[LogLine]:
    return [_line(row) for row in tx.all(_ABOUT_PLAYER, user=user_id)]


def forget_player(tx: Transaction, user_id: int) -> None:
    """A ban outlives an erasure, and so does the record of whose it is."""
    tx.run(_FORGET_PLAYER, user=user_id)


def sweep(tx: Transaction, before: int) -> None:
    tx.run(_SWEEP, before=before)


def _line(row: Row) -> LogLine:
    act, details, *rest = row
    return LogLine(Act(act), json.loads(details), *rest)

"""A server's events, numbered from 1. Only the latest can still change."""

from dataclasses import dataclass, fields
from enum import StrEnum, auto

from sqlalchemy import and_, bindparam, delete, insert, select, update

from blackjack.db import codec
from blackjack.db.schema import event_leavers, events
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.game.rules import Rules
from blackjack.model import Lock, WalletId


class Stage(StrEnum):
    RUNNING = auto()
    CLOSING = auto()
    """No press counts any more, and the unfinished runs are being finished."""
    OVER = auto()


@dataclass(slots=True)
class StoredEvent:
    guild_id: int
    number: int
    stage: Stage
    rules: Rules
    locale: str
    hours: int
    hands: int
    ends: int
    next_start: int | None
    """Of a weekly event."""
    podium: int | None
    """An ended event whose podium is yet to be posted: this one, or one before it."""

    def is_running(self, now: int) -> bool:
        return self.stage is Stage.RUNNING and now < self.ends

    @property
    def due(self) -> int | None:
        """From when there is something to do: end it, post a podium, or start the next."""
        if self.podium or self.stage is Stage.CLOSING:
            return 0
        return self.ends if self.stage is Stage.RUNNING else self.next_start


_NAMES = [field.name for field in fields(StoredEvent)]
COLUMNS = events.c[tuple(_NAMES)]
IS_THIS_EVENT = and_(events.c.guild_id == bindparam("guild"), events.c.number == bindparam("event"))

_GET = select(*COLUMNS).where(IS_THIS_EVENT)
_LATEST = (
    select(*COLUMNS).where(events.c.guild_id == bindparam("guild")).order_by(events.c.number.desc()).limit(1)
)
_INSERT = insert(events).values({**bound(*_NAMES, "due"), "number": bindparam("event")})
_SAVE = update(events).where(IS_THIS_EVENT).values(bound("stage", "ends", "next_start", "podium", "due"))
_HAS_LEFT = select(event_leavers.c.event).where(
    of_wallet(event_leavers), event_leavers.c.event == bindparam("event")
)
_LEFT_BY = select(event_leavers.c.guild_id).where(event_leavers.c.user_id == bindparam("user"))
_FORGET_LEAVERS = delete(event_leavers).where(event_leavers.c.guild_id == bindparam("guild"))


def get(tx: Transaction, guild_id: int, number: int) -> StoredEvent | None:
    row = tx.one(_GET, guild=guild_id, event=number)
    return from_row(row) if row else None


def latest(tx: Transaction, guild_id: int) -> StoredEvent | None:
    row = tx.one(_LATEST, guild=guild_id)
    return from_row(row) if row else None


def add(tx: Transaction, event: StoredEvent) -> None:
    tx.require(Lock.server(event.guild_id))
    rules = codec.dump_rules(event.rules)
    tx.run(_INSERT, rules=rules, locale=event.locale, hours=event.hours, hands=event.hands, **_state(event))


def save(tx: Transaction, event: StoredEvent) -> None:
    tx.require(Lock.server(event.guild_id))
    tx.run(_SAVE, **_state(event))


def has_left(tx: Transaction, wallet: WalletId, number: int) -> bool:
    """Whether they had a run in that event, which has been erased or removed."""
    return bool(tx.one(_HAS_LEFT, wallet, event=number))


def left_by(tx: Transaction, user_id: int) -> list[int]:
    """The servers whose running event they can't enter again."""
    return [guild_id for (guild_id,) in tx.all(_LEFT_BY, user=user_id)]


def forget_leavers(tx: Transaction, guild_id: int) -> None:
    tx.require(Lock.server(guild_id))
    tx.run(_FORGET_LEAVERS, guild=guild_id)


def from_row(row: Row) -> StoredEvent:
    guild_id, number, stage, rules, *rest = row
    return StoredEvent(guild_id, number, Stage(stage), codec.load_rules(rules), *rest)


def _state(event: StoredEvent) -> dict[str, object]:
    return {
        "guild": event.guild_id,
        "event": event.number,
        "stage": event.stage.value,
        "ends": event.ends,
        "next_start": event.next_start,
        "podium": event.podium,
        "due": event.due,
    }

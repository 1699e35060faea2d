"""An event's standings. Ranks come from its tallies and pages from a key, so none counts the entrants."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select, true, tuple_

from blackjack.db.queries.events import StoredEvent
from blackjack.db.schema import Int64, event_tallies, runs, wallets
from blackjack.db.transaction import Row, Transaction
from blackjack.model import Standing


class Key(NamedTuple):
    """A place in the standings, which run from the highest key down."""

    stack: int
    user_id: int


TOP = Key(2**62, 0)


class Entrant(NamedTuple):
    standing: Standing
    finished: bool
    medal: int | None = None
    """The rank at which they won one. Their rank rises if somebody above them is erased later."""

    @property
    def key(self) -> Key:
        return Key(self.standing.value, self.standing.user_id)


_NAME = select(wallets.c.name).where(
    wallets.c.user_id == runs.c.user_id, wallets.c.guild_id == runs.c.guild_id
)
_LISTED = (runs.c.guild_id == bindparam("guild"), runs.c.listed == true())
_ROWS = (
    select(runs.c.user_id, _NAME.scalar_subquery(), runs.c.stack, runs.c.finished, runs.c.medal)
    .where(*_LISTED, runs.c.event == bindparam("event"))
    .limit(bindparam("count"))
)
_KEY = tuple_(runs.c.stack, runs.c.user_id)
_GIVEN = tuple_(bindparam("stack", type_=Int64), bindparam("user_id", type_=Int64))
_BELOW = _ROWS.where(_KEY < _GIVEN).order_by(runs.c.stack.desc(), runs.c.user_id.desc())
_ABOVE = _ROWS.where(_KEY > _GIVEN).order_by(runs.c.stack, runs.c.user_id)
_AHEAD = select(func.sum(event_tallies.c.entrants)).where(
    event_tallies.c.guild_id == bindparam("guild"),
    event_tallies.c.event == bindparam("event"),
    event_tallies.c.stack > bindparam("stack"),
)
_LAST_ENTERED = select(runs.c.event).where(*_LISTED).order_by(runs.c.event.desc()).limit(1)

_PLACE = ("guild_id", "event", "stack")
_TALLIED = select(*event_tallies.c[(*_PLACE, "entrants")]).where(event_tallies.c.entrants != 0)
_COUNTED = select(*runs.c[_PLACE], func.count()).where(runs.c.listed == true()).group_by(*runs.c[_PLACE])


def entrants(tx: Transaction, event: StoredEvent) -> int:
    return _ahead_of(tx, event, -1)


def rank_of(tx: Transaction, event: StoredEvent, stack: int) -> int:
    """Equal stacks share a rank, and the next rank is as many further down: 1, 1, 3."""
    return _ahead_of(tx, event, stack) + 1


def is_anyone_behind(tx: Transaction, event: StoredEvent, stack: int) -> bool:
    return bool(below(tx, event, Key(stack, 0), 1))


def below(tx: Transaction, event: StoredEvent, key: Key, count: int) -> list[Entrant]:
    rows = tx.all(_BELOW, guild=event.guild_id, event=event.number, count=count, **key._asdict())
    return _ranked(tx, event, rows, from_the_top=key == TOP)


def key_above(tx: Transaction, event: StoredEvent, key: Key, places: int) -> Key:
    """The key that is so many places higher, or `TOP` if there aren't so many."""
    rows = tx.all(_ABOVE, guild=event.guild_id, event=event.number, count=places, **key._asdict())
    return Key(rows[-1][2], rows[-1][0]) if len(rows) == places else TOP


def last_entered(tx: Transaction, guild_id: int) -> int | None:
    """The number of the newest event that has anyone in its standings."""
    number: int | None = tx.value(_LAST_ENTERED, guild=guild_id)
    return number


def miscounted(tx: Transaction) -> set[tuple[int, int]]:
    """The server and number of each event whose tallies aren't those of its runs."""
    return {row[:2] for row in set(tx.all(_TALLIED)) ^ set(tx.all(_COUNTED))}


def _ahead_of(tx: Transaction, event: StoredEvent, stack: int) -> int:
    return int(tx.value(_AHEAD, guild=event.guild_id, event=event.number, stack=stack) or 0)


def _ranked(tx: Transaction, event: StoredEvent, rows: list[Row], *, from_the_top: bool) -> list[Entrant]:
    ranks: dict[int, int] = {}
    first_place = 1
    if rows and not from_the_top:
        # The first row's equals may begin on an earlier page.
        top = rows[0][2]
        ranks[top] = rank_of(tx, event, top)
        first_place = rank_of(tx, event, top - 1) - sum(row[2] == top for row in rows)
    return [
        Entrant(Standing(ranks.setdefault(stack, place), user_id, name, stack), bool(finished), medal)
        for place, (user_id, name, stack, finished, medal) in enumerate(rows, first_place)
    ]

"""Shared tables and their seats. A closed table is deleted: its rounds are each player's own."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from sqlalchemy import Integer, and_, bindparam, delete, func, insert, select, text, update

from blackjack.db import codec
from blackjack.db.records import SeatMove
from blackjack.db.schema import Int64, careers, seats, tables, wallets
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds
from blackjack.model import Handle, Lock, Phase, WalletId


@dataclass(slots=True)
class Seat:
    user_id: int
    name: str
    since: int
    """The id of the interaction that took it. Seats are dealt to in this order."""
    bet: int | None = None
    """For the next deal. Only a promise: no chip has moved."""
    bet_id: int = 0
    """The interaction that last placed a bet, whose id becomes its round's."""
    last_bet: int | None = None
    position: int | None = None
    """In the deal that is on the table."""
    round_id: int | None = None
    stack: int = 0
    """A tournament's chips, counting those staked on the hand in play."""
    gone: bool = False
    """It has left, and stays only to show its last hand, its rank, or a `last_bet` that couldn't be taken."""
    away: bool = False
    """The clock has played or bet for it, and its player has pressed nothing since."""
    moved_by: int = 0
    """The interaction that made its last move."""
    played: int = 0
    """How many of a tournament's hands ended with its player not away."""
    broke_on: int | None = None
    """The hand that left it too few tournament chips to bet."""
    new_badges: int = 0
    """Those that its round's result tells of. Like the name, they are stored with the player."""

    @property
    def has_left(self) -> bool:
        """As against being turned away, which keeps the bet that couldn't be taken on show."""
        return self.gone and self.last_bet is None


@dataclass(slots=True)
class StoredTable:
    id: int
    guild_id: int
    locale: str
    seconds: int
    opening_bet: int
    hands: int
    """A tournament's length, or 0 at a table that plays for wallet chips."""
    opener_id: int | None
    phase: Phase
    deadline: int
    rules: Rules
    hints: bool
    next_seed: str = field(repr=False)
    handle: Handle
    number: int = 0
    """How many deals there have been."""
    version: int = 0
    seeds: Seeds | None = None
    """Of the deal that is on the table, whether in play or over."""
    bets: tuple[int, ...] = ()
    moves: tuple[SeatMove, ...] = ()
    rematch_id: int | None = None
    message_id: int = 0
    seats: list[Seat] = field(default_factory=list)
    stored_seats: dict[int, Row] = field(default_factory=dict, repr=False)
    """As they were loaded, so that only what changed is written."""

    @property
    def is_tournament(self) -> bool:
        return self.hands > 0

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def wallet_of(self, seat: Seat) -> WalletId:
        return WalletId(seat.user_id, self.guild_id)

    def holds(self, seat: Seat) -> bool:
        """Whether this is the player's one game in the server."""
        if self.phase is Phase.PLAYING and seat.position is not None:
            return True
        if self.is_tournament:
            return self.phase is not Phase.PODIUM and not seat.gone
        return seat.bet is not None


_TABLE = bindparam("table", type_=Int64)
_BY_ID = tables.c.id == _TABLE
_FIXED = ("id", "guild_id", "locale", "seconds", "opening_bet", "hands")
_MESSAGE = ("message_id", "handle", "handle_at")
_STATE = [name for name in tables.c.keys() if name not in _FIXED + _MESSAGE]  # noqa: SIM118
_SEAT_FIELDS = [each.name for each in fields(Seat) if each.name not in ("user_id", "name", "new_badges")]
_SEAT = (*_SEAT_FIELDS, "seated")
_seat_values = attrgetter(*_SEAT_FIELDS)
_THAT_SEAT = and_(of_wallet(seats), seats.c.table_id == _TABLE)

_WIDTH = len(tables.c)
_GET = (
    select(tables, seats.c.user_id, wallets.c.name, careers.c.last_badges, *seats.c[_SEAT])
    .outerjoin_from(tables, seats, seats.c.table_id == tables.c.id)
    .outerjoin(wallets, and_(wallets.c.user_id == seats.c.user_id, wallets.c.guild_id == seats.c.guild_id))
    .outerjoin(
        careers,
        and_(
            careers.c.user_id == seats.c.user_id,
            careers.c.guild_id == seats.c.guild_id,
            careers.c.last_round == seats.c.round_id,
        ),
    )
    .where(_BY_ID)
    .order_by(seats.c.since)
)
_VERSION = select(tables.c.version).where(_BY_ID)
_INSERT = text(
    f"INSERT INTO tables ({', '.join(tables.c.keys())}) VALUES (:{', :'.join(tables.c.keys())}) "
    "ON CONFLICT (opener_id) DO NOTHING"
)
_SAVE = update(tables).where(_BY_ID).values(bound(*_STATE))
_SAVE_MESSAGE = update(tables).where(_BY_ID).values(bound(*_MESSAGE, "version"))
_DELETE = delete(tables).where(_BY_ID)
_DELETE_ALL = delete(tables)
_INSERT_SEAT = insert(seats).values(**bound("user_id", "guild_id", *_SEAT), table_id=_TABLE)
_SAVE_SEAT = update(seats).where(_THAT_SEAT).values(bound(*_SEAT))
_DELETE_SEAT = delete(seats).where(_THAT_SEAT)
_OF_WALLET = select(seats.c.table_id).where(of_wallet(seats)).order_by(seats.c.bet_id.desc())
_OPENED_BY = select(tables.c.id).where(tables.c.opener_id == bindparam("user"))
_COUNT = select(func.count()).where(tables.c.phase != Phase.PODIUM.value)
_COUNT_IN_SERVER = _COUNT.where(tables.c.guild_id == bindparam("guild"))
_SOONEST = (
    select(*tables.c["deadline", "id", "guild_id"])
    .where(
        tables.c.guild_id.bitwise_rshift(bindparam("bits", type_=Integer)) % bindparam("shards", type_=Int64)
        == bindparam("shard")
    )
    .order_by(tables.c.deadline)
    .limit(bindparam("count"))
)


def get(tx: Transaction, table_id: int) -> StoredTable | None:
    if not (rows := tx.all(_GET, table=table_id)):
        return None
    values = dict(zip(tables.c.keys(), rows[0][:_WIDTH], strict=True))
    server_seed, player_seed, deal_id = (
        values.pop(name) for name in ("server_seed", "player_seed", "deal_id")
    )
    values |= {
        "phase": Phase(values["phase"]),
        "rules": codec.load_rules(values["rules"]),
        "hints": bool(values["hints"]),
        "bets": codec.load_bets(values["bets"]),
        "moves": codec.load_seat_moves(values["moves"]),
        "handle": codec.load_handle(values["handle"], values.pop("handle_at")) or Handle("", 0),
    }
    table = StoredTable(**values, seeds=Seeds(server_seed, player_seed, deal_id) if server_seed else None)
    for user_id, name, badges, *state in (row[_WIDTH:] for row in rows if row[_WIDTH] is not None):
        seat = Seat(user_id, name, *state[:-1])
        seat.new_badges = badges or 0
        seat.gone, seat.away = bool(seat.gone), bool(seat.away)
        table.seats.append(seat)
        table.stored_seats[user_id] = tuple(state)
    return table


def version(tx: Transaction, table_id: int) -> int:
    return tx.value(_VERSION, table=table_id) or 0


def add(tx: Transaction, table: StoredTable) -> bool:
    """False if its opener has another. No server's lock keeps them from opening one elsewhere meanwhile."""
    tx.require(Lock.server(table.guild_id))
    fixed = {name: getattr(table, name) for name in _FIXED}
    return bool(tx.changed(_INSERT, **fixed, **_message(table), **_state(table)))


def save(tx: Transaction, table: StoredTable) -> None:
    tx.require(Lock.server(table.guild_id))
    table.version += 1
    tx.run(_SAVE, table=table.id, **_state(table))
    before, table.stored_seats = table.stored_seats, {}
    for s in table.seats:
        state = (*_seat_values(s), table.holds(s))
        table.stored_seats[s.user_id] = state
        if (old := before.pop(s.user_id, None)) != state:
            values = dict(zip(_SEAT, state, strict=True))
            tx.run(_SAVE_SEAT if old else _INSERT_SEAT, table.wallet_of(s), table=table.id, **values)
    for user_id in before:
        tx.run(_DELETE_SEAT, WalletId(user_id, table.guild_id), table=table.id)


def save_message(tx: Transaction, table: StoredTable) -> None:
    tx.require(Lock.server(table.guild_id))
    tx.run(_SAVE_MESSAGE, table=table.id, version=table.version, **_message(table))


def drop(tx: Transaction, table: StoredTable) -> None:
    tx.require(Lock.server(table.guild_id))
    tx.run(_DELETE, table=table.id)


def drop_all(tx: Transaction) -> int:
    return tx.changed(_DELETE_ALL)


def visited_by(tx: Transaction, wallet: WalletId) -> list[int]:
    """Every table that still has a seat of theirs, the one where they last bet first."""
    return [table_id for (table_id,) in tx.all(_OF_WALLET, wallet)]


def opened_by(tx: Transaction, user_id: int) -> StoredTable | None:
    table_id = tx.value(_OPENED_BY, user=user_id)
    return get(tx, table_id) if table_id else None


def count_live(tx: Transaction, guild_id: int | None = None) -> int:
    return int(tx.value(_COUNT_IN_SERVER, guild=guild_id) if guild_id else tx.value(_COUNT))


def soonest(tx: Transaction, shard: int, shards: int, count: int) -> list[tuple[int, int, int]]:
    """The deadline, id and server of the tables that are due first on one of Discord's shards."""
    return tx.all(_SOONEST, bits=22, shard=shard, shards=shards, count=count)


def _message(table: StoredTable) -> dict[str, Any]:
    handle, handle_at = codec.dump_handle(table.handle)
    return {"message_id": table.message_id, "handle": handle, "handle_at": handle_at}


def _state(table: StoredTable) -> dict[str, Any]:
    seeds = table.seeds
    return {
        "opener_id": table.opener_id,
        "phase": table.phase.value,
        "deadline": table.deadline,
        "rules": codec.dump_rules(table.rules),
        "hints": table.hints,
        "next_seed": table.next_seed,
        "number": table.number,
        "version": table.version,
        "server_seed": seeds and seeds.server,
        "player_seed": seeds and seeds.player,
        "deal_id": seeds and seeds.deal_id,
        "bets": codec.dump_bets(table.bets),
        "moves": codec.dump_seat_moves(table.moves),
        "rematch_id": table.rematch_id,
    }

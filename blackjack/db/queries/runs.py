"""Entrants' runs and their hands. Whatever changes a stack here also keeps the event's tallies true."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import and_, bindparam, delete, insert, select, text, true, update

from blackjack.db import codec
from blackjack.db.queries import events
from blackjack.db.queries.events import Stage, StoredEvent
from blackjack.db.records import StoredRound
from blackjack.db.schema import IS_UNFINISHED, event_hands, event_leavers, runs
from blackjack.db.schema import events as events_table
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds
from blackjack.model import Kind, Status, WalletId


@dataclass(slots=True)
class Run:
    wallet: WalletId
    event: StoredEvent
    stack: int
    """As the last finished hand left it, so that the standings tell nothing of an open one."""
    dealt: int = 0
    charged: int = 0
    """What the deadline took from the stack, for hands that were never dealt."""
    finished: bool = False
    listed: bool = True
    """In the standings. A banned player is not, and nor is one who had played no hand by the deadline."""
    medal: int | None = None
    hand: StoredRound | None = None
    """The latest."""

    @property
    def open_hand(self) -> StoredRound | None:
        return self.hand if self.hand and self.hand.status is Status.OPEN else None


_EVENT = len(events.COLUMNS)
_STATE = ("stack", "dealt", "charged", "finished", "listed", "medal")
_RUN = runs.c[("user_id", *_STATE)]
_DEALT = ("id", "bet", "server_seed", "player_seed", "committed", "dealt_at")
_PROGRESS = ("moves", "status", "staked", "result", "net")
_HAND = event_hands.c[(*_DEALT, *_PROGRESS)]

_ITS_EVENT = and_(events_table.c.guild_id == runs.c.guild_id, events_table.c.number == runs.c.event)
_ITS_HAND = and_(
    event_hands.c.user_id == runs.c.user_id,
    event_hands.c.guild_id == runs.c.guild_id,
    event_hands.c.id == runs.c.hand_id,
)
_RUNS = select(*events.COLUMNS, *_RUN, *_HAND).select_from(
    runs.join(events_table, _ITS_EVENT).outerjoin(event_hands, _ITS_HAND)
)
_IS_THIS_RUN = and_(of_wallet(runs), runs.c.event == bindparam("number"))
_IN_EVENT = _RUNS.where(runs.c.guild_id == bindparam("guild"), runs.c.event == bindparam("number"))
_GET = _RUNS.where(_IS_THIS_RUN)
_OF_WALLET = _RUNS.where(of_wallet(runs)).order_by(runs.c.event)
# In the order of its index, or a planner may take the standings' one, and read every finished run too.
_UNFINISHED = _IN_EVENT.where(text(IS_UNFINISHED)).order_by(runs.c.user_id).limit(bindparam("count"))
_OWED_A_MEDAL = _IN_EVENT.where(
    runs.c.listed == true(), runs.c.stack >= bindparam("least"), runs.c.medal.is_(None)
).limit(bindparam("count"))
_IN_MID_HAND = _RUNS.where(text(IS_UNFINISHED), event_hands.c.status == Status.OPEN.value)
_ENTRANTS = select(runs.c.user_id, runs.c.guild_id).distinct()
_INSERT = insert(runs).values(**bound("user_id", "guild_id", *_STATE), event=bindparam("number"))
_SAVE = update(runs).where(_IS_THIS_RUN).values(bound(*_STATE, "hand_id"))
_DELETE = delete(runs).where(of_wallet(runs))
_NOTE_LEAVER = insert(event_leavers).values(bound("user_id", "guild_id", "event"))
_TALLY = text(
    "INSERT INTO event_tallies (guild_id, event, stack, entrants) VALUES (:guild, :number, :stack, :change) "
    "ON CONFLICT (guild_id, event, stack) DO UPDATE SET entrants = event_tallies.entrants + :change"
)

_HANDS = (
    select(event_hands.c.event, events_table.c.rules, *_HAND)
    .where(events_table.c.guild_id == event_hands.c.guild_id, events_table.c.number == event_hands.c.event)
    .where(of_wallet(event_hands))
    .order_by(event_hands.c.id)
)
_IS_THIS_HAND = and_(of_wallet(event_hands), event_hands.c.id == bindparam("hand"))
_GET_HAND = _HANDS.where(event_hands.c.id == bindparam("hand"))
_HANDS_AFTER = _HANDS.where(event_hands.c.id > bindparam("after")).limit(bindparam("count"))
_INSERT_HAND = insert(event_hands).values(bound("user_id", "guild_id", "event", *_DEALT, *_PROGRESS))
_SAVE_HAND = update(event_hands).where(_IS_THIS_HAND).values(bound(*_PROGRESS))


def get(tx: Transaction, wallet: WalletId, number: int) -> Run | None:
    row = tx.one(_GET, wallet, number=number)
    return _run(row) if row else None


def all_of(tx: Transaction, wallet: WalletId) -> list[Run]:
    return [_run(row) for row in tx.all(_OF_WALLET, wallet)]


def unfinished(tx: Transaction, event: StoredEvent, count: int) -> list[Run]:
    return [_run(row) for row in tx.all(_UNFINISHED, guild=event.guild_id, number=event.number, count=count)]


def owed_a_medal(tx: Transaction, event: StoredEvent, least: int, count: int) -> list[Run]:
    """Of those with a stack of `least` or more."""
    rows = tx.all(_OWED_A_MEDAL, guild=event.guild_id, number=event.number, least=least, count=count)
    return [_run(row) for row in rows]


def in_mid_hand(tx: Transaction) -> list[Run]:
    """In every server."""
    return [_run(row) for row in tx.all(_IN_MID_HAND)]


def entrants(tx: Transaction) -> list[WalletId]:
    """Of every event, in every server."""
    return [WalletId(*row) for row in tx.all(_ENTRANTS)]


def add(tx: Transaction, run: Run) -> None:
    tx.run(_INSERT, run.wallet, **_state(run))
    _tally(tx, run, {run.stack: 1})


def save(tx: Transaction, run: Run, *, stack: int | None = None) -> None:
    """A stack changes only by being given here."""
    if stack is not None and stack != run.stack:
        if run.listed:
            _tally(tx, run, {run.stack: -1, stack: 1})
        run.stack = stack
    tx.run(_SAVE, run.wallet, hand_id=run.hand.id if run.hand else None, **_state(run))


def set_listed(tx: Transaction, wallet: WalletId, at: int, *, listed: bool) -> None:
    """For a ban and its end. Neither changes an event after its deadline, even if nobody has ended it yet."""
    for run in all_of(tx, wallet):
        if run.event.is_running(at):
            relist(tx, run, listed=listed)


def relist(tx: Transaction, run: Run, *, listed: bool) -> None:
    if run.listed != listed:
        run.listed = listed
        _tally(tx, run, {run.stack: 1 if listed else -1})
        save(tx, run)


def withdraw(tx: Transaction, wallet: WalletId) -> None:
    """Delete the wallet's runs. Call it before deleting a wallet, as a cascade would miss the tallies."""
    if not (found := all_of(tx, wallet)):
        return
    for run in found:
        if run.listed:
            _tally(tx, run, {run.stack: -1})
        if run.event.stage is Stage.RUNNING:
            tx.run(_NOTE_LEAVER, wallet, event=run.event.number)
    tx.run(_DELETE, wallet)


def hand(tx: Transaction, wallet: WalletId, hand_id: int) -> StoredRound | None:
    row = tx.one(_GET_HAND, wallet, hand=hand_id)
    return _hand(wallet, codec.load_rules(row[1]), row[2:]) if row else None


def hands_after(tx: Transaction, wallet: WalletId, hand_id: int, count: int) -> list[tuple[int, StoredRound]]:
    """Each with its event's number, oldest first."""
    rows = tx.all(_HANDS_AFTER, wallet, after=hand_id, count=count)
    return [(number, _hand(wallet, codec.load_rules(rules), rest)) for number, rules, *rest in rows]


def add_hand(tx: Transaction, run: Run, stored: StoredRound) -> None:
    tx.run(
        _INSERT_HAND,
        run.wallet,
        event=run.event.number,
        id=stored.id,
        bet=stored.bet,
        server_seed=stored.seeds.server,
        player_seed=stored.seeds.player,
        committed=stored.committed,
        dealt_at=stored.dealt_at,
        **codec.dump_play(stored),
    )


def save_hand(tx: Transaction, stored: StoredRound) -> None:
    tx.run(_SAVE_HAND, stored.wallet, hand=stored.id, **codec.dump_play(stored))


def _state(run: Run) -> dict[str, object]:
    return {"number": run.event.number, **{name: getattr(run, name) for name in _STATE}}


def _tally(tx: Transaction, run: Run, changes: Mapping[int, int]) -> None:
    # All entrants share these rows, so they are taken in one order, or two presses could deadlock.
    for stack, change in sorted(changes.items()):
        tx.run(_TALLY, run.wallet, number=run.event.number, stack=stack, change=change)


def _run(row: Row) -> Run:
    event = events.from_row(row[:_EVENT])
    user_id, stack, dealt, charged, finished, listed, medal, *latest = row[_EVENT:]
    wallet = WalletId(user_id, event.guild_id)
    stored = _hand(wallet, event.rules, latest) if latest[0] else None
    return Run(wallet, event, stack, dealt, charged, bool(finished), bool(listed), medal, stored)


def _hand(wallet: WalletId, rules: Rules, row: Sequence[Any]) -> StoredRound:
    hand_id, bet, server_seed, player_seed, committed, dealt_at, moves, status, staked, result, net = row
    return StoredRound(
        id=hand_id,
        wallet=wallet,
        kind=Kind.CASINO,
        rules=rules,
        bet=bet,
        hints=False,
        seeds=Seeds(server_seed, player_seed, hand_id),
        committed=bool(committed),
        dealt_at=dealt_at,
        moves=codec.load_moves(moves),
        status=Status(status),
        staked=staked,
        final=codec.load_result(result, rules, bet) if result else None,
        net=net,
    )

"""Rounds: stored as their rules, seeds and moves, from which they replay."""

from sqlalchemy import and_, bindparam, case, false, func, insert, literal_column, null, select, true, update

from blackjack.db import codec
from blackjack.db.queries.servers import THIS_SEASON, season_of
from blackjack.db.records import StoredRound
from blackjack.db.schema import rounds
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.game.shuffle import Seeds
from blackjack.model import Kind, Status, WalletId

# Spelt out, because a planner only uses the partial index for a condition that it can read.
IS_OPEN = rounds.c.status == literal_column("'open'")

# A season's end closes its rounds at once, though their rows say so only when each wallet is next opened.
_IN_PLAY = and_(IS_OPEN, rounds.c.season == THIS_SEASON)
_LAPSED = and_(IS_OPEN, rounds.c.season < season_of(rounds.c.guild_id))
_STATUS = case((_LAPSED, literal_column("'void'")), else_=rounds.c.status)
_STORED = [column for column in rounds.c if column is not rounds.c.season]
COLUMNS = [_STATUS if column is rounds.c.status else column for column in _STORED]
"""As `from_row` takes them."""
_ROUNDS = select(*COLUMNS)

_BY_ID = rounds.c.id == bindparam("round")
_PLACE = ("token", "token_at", "message_id", "drawn_by")
_PROGRESS = ("moves", "status", "staked", "result", "net", "share", *_PLACE)
_GET = _ROUNDS.where(_BY_ID)
_OPEN = select(*_STORED).where(of_wallet(rounds), _IN_PLAY)
_UNCLOSED = select(*_STORED).where(of_wallet(rounds), IS_OPEN)
_OPEN_STAKE = select(rounds.c.staked).where(of_wallet(rounds), IS_OPEN)
_COUNT_OPEN = select(func.count()).where(rounds.c.guild_id == bindparam("guild"), _IN_PLAY)
_ALL = select(*_STORED).where(of_wallet(rounds)).order_by(rounds.c.id)
_AFTER = (
    _ROUNDS.where(of_wallet(rounds), rounds.c.id > bindparam("after"))
    .order_by(rounds.c.id)
    .limit(bindparam("count"))
)
_FINISHED_SINCE = (
    select(*_STORED)
    .where(of_wallet(rounds), rounds.c.id > bindparam("after"), rounds.c.result.is_not(None))
    .order_by(rounds.c.id.desc())
    .limit(bindparam("count"))
)
_FINISHED_FROM = (
    select(*(null() if column is rounds.c.result else column for column in _STORED), rounds.c.season)
    .where(of_wallet(rounds), rounds.c.id >= bindparam("first"), rounds.c.result.is_not(None))
    .order_by(rounds.c.id)
    .limit(bindparam("count"))
)
_RECENT = (
    _ROUNDS.where(of_wallet(rounds))
    .order_by(rounds.c.id.desc())
    .limit(bindparam("count"))
    .offset(bindparam("skip"))
)
_LAST_ALONE = _RECENT.where(rounds.c.share.is_(None))
_RECENT_TIMES = (
    select(rounds.c.dealt_at, rounds.c.id)
    .where(of_wallet(rounds))
    .order_by(rounds.c.id.desc())
    .limit(bindparam("count"))
)
_INSERT = insert(rounds).values({**bound(*rounds.c.keys()), "followed": false(), "season": THIS_SEASON})
_SAVE = update(rounds).where(_BY_ID).values(bound(*_PROGRESS))
_SAVE_PLACE = update(rounds).where(_BY_ID).values(bound(*_PLACE))
_FOLLOW = update(rounds).where(_BY_ID).values(followed=true(), token=None, token_at=None)
_VOID = update(rounds).where(_BY_ID).values(status=Status.VOID.value, token=None, token_at=None)
_WALLETS_IN_PLAY = select(rounds.c.user_id, rounds.c.guild_id).where(IS_OPEN)


def get(tx: Transaction, round_id: int) -> StoredRound | None:
    row = tx.one(_GET, round=round_id)
    return from_row(row) if row else None


def open_at(tx: Transaction, wallet: WalletId) -> StoredRound | None:
    row = tx.one(_OPEN, wallet)
    return from_row(row) if row else None


def close(tx: Transaction, wallet: WalletId) -> StoredRound | None:
    """Void the wallet's open round, of whichever season. Its stake is for the caller to refund."""
    if not (row := tx.one(_UNCLOSED, wallet)):
        return None
    stored = from_row(row)
    tx.run(_VOID, wallet, round=stored.id)
    return stored


def open_stake(tx: Transaction, wallet: WalletId) -> int:
    """As stored, in whichever season."""
    return tx.value(_OPEN_STAKE, wallet) or 0


def count_open(tx: Transaction, guild_id: int) -> int:
    return int(tx.value(_COUNT_OPEN, guild=guild_id))


def recent(tx: Transaction, wallet: WalletId, count: int, skip: int = 0) -> list[StoredRound]:
    """Newest first."""
    return [from_row(row) for row in tx.all(_RECENT, wallet, count=count, skip=skip)]


def last_alone(tx: Transaction, wallet: WalletId) -> StoredRound | None:
    row = tx.one(_LAST_ALONE, wallet, count=1, skip=0)
    return from_row(row) if row else None


def finished_since(tx: Transaction, wallet: WalletId, round_id: int, count: int) -> list[StoredRound]:
    """The newest of them, newest first."""
    return [from_row(row) for row in tx.all(_FINISHED_SINCE, wallet, after=round_id, count=count)]


def finished_from(tx: Transaction, wallet: WalletId, first: int, count: int) -> list[tuple[StoredRound, int]]:
    """The oldest of them, oldest first, each with its season. They are for replaying, so have no `final`."""
    return [(from_row(row), row[-1]) for row in tx.all(_FINISHED_FROM, wallet, first=first, count=count)]


def recent_times(tx: Transaction, wallet: WalletId, count: int) -> list[tuple[int, int]]:
    """When each of `recent` was dealt, and its id."""
    return tx.all(_RECENT_TIMES, wallet, count=count)


def after(tx: Transaction, wallet: WalletId, round_id: int, count: int) -> list[StoredRound]:
    return [from_row(row) for row in tx.all(_AFTER, wallet, after=round_id, count=count)]


def all_rows(tx: Transaction, wallet: WalletId) -> list[Row]:
    """Undecoded, each beginning with its id, so that an audit can name one that won't decode."""
    return tx.all(_ALL, wallet)


def add(tx: Transaction, stored: StoredRound) -> None:
    tx.run(
        _INSERT,
        stored.wallet,
        id=stored.id,
        kind=stored.kind.value,
        rules=codec.dump_rules(stored.rules),
        bet=stored.bet,
        hints=stored.hints,
        server_seed=stored.seeds.server,
        player_seed=stored.seeds.player,
        committed=stored.committed,
        dealt_at=stored.dealt_at,
        **_progress(stored),
    )


def save(tx: Transaction, stored: StoredRound) -> None:
    """After a move."""
    # A lapsed round only reads as void. Storing that would hide it from `close`, and so lose its refund.
    assert stored.status is not Status.VOID
    tx.run(_SAVE, stored.wallet, round=stored.id, **_progress(stored))


def save_place(tx: Transaction, stored: StoredRound) -> None:
    tx.run(_SAVE_PLACE, stored.wallet, round=stored.id, **_place(stored))


def mark_followed(tx: Transaction, round_id: int) -> None:
    tx.run(_FOLLOW, round=round_id)


def wallets_in_play(tx: Transaction) -> list[WalletId]:
    """Each that has an open round, of whichever season."""
    return [WalletId(*row) for row in tx.all(_WALLETS_IN_PLAY)]


def from_row(row: Row) -> StoredRound:
    """The columns come in the order that `schema` lists them."""
    round_id, user_id, guild_id, kind, rules, bet, hints, server_seed, player_seed, committed = row[:10]
    dealt_at, moves, status, staked, result, net, followed, token, token_at, message_id, drawn_by = row[10:21]
    share, deal_id = codec.load_share(row[21]) if row[21] else (None, round_id)
    rules = codec.load_rules(rules)
    return StoredRound(
        round_id,
        WalletId(user_id, guild_id),
        Kind(kind),
        rules,
        bet,
        bool(hints),
        Seeds(server_seed, player_seed, deal_id),
        bool(committed),
        dealt_at,
        codec.load_moves(moves),
        Status(status),
        staked,
        codec.load_result(result, rules, bet) if result else None,
        net,
        bool(followed),
        codec.load_handle(token, token_at),
        message_id,
        drawn_by,
        share,
    )


def _progress(stored: StoredRound) -> dict[str, object]:
    return {
        **codec.dump_play(stored),
        "share": stored.share and codec.dump_share(stored.share, stored.seeds.deal_id),
        **_place(stored),
    }


def _place(stored: StoredRound) -> dict[str, object]:
    values = (*codec.dump_handle(stored.handle), stored.message_id, stored.drawn_by)
    return dict(zip(_PLACE, values, strict=True))

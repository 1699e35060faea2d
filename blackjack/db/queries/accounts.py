"""Players, their wallets, and what outlives an erasure."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    Table,
    and_,
    bindparam,
    case,
    delete,
    false,
    insert,
    literal_column,
    select,
    text,
    update,
)

from blackjack.db.queries import runs
from blackjack.db.queries.careers import CAREER, career_of
from blackjack.db.queries.servers import STATE, THIS_SEASON, Behind, from_row
from blackjack.db.records import Account
from blackjack.db.schema import (
    IS_SEATED,
    bans,
    breaks,
    careers,
    erased,
    events,
    players,
    seats,
    servers,
    wallets,
)
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.model import ANSWERS_TO_EARN, EARNINGS_A_DAY, PERSONAL, Lock, Style, WalletId
from blackjack.refusals import Busy

_USER = bindparam("user", type_=players.c.user_id.type)


def query(start: FromClause, user_id: ColumnElement[int]) -> Select[*tuple[Any, ...]]:
    """An account for each row of `start`. Any of its own rows may be missing, so all hang off that one."""

    def theirs(table: Table) -> ColumnElement[bool]:
        return and_(table.c.user_id == user_id, table.c.guild_id == bindparam("guild"))

    return select(
        *wallets.c["name", "balance", "worth", "entries", "daily_day", "right_answers", "season"],
        *players.c["style", "player_seed", "next_seed", "private"],
        breaks.c.until,
        bans.c.since,
        seats.c.table_id,
        *events.c["ends", "due"],
        *STATE,
        players.c.tips,
        *CAREER,
        players.c.erasing | wallets.c.erasing,
    ).select_from(
        start.outerjoin(wallets, theirs(wallets))
        .outerjoin(servers, servers.c.guild_id == bindparam("guild"))
        .outerjoin(events, and_(events.c.guild_id == bindparam("guild"), events.c.due.is_not(None)))
        .outerjoin(players, players.c.user_id == user_id)
        .outerjoin(breaks, breaks.c.user_id == user_id)
        .outerjoin(bans, theirs(bans))
        .outerjoin(careers, theirs(careers))
        .outerjoin(seats, and_(theirs(seats), text(f"seats.{IS_SEATED}")))
    )


_LOAD = query(select(literal_column("1").label("one")).subquery(), _USER)
_TIPS = _LOAD.selected_columns.keys().index("tips")
_SEASON_CHIPS = select(servers.c.season_chips).where(servers.c.guild_id == bindparam("guild"))
_BALANCE = case((wallets.c.season < THIS_SEASON, _SEASON_CHIPS.scalar_subquery()), else_=wallets.c.balance)
_BALANCES_AFTER = (
    select(wallets.c.user_id, wallets.c.name, _BALANCE)
    .where(wallets.c.guild_id == bindparam("guild"), wallets.c.user_id > bindparam("after"))
    .order_by(wallets.c.user_id)
    .limit(bindparam("count"))
)

_ON_NEW_PLAYER = (
    "INSERT INTO players (user_id, style, player_seed, next_seed) VALUES (:user, :style, :player, :next) "
    "ON CONFLICT (user_id) DO"
)
_SAVE_PLAYER = text(f"{_ON_NEW_PLAYER} UPDATE SET style = :style, player_seed = :player, next_seed = :next")
# A server's lock doesn't cover this row, so writing back what was read could undo a deal elsewhere.
_ADD_PLAYER = text(f"{_ON_NEW_PLAYER} NOTHING")
_INSERT_WALLET = insert(wallets).values(
    **bound("user_id", "guild_id", "name", "daily_day", "right_answers", "season"),
    balance=0,
    entries=0,
    ranked=false(),
)
_SAVE_WALLET = (
    update(wallets).where(of_wallet(wallets)).values(bound("name", "daily_day", "right_answers", "season"))
)
_WALLETS_OF = select(wallets.c.user_id, wallets.c.guild_id).where(wallets.c.user_id == _USER)
_SET_BREAK = text(
    "INSERT INTO breaks (user_id, until) VALUES (:user, :until) "
    "ON CONFLICT (user_id) DO UPDATE SET until = :until"
)
_BAN = insert(bans).values(bound("user_id", "guild_id", "since"))
_UNBAN = delete(bans).where(of_wallet(bans))
_BANS_OF = select(bans.c.guild_id, bans.c.since).where(bans.c.user_id == _USER)
_SEEDED = select(players.c.user_id).where(players.c.next_seed.is_not(None))
_SET_SEED = update(players).where(players.c.user_id == _USER).values(bound("next_seed"))
_SET_PRIVATE = update(players).where(players.c.user_id == _USER).values(bound("private"))
_DELETE_PLAYER = delete(players).where(players.c.user_id == _USER)
_MARKS_OF = select(*erased.c["guild_id", "balance", "daily_day", "until"]).where(
    erased.c.user_id == _USER, erased.c.until > bindparam("now")
)
_ADD_MARK = insert(erased).values(bound("user_id", "guild_id", "balance", "daily_day", "until"))
_DROP_MARK = delete(erased).where(of_wallet(erased))


def load(tx: Transaction, wallet: WalletId, now: int) -> Account:
    """The account as of this season, or the one that this player would start with."""
    [row] = tx.all(_LOAD, wallet)
    return account_of(tx, wallet, row, now)


def account_of(tx: Transaction, wallet: WalletId, row: Row, now: int) -> Account:
    """From a row of `query`."""
    if row[-1]:
        raise Busy  # A long history is being erased, which takes some seconds.
    name, balance, worth, entries, daily_day, right_answers, last_season = row[:7]
    style, player_seed, next_seed, private, break_until, banned_since, table_id = row[7:14]
    event_ends, event_due = row[14:16]
    settings, season = from_row(row[16:_TIPS])
    if season.is_over(now):
        raise Behind(wallet.guild_id, now)
    account = Account(
        wallet,
        name or "",
        settings.starting_chips,
        entries or 0,
        settings,
        season,
        Style(style or Style.EMOJI),
        player_seed or "",
        next_seed,
        break_until or 0,
        banned_since is not None,
        bool(private),
        table_id=table_id,
        career=career_of(row[_TIPS + 1 : _TIPS + 1 + len(CAREER)]),
        tips=row[_TIPS] or 0,
        event_ends=event_ends or 0,
        event_due=event_due,
    )
    if not entries:
        for guild_id, kept_balance, kept_day, _ in erasure_marks(tx, wallet.user_id, now):
            if guild_id == wallet.guild_id:
                account.balance, account.daily_day = min(account.balance, kept_balance), kept_day
                # What they had earned was erased too, so they earn again only after their next claim.
                account.right_answers = ANSWERS_TO_EARN * EARNINGS_A_DAY
    elif last_season < season.number:
        account.balance, account.old_balance = season.chips, balance
    else:
        account.balance, account.in_play, account.daily_day = balance, worth - balance, daily_day
        account.right_answers = right_answers
    return account


def load_with_ledger(tx: Transaction, wallet: WalletId, now: int) -> Account:
    """For a reader of the ledger, which must first have the entries that begin this season."""
    account = load(tx, wallet, now)
    if account.old_balance is not None:
        raise Behind(wallet.guild_id, now, wallet.user_id)
    return account


def balances_after(tx: Transaction, guild_id: int, after: int, count: int) -> list[tuple[int, str, int]]:
    """The id, name and balance of each, as `load` would give them."""
    return tx.all(_BALANCES_AFTER, guild=guild_id, after=after, count=count)


def insert_empty_wallet(tx: Transaction, account: Account) -> None:
    tx.run(_ADD_PLAYER, account.wallet, **_of_player(account))
    tx.run(_INSERT_WALLET, account.wallet, **_of_wallet(account))
    tx.run(_DROP_MARK, account.wallet)


def save_wallet(tx: Transaction, account: Account) -> None:
    """Saves all but the chips, which only the ledger moves."""
    tx.run(_SAVE_WALLET, account.wallet, **_of_wallet(account))


def save_player(tx: Transaction, account: Account) -> None:
    tx.require(Lock.player(*account.wallet))
    tx.run(_SAVE_PLAYER, account.wallet, **_of_player(account))


def set_private(tx: Transaction, user_id: int, private: bool) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_SET_PRIVATE, user=user_id, private=private)


def wallets_of(tx: Transaction, user_id: int) -> list[WalletId]:
    return [WalletId(*row) for row in tx.all(_WALLETS_OF, user=user_id)]


def set_break(tx: Transaction, user_id: int, until: int) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_SET_BREAK, user=user_id, until=until)


def ban(tx: Transaction, wallet: WalletId, now: int) -> None:
    runs.set_listed(tx, wallet, now, listed=False)
    tx.run(_BAN, wallet, since=now)


def unban(tx: Transaction, wallet: WalletId, now: int) -> None:
    runs.set_listed(tx, wallet, now, listed=True)
    tx.run(_UNBAN, wallet)


def bans_of(tx: Transaction, user_id: int) -> list[tuple[int, int]]:
    """The server and the start of each."""
    return tx.all(_BANS_OF, user=user_id)


def players_with_seeds(tx: Transaction) -> list[int]:
    return [user_id for (user_id,) in tx.all(_SEEDED)]


def set_next_seed(tx: Transaction, user_id: int, seed: str) -> None:
    tx.require(Lock.player(user_id, PERSONAL))
    tx.run(_SET_SEED, user=user_id, next_seed=seed)


def delete_player(tx: Transaction, user_id: int) -> None:
    """Their wallets, rounds, ledger and statistics go with them."""
    for wallet in wallets_of(tx, user_id):
        runs.withdraw(tx, wallet)
    tx.require(Lock.player_everywhere(user_id))
    tx.run(_DELETE_PLAYER, user=user_id)


def add_erasure_mark(tx: Transaction, wallet: WalletId, balance: int, daily_day: int, until: int) -> None:
    tx.run(_ADD_MARK, wallet, balance=balance, daily_day=daily_day, until=until)


def erasure_marks(tx: Transaction, user_id: int, now: int) -> list[tuple[int, int, int, int]]:
    """The server, balance, day of the last daily claim, and expiry of each."""
    return tx.all(_MARKS_OF, user=user_id, now=now)


def _of_player(account: Account) -> dict[str, object]:
    return {"style": account.style.value, "player": account.player_seed, "next": account.next_seed}


def _of_wallet(account: Account) -> dict[str, object]:
    return {
        "name": account.name,
        "daily_day": account.daily_day,
        "right_answers": account.right_answers,
        "season": account.season.number,
    }

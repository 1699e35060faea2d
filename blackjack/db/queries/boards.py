"""The leaderboards: this season's, from running totals, and the top of each one that has ended.

A banned player is on none of them while banned.
"""

from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Select, bindparam, delete, func, insert, select, true

from blackjack.db.queries.servers import THIS_SEASON
from blackjack.db.schema import bans, honours, seasons, skills, stats, tournament_stats, wallets
from blackjack.db.transaction import Transaction, bound, of_wallet
from blackjack.model import LOWEST_RANK, Board, Kind, Lock, Standing, WalletId


class _Ranking(NamedTuple):
    page: Select[*tuple[Any, ...]]
    own: Select[*tuple[Any, ...]]
    above: Select[*tuple[Any, ...]]


def _not_banned(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    return user_id.not_in(select(bans.c.user_id).where(bans.c.guild_id == bindparam("guild")))


def _name_of(user_id: ColumnElement[int]) -> ColumnElement[str]:
    owner = wallets.alias("owner")
    its_wallet = (owner.c.user_id == user_id, owner.c.guild_id == bindparam("guild"))
    return select(owner.c.name).where(*its_wallet).scalar_subquery()


def _ranking(value: Column[int], qualifies: ColumnElement[bool]) -> _Ranking:
    user_id, guild_id, season = value.table.c["user_id", "guild_id", "season"]
    listed = (guild_id == bindparam("guild"), season == THIS_SEASON, qualifies, _not_banned(user_id))
    rows = select(user_id, _name_of(user_id), value).where(*listed, value.is_not(None))
    ahead = select(user_id).where(*listed, value > bindparam("value")).limit(LOWEST_RANK)
    return _Ranking(
        rows.order_by(value.desc(), user_id.desc()).limit(bindparam("count")).offset(bindparam("skip")),
        rows.where(user_id == bindparam("user")),
        select(func.count()).select_from(ahead.subquery()),
    )


_RANKINGS = {
    Board.CHIPS: _ranking(wallets.c.worth, wallets.c.ranked == true()),
    Board.NET: _ranking(stats.c.net, stats.c.kind == Kind.CASINO.value),
    Board.SKILL: _ranking(skills.c.score, true()),
    Board.WIN_RATE: _ranking(stats.c.win_rate, stats.c.kind == Kind.CASINO.value),
    Board.TOURNAMENTS: _ranking(tournament_stats.c.won, tournament_stats.c.won > 0),
}
_ADD_SEASON = insert(seasons).values(bound("guild_id", "season", "ended_at"))
_SEASONS = (
    select(seasons.c.season, seasons.c.ended_at)
    .where(seasons.c.guild_id == bindparam("guild"), seasons.c.season <= bindparam("season"))
    .order_by(seasons.c.season.desc())
    .limit(2)
)
_ADD_HONOUR = insert(honours).values(bound(*honours.c.keys()))
_HONOURS = (
    select(*honours.c["board", "rank", "user_id"], _name_of(honours.c.user_id), honours.c.value)
    .where(honours.c.guild_id == bindparam("guild"), honours.c.season == bindparam("season"))
    .where(_not_banned(honours.c.user_id))
    .order_by(honours.c.rank, honours.c.user_id.desc())
)
_HONOURS_OF = (
    select(*honours.c["season", "board", "rank", "value"])
    .where(of_wallet(honours))
    .order_by(honours.c.season, honours.c.board)
)
_STRIP = delete(honours).where(of_wallet(honours))


def standings(tx: Transaction, guild_id: int, board: Board, count: int, skip: int = 0) -> list[Standing]:
    """Equal scores share a rank, and the next rank is as many further down: 1, 1, 3."""
    ranking = _RANKINGS[board]
    rows = tx.all(ranking.page, guild=guild_id, count=min(count, LOWEST_RANK - skip), skip=skip)
    ranks: dict[int, int] = {}
    if rows and skip:
        top = rows[0][2]  # Its equals may begin on an earlier page.
        ranks[top] = tx.value(ranking.above, guild=guild_id, value=top) + 1
    return [Standing(ranks.setdefault(row[2], place), *row) for place, row in enumerate(rows, skip + 1)]


def standing(tx: Transaction, wallet: WalletId, board: Board) -> Standing | None:
    """None for a player who isn't on the board; a rank of None for one below `LOWEST_RANK`."""
    ranking = _RANKINGS[board]
    if not (row := tx.one(ranking.own, wallet)):
        return None
    above = tx.value(ranking.above, guild=wallet.guild_id, value=row[2])
    return Standing(above + 1 if above < LOWEST_RANK else None, *row)


def keep(
    tx: Transaction, guild_id: int, season: int, ended_at: int, top: dict[Board, list[Standing]]
) -> None:
    tx.require(Lock.server(guild_id))
    tx.run(_ADD_SEASON, guild=guild_id, season=season, ended_at=ended_at)
    for board, rows in top.items():
        for rank, user_id, _, value in rows:
            wallet = WalletId(user_id, guild_id)
            tx.run(_ADD_HONOUR, wallet, season=season, board=board.value, rank=rank, value=value)


def kept_seasons(tx: Transaction, guild_id: int, latest: int) -> list[tuple[int, int]]:
    """The number and the end of the newest two, up to `latest`."""
    return tx.all(_SEASONS, guild=guild_id, season=latest)


def kept(tx: Transaction, guild_id: int, season: int) -> dict[Board, list[Standing]]:
    rows = tx.all(_HONOURS, guild=guild_id, season=season)
    return {board: [Standing(*row[1:]) for row in rows if row[0] == board] for board in Board}


def honours_of(tx: Transaction, wallet: WalletId) -> list[tuple[int, str, int, int]]:
    """The season, board, rank and score of each."""
    return tx.all(_HONOURS_OF, wallet)


def strip_honours(tx: Transaction, wallet: WalletId) -> None:
    tx.run(_STRIP, wallet)

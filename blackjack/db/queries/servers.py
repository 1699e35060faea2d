"""A server's settings and its season."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, delete, func, select, text

from blackjack.db import codec
from blackjack.db.schema import erased, servers
from blackjack.db.transaction import Row, Transaction
from blackjack.errors import RunAgain
from blackjack.model import Lock, Season, ServerSettings

STATE = servers.c["house", "resets", "season_began", "season_chips", "season_act", "season_ends", "podium"]

_LOAD = select(*STATE).where(servers.c.guild_id == bindparam("guild"))
_SAVE = text(
    "INSERT INTO servers (guild_id, settings, current_season, season_began, season_chips, season_act, "
    "season_ends, podium) VALUES (:guild, :house, :number, :began, :chips, :act_id, :ends, :podium) "
    "ON CONFLICT (guild_id) DO UPDATE SET settings = :house, current_season = :number, "
    "season_began = :began, season_chips = :chips, season_act = :act_id, season_ends = :ends, "
    "podium = :podium"
)
_DROP_MARKS = delete(erased).where(erased.c.guild_id == bindparam("guild"))


@dataclass
class Behind(RunAgain):
    """Work has met a season that should have ended or, if it names a player, a wallet still in an old one.

    Putting that right takes a write under another lock, so the store does it, and then runs the work again.
    """

    guild_id: int
    now: int
    user_id: int | None = None


def season_of(guild_id: ColumnElement[int]) -> ColumnElement[int]:
    """The current season's number. A row that has a lower one is left over from before a reset."""
    number = select(servers.c.resets).where(servers.c.guild_id == guild_id).correlate_except(servers)
    return func.coalesce(number.scalar_subquery(), 0)


THIS_SEASON = season_of(bindparam("guild"))


def load(tx: Transaction, guild_id: int) -> tuple[ServerSettings, Season]:
    return from_row(tx.one(_LOAD, guild=guild_id) or (None,))


def from_row(row: Row) -> tuple[ServerSettings, Season]:
    settings, *season = row
    return codec.load_settings(settings), Season(*season) if settings else Season()


def save(tx: Transaction, guild_id: int, settings: ServerSettings, season: Season) -> None:
    tx.require(Lock.server(guild_id))
    tx.run(_SAVE, guild=guild_id, house=codec.dump_settings(settings), **season._asdict())


def drop_erasure_marks(tx: Transaction, guild_id: int) -> None:
    tx.require(Lock.server(guild_id))
    tx.run(_DROP_MARKS, guild=guild_id)

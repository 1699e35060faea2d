"""Ending a season. That moves no wallet's chips: each one starts again when it is next opened."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain

from blackjack.career import Contest
from blackjack.db.queries import accounts, boards, careers, servers
from blackjack.db.transaction import Transaction
from blackjack.model import Board, Lock, Season, ServerSettings, Standing, WalletId
from blackjack.wallet import locks
from blackjack.wallet.caller import open_account

KEPT_RANKS = 10
MOST_KEPT = 25
"""Of one board, however many tie for its last kept rank."""


@dataclass(frozen=True, slots=True)
class Podium:
    season: int
    top: dict[Board, list[Standing]]
    settings: ServerSettings
    following: Season


@locks.server_by_id
def end_if_due(tx: Transaction, guild_id: int, now: int) -> tuple[ServerSettings, Season]:
    """Months in which the bot never ran make no seasons."""
    settings, season = servers.load(tx, guild_id)
    if season.ends and season.is_over(now):
        season = end(tx, guild_id, settings, season._replace(ends=month_end(now)), season.ends)
    return settings, season


@locks.holding(lambda wallet, *_: Lock.player(*wallet))
def join(tx: Transaction, wallet: WalletId, now: int) -> None:
    """Bring a wallet into this season, unless it has been erased meanwhile."""
    if accounts.load(tx, wallet, now).entries:
        open_account(tx, wallet, None, now)


@locks.server_by_id
def take_podium(tx: Transaction, guild_id: int) -> Podium | None:
    """Whoever gets it must post it, or give it back."""
    settings, season = servers.load(tx, guild_id)
    if season.podium is None:
        return None
    servers.save(tx, guild_id, settings, season._replace(podium=None))
    return Podium(season.podium, boards.kept(tx, guild_id, season.podium), settings, season)


@locks.server_by_id
def give_podium_back(tx: Transaction, guild_id: int, ended: int) -> None:
    settings, season = servers.load(tx, guild_id)
    if season.podium is None:
        servers.save(tx, guild_id, settings, season._replace(podium=ended))


def month_end(now: int) -> int:
    first = datetime.fromtimestamp(now, UTC).replace(day=1, hour=0, minute=0, second=0)
    return int((first + timedelta(days=31)).replace(day=1).timestamp())


def end(
    tx: Transaction, guild_id: int, settings: ServerSettings, old: Season, at: int, act_id: int | None = None
) -> Season:
    top = {
        board: [row for row in boards.standings(tx, guild_id, board, MOST_KEPT) if row.is_in_top(KEPT_RANKS)]
        for board in Board
    }
    boards.keep(tx, guild_id, old.number, at, top)
    for row in chain(*top.values()):
        careers.award_medal(tx, WalletId(row.user_id, guild_id), Contest.SEASON, row.rank)
    # A month in which nobody played is no news, and must not push out one that is yet to be told.
    podium = old.number if act_id or any(top.values()) else old.podium
    new = Season(old.number + 1, at, settings.starting_chips, act_id, old.ends, podium)
    servers.save(tx, guild_id, settings, new)
    servers.drop_erasure_marks(tx, guild_id)
    return new

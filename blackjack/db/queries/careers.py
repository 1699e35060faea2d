"""Careers and medals, which outlive seasons."""

from dataclasses import fields
from operator import attrgetter

from sqlalchemy import bindparam, delete, select, text, update

from blackjack.career import PLACES, Career, Contest, Medals
from blackjack.db.schema import careers, hints, medals, players
from blackjack.db.transaction import Row, Transaction, bound, of_wallet
from blackjack.model import WalletId

_FIELDS = tuple(field.name for field in fields(Career))
_values = attrgetter(*_FIELDS)

CAREER = careers.c[_FIELDS]

_GET = select(*CAREER).where(of_wallet(careers))
_SAVE = text(
    f"INSERT INTO careers (user_id, guild_id, {', '.join(_FIELDS)}) "
    f"VALUES (:user, :guild, {', '.join(f':{name}' for name in _FIELDS)}) ON CONFLICT (user_id, guild_id) "
    f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _FIELDS)}"
)
_AWARD = text(
    "INSERT INTO medals (user_id, guild_id, contest, place, won) VALUES (:user, :guild, :contest, :place, 1) "
    "ON CONFLICT (user_id, guild_id, contest, place) DO UPDATE SET won = medals.won + 1"
)
_MEDALS = select(*medals.c["contest", "place", "won"]).where(of_wallet(medals))
_CLEAR = [delete(table).where(of_wallet(table)) for table in (careers, medals, hints)]
_SAVE_TIPS = update(players).where(players.c.user_id == bindparam("user")).values(bound("tips"))


def career_of(row: Row) -> Career:
    """From the columns of `CAREER`, which an outer join leaves empty for a player who has no career yet."""
    return Career() if row[0] is None else Career(*row)


def get(tx: Transaction, wallet: WalletId) -> Career:
    return Career(*tx.one(_GET, wallet) or ())


def save(tx: Transaction, wallet: WalletId, career: Career) -> None:
    tx.run(_SAVE, wallet, **dict(zip(_FIELDS, _values(career), strict=True)))


def award_medal(tx: Transaction, wallet: WalletId, contest: Contest, rank: int | None) -> None:
    """Does nothing for a rank below the podium. The wallet must exist."""
    if rank in PLACES:
        tx.run(_AWARD, wallet, contest=contest.value, place=rank)


def medals_of(tx: Transaction, wallet: WalletId) -> dict[Contest, Medals]:
    won = {(contest, place): count for contest, place, count in tx.all(_MEDALS, wallet)}
    return {contest: Medals(*(won.get((contest, place), 0) for place in PLACES)) for contest in Contest}


def clear(tx: Transaction, wallet: WalletId) -> None:
    for statement in _CLEAR:
        tx.run(statement, wallet)


def save_tips(tx: Transaction, wallet: WalletId, seen: int) -> None:
    """They are the player's, whichever server this wallet is in."""
    tx.run(_SAVE_TIPS, user=wallet.user_id, tips=seen)

"""What the coach has yet to grade, the moves that followed a Hint, and this season's skill."""

from sqlalchemy import bindparam, delete, select, text

from blackjack.career import Skill
from blackjack.db.queries.servers import THIS_SEASON
from blackjack.db.schema import IS_WAITING, careers, hints, skills
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import WalletId

_WAITING = (
    select(*careers.c["user_id", "guild_id", "grade_from"])
    .where(text(IS_WAITING), careers.c.grade_from <= bindparam("newest"))
    .order_by(careers.c.grade_from)
    .limit(bindparam("count"))
)
_NOTE_HINT = text(
    "INSERT INTO hints (user_id, guild_id, round_id, move) VALUES (:user, :guild, :round, :move) "
    "ON CONFLICT DO NOTHING"
)
_HINTS = select(hints.c.round_id, hints.c.move).where(of_wallet(hints))
_FORGET_HINTS = delete(hints).where(of_wallet(hints), hints.c.round_id <= bindparam("round"))
_SKILL = select(*skills.c[Skill._fields]).where(of_wallet(skills), skills.c.season == THIS_SEASON)
_SAVE_SKILL = text(
    "INSERT INTO skills (user_id, guild_id, season, decisions, lost, score) "
    "VALUES (:user, :guild, :season, :decisions, :lost, :score) ON CONFLICT (user_id, guild_id) "
    "DO UPDATE SET season = :season, decisions = :decisions, lost = :lost, score = :score"
)


def waiting(tx: Transaction, newest_id: int, count: int) -> list[tuple[WalletId, int]]:
    """Wallets with the first round that each has to be graded, oldest first, up to `newest_id`."""
    rows = tx.all(_WAITING, newest=newest_id, count=count)
    return [(WalletId(user_id, guild_id), round_id) for user_id, guild_id, round_id in rows]


def note_hint(tx: Transaction, wallet: WalletId, round_id: int, move_number: int) -> None:
    tx.run(_NOTE_HINT, wallet, round=round_id, move=move_number)


def hinted(tx: Transaction, wallet: WalletId) -> set[tuple[int, int]]:
    """The round and the number of each move."""
    return {(round_id, move) for round_id, move in tx.all(_HINTS, wallet)}


def forget_hints(tx: Transaction, wallet: WalletId, up_to_round: int) -> None:
    tx.run(_FORGET_HINTS, wallet, round=up_to_round)


def skill(tx: Transaction, wallet: WalletId) -> Skill:
    return Skill(*tx.one(_SKILL, wallet) or ())


def save_skill(tx: Transaction, wallet: WalletId, season: int, totals: Skill) -> None:
    tx.run(_SAVE_SKILL, wallet, season=season, score=totals.score, **totals._asdict())

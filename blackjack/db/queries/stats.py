"""Running totals for each wallet. The Casino table's and the tournaments' last for one season."""

from sqlalchemy import and_, bindparam, delete, insert, or_, select, text, update

from blackjack.db.queries.servers import THIS_SEASON
from blackjack.db.records import Account
from blackjack.db.schema import skills, stats, tournament_stats
from blackjack.db.transaction import Transaction, bound, of_wallet
from blackjack.model import WIN_RATE_MIN_ROUNDS, WIN_RATE_SCALE, Kind, Stats, Tournaments, WalletId

_CASINO = stats.c.kind == Kind.CASINO.value
COLUMNS = stats.c[Stats._fields]
AT_CASINO = and_(_CASINO, stats.c.season == THIS_SEASON)
_OF_KIND = and_(of_wallet(stats), stats.c.kind == bindparam("of_kind"))
_GET = select(*COLUMNS).where(_OF_KIND, or_(~_CASINO, stats.c.season == THIS_SEASON))
_INSERT = insert(stats).values(
    **bound("user_id", "guild_id", *Stats._fields, "win_rate"), kind=bindparam("of_kind"), season=THIS_SEASON
)
_UPDATE = update(stats).where(_OF_KIND).values(bound(*Stats._fields, "win_rate"))
_TOURNAMENTS = select(*tournament_stats.c[Tournaments._fields]).where(
    of_wallet(tournament_stats), tournament_stats.c.season == THIS_SEASON
)
_COUNT_TOURNAMENT = text(
    "INSERT INTO tournament_stats (user_id, guild_id, season, played, won) "
    "VALUES (:user, :guild, :season, 1, :won) ON CONFLICT (user_id, guild_id) "
    "DO UPDATE SET played = tournament_stats.played + 1, won = tournament_stats.won + excluded.won"
)
_CLEAR = (
    delete(stats).where(of_wallet(stats), _CASINO),
    delete(tournament_stats).where(of_wallet(tournament_stats)),
    delete(skills).where(of_wallet(skills)),
)


def get(tx: Transaction, wallet: WalletId, kind: Kind) -> Stats:
    return Stats(*tx.one(_GET, wallet, of_kind=kind.value) or ())


def of_account(tx: Transaction, account: Account, kind: Kind) -> Stats:
    """As `get`, with no query if they came with the account."""
    return account.totals.get(kind) or get(tx, account.wallet, kind)


def save(tx: Transaction, account: Account, kind: Kind, totals: Stats) -> None:
    account.totals[kind] = totals
    win_rate = totals.wins * WIN_RATE_SCALE // totals.rounds if totals.rounds >= WIN_RATE_MIN_ROUNDS else None
    statement = _INSERT if totals.rounds == 1 else _UPDATE
    tx.run(statement, account.wallet, of_kind=kind.value, win_rate=win_rate, **totals._asdict())


def tournaments(tx: Transaction, wallet: WalletId) -> Tournaments:
    return Tournaments(*tx.one(_TOURNAMENTS, wallet) or ())


def record_tournament(tx: Transaction, account: Account, won: bool) -> None:
    tx.run(_COUNT_TOURNAMENT, account.wallet, season=account.season.number, won=int(won))


def clear_season(tx: Transaction, account: Account) -> None:
    account.totals[Kind.CASINO] = Stats()
    for statement in _CLEAR:
        tx.run(statement, account.wallet)

"""Copying what people have decided from the `old` database to the `new` one that replaces it."""

from dataclasses import replace

from sqlalchemy import bindparam, delete, select, update

from blackjack.db.queries import accounts, admin_log, servers
from blackjack.db.schema import admin_log as log_lines
from blackjack.db.schema import bans, breaks, careers, erased, players
from blackjack.db.schema import servers as server_rows
from blackjack.db.transaction import Transaction, of_wallet
from blackjack.model import PERSONAL, Act, WalletId

_BREAKS = select(breaks.c.user_id, breaks.c.until).where(breaks.c.until > bindparam("now"))
_BANS = select(*bans.c["user_id", "guild_id", "since"])
_BAN_LINES = select(log_lines.c.id).where(
    (log_lines.c.act == Act.BAN.value) | (log_lines.c.act == Act.UNBAN.value)
)
_DROP_MARKS = delete(erased).where(erased.c.user_id == bindparam("user"))
_PLAYERS = select(players.c.user_id)
_PRIVATE_PLAYERS = _PLAYERS.where(players.c.private, ~players.c.erasing)
_SERVERS = select(server_rows.c.guild_id)
_SHARED_CAREERS = select(careers.c.user_id, careers.c.guild_id).where(careers.c.shared != 0)
_IS_SHARED = select(careers.c.shared).where(of_wallet(careers))
_HIDE_CAREER = update(careers).where(of_wallet(careers)).values(shared=0)


def carry_marks(old: Transaction, new: Transaction, user_id: int, now: int) -> None:
    """What keeps an erased player from coming back with a full wallet."""
    new.run(_DROP_MARKS, user=user_id)
    for guild_id, *mark in accounts.erasure_marks(old, user_id, now):
        accounts.add_erasure_mark(new, WalletId(user_id, guild_id), *mark)


def count_unknown_players(old: Transaction, new: Transaction) -> int:
    return len(set(new.all(_PLAYERS)) - set(old.all(_PLAYERS)))


def carry_breaks(old: Transaction, new: Transaction, now: int) -> int:
    known: dict[int, int] = dict(new.all(_BREAKS, now=now))
    longer = [(user, until) for user, until in old.all(_BREAKS, now=now) if until > known.get(user, 0)]
    for user_id, until in longer:
        accounts.set_break(new, user_id, until)
    return len(longer)


def carry_bans(old: Transaction, new: Transaction) -> int:
    """With their ends, and the lines of the log that say who and why."""
    theirs, ours = ({WalletId(user, guild): at for user, guild, at in tx.all(_BANS)} for tx in (old, new))
    changed = 0
    for wallet in theirs.keys() ^ ours.keys():
        # The one without the ban may simply be from before it. Only a later unban outranks it.
        banned = wallet in theirs
        unban = admin_log.last_done_to(new if banned else old, wallet, Act.UNBAN)
        if banned and not (unban and unban.at > theirs[wallet]):
            accounts.ban(new, wallet, theirs[wallet])
            changed += 1
        elif not banned and unban and unban.at >= ours[wallet]:
            accounts.unban(new, wallet, unban.at)
            changed += 1
    for (line_id,) in set(old.all(_BAN_LINES)) - set(new.all(_BAN_LINES)):
        if line := admin_log.get(old, line_id):
            admin_log.add(new, line)
    return changed


def carry_privacy(old: Transaction, new: Transaction, now: int) -> None:
    """Whatever was hidden stays hidden: a player's tables, a whole server's, and a career."""
    for (user_id,) in set(old.all(_PRIVATE_PLAYERS)) - set(new.all(_PRIVATE_PLAYERS)):
        accounts.save_player(new, accounts.load(new, WalletId(user_id, PERSONAL), now))
        accounts.set_private(new, user_id, True)
    for (guild_id,) in old.all(_SERVERS):
        if servers.load(old, guild_id)[0].private_tables:
            settings, season = servers.load(new, guild_id)
            servers.save(new, guild_id, replace(settings, private_tables=True), season)
    for wallet in [WalletId(*row) for row in new.all(_SHARED_CAREERS)]:
        if old.value(_IS_SHARED, wallet) == 0:
            new.run(_HIDE_CAREER, wallet)

"""A server that removes the bot is forgotten, after long enough for it to change its mind."""

from collections.abc import Iterable

from blackjack.db.queries import departures, history
from blackjack.db.queries.departures import Membership
from blackjack.db.transaction import Transaction
from blackjack.model import DAY
from blackjack.wallet import locks

GRACE_DAYS = 30
_WALLETS_AT_ONCE = 100
_ENTRIES_AT_ONCE = 1_000


def known_servers(tx: Transaction) -> dict[int, bool]:
    """Those that the bot has been a member of, and whether each has removed it."""
    return {each.guild_id: each.until is not None for each in departures.all_memberships(tx)}


@locks.housekeeping
def note_members(tx: Transaction, guild_ids: Iterable[int]) -> None:
    for guild_id in guild_ids:
        departures.add_unless_known(tx, guild_id)


@locks.server_by_id
def note_joined(tx: Transaction, guild_id: int) -> None:
    departures.save(tx, Membership(guild_id))


@locks.server_by_id
def note_commands_only(tx: Transaction, guild_id: int) -> None:
    """Discord never says when such a server stops using the bot, so nothing may count down for it."""
    departures.forget(tx, guild_id)


@locks.server_by_id
def note_gone(tx: Transaction, guild_id: int, now: int) -> None:
    """An earlier mark stands."""
    known = departures.membership(tx, guild_id)
    if not known or known.until is None:
        departures.save(tx, Membership(guild_id, now + GRACE_DAYS * DAY, now // DAY))


@locks.server_by_id
def note_still_gone(tx: Transaction, guild_id: int, now: int) -> bool:
    """Whether its data is due to go. Each whole day on which the bot was off puts that back by a day."""
    known, today = departures.membership(tx, guild_id), now // DAY
    if not known or known.until is None:
        return False
    until = known.until + max(today - known.last_day - 1, 0) * DAY
    if today > known.last_day:
        departures.save(tx, Membership(guild_id, until, today))
    return until <= now


@locks.server_by_id
def delete_some(tx: Transaction, guild_id: int, now: int) -> bool:
    """True while there is more. Wallets go whole, so the books balance if the server returns halfway."""
    if delete_more_history(tx, guild_id):
        return True
    if not note_still_gone(tx, guild_id, now):
        return False
    if not (wallets := departures.some_wallets(tx, guild_id, _WALLETS_AT_ONCE)):
        departures.delete_the_rest(tx, guild_id)
        departures.forget(tx, guild_id)
        return False
    deleted = 0
    for wallet, entries in wallets:
        if history.is_long(tx, wallet):
            history.mark_wallet_erasing(tx, wallet)
            break
        departures.delete_wallet(tx, wallet)
        if (deleted := deleted + entries) >= _ENTRIES_AT_ONCE:
            break
    return True


@locks.server_by_id
def delete_more_history(tx: Transaction, guild_id: int) -> bool:
    """Of a wallet that is too long to go at once. Once begun, it goes even if the server returns."""
    wallet = next((each for each in history.erasing_wallets(tx) if each.guild_id == guild_id), None)
    if wallet and history.is_long(tx, wallet):
        history.delete_portion(tx, wallet)
    elif wallet:
        departures.delete_wallet(tx, wallet)
    return wallet is not None

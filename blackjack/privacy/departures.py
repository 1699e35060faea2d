"""A server that removes the bot is forgotten, after long enough for it to change its mind."""

from blackjack.db.queries import departures
from blackjack.db.transaction import Transaction
from blackjack.model import DAY
from blackjack.wallet import locks

GRACE_DAYS = 30
_WALLETS_AT_ONCE = 100
_ENTRIES_AT_ONCE = 1_000


def known_servers(tx: Transaction) -> tuple[set[int], set[int]]:
    """Those that anything is stored about, and those marked as gone."""
    return departures.stored_servers(tx), set(departures.marked(tx))


@locks.server_by_id
def note_gone(tx: Transaction, guild_id: int, now: int) -> None:
    departures.mark(tx, guild_id, now + GRACE_DAYS * DAY)


@locks.server_by_id
def note_back(tx: Transaction, guild_id: int) -> None:
    departures.unmark(tx, guild_id)


def due(tx: Transaction, now: int) -> list[int]:
    return [guild_id for guild_id, until in departures.marked(tx).items() if until <= now]


@locks.server_by_id
def delete_some(tx: Transaction, guild_id: int, now: int) -> bool:
    """True while there is more. Wallets go whole, so the books balance if the server returns halfway."""
    until = departures.kept_until(tx, guild_id)
    if until is None or now < until:
        return False
    if not (wallets := departures.some_wallets(tx, guild_id, _WALLETS_AT_ONCE)):
        departures.delete_the_rest(tx, guild_id)
        departures.unmark(tx, guild_id)
        return False
    deleted = 0
    for wallet, entries in wallets:
        departures.delete_wallet(tx, wallet)
        if (deleted := deleted + entries) >= _ENTRIES_AT_ONCE:
            break
    return True

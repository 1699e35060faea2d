"""How PostgreSQL holds a `Lock`, against every process, until the transaction ends.

Locks are always taken from the widest to the narrowest, so two transactions can't wait for each other.
"""

from sqlalchemy import text

from blackjack.db.link import Link
from blackjack.model import Lock

EVERYTHING = "pg_advisory_xact_lock(0, 21)"
_NOT_EVERYTHING = "pg_advisory_xact_lock_shared(0, 21)"
_STALE = "10s"
# For this transaction alone, as behind a pooler the next one may be on another connection.
_LIMITS = (
    "set_config('lock_timeout', '2s', true), set_config('statement_timeout', '5s', true), "
    # A frozen process must not hold a player's lock for ever.
    f"set_config('idle_in_transaction_session_timeout', '{_STALE}', true)"
)
_THEIR_SERVERS = (
    "SELECT guild_id FROM wallets WHERE user_id = :user UNION SELECT guild_id FROM imports "
    "WHERE EXISTS (SELECT FROM import_rows WHERE import_id = imports.id AND user_id = :user) ORDER BY 1"
)
_READ = text(f"SELECT {_LIMITS}")
_EVERYONE = text(f"SELECT {_LIMITS}, {EVERYTHING}")
_SERVER = text(f"SELECT {_LIMITS}, {_NOT_EVERYTHING}, pg_advisory_xact_lock(:guild)")
_PLAYER = text(
    f"SELECT {_LIMITS}, {_NOT_EVERYTHING}, pg_advisory_xact_lock_shared(:guild), pg_advisory_xact_lock(:user)"
)
_PLAYER_EVERYWHERE = text(
    f"SELECT {_LIMITS}, {_NOT_EVERYTHING}, "
    f"(SELECT count(pg_advisory_xact_lock_shared(guild_id)) FROM ({_THEIR_SERVERS}) AS theirs), "
    "pg_advisory_xact_lock(:user)"
)
# The idle time-out starts only once a whole pipeline has arrived, so it misses one that was cut in half.
# Only this bot's writes share the lock (0, 21), so this can end nothing else.
END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
    f"AND wait_event = 'ClientRead' AND state_change < now() - interval '{_STALE}' AND pid IN ("
    "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock' "
    "AND (classid, objid, objsubid) = (0, 21, 2))"
)


def take(link: Link, lock: Lock | None) -> None:
    if lock is None:
        statement = _READ
    elif lock.guild_id is None:
        statement = _EVERYONE if lock.user_id is None else _PLAYER_EVERYWHERE
    else:
        statement = _SERVER if lock.user_id is None else _PLAYER
    link.send(statement, {"guild": lock.guild_id, "user": lock.user_id} if lock else {})

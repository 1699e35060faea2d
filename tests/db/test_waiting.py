"""However much one server asks of the database, another's turn comes at once."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from blackjack.db.backends import PostgreSQL
from blackjack.db.waiting import LINE_LIMIT
from blackjack.model import Lock
from blackjack.refusals import Busy
from blackjack.turns import serving
from tests.db.test_batch import count, opened

BUSY, QUIET = 70, 80


@asynccontextmanager
async def holding(database, *locks):
    """Transactions that don't end until the block does."""
    release = threading.Event()
    holders = [database.write(lambda tx: release.wait(), lock=lock) for lock in locks]
    try:
        yield
    finally:
        release.set()
        await asyncio.gather(*holders)


async def test_jobs_that_wait_for_a_lock_keep_their_order_and_hold_up_no_other_server(postgres_url):
    order = []
    async with opened(postgres_url) as database:
        async with holding(database, Lock.server(BUSY)):
            # The player who waits in one server is also playing in the other.
            locks = [Lock.server(BUSY), Lock.player(7, BUSY)] * 10
            waiting = [database.write(lambda tx, n=n: order.append(n), lock=it) for n, it in enumerate(locks)]
            for lock in (Lock.player(7, QUIET), Lock.server(QUIET)):
                assert await database.write(count, lock=lock) == 0
            assert order == []
        await asyncio.gather(*waiting)
    assert order == list(range(20))


async def test_one_server_cannot_take_every_connection(postgres_url):
    crowd = [Lock.player(100 + number, BUSY) for number in range(2 * PostgreSQL.writers)]
    async with opened(postgres_url) as database, holding(database, *crowd):
        assert await database.write(count, lock=Lock.player(7, QUIET)) == 0
        assert database.queued == len(crowd) - PostgreSQL.most_for_one_server


async def test_servers_take_turns(database_url):
    order = []
    async with opened(database_url, writers=1) as database:
        servers = [BUSY] * 100 + [QUIET] * 2
        await asyncio.gather(
            *(database.write(lambda tx, it=it: order.append(it), lock=Lock.server(it)) for it in servers)
        )
    assert order[:5] == [BUSY, QUIET, BUSY, QUIET, BUSY]


async def test_a_server_that_has_filled_its_line_is_refused_at_once_and_no_other_is(sqlite_url):
    async with opened(sqlite_url) as database:
        serving.set(BUSY)
        reads = [database.read(lambda tx: None) for _ in range(LINE_LIMIT)]
        assert database.queued == LINE_LIMIT
        with pytest.raises(Busy):
            database.read(count)
        serving.set(QUIET)
        assert await database.read(count) == 0
        await asyncio.gather(*reads)

"""A process that is still running when a newer one upgrades the database."""

import asyncio

import pytest

from blackjack.db.opening import open_database
from blackjack.db.runner import Database
from blackjack.errors import SetupError
from blackjack.refusals import Unavailable
from blackjack.wallet import chips
from tests.db.test_batch import count
from tests.db.test_runner import write

UPGRADES = {
    "that it could write to": [],
    "that fails its query": ["ALTER TABLE breaks RENAME TO pauses"],
    "that fails its receipt": ["ALTER TABLE receipts RENAME TO events_heard"],
}


@pytest.mark.parametrize("upgrade", UPGRADES)
async def test_it_changes_and_shows_nothing_and_says_why(database_url, upgrade):
    backend = open_database(database_url)
    database = Database(backend)
    assert await database.read(count) == 0
    with backend.connect(backend.begin_alone) as connection:
        for statement in ["UPDATE alembic_version SET version_num = '9999'", *UPGRADES[upgrade]]:
            connection.exec_driver_sql(statement)

    with pytest.raises(Unavailable):
        await write(database, 1, chips.claim_daily)
    with pytest.raises(SetupError, match="Another version of this bot has upgraded the database"):
        await asyncio.wait_for(database.fail_when_outdated(), 5)
    with pytest.raises(Unavailable):
        await database.read(count)
    with backend.connect(backend.begin_read) as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM wallets").scalar() == 0
    await database.close()

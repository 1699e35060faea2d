"""A host who copies just the database's own file, while the bot runs, gets everything."""

import shutil
import sqlite3
from contextlib import closing

from blackjack.db import checkpoints
from blackjack.model import WalletId
from blackjack.wallet import chips
from tests.db.test_batch import opened
from tests.db.test_runner import write
from tests.wire import until


async def test_the_one_file_is_whole_soon_after_each_write(sqlite_url, tmp_path, monkeypatch):
    def wallets_in_a_copy():
        with closing(sqlite3.connect(shutil.copyfile(tmp_path / "blackjack.db", tmp_path / "copy"))) as copy:
            return copy.execute("SELECT count(*) FROM wallets").fetchone()[0]

    monkeypatch.setattr(checkpoints, "DELAY", 0.05)
    async with opened(sqlite_url) as database:
        for number in (1, 2, 3):
            await write(database, number, chips.claim_daily, wallet=WalletId(number, 70))
            await until(lambda: not (tmp_path / "blackjack.db-wal").stat().st_size)
            assert wallets_in_a_copy() == number

"""A host who has only a file manager and a restart button, with the bot as its own process."""

import shutil
import sqlite3
from contextlib import closing

from blackjack.db.peeking import peek
from tests.wire import until


def wallets_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM wallets").fetchone()[0]


async def test_a_downloaded_file_is_restored_however_it_is_put_back(new_bot, discord, tmp_path):
    database, downloaded = tmp_path / "blackjack.db", tmp_path / "downloaded.db"
    note = tmp_path / ".blackjack.db-progress"

    async def a_newcomer_plays():
        claim = await discord.user("player").slash("daily")
        await until(lambda: note.exists() and note.read_text().startswith(f"{claim.id} "))

    async with new_bot() as bot:
        await a_newcomer_plays()
        shutil.copy(database, downloaded)
        assert peek(downloaded, check=True).has_players
        assert len(list(tmp_path.glob("backups/blackjack-daily-*.db"))) == 1
        await a_newcomer_plays()
        # Having looked at its own file, the bot still holds its lock on it.
        beside = new_bot("restore", "downloaded.db")
        assert (await beside.run(), "is in use" in beside.log) == (1, True)

        await discord.user("player").slash("daily")
        await bot.kill()
        shutil.copy(downloaded, database)
        await bot.start()
        assert bot.log.count("has been restored") == 1
        assert wallets_in(database) == 1

        await discord.user("player").slash("daily")
        shutil.copy(downloaded, tmp_path / "restore.db")
        for _ in range(2):
            await bot.restart()
        assert bot.log.count("Open rounds closed") == 2
        assert wallets_in(database) == 1

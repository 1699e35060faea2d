"""What a player erases leaves the database's files too."""

import sqlite3
from contextlib import closing

from blackjack.db import checkpoints, runner
from blackjack.db.opening import open_database
from tests.wire import until

NAME = "Zebulon Quill"


def on_disk(folder, *secrets):
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    return [secret for secret in secrets if secret.encode() in stored]


async def test_an_erased_name_and_seed_are_in_no_file(harness, channel, tmp_path):
    player = harness.join(channel, NAME)
    await player.deal("* 5 A T", bet="100")
    secrets = [NAME, harness.last_seed, harness.sql("SELECT next_seed FROM players")[0][0]]
    question = await player.press(await player.slash("privacy"), "Erase my data")
    assert on_disk(tmp_path, *secrets) == secrets
    assert "erased" in (await player.press(question, "Erase everything")).text
    assert on_disk(tmp_path, *secrets) == []


async def test_a_long_read_only_puts_that_off(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "DELAY", 0.05)
    backend = open_database(sqlite_url)
    database = runner.Database(backend)
    with backend.connect(backend.begin_write) as connection:
        connection.exec_driver_sql(f"CREATE TABLE names AS SELECT '{NAME}'")
    with closing(sqlite3.connect(backend.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM names;")
        with backend.connect(backend.begin_write) as connection:
            connection.exec_driver_sql("DROP TABLE names")
        await database.scrub()
        assert on_disk(tmp_path, NAME)
    await until(lambda: not on_disk(tmp_path, NAME), seconds=10)
    await database.close()

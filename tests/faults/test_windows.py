"""A host's first hour with Windows' Python. WINDOWS_PYTHON names a program that runs one under Wine."""

import json
import os
import signal

import pytest

from tests.faults.checks import assert_log_is_clean
from tests.faults.screens import open_table, read, shows_emojis
from tests.wire import BotProcess, StandIn, until
from tests.wire.users import Upload

PYTHON = os.environ.get("WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="set WINDOWS_PYTHON to try the bot under Wine")


class UnderWine(BotProcess):
    python = PYTHON

    @property
    def _sessions(self):
        return self.discord.gateway.connected()  # Wine gives its processes ids of its own.


async def test_a_host_plays_backs_up_stops_and_restores(tmp_path):
    folder = tmp_path / "Zoë's bot"
    folder.mkdir()

    async def run(*arguments):
        process = UnderWine(discord, "bot.py", *arguments, folder=folder)
        process.spawn()
        await until(lambda: not process.running and process.log.endswith("\n"), 120)
        assert_log_is_clean(process.log)
        return process.log

    async with StandIn() as discord:
        discord.unhurry()
        admin = discord.user("Zoë", admin=True)
        assert "are fine" in await run("check")

        async with UnderWine(discord, "bot.py", folder=folder) as bot:
            await until(lambda: "Uploaded 53 card emojis" in bot.log, 60)
            assert await shows_emojis(admin)
            await admin.slash("stand")
            table = await open_table(admin, bet="100")
            assert "Stand" in (await admin.press(table, "Hint")).reply.text
            table = (await admin.press(table, "Hit")).reply
            if "Stand" in table.enabled:
                table = (await admin.press(table, "Stand")).reply
            assert read(table).net is not None
            assert (await admin.press(table, "Review")).reply.payload["embeds"]
            assert (await admin.slash("strategy")).reply.files
            for command in ("train", "challenge"):
                assert "Stand" in (await admin.slash(command)).reply.buttons

            await admin.slash("style", style="picture")
            table = await open_table(admin, bet="100")
            assert table.files
            privacy = (await admin.slash("privacy")).reply
            [export] = (await admin.press(privacy, "Export my data")).reply.files.values()
            assert "Zoë" in json.dumps(json.loads(export), ensure_ascii=False)
            [balances] = (await admin.slash("casino export")).reply.files.values()
            sheet = Upload("balances.csv", balances + b"123456789012345678,newcomer,5\r\n")
            assert (await admin.slash("casino import", file=sheet)).reply.enabled

            assert "Backed up" in await run("backup", "old copies\\")
            [backup] = (folder / "old copies").iterdir()
            assert "is in use" in await run("restore", rf"old copies\{backup.name}")
            assert await bot.stop(signal.SIGINT) == 0
            await until(lambda: "Stopped. Every hand is saved." in bot.log)
            assert_log_is_clean(bot.log)

        assert "closed and refunded: 1" in await run("restore", rf"old copies\{backup.name}")
        assert "all agree" in await run("audit")
        assert list((folder / "data" / "backups").glob("*.db"))

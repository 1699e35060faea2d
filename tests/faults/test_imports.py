"""A confirmed import runs to its end, whatever becomes of the process."""

import asyncio

from tests.faults.checks import assert_audit_is_clean
from tests.faults.stored import on
from tests.wire import until
from tests.wire.users import Upload

BALANCES = {412345678901234561 + n: 2_000 + n for n in range(2_000)}
FILE = Upload("balances.csv", "".join(f"{user},{chips}\n" for user, chips in BALANCES.items()).encode())


@on("sqlite", "postgres")
async def test_two_processes_finish_what_a_killed_one_began(bot, new_bot, discord, records):
    admin = discord.user("admin", admin=True)
    preview = await admin.slash("casino import", file=FILE)
    discord.faults.add("callback", "stall", after=True, seconds=60)  # It goes on only once it has answered.
    progress = (await admin.press(preview.reply, "Import")).reply.message
    await bot.kill()
    assert 0 < records.column("SELECT count(*) FROM wallets")[0] < len(BALANCES)

    heirs = new_bot(), new_bot()
    for heir in heirs:
        heir.spawn()
    await until(lambda: "Imported the balances of 2,000 players" in progress.latest.text, 120)
    assert dict(records.rows("SELECT user_id, balance FROM wallets")) == BALANCES
    assert records.column("SELECT count(*) FROM ledger WHERE reason = 'import'") == [len(BALANCES)]
    await asyncio.gather(*(heir.kill() for heir in heirs))
    await assert_audit_is_clean(new_bot("audit"))


async def test_a_file_that_cannot_be_fetched_changes_nothing(bot, discord, records):
    discord.faults.add("get_attachment", "5xx")
    asked = await discord.user("admin", admin=True).slash("casino import", file=FILE)
    assert "upload it again" in asked.reply.text
    assert records.rows("SELECT id FROM imports") == []


async def test_the_board_does_not_wait_for_a_name(bot, discord, records):
    admin, slow = discord.user("admin", admin=True), min(BALANCES)
    discord.faults.add("get_member", "stall", after=True, seconds=25)
    preview = await admin.slash("casino import", file=Upload("balances.csv", f"{slow},7".encode()))
    await admin.press(preview.reply, "Import")
    assert "Player · **7**" in (await admin.slash("leaderboard")).reply.text
    assert records.column("SELECT display_name FROM wallets") == [""]

"""Starting and stopping: what the host sees."""

import signal
import socket
import time

import pytest

from tests.faults.checks import assert_what_was_shown_is_stored
from tests.faults.screens import open_table
from tests.faults.storm import PLAYERS
from tests.wire import Crowd, until
from tests.wire.payloads import APPLICATION_ID


async def last_words(bot):
    """It must fail, with one line that is not part of the log."""
    assert await bot.wait(60) == 1
    (sentence,) = [line for line in bot.log.splitlines() if not line[:4].isdigit()]
    assert bot.log.endswith(f"{sentence}\n")
    return sentence


async def test_a_rejected_token(new_bot):
    bot = new_bot(DISCORD_TOKEN="revoked")
    bot.spawn()
    assert (await last_words(bot)).startswith("Discord rejected DISCORD_TOKEN")


async def test_no_network(new_bot):
    bot = new_bot()
    with socket.create_server(("127.0.0.1", 0)) as closed:
        bot.port = closed.getsockname()[1]
    bot.spawn()
    assert (await last_words(bot)).startswith("Can't reach Discord")


@pytest.mark.parametrize(("code", "cure"), [(4004, "Reset Token"), (4011, "set SHARD_COUNT")])
async def test_a_fatal_close_code_in_the_middle_of_play(bot, discord, seed, code, cure):
    async with Crowd(discord, 50, seed=seed).playing() as tally:
        await until(lambda: tally.tables > 100, seconds=90)
        await discord.gateway.close(code)
        assert cure in await last_words(bot)
        discord.give_up()


async def test_it_connects_even_if_discord_wont_say_how_often_it_may(new_bot, discord):
    discord.faults.add("get_gateway", "429", times=5, seconds=0.01)  # as often as discord.py tries
    async with new_bot() as bot:
        assert "pausing instead" in bot.log


async def test_a_test_server_that_the_bot_is_not_in(new_bot):
    bot = new_bot(DEV_GUILD_ID="12345")
    bot.spawn()
    sentence = await last_words(bot)
    assert sentence.startswith("The bot isn't in the server that DEV_GUILD_ID names")
    assert f"client_id={APPLICATION_ID}" in sentence


async def test_a_wrong_test_server_that_is_found_out_late_is_logged_plainly(new_bot, discord):
    discord.faults.add("get_commands", "reset", times=2)  # aiohttp tries a second time by itself
    bot = new_bot(DEV_GUILD_ID="12345")
    bot.spawn()
    await until(lambda: "isn't in the server that DEV_GUILD_ID names" in bot.log, seconds=60)
    assert await bot.stop() == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
async def test_a_stop_under_load_answers_every_move_that_it_made(bot, discord, records, seed, how):
    async with Crowd(discord, PLAYERS, seed=seed).playing() as tally:
        await until(lambda: tally.tables > PLAYERS, seconds=90)
        assert await bot.stop(how) == 0
        discord.give_up()
    assert bot.log.endswith("Stopped. Every hand is saved.\n")
    answered = {each.id for each in discord.interactions.values() if each.answered}
    assert set(records.column("SELECT id FROM receipts")) <= answered
    assert_what_was_shown_is_stored(discord, records)


@pytest.mark.parametrize(
    ("route", "how"),
    [("get_user", signal.SIGINT), ("put_commands", signal.SIGTERM), ("post_emoji", signal.SIGINT)],
)
async def test_a_stop_during_start_up_is_clean_and_leaves_no_lease(new_bot, discord, records, route, how):
    discord.emojis.popitem()
    stall = discord.faults.add(route, "stall", seconds=60)
    bot = new_bot()
    bot.spawn()
    await until(lambda: stall.fired, seconds=60)
    assert await bot.stop(how) == 0
    assert not records.rows("SELECT * FROM leases")


async def test_the_log_has_the_invite_link_and_no_secret_even_at_debug(bot, discord, player, records):
    table = await open_table(player, bet="10")
    # A retry is when discord.py has most to say.
    discord.faults.add("callback", "429", seconds=0.01)
    discord.faults.add("edit_response", "429", seconds=0.01)
    await player.slash("stand")
    seed = next(iter(records.rounds().values())).seeds.server
    assert (await player.press(table.message.latest, "Review")).answered
    assert await bot.stop() == 0

    assert bot.env["LOG_LEVEL"] == "DEBUG"
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION_ID}" in bot.log
    assert not any(secret in bot.log for secret in (seed, bot.env["DISCORD_TOKEN"], *discord.interactions))


async def test_a_host_whose_clock_is_months_fast_ends_no_season_before_anyone_presses(
    new_bot, discord, records
):
    discord.lag = 90 * 24 * 3600
    async with new_bot() as bot:
        assert "seconds ahead of Discord's" in bot.log
        admin = discord.user("admin", admin=True)
        await admin.slash("casino set", season="monthly")
        await admin.slash("table", bet="10", seconds=300)
        records.rows("UPDATE tables SET deadline = 1 RETURNING id")
        await bot.restart()
        await until(lambda: records.column("SELECT deadline FROM tables") != [1])
    [deadline] = records.column("SELECT deadline FROM tables")
    assert 0 < deadline - (time.time() - discord.lag) <= 600
    assert records.column("SELECT current_season FROM servers") == [0]

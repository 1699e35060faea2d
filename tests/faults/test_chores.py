"""Syncing the commands and uploading the emojis, each once."""

import time

import pytest

from cogs.core.faces import EMOJI_NAMES
from tests.faults.screens import is_table, shows_emojis
from tests.wire import until


async def test_commands_are_synced_only_when_they_differ(bot, discord):
    await bot.restart()
    assert len(discord.served("put_commands")) == 1
    del discord.command("deal", discord.guilds[0])["options"][-1]
    await bot.restart()
    assert len(discord.served("put_commands")) == 2


async def test_a_test_server_gets_the_commands_to_itself(new_bot, discord, player):
    bot = new_bot(DEV_GUILD_ID=str(player.place.guild_id))
    await bot.start()
    await bot.restart()
    assert list(discord.commands) == [player.place.guild_id]
    assert len(discord.served("put_commands")) == 1
    assert is_table((await player.slash("deal")).reply)


async def test_dropping_the_test_server_leaves_each_command_listed_once(new_bot, discord, player):
    async with new_bot(DEV_GUILD_ID=str(player.place.guild_id)):
        assert discord.commands[player.place.guild_id]
    async with new_bot():
        await until(lambda: not discord.commands[player.place.guild_id])
        assert is_table((await player.slash("deal")).reply)
    assert len(discord.served("put_commands")) == 3


@pytest.mark.parametrize(("install", "has_admin"), [(0, True), (1, False)])
async def test_the_commands_ask_only_for_the_installs_that_are_on(new_bot, discord, install, has_admin):
    discord.application["integration_types_config"] = {str(install): {}}
    async with new_bot():
        commands = {command["name"]: command["integration_types"] for command in discord.commands[None]}
    assert (commands["deal"], "casino" in commands) == ([install], has_admin)


async def test_an_endpoint_url_is_named(new_bot, discord):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"
    async with new_bot() as bot:
        assert "ERROR cogs.runtime.client: The application has an Interactions Endpoint URL" in bot.log


@pytest.mark.long
async def test_a_rate_limited_sync_does_not_keep_the_bot_offline(bot, discord, player):
    discord.commands[None] = [discord.command("deal", player.place)]
    discord.faults.add("put_commands", "429", seconds=120)
    await bot.restart()
    assert is_table((await player.slash("deal")).reply)


async def test_no_emoji_is_uploaded_twice_and_play_goes_on_in_text(new_bot, discord, player, records):
    discord.emojis.clear()
    limited = discord.faults.add("post_emoji", "429", times=2, seconds=0.1)
    bot = new_bot()
    await bot.start()
    await until(lambda: len(discord.emojis) >= 5, seconds=60)
    unheard = discord.faults.add("post_emoji", "stall", after=True, seconds=60)
    await until(lambda: unheard.fired)
    assert not await shows_emojis(player)

    await bot.kill()
    (lapses,) = records.column("SELECT until FROM leases")
    assert lapses <= time.time() + 60
    records.rows("DELETE FROM leases RETURNING name")  # rather than wait for that
    await bot.start()
    await until(lambda: "card emojis" in bot.log, seconds=60)
    assert await shows_emojis(player)
    assert discord.emojis.keys() == set(EMOJI_NAMES.values())
    # The one whose answer never came is not in the log of requests.
    statuses = [request.status for request in discord.served("post_emoji")]
    assert statuses == [429] * limited.fired + [200] * (len(EMOJI_NAMES) - 1)

import asyncio

import pytest

from blackjack.host.restoring import restore_in_place
from blackjack.model import DAY
from blackjack.privacy import departures
from tests.harness.admins import LOSS, OPEN, WIN, erase, now, reset, tables_naming
from tests.wire import until


@pytest.fixture
def harness_url(database_url):
    return database_url


@pytest.fixture
def three_days(monkeypatch):
    monkeypatch.setattr(departures, "GRACE_DAYS", 3)


@pytest.fixture
async def passer_by(harness):
    return harness.join(harness.server())


async def days_pass(harness, passer_by, days):
    """With the bot running on each of them."""
    for _ in range(days):
        harness.env.backend.advance_clock(DAY)
        await passer_by.slash("help")


def wallets(harness):
    return harness.sql("SELECT count(*) FROM wallets")[0][0]


def as_server_install(event, payload):
    payload["authorizing_integration_owners"] = {"0": payload.get("guild_id")}


def remove_bot(harness, channel, **fields):
    """Its channels stay, as they do for an install with no bot member."""
    harness.env.backend.emit("GUILD_DELETE", {"id": str(channel.guild.id), **fields})
    return harness.env.settle()


async def test_a_departed_servers_data_goes_after_30_days(
    harness, channel, player, other, admin, passer_by, monkeypatch
):
    monkeypatch.setattr(departures, "_WALLETS_AT_ONCE", 1)
    await player.deal(WIN, bet="100")
    await reset(admin)
    await admin.slash("daily")
    await player.deal(OPEN, bet="100")
    await harness.in_dm(player).slash("daily")
    await harness.join(passer_by.channel, like=player).slash("daily")
    await other.deal(LOSS, bet="100")
    await admin.slash("casino ban", player=other.actor)
    await erase(other)
    await remove_bot(harness, channel)

    await days_pass(harness, passer_by, 29)
    assert {"wallets", "honours", "bans", "admin_log"} < tables_naming(harness, channel.guild.id)
    await days_pass(harness, passer_by, 1)
    assert tables_naming(harness, channel.guild.id) == set()
    assert harness.sql("SELECT balance FROM wallets") == [(1500,), (1500,)]


async def test_an_outage_is_no_removal(harness, channel, player, passer_by, three_days):
    await player.slash("daily")
    await remove_bot(harness, channel, unavailable=True)
    await days_pass(harness, passer_by, 4)
    assert await player.balance() == 1500


async def test_days_on_which_the_bot_was_off_do_not_count(harness, channel, player, passer_by, three_days):
    await player.slash("daily")
    await remove_bot(harness, channel)
    del harness.env.backend.guilds[channel.guild.id]
    for left in (1, 1, 0):
        harness.env.backend.advance_clock(40 * DAY)
        await harness.restart()
        await days_pass(harness, passer_by, 1)
        assert wallets(harness) == left


async def test_a_day_counts_even_if_nobody_plays(harness, channel, player, three_days, monkeypatch):
    monkeypatch.setattr(harness.env.bot.time, "now", lambda: now(harness))
    await player.slash("daily")
    await remove_bot(harness, channel)
    monkeypatch.setattr("cogs.runtime.departures._LOOK_EVERY", 0.01)
    looking = asyncio.create_task(harness.env.bot.departures.keep_looking())
    for _ in range(2):
        harness.env.backend.advance_clock(DAY)
        await until(lambda: (now(harness) // DAY,) in harness.sql("SELECT last_day FROM memberships"))
    assert wallets(harness) == 1
    harness.env.backend.advance_clock(DAY)
    await until(lambda: not harness.sql("SELECT * FROM memberships"))
    looking.cancel()
    assert wallets(harness) == 0


async def test_adding_the_bot_again_keeps_the_data(harness, channel, player, passer_by, three_days):
    await player.slash("daily")
    await remove_bot(harness, channel)
    await days_pass(harness, passer_by, 2)
    await harness.restart()
    await days_pass(harness, passer_by, 3)
    assert await player.balance() == 1500


async def test_a_server_with_only_the_commands_keeps_its_data(
    harness, channel, player, passer_by, three_days
):
    await remove_bot(harness, channel)
    harness.env.backend.subscribers.insert(0, as_server_install)
    await player.slash("daily")
    del harness.env.backend.guilds[channel.guild.id]
    await harness.restart()
    await days_pass(harness, passer_by, 6)
    assert harness.sql("SELECT guild_id, balance FROM wallets") == [(channel.guild.id, 1500)]


async def test_nor_is_data_deleted_for_a_server_never_seen_as_a_member(harness, passer_by, three_days):
    harness.sql("INSERT INTO bans VALUES (1, 12345, 0)")
    await harness.restart()
    await days_pass(harness, passer_by, 5)
    assert harness.sql("SELECT guild_id FROM bans") == [(12345,)]


async def test_a_restore_gives_a_departed_server_its_days_afresh(
    harness, channel, player, passer_by, three_days
):
    await player.slash("daily")
    await remove_bot(harness, channel)
    await days_pass(harness, passer_by, 2)
    restore_in_place(harness.database_url)
    for days, left in ((3, 1), (1, 0)):
        await days_pass(harness, passer_by, days)
        assert wallets(harness) == left


def marked(harness):
    return harness.sql("SELECT guild_id FROM memberships WHERE until IS NOT NULL")


async def test_a_removal_while_the_bot_was_down_is_noticed(harness, channel, player, passer_by):
    await player.slash("daily")
    del harness.env.backend.guilds[channel.guild.id]
    await harness.restart()
    assert marked(harness) == [(channel.guild.id,)]


async def test_a_server_on_the_shard_of_another_process_is_left_alone(harness):
    ours, theirs = (harness.env.backend.snowflake_for_shard(shard, 2) for shard in (0, 1))
    harness.sql(f"INSERT INTO memberships (guild_id) VALUES ({ours}), ({theirs})")
    await harness.restart(shard_count=2, shard_ids=(0,))
    assert marked(harness) == [(ours,)]

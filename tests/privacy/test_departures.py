import pytest

from blackjack.host.restoring import restore_in_place
from blackjack.model import DAY
from blackjack.privacy import departures
from tests.harness.admins import LOSS, OPEN, WIN, erase, reset, tables_naming


@pytest.fixture
def harness_url(database_url):
    return database_url


@pytest.fixture
async def passer_by(harness):
    return harness.join(harness.server())


async def days_pass(harness, passer_by, days):
    harness.env.backend.advance_clock(days * DAY)
    await passer_by.slash("help")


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


async def test_an_outage_is_no_removal(harness, channel, player, passer_by):
    await player.slash("daily")
    await remove_bot(harness, channel, unavailable=True)
    for _ in range(3):
        await days_pass(harness, passer_by, 30)
    assert await player.balance() == 1500


async def test_using_the_bot_again_keeps_the_data(harness, channel, player, passer_by):
    await player.slash("daily")
    await remove_bot(harness, channel)

    def as_server_install(event, payload):
        payload["authorizing_integration_owners"] = {"0": payload.get("guild_id")}

    harness.env.backend.subscribers.insert(0, as_server_install)
    for _ in range(3):
        harness.env.backend.advance_clock(30 * DAY)
        assert await player.balance() == 1500
        await days_pass(harness, passer_by, 1)


async def test_the_age_of_a_backup_does_not_count_as_days_without_use(harness, channel, player, passer_by):
    await player.slash("daily")
    await remove_bot(harness, channel)
    harness.env.backend.advance_clock(40 * DAY)
    restore_in_place(harness.database_url)
    for days, wallets in ((0, 1), (29, 1), (2, 0)):
        await days_pass(harness, passer_by, days)
        assert harness.sql("SELECT count(*) FROM wallets") == [(wallets,)]


async def test_a_removal_while_the_bot_was_down_is_noticed(harness, channel, player, passer_by):
    await player.slash("daily")
    await passer_by.slash("daily")
    del harness.env.backend.guilds[channel.guild.id]
    await harness.restart()
    assert harness.sql("SELECT guild_id FROM departures") == [(channel.guild.id,)]


async def test_a_server_on_the_shard_of_another_process_is_left_alone(harness):
    ours, theirs = (harness.env.backend.snowflake_for_shard(shard, 2) for shard in (0, 1))
    for guild_id in (ours, theirs):
        harness.sql(f"INSERT INTO bans VALUES (1, {guild_id}, 0)")
    await harness.restart(shard_count=2, shard_ids=(0,))
    assert harness.sql("SELECT guild_id FROM departures") == [(ours,)]

"""What a host sees of the running bot: its health, its metrics, its backups and the online check."""

import asyncio
import json
import re
import socket
import sys
import time

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from blackjack import __version__
from tests.faults.screens import open_table
from tests.faults.stored import on
from tests.support import ROOT
from tests.wire import until


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def metrics(port):
    return (await get(port, "/metrics"))[1]


async def health_once(port, status):
    deadline = time.monotonic() + 30
    while (answer := await get(port, "/healthz"))[0] != status:
        assert time.monotonic() < deadline, answer
    return answer[1]


@on("sqlite", "postgres")
async def test_health_follows_the_gateway_and_the_database(new_bot, discord, records, port):
    async with new_bot(HEALTH_PORT=str(port)):
        assert await health_once(port, 200) == "ok\n"
        with records.locked():
            assert await get(port, "/healthz") == (503, "The database is not taking writes.\n")
        await health_once(port, 200)
        discord.gateway.outages = 1000
        discord.gateway.drop()
        assert await health_once(port, 503) == "Not connected to Discord's gateway, on shard 0.\n"


async def test_metrics_count_play_and_name_nobody(new_bot, discord, port, tmp_path):
    player = discord.user("Zebulon")
    async with new_bot(HEALTH_PORT=str(port), BACKUP_DIR="copies") as bot:
        await player.slash("hit")
        await player.press(await open_table(player), "Hint")
        await discord.user("opener").slash("table")
        await until(lambda: "Backed up" in bot.log)
        # A press is counted when its work ends, which may be after its answer.
        async with asyncio.timeout(30):
            while f"seconds_count {len(discord.interactions)}.0" not in (text := await metrics(port)):
                pass
        assert [each.laddr.ip for each in listening(bot)] == ["127.0.0.1"]
        assert f"Starting Blackjack {__version__}." in bot.log.splitlines()[0]
        assert await bot.stop() == 0
    value = {
        (sample.name.removeprefix("blackjack_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    presses = value["presses_total", "button"] + value["presses_total", "command"]
    assert presses == value["latency_seconds_count",] == len(discord.interactions)
    assert value["refusals_total", "NoOpenRound"] == 1
    assert [value[name,] for name in ("tables", "workers", "queue_depth", "errors_total")] == [1, 1, 0, 0]
    [backup] = (tmp_path / "copies").iterdir()
    assert value["last_backup_timestamp_seconds",] == pytest.approx(backup.stat().st_mtime, abs=60)
    assert not any(str(mark) in text for mark in ("Zebulon", player.id, player.place.guild_id))


def listening(bot):
    return [each for each in psutil.Process(bot.pid).net_connections() if each.status == psutil.CONN_LISTEN]


async def test_a_port_that_is_taken_is_named(new_bot, port):
    with socket.create_server(("127.0.0.1", port)):
        bot = new_bot(HEALTH_PORT=str(port))
        assert await bot.run() == 1
    assert "set HEALTH_PORT to a free port" in bot.log


async def test_the_online_check_reports_and_changes_nothing(new_bot, discord, tmp_path):
    discord.emojis.popitem()
    discord.application |= {
        "integration_types_config": {"0": {}},
        "interactions_endpoint_url": "https://example.com/interactions",
    }
    check = new_bot("check", "--online")
    assert await check.run() == 1
    for words in ("Accepted", "empty that field", "User Install is off", "0 registered", "52 of 53"):
        assert words in check.log
    assert all(request.route.startswith("get_") for request in discord.requests)
    assert not discord.gateway.identifies
    assert not (tmp_path / "blackjack.db").exists()


async def test_the_online_check_of_a_bot_that_has_run(bot, new_bot):
    check = new_bot("check", "--online")
    assert await check.run() == 0
    for words in ("Empty, as it should be", "both on", "globally, as this version has them", "53 of 53"):
        assert words in check.log


async def test_the_online_check_of_a_wrong_token(new_bot):
    check = new_bot("check", "--online", DISCORD_TOKEN="stale")
    assert await check.run() == 1
    assert check.log.startswith("Discord rejected DISCORD_TOKEN")


async def test_the_dockerfiles_health_check_reads_the_port_as_the_bot_does(new_bot, discord, port, tmp_path):
    command = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", (ROOT / "Dockerfile").read_text())[1])

    async def is_healthy(setting):
        env = {"HEALTH_PORT": setting, "PYTHONPATH": str(ROOT)}
        probe = await asyncio.create_subprocess_exec(sys.executable, *command[1:], env=env, cwd=tmp_path)
        return await probe.wait() == 0

    assert not await is_healthy(str(port))
    async with new_bot(HEALTH_PORT=f'"{port}"'):
        await health_once(port, 200)
        for setting in (f"{port}", f'"{port}"', f"{port} # for Docker"):
            assert await is_healthy(setting), setting
        discord.gateway.outages = 1000
        discord.gateway.drop()
        await health_once(port, 503)
        assert not await is_healthy(str(port))

"""The host's clock may be anything. Ids say what time it is."""

from datetime import timedelta

import discord
import pytest

DAY = 24 * 3600


@pytest.fixture
def set_host_clock(monkeypatch):
    true_time = discord.utils.utcnow

    def set_host_clock(seconds):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + timedelta(seconds=seconds))

    return set_host_clock


async def test_a_fast_clock_does_not_let_a_redelivered_grant_pay_twice(
    harness, player, admin, set_host_clock
):
    await admin.slash("casino grant", player=player.actor, amount=5)
    grant = harness.last_event
    set_host_clock(2 * 3600)
    await harness.restart()
    await player.slash("help")
    await harness.deliver_again(grant)
    assert await player.balance() == 1005


@pytest.mark.parametrize("error", [-DAY, DAY])
async def test_claims_and_breaks_go_by_discords_day(player, set_host_clock, error):
    set_host_clock(-DAY)
    await player.slash("daily")
    await player.press(await player.slash("break", days=1), "Start my break")
    set_host_clock(error + DAY)
    assert "already claimed" in (await player.slash("daily")).text
    assert "on a break" in (await player.slash("deal", bet="10")).text


async def test_a_clock_stepped_back_does_not_stretch_a_cooldown(player, set_host_clock):
    for _ in range(6):
        await player.slash("stats")
    set_host_clock(-DAY)
    assert "again in 20 seconds" in (await player.slash("stats")).text


@pytest.mark.parametrize(
    ("error", "words"), [(3600, "3600 seconds ahead of"), (-90, "90 seconds behind"), (45, None)]
)
async def test_the_host_is_warned_once(harness, player, set_host_clock, caplog, error, words):
    set_host_clock(error)
    for _ in range(3):
        await player.slash("help")
    warnings = [record.getMessage() for record in caplog.records if "clock" in record.getMessage()]
    assert [words in warning for warning in warnings] == ([True] if words else [])

"""A deferral fixes who sees a reply, and a slow database may say only afterwards who should."""

import pytest

from tests.faults.screens import deferred, is_table, open_table
from tests.wire import until


async def slowly(discord, records, act):
    """Returns the interaction and its placeholder, once the act is answered."""
    discord.lag = 2  # So that it is deferred sooner.
    with records.locked():
        interaction = await deferred(discord, act)
        placeholder = interaction.original()
    await interaction.wait()
    return interaction, placeholder


async def test_each_reply_reaches_the_right_people_whatever_fails(bot, discord, records):
    for route, after, times in [
        ("delete_response", False, 0),
        ("delete_response", False, 2),
        ("delete_response", True, 1),
        ("edit_response", False, 1),
        ("edit_response", True, 1),
        ("follow_up", False, 1),
    ]:
        for command, bet, private in [("table", "5000", True), ("deal", "10", False)]:
            who = discord.user("player")
            fault = discord.faults.add(route, "reset", after=after, times=times)
            asked, placeholder = await slowly(discord, records, who.slash(command, bet=bet))
            await until(lambda: fault.fired == times and (placeholder.deleted or times == 2))  # noqa: B023
            [reply] = asked.shown
            assert (reply.ephemeral, is_table(reply)) == (private, not private), (route, after, times)
            assert not any(map(str.isalnum, placeholder.latest.text))


async def test_a_private_refusal_is_not_sent_while_it_would_come_out_in_public(bot, discord, player, records):
    fault = discord.faults.add("edit_response", "reset", times=4)
    with records.locked():
        asked = await deferred(discord, player.slash("table", bet="5000"))
    await until(lambda: fault.fired == 4 or asked.shown)
    await bot.stop()
    assert discord.shown == []


@pytest.mark.parametrize("route", ["edit_response", "follow_up"])
async def test_a_table_that_cannot_be_posted_is_explained_and_waits(bot, discord, player, records, route):
    await open_table(player, bet="10")
    discord.faults.add(route, "reset", times=2)
    asked, _ = await slowly(discord, records, player.slash("deal"))
    assert "nothing is lost" in asked.reply.text
    assert "Hit" in (await player.slash("deal")).reply.enabled

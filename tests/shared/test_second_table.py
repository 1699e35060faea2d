"""A player has opened one live table at most. A deserted one makes way for their next."""

import pytest

from blackjack.shared.opening import MOST_TABLES
from tests.harness.friends import QUIET, dealt


@pytest.fixture
def abroad(harness, player):
    return harness.join(harness.server(), like=player)


@pytest.mark.parametrize(
    ("first", "options"), [("table", {}), ("table", {"bet": "100"}), ("tournament", {"hands": 3})]
)
async def test_a_table_with_nobody_else_at_it_makes_way(harness, player, abroad, first, options):
    for opener, command, wanted in [
        (player, "tournament", {}),
        (player, "table", {"seconds": 60}),
        (abroad, "table", {}),
    ]:
        old = await player.slash(first, **options)
        new = await opener.slash(command, **wanted)
        assert "Join" in new.enabled
        assert (old.rows, "has closed" in old.text) == ([], True)
        assert harness.sql("SELECT id FROM tables") == [(int(harness.last_event["id"]),)]
        await harness.env.advance_time(602)
    assert await player.balance() == 1000


async def test_a_plain_table_command_or_a_refused_one_closes_nothing(harness, player):
    await player.slash("table", bet="100", seconds=60)
    before = harness.sql("SELECT id FROM tables")
    assert "player 100" in (await player.slash("table")).text
    assert (await player.slash("table", bet="5000")).private
    assert harness.sql("SELECT id FROM tables") == before


async def test_a_command_delivered_again_closes_no_newer_table(harness, player, abroad):
    await abroad.slash("table")
    event, table = harness.last_event, await player.slash("table")
    await harness.restart()  # The process that heard it would ignore it.
    await harness.deliver_again(event)
    assert "Join" in table.enabled


async def test_a_hand_in_play_keeps_its_table(harness, player, abroad):
    await dealt(harness, [player], QUIET)
    assert "in another server is still in use" in (await abroad.slash("table")).text
    assert "Hit" in (await player.slash("tournament")).enabled


@pytest.mark.parametrize("command", ["table", "tournament"])
async def test_a_table_that_another_has_joined_stays(player, other, abroad, command):
    old = await player.slash(command)
    await other.press(old, "Join")
    if command == "tournament":
        await player.press(old, "Leave")
    assert "in another server is still in use" in (await abroad.slash("table")).text
    refusal = await player.slash("tournament")
    assert refusal.private
    assert "one table at a time" in refusal.text
    assert "other" in (await player.press(refusal, "Bring my table here")).text
    assert old.rows == []


async def test_a_seated_player_is_told_the_way_to_another_table(player, other):
    await other.press(await player.slash("table"), "Join")
    result = await other.actor.slash(other.channel, "table", seconds=60)
    assert "first press **Leave**" in result.followups[-1].content


async def test_friends_between_rounds_keep_their_table_for_a_minute(harness, pair):
    table = await dealt(harness, pair, QUIET)
    for person in pair:
        await person.press(table, "Stand")
    await harness.env.advance_time(50)
    assert "a minute after its last round" in (await pair[0].slash("tournament")).text
    await harness.env.advance_time(11)
    assert (await pair[0].slash("tournament")).embed.title == "Tournament · 10 hands"
    assert table.rows == []


async def test_a_server_holds_fifty(harness, channel):
    opened = [await harness.join(channel).slash("table") for _ in range(MOST_TABLES + 1)]
    assert [table.private for table in opened] == [False] * MOST_TABLES + [True]
    assert "already has 50 open tables" in opened[-1].text

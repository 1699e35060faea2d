"""A medal takes a hand played and a rival beaten."""

import pytest

from tests.harness.admins import erase
from tests.harness.entrants import HOUR, end_now, enter, hold, medals, play, podiums, rows, wait


@pytest.mark.parametrize(
    ("rival", "standings"),
    [
        (None, ["1. player · 1,110"]),
        ("", ["1. player · 1,110"]),
        ("W", ["1. other · 1,110", "1. player · 1,110"]),
    ],
    ids=["alone", "the rival played no hand", "level"],
)
async def test_beating_nobody_wins_nothing(harness, channel, admin, event, player, other, rival, standings):
    run = await play(player, event, "W")
    if rival is not None:
        await play(other, event, rival)
    await end_now(admin)
    assert medals(harness) == {}
    assert podiums(channel) == []
    results = await player.slash("event")
    assert sorted(rows(results)) == sorted(rows(await player.press(run, "Standings"))) == standings
    assert "must finish ahead of another player" in results.text


async def test_playing_no_hand_takes_no_medal_from_those_who_played(
    harness, channel, admin, event, player, other
):
    idle = await enter(admin, event)
    await play(player, event, "L")
    await play(other, event, "LL")
    await end_now(admin)
    assert medals(harness) == {(player.id, 1): 1}
    assert rows(*podiums(channel)) == ["🥇 player · 860"]
    assert rows(await player.slash("event")) == ["🥇 player · 860", "2. other · 770"]
    assert "You didn't play a hand, so you aren't in the standings." in (await admin.press(idle, "Deal")).text


async def test_results_show_only_the_medals_that_were_won(admin, player, other):
    event = await hold(admin)
    for person, results in ((player, "WW"), (other, "W"), (admin, "L")):
        await play(person, event, results)
    await end_now(admin)
    await erase(player)
    assert rows(await other.slash("event")) == ["🥈 other · 1,110", "2. admin · 860"]


@pytest.mark.parametrize(("before", "after"), [(["ban"], "unban"), ([], "ban")])
async def test_a_ban_counts_as_it_stood_at_the_deadline_however_late_that_is_noticed(
    harness, admin, event, player, other, lose, before, after
):
    await lose(event)
    await play(player, event, "WW")
    await play(other, event, "W")
    for command in before:
        await admin.slash(f"casino {command}", player=player.actor)
    wait(harness, 48 * HOUR)
    await admin.slash(f"casino {after}", player=player.actor)
    await other.slash("event")
    assert medals(harness) == ({(other.id, 1): 1} if before else {(player.id, 1): 1, (other.id, 2): 1})

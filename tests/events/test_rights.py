"""Bans, breaks, removals, erasure, export, the audit, and moving the database."""

import pytest

from blackjack.privacy import departures
from tests.harness.admins import OPEN, erase, export, tables_naming
from tests.harness.entrants import deal, end_now, enter, hold, medals, play, rows


async def ban(admin, player):
    await admin.slash("casino ban", player=player.actor)


async def take_a_break(_admin, player):
    question = await player.slash("break", days=1)
    await player.press(question, question.rows[0][-1])


async def remove_them(admin, player):
    question = await admin.slash("casino remove", player=player.actor)
    await admin.press(question, question.rows[0][-1])


async def erase_them(_admin, player):
    await erase(player)


@pytest.mark.parametrize(("bar", "why"), [(ban, "ban"), (take_a_break, "break")])
async def test_a_ban_or_a_break_keeps_a_player_out(harness, admin, event, player, other, bar, why):
    run = await deal(player, await enter(player, event), OPEN)
    await bar(admin, player)
    await bar(admin, other)
    assert why in (await enter(other, event)).text
    await player.press(await enter(player, event), "Stand")
    run = await enter(player, event)
    assert why in (await player.press(run, "Deal")).text
    assert why in (await player.answer_box(run, "Change bet", "10")).text
    assert harness.sql("SELECT user_id, stack, dealt FROM runs") == [(player.id, 900, 1)]


async def test_a_banned_player_is_out_of_the_standings_and_wins_no_medal(
    harness, admin, event, player, other, lose
):
    await play(player, event, "WW")
    await play(other, event, "W")
    await ban(admin, player)
    assert rows(await other.slash("event")) == ["🥇 other · 1,150 ⏳"]
    await admin.slash("casino unban", player=player.actor)
    assert rows(await other.slash("event")) == ["🥇 player · 1,300 ⏳", "🥈 other · 1,150 ⏳"]
    await ban(admin, player)
    await lose(event)
    await end_now(admin)
    await admin.slash("casino unban", player=player.actor)
    assert rows(await other.slash("event")) == ["🥇 other · 1,110", "2. rival · 460"]
    assert medals(harness) == {(other.id, 1): 1}


@pytest.mark.parametrize("take_out", [remove_them, erase_them])
async def test_a_removal_or_an_erasure_leaves_the_standings_and_gives_no_second_run(
    harness, admin, player, other, take_out
):
    await play(player, await hold(admin), "WW")
    await end_now(admin)
    event = await hold(admin)
    run = await deal(player, await play(player, event, "W"), OPEN)
    await play(other, event, "L")
    await take_out(admin, player)

    assert harness.sql("SELECT user_id FROM runs") == harness.sql("SELECT user_id FROM event_hands")
    assert harness.sql("SELECT user_id FROM runs") == [(other.id,)]
    assert "only one run" in (await player.press(run, "Stand")).text
    assert "only one run" in (await enter(player, event)).text
    assert rows(event) == ["🥇 other · 900 ⏳"]
    assert (await export(player))["events_left"] == [str(player.channel.guild.id)]

    await end_now(admin)
    assert "event_leavers" not in tables_naming(harness, player.id)
    assert "You have 1,000 event chips" in (await enter(player, await hold(admin))).text


async def test_the_export_has_every_run_and_hand_but_no_live_seed(harness, admin, event, player, lose):
    await lose(event)
    await play(player, event, "W")
    revealed = harness.last_seed
    await end_now(admin)
    await deal(player, await enter(player, await hold(admin)), OPEN)
    data = await export(player)
    assert [(run["event"], run["chips"], run["medal"]) for run in data["wallets"][0]["event_runs"]] == [
        (1, 1_110, 1),
        (2, 1_000, None),
    ]
    assert [(hand["event"], hand["net"], hand["server_seed"]) for hand in data["event_hands"]] == [
        (1, 150, revealed),
        (2, None, None),
    ]
    assert data["event_hands"][1]["dealer"].startswith("??")
    assert harness.last_seed not in str(data)


@pytest.mark.parametrize(
    ("change", "undo", "found"),
    [
        ("runs SET stack = stack + 1", "runs SET stack = stack - 1", "but its hands leave 1110"),
        ("runs SET dealt = 2", "runs SET dealt = 1", "counts 2 of 5 hands, and has 1"),
        ("runs SET finished = false", "runs SET finished = true", "left unfinished"),
        ("event_hands SET bet = 600", "event_hands SET bet = 100", "has a bet of 600"),
        ("event_hands SET net = 151", "event_hands SET net = 150", "but replays to 100 and 150"),
        ("event_hands SET moves = 'H'", "event_hands SET moves = ''", "doesn't replay"),
        (
            "event_tallies SET entrants = -entrants",
            "event_tallies SET entrants = -entrants",
            "ranks of event 1",
        ),
    ],
)
async def test_the_audit_finds_what_was_changed(harness, admin, event, player, change, undo, found):
    await play(player, event, "W")
    await end_now(admin)
    harness.sql(f"UPDATE {change}")
    assert found in str(harness.audit())
    harness.sql(f"UPDATE {undo}")


async def test_a_departed_servers_events_go_with_it_and_its_ranks_are_true_halfway(
    harness, channel, admin, player, other, monkeypatch
):
    monkeypatch.setattr(departures, "_WALLETS_AT_ONCE", 1)
    monkeypatch.setattr(departures, "GRACE_DAYS", 0)
    event = await hold(admin, weekly=True)
    for person in (player, other):
        await play(person, event, "W")
    store, guild_id = harness.env.bot.store, channel.guild.id
    await store.write(departures.note_gone, guild_id, 0)
    while await store.write(departures.delete_some, guild_id, 0):
        assert harness.audit().problems == []
    assert tables_naming(harness, guild_id) == set()

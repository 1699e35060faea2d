"""Starting an event, its deadline, its podium and its weekly repeats."""

import pytest

from blackjack.events import ending
from tests.harness.admins import LOSS, OPEN, WIN, now, reset
from tests.harness.entrants import (
    DAY,
    HOUR,
    deal,
    end_now,
    enter,
    hold,
    medals,
    play,
    podiums,
    press_public,
    rows,
    wait,
)

RESULTS = ["🥇 player · 1,110", "2. rival · 460"]


async def test_with_none_ever_held_event_says_what_one_is(player):
    answer = await player.slash("event")
    assert answer.private
    assert "Manage Server" in answer.text
    assert "`/casino event`" in answer.text


async def test_the_defaults_are_48_hours_and_20_hands(harness, admin):
    began = now(harness)
    event = await admin.slash("casino event")
    assert "play 20 hands" in event.text
    assert f"<t:{began + 48 * HOUR}:R>" in event.text
    assert "weekly" not in event.text


@pytest.mark.parametrize(
    ("option", "value", "limits"),
    [("hours", 0, "1 to 168"), ("hours", 169, "1 to 168"), ("hands", 4, "5 to 50"), ("hands", 51, "5 to 50")],
)
async def test_the_limits_hold_even_if_discord_lets_a_value_through(harness, admin, option, value, limits):
    def tamper(name, payload):
        if name == "INTERACTION_CREATE":
            payload["data"]["options"][0]["options"][0]["value"] = value

    harness.env.backend.subscribers.insert(0, tamper)
    assert f"`{option}` must be from {limits}" in (await admin.slash("casino event", **{option: 10})).text
    assert harness.sql("SELECT * FROM events") == []


async def test_a_server_has_one_at_a_time_and_each_server_its_own(harness, admin, event, player):
    await play(player, event, "W")
    shown = await hold(admin, hands=50)
    assert shown.private
    assert "play 5 hands" in shown.text
    assert shown.enabled == {"End now"}
    elsewhere = harness.join(harness.server(), admin=True, like=player)
    assert "You have 1,000 event chips" in (await enter(elsewhere, await hold(elsewhere))).text


async def test_only_an_admin_ends_or_stops_one(harness, admin, player):
    event = await hold(admin, weekly=True)
    for verb in ("ask_end", "end", "ask_stop", "stop"):
        assert "Manage Server" in (await player.press_id(event, f"bj:event_{verb}:1")).text
    assert harness.sql("SELECT stage FROM events WHERE next_start IS NOT NULL") == [("running",)]


async def test_the_deadline_finishes_open_hands_and_charges_for_unplayed_ones(
    harness, channel, admin, event, player, other, monkeypatch
):
    monkeypatch.setattr(ending, "RUNS_AT_ONCE", 1)
    # The clock declines insurance, hits 4 to 10 with a ten, and stands against the dealer's 20.
    mid_hand = await deal(player, await play(player, event, "W"), "9 A 2 234 T")
    await play(other, event, "WWLLL")
    nearly_broke = await play(admin, event, "LL", bet=490)
    wait(harness, 48 * HOUR)

    await player.press(mid_hand, "Insurance")
    assert harness.sql("SELECT moves FROM event_hands WHERE moves != ''") == [("ZXY",)]
    for said in ("Net -100 · Event chips 1,050", "I finished this hand", "cost you 30 chips", "with 1,020"):
        assert said in mid_hand.text
    await admin.press(nearly_broke, "Deal")
    assert "cost you 20 chips.\nYou are #3 of 3, with 0 chips." in nearly_broke.text

    results = await other.slash("event")
    [podium] = podiums(channel)
    assert rows(podium) == ["🥇 player · 1,020", "🥈 other · 1,000"]
    assert rows(results) == [*rows(podium), "3. admin · 0"]
    assert results.enabled == {"Standings"}
    assert medals(harness) == {(player.id, 1): 1, (other.id, 2): 1}
    assert [await each.balance() for each in (player, other, admin)] == [1_000] * 3


async def test_a_run_that_went_broke_is_charged_nothing(admin, event, player):
    await deal(player, await play(player, event, "L", bet=500), LOSS, bet=495)
    await end_now(admin)
    assert rows(await player.slash("event")) == ["1. player · 5"]


async def test_equal_stacks_share_a_rank_and_a_medal(harness, channel, admin, event, monkeypatch):
    monkeypatch.setattr(ending, "RUNS_AT_ONCE", 3)
    people = [harness.join(channel, f"p{number}") for number in range(13)]
    for person, results in zip(people, ["WW", *["W"] * 11, "L"], strict=True):
        await play(person, event, results)
    await end_now(admin)
    assert medals(harness) == {(people[0].id, 1): 1} | {(each.id, 2): 1 for each in people[1:12]}
    [podium] = podiums(channel)
    assert len(rows(podium)) == 6
    assert "More players won medals" in podium.text
    assert "You are #13 of 13" in (await people[-1].press(podium, "Standings")).text


@pytest.mark.parametrize("command", ["deal", "leaderboard", "table"])
async def test_the_podium_follows_the_next_public_answer_once_even_after_downtime(
    harness, channel, event, player, other, lose, command
):
    await lose(event)
    await play(player, event, "W")
    wait(harness, 30 * DAY)
    await harness.restart()
    await other.slash("balance")
    assert podiums(channel) == []
    await other.slash(command)
    assert len(podiums(channel)) == 1
    await player.slash("deal")
    await player.slash("event")
    assert len(podiums(channel)) == 1
    assert medals(harness) == {(player.id, 1): 1}


async def test_a_podium_that_discord_refuses_waits_for_the_next_answer(harness, channel, event, player, lose):
    await lose(event)
    await play(player, event, "W")
    wait(harness, 48 * HOUR)
    harness.env.inject_error("POST", "/webhooks/*/*", status=400, code=200000)
    await player.slash("event")
    assert podiums(channel) == []
    await player.slash("event")
    assert len(podiums(channel)) == 1


async def test_play_after_the_deadline_redraws_the_message_and_opens_no_run(harness, event, player, other):
    await play(player, event, "L")
    wait(harness, 48 * HOUR)
    assert "No event is running" in (await enter(other, event)).text
    assert rows(event) == ["1. player · 860"]
    assert event.enabled == {"Standings"}


async def test_ending_early_asks_first_and_happens_once(harness, channel, admin, event, player, lose):
    await lose(event)
    await play(player, event, "W")
    question = await admin.press(await admin.slash("casino event"), "End now")
    end = question.id_of("End event")
    await admin.press(question, "Cancel")
    assert harness.sql("SELECT stage FROM events") == [("running",)]

    answer = await end_now(admin)
    assert "You have ended the event" in answer.text
    assert rows(event) == [*rows(*podiums(channel)), "2. rival · 460"] == RESULTS
    second = await hold(admin)
    assert "nothing has changed" in (await admin.press_id(question, end)).text
    assert "You have 1,000 event chips" in (await enter(player, second)).text


async def test_the_log_records_the_start_the_end_and_the_stop(admin):
    await hold(admin, hours=3, weekly=True)
    await end_now(admin)
    question = await admin.press(await admin.slash("casino event"), "Stop repeats")
    await admin.press(question, "Stop repeats")
    log = await admin.slash("casino log")
    assert [field.name for field in log.embed.fields] == [
        "Weekly repeats stopped",
        "Event ended early",
        "Event started",
    ]
    assert "`hours` 3 · `hands` 5 · `weekly` on" in log.text


async def test_a_weekly_event_starts_again_and_its_old_message_leads_to_the_new_one(
    harness, channel, admin, player, other, lose
):
    began = now(harness)
    event = await hold(admin, weekly=True)
    await lose(event)
    old_run = await play(player, event, "W")
    await admin.slash("casino set", blackjack_pays="6:5")
    wait(harness, 6 * DAY)
    assert f"starts <t:{began + 7 * DAY}:R>" in (await enter(other, event)).text
    assert rows(event) == RESULTS
    assert (await admin.slash("casino event")).enabled == {"Stop repeats"}

    wait(harness, DAY + HOUR)
    assert "Net +120" in (await play(player, event, "W")).text
    assert f"Deadline: <t:{began + 9 * DAY}:R>" in event.text
    await player.press(old_run, "Deal")
    assert "The event is over" in old_run.text
    [podium] = podiums(channel)
    assert rows(await other.press(podium, "Standings")) == RESULTS
    assert rows(await press_public(other, event, "Standings")) == ["🥇 player · 1,120 ⏳"]


async def test_an_event_of_a_whole_week_is_followed_at_once(harness, channel, admin, player, lose):
    event = await hold(admin, hours=168, weekly=True)
    await lose(event)
    await play(player, event, "W")
    wait(harness, 7 * DAY)
    assert "You have 1,000 event chips" in (await enter(player, event)).text
    [podium] = podiums(channel)
    assert rows(podium) == ["🥇 player · 1,110"]
    assert "A new event has started" in podium.text


async def test_weeks_of_downtime_or_with_no_entrant_leave_no_empty_podium(
    harness, channel, admin, player, lose
):
    began = now(harness)
    event = await hold(admin, weekly=True)
    await lose(event)
    await play(player, event, "W")
    wait(harness, 24 * DAY)  # Past the end of the fourth week's event.
    assert f"<t:{began + 28 * DAY}:R>" in (await player.slash("event")).text
    assert harness.sql("SELECT count(*) FROM events") == [(1,)]
    wait(harness, 5 * DAY)
    assert f"Deadline: <t:{began + 30 * DAY}:R>" in (await player.slash("event")).text
    wait(harness, 2 * DAY)
    assert rows(await player.slash("event")) == RESULTS
    assert len(podiums(channel)) == 1


async def test_stopping_the_repeats_lets_the_event_play_on(harness, admin, player):
    event = await hold(admin, weekly=True)
    question = await admin.press(await admin.slash("casino event"), "Stop repeats")
    await admin.press(question, "Stop repeats")
    assert "Net +150" in (await play(player, event, "W")).text
    wait(harness, 7 * DAY + HOUR)
    assert "is over" in (await player.slash("event")).text
    assert not (await hold(admin)).private


async def test_a_seasons_end_leaves_an_event_alone(admin, event, player):
    run = await deal(player, await play(player, event, "W"), OPEN)
    await reset(admin)
    await player.press(run, "Stand")
    assert "Event chips 1,050" in run.text
    assert "Event chips 1,200" in (await deal(player, run, WIN)).text

"""An event, against the bot's own process: a rush, a crash, lost messages and a race with the deadline."""

import asyncio
import time

from tests.faults.checks import (
    assert_audit_is_clean,
    assert_events_ended_once,
    assert_what_was_shown_is_stored,
)
from tests.faults.screens import read
from tests.faults.stored import on
from tests.wire import until
from tests.wire.events import press_public, private_answer

RUSH = 500


async def hold(discord, **options):
    return (await discord.user("admin", admin=True).slash("casino event", **options)).reply.message


async def open_hand(user, event):
    """Deals until there is a hand to hit or stand on."""
    run = private_answer(await press_public(user, event))
    while "Hit" not in run.enabled:
        run = (await user.press(run, "No insurance" if "No insurance" in run.enabled else "Deal")).reply
    return run


@on("sqlite", "postgres")
async def test_500_press_play_at_once_and_one_presses_twice(bot, discord, records, new_bot):
    event = await hold(discord)
    members = [discord.user(f"member{number}") for number in range(RUSH)]
    presses = await asyncio.gather(*(press_public(member, event) for member in (members[0], *members)))
    assert all("You have 1,000 event chips" in private_answer(press).text for press in presses)
    assert sorted(records.column("SELECT user_id FROM runs")) == sorted(member.id for member in members)
    await until(lambda: f"{RUSH} players" in event.latest.text)
    counts = [int(shown.payload["embeds"][0]["footer"]["text"].split()[0]) for shown in event.versions]
    assert counts == sorted(counts), "an older count was drawn over a newer one"
    await assert_audit_is_clean(new_bot("audit"))


async def test_play_brings_back_the_same_hand_after_kill_9(bot, discord, player):
    event = await hold(discord)
    run = await open_hand(player, event)
    await bot.kill()
    await bot.start()
    run.message.deleted = True
    again = private_answer(await press_public(player, event))
    assert again.text == run.text
    assert read((await player.press(again, "Stand")).reply).net is not None


async def test_a_private_message_that_discord_drops_loses_nothing(bot, discord, player, records):
    event = await hold(discord)
    run = await open_hand(player, event)
    discord.faults.add("follow_up", "reset", times=2)
    assert "nothing is lost" in private_answer(await press_public(player, event)).text
    assert private_answer(await press_public(player, event)).text == run.text


@on("postgres")
async def test_presses_race_the_deadline_in_two_processes(new_bot, discord, records):
    """Both hear every press. Some presses are from just before the deadline, and some from just after."""
    await asyncio.gather(new_bot().start(), new_bot().start())
    event = await hold(discord, hours=1)
    members = [discord.user(f"member{number}") for number in range(40)]
    hands = await asyncio.gather(*(open_hand(member, event) for member in members))
    [ends] = records.column("SELECT ends FROM events")

    async def stand(number):
        discord.lag = time.time() - ends + (30 if number % 4 < 3 else -30)
        return await members[number].press(hands[number], "Stand")

    presses = await asyncio.gather(*map(stand, range(len(members))))
    await members[0].slash("event")
    await until(lambda: any("winners" in shown.text for shown in discord.shown))
    await asyncio.gather(*(member.slash("event") for member in members[:5]))

    stored = records.event_hands()
    for number, (hand, press) in enumerate(zip(hands, presses, strict=True)):
        was_counted = not stored[read(hand).round_id].moves[-1].by_clock
        assert was_counted == ("I finished this hand" not in press.reply.text)
        assert not was_counted or number % 4 < 3
    assert len([message for message in discord.messages.values() if "winners" in message.latest.text]) == 1
    assert records.column("SELECT stage FROM events") == ["over"]
    assert_events_ended_once(records)
    assert_what_was_shown_is_stored(discord, records)
    await assert_audit_is_clean(new_bot("audit"))

"""A shared table when its players, its message or its bot go away, or an admin steps in."""

import pytest

from tests.harness.friends import CARD, QUIET, dealt, line_of, stack


async def test_the_clock_plays_an_absent_hand_with_nobody_pressing(harness, player, other):
    table = await dealt(harness, [player, other], "T T T T 2 3 2")
    await harness.env.advance_time(20)
    await player.press(table, "Stand")
    await harness.env.advance_time(25)
    assert "??" in table.text, "a move restarts the clock"
    await harness.env.advance_time(7)
    assert "??" not in table.text
    assert len(CARD.findall(line_of(table, "other")[1])) > 3
    assert not harness.requests(containing="/channels/")
    assert "I moved for you" in (await other.press(table, "Review")).text


async def test_under_an_ace_the_clock_declines_and_the_hand_gets_its_own_time(harness, pair):
    table = await dealt(harness, pair, "5 A 2345 2345 2345 2345", seconds=10)
    await harness.env.advance_time(12)
    assert "Hit" in table.enabled
    assert await pair[0].balance() == 900


async def test_the_lobby_deals_by_itself_and_an_idle_table_closes(harness, player):
    table = await player.slash("table", bet="100", seconds=10)
    stack(harness, "8 T T T", 1)
    await harness.env.advance_time(15)
    assert "Deal" in table.enabled
    await harness.env.advance_time(7)
    await player.press(table, "Stand")
    join = table.id_of("Join")
    await harness.env.advance_time(602)
    assert table.rows == []
    assert "has closed" in table.text
    assert "+100" in table.text
    assert harness.sql("SELECT * FROM tables") == harness.sql("SELECT * FROM seats") == []
    await player.press_id(table, join)
    assert "has closed" in harness.requests()[-1].json["content"]


async def test_a_press_applies_an_overdue_deadline_and_does_nothing_else(harness, player, other):
    table = await dealt(harness, [player, other], "8 T T 9 T 9")
    await harness.env.advance_time(25)
    await other.press(table, "Stand")
    await harness.env.advance_time(25)
    harness.sql("UPDATE tables SET deadline = deadline - 60")
    await player.actor.click(table.message, label="Hit")
    assert "Time ran out" in harness.requests()[-1].json["content"]
    assert len(CARD.findall(line_of(table, "player")[1])) == 2
    assert await player.balance() == 1100


async def test_after_a_long_stop_the_table_gets_a_fresh_clock(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    await harness.env.bot.release()
    harness.env.backend.advance_clock(300)
    await harness.restart()
    await harness.env.advance_time(20)
    await player.press(table, "Stand")
    assert line_of(table, "other")[0].startswith("⏳")
    await harness.env.advance_time(32)
    opened = await other.actor.click(table.message, label="Change bet")
    await harness.restart()
    await other.submit(opened, "25")
    assert "In the next round\nother 25" in table.text


async def test_a_break_keeps_a_player_out(harness, player, other):
    table = await player.slash("table", bet="100")
    await other.press(table, "Join")
    await other.press(await other.slash("break", days=1), "Start my break")
    await player.press(table, "Deal")
    assert await other.balance() == 1000
    for command in ("table", "tournament"):
        assert "on a break" in (await other.slash(command)).text
    second = await harness.join(player.channel).slash("table")
    assert "on a break" in (await other.press(second, "Join")).text


@pytest.mark.parametrize("trouble", [None, "deleted", "expired"])
async def test_table_brings_a_seated_players_table_back(harness, channel, player, other, trouble):
    old = await dealt(harness, [player, other], QUIET, seconds=300)
    hit = old.id_of("Hit")
    if trouble == "deleted":
        harness.env.backend.delete_message(old.message.channel_id, old.message.id)
    elif trouble == "expired":
        harness.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    new = await other.slash("table")
    assert not new.private
    assert new.id_of("Hit") == hit
    if trouble == "expired":
        await player.actor.click(old.message, label="Hit")
        assert "nothing happened" in harness.requests()[-1].json["content"]
    if trouble != "deleted":
        assert old.rows == []
    await harness.env.advance_time(302)
    assert "??" not in new.text


async def test_with_its_message_gone_the_round_still_settles(harness, pair):
    table = await dealt(harness, pair, "8 T T T T 7")
    harness.env.backend.delete_message(table.message.channel_id, table.message.id)
    await harness.env.advance_time(32)
    assert [await person.balance() for person in pair] == [1100, 900]
    assert "+100" in (await pair[1].slash("table")).text


@pytest.mark.parametrize("then", ["press", "clock"])
async def test_a_reset_voids_the_deal_and_the_table_plays_on(harness, player, other, admin, then):
    table = await dealt(harness, [player, other], QUIET)
    await admin.press(await admin.slash("casino reset"), "Reset economy")
    await (player.press(table, "Hit") if then == "press" else harness.env.advance_time(32))
    assert "reset during the last round" in table.text
    assert [await person.balance() for person in (player, other)] == [1000, 1000]
    assert harness.last_seed not in harness.everything_sent()
    await player.press(table, "Join")
    await player.press(table, "Deal")
    assert harness.sql("SELECT number FROM tables") == [(2,)]


@pytest.mark.parametrize("command", ["take", "remove", "ban"])
async def test_what_an_admin_does_to_one_seat_costs_the_others_nothing(
    harness, player, other, admin, command
):
    table = await dealt(harness, [player, other], "8 T T T T 9")
    reply = await admin.slash(
        f"casino {command}", player=other.actor, **{"amount": 900} if command == "take" else {}
    )
    if reply.buttons:
        await admin.press(reply, reply.rows[0][-1])
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    assert await player.balance() == 1100
    assert await other.balance() == {"take": 200, "remove": 1000, "ban": 1100}[command]


async def test_erasing_waits_for_a_shared_round_and_then_leaves_no_trace(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    assert (
        "Erase everything" not in (await player.press(await player.slash("privacy"), "Erase my data")).buttons
    )
    for person in (player, other):
        await person.press(table, "Stand")
    await player.press(table, "Join")
    await player.press(await player.press(await player.slash("privacy"), "Erase my data"), "Erase everything")
    assert str(player.id) not in str(
        [harness.sql(f"SELECT * FROM {name}") for name in ("tables", "seats", "rounds")]
    )
    await other.press(table, "Join")
    assert "player" not in table.text
    assert harness.sql("SELECT count(*) FROM rounds") == [(2,)]


async def test_an_idle_table_costs_no_memory_or_polling(harness, player, monkeypatch):
    await player.slash("table")
    bot, reads = harness.env.bot, []
    assert bot.get_cog("Shared")._display._canvases == {}
    read = bot.store.read
    monkeypatch.setattr(
        bot.store, "read", lambda work, *args: reads.append(work.__name__) or read(work, *args)
    )
    await harness.env.advance_time(590)
    assert "alarms" not in reads
    await harness.env.advance_time(12)
    assert "alarms" in reads

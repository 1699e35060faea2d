"""Betting from a finished table, which always leaves a way on."""

import pytest

from tests.support import cases

LOST, OPEN = "A T T 5", "* 5 T 2"


@pytest.mark.parametrize(
    "options", [{}, {"table": "casino"}, {"bet": "10"}], ids=["classic", "free", "casino"]
)
async def test_change_bet_deals_in_the_same_message(harness, channel, player, options):
    await player.slash("daily")
    table = await player.deal("T T T 8", **options)
    rows = table.rows
    assert "Change bet" not in table.enabled
    await player.press(table, "Stand")
    assert [row[:3] for row in table.rows] == [row[:3] for row in rows]
    box = await player.actor.click(table.message, label="Change bet")
    await harness.restart()
    player.stack(OPEN)
    before = len(harness.requests())
    await player.submit(box, "0.25k")
    assert "Bet 250 · Balance 1," in table.text
    assert len(harness.requests()) == before + 1
    assert len(channel.history()) == 1


async def test_the_box_reads_the_reference_bets_as_deal_does(harness, channel, admin):
    for case in cases("bets")["bets"][::4]:
        if 0 < len(case["typed"]) <= 40:
            player = harness.join(channel)
            await admin.slash("casino grant", player=player.actor, amount=4000)
            reply = await player.answer_box(await player.deal("* * A T"), "Change bet", case["typed"])
            assert f"Bet {case['stake']:,} ·" in reply.text if case["stake"] else reply.private, case


async def test_after_losing_it_all_and_claiming_a_smaller_bet_deals(player, admin):
    await admin.slash("casino grant", player=player.actor, amount=1000)
    table = await player.deal(LOST, bet="2000")
    assert table.enabled == {"Daily chips", "Review"}
    rows, claim = table.rows, table.id_of("Daily chips")
    for _ in range(2):
        await player.press_id(table, claim)
        assert table.rows == rows
    assert "Balance 500\nPress Change bet to keep playing" in table.text
    assert table.enabled == {"Change bet", "Review"}
    player.stack(OPEN)
    await player.answer_box(table, "Change bet", "half")
    assert "Bet 250 · Balance 250" in table.text


async def test_a_bad_bet_can_be_tried_again_and_still_deals_at_the_table(harness, channel, player):
    table = await player.deal(LOST, bet="100")
    refusal = await player.answer_box(table, "Change bet", "plenty")
    assert refusal.private
    assert "couldn't read that bet" in refusal.text
    await player.answer_box(refusal, "Change bet", "901")
    assert "Bet 900 or less" in refusal.text
    await harness.restart()
    box = await player.actor.click(refusal.message, label="Change bet")
    player.stack("* 23456789 2 3 2 2")
    await player.submit(box, "900")
    assert "Bet 900 · Balance 0" in table.text
    assert (refusal.rows, len(channel.history())) == ([], 1)
    await player.slash("hit")
    await player.press(table, "Hit")
    assert "You: 9" in table.text


async def test_a_second_try_gets_a_new_table_once_the_old_cant_be_edited(harness, player):
    old = await player.deal(LOST, bet="100")
    refusal = await player.answer_box(old, "Change bet", "plenty")
    await harness.env.advance_time(16 * 60)
    player.stack(OPEN)
    table = await player.answer_box(refusal, "Change bet", "50")
    assert not table.private
    await player.press(old, "Deal")
    assert "out of date" in old.text
    await player.press(table, "Stand")
    assert "Bet 50 · Net" in table.text


async def test_a_box_left_open_takes_no_bet_once_the_table_has_moved_on(player):
    table = await player.deal(LOST, bet="100")
    refusal = await player.answer_box(table, "Change bet", "plenty")
    box = await player.actor.click(table.message, label="Change bet")
    player.stack(LOST)
    await player.press(table, "Deal")
    assert "your new bet was not placed" in (await player.submit(box, "500")).text
    assert "nothing has changed" in (await player.answer_box(refusal, "Change bet", "500")).text
    assert await player.balance() == 800


async def test_only_the_owner_gets_the_box(player, other):
    reply = await other.press(await player.deal(LOST, bet="100"), "Change bet")
    assert reply.private
    assert "someone else's game" in reply.text


async def test_a_bet_that_has_become_impossible_is_put_out_and_leads_to_the_box(player, admin):
    table = await player.deal(LOST, bet="400")
    await admin.slash("casino set", max_bet=200)
    refusal = await player.press(table, "Deal")
    assert "from 10 to 200" in refusal.text
    assert table.enabled == {"½ (200)", "Change bet", "Review", "Daily chips"}
    player.stack(OPEN)
    await player.answer_box(refusal, "Change bet", "max")
    assert "Bet 200 · Balance 400" in table.text


async def test_a_typed_daily_redraws_the_table_that_was_out_of_chips(harness, player):
    table = await player.deal("T T T 8", bet="all")
    await player.press(table, "Stand")
    await player.slash("daily")
    assert "out of chips" not in table.text
    assert table.enabled == {"Change bet", "Review"}


async def test_the_button_catches_up_with_a_daily_typed_too_late_for_that(harness, player):
    table = await player.deal(LOST, bet="all")
    await harness.env.advance_time(16 * 60)
    await player.slash("daily")
    assert "out of chips" in table.text
    await player.press(table, "Daily chips")
    assert "Balance 500\nPress Change bet" in table.text


async def test_a_finished_round_keeps_no_token_that_it_has_no_use_for(harness, player):
    table = await player.deal(LOST, bet="all")
    await player.press(table, "Daily chips")
    player.stack(LOST)
    await player.answer_box(table, "Change bet", "10")
    assert harness.sql("SELECT token FROM rounds") == [(None,), (None,)]


async def claimed(player, admin):
    await player.slash("daily")


async def no_daily(player, admin):
    await admin.slash("casino set", daily_chips=0)


async def low_limit(player, admin):
    await admin.slash("casino set", max_bet=50)


async def high_minimum(player, admin):
    await admin.slash("casino set", min_bet=1200)


async def on_break(player, admin):
    await player.press(await player.slash("break", days=1), "Start my break")


async def banned(player, admin):
    player.harness.sql(f"INSERT INTO bans VALUES ({player.id}, {player.channel.guild.id}, 1)")


async def seated(player, admin):
    await player.slash("tournament")


@pytest.mark.parametrize("change", [on_break, banned, seated, high_minimum])
@pytest.mark.parametrize("label", ["Deal", "Change bet"])
async def test_a_button_that_has_come_to_refuse_is_put_out(player, admin, label, change):
    table = await player.deal(LOST, bet="100")
    await change(player, admin)
    press = player.answer_box(table, label, "min") if label == "Change bet" else player.press(table, label)
    assert (await press).private
    assert table.enabled - {"Review", "Daily chips"} in ({"Play free"}, {"Refresh"}, set())


@pytest.mark.parametrize("change", [no_daily, banned])
async def test_a_claim_that_has_come_to_refuse_is_put_out(player, admin, change):
    table = await player.deal(LOST, bet="all")
    await change(player, admin)
    assert (await player.press(table, "Daily chips")).private
    assert table.enabled == {"Play free", "Review"}


@pytest.mark.parametrize("change", [claimed, no_daily, low_limit, high_minimum, on_break, banned])
@pytest.mark.parametrize("bet", [None, "400", "all"])
async def test_every_lit_button_works_and_one_of_them_leads_on(harness, player, admin, bet, change):
    async def finished(player):
        table = await player.deal("T T T 8", **({"bet": bet} if bet else {}))
        await change(player, admin)
        await player.press(table, "Stand")
        return table

    lit = (await finished(player)).enabled - {"Review"}
    assert lit
    for label in lit:
        await admin.slash("casino set", min_bet=10, max_bet=100_000, daily_chips=500)
        player = harness.join(player.channel)
        table = await finished(player)
        before = table.text
        assert "break" not in before
        reply = await (
            player.answer_box(table, label, "min") if label == "Change bet" else player.press(table, label)
        )
        assert not reply.private, label
        assert table.text != before, label


async def test_with_nothing_left_to_claim_one_tap_plays_for_free(player):
    await player.slash("daily")
    table = await player.deal(LOST, bet="all")
    assert table.enabled == {"Play free", "Earn chips", "Review"}
    await player.press(table, "Play free")
    assert table.embed.author.name.endswith("Classic")

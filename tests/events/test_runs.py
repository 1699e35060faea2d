"""An entrant's run, from Play to its rank."""

import pytest

from tests.fairness import line_of
from tests.harness.admins import LOSS, OPEN, WIN
from tests.harness.entrants import deal, enter, play, rows

SMALL = "T T 2345 2345 2345"


async def test_play_opens_a_private_run_and_redraws_the_public_message(event, player):
    assert not event.private
    assert "0 players" in event.text
    run = await enter(player, event)
    assert run.private
    for said in ("Hand 1 of 5", "You have 1,000 event chips", "Press Deal to bet 100."):
        assert said in run.text
    assert run.enabled == {"Deal", "Change bet", "Standings"}
    assert rows(event) == ["🥇 player · 1,000 ⏳"]
    assert "1 player " in event.text


async def test_a_second_tap_on_the_first_deal_meets_no_move(event, player):
    run = await enter(player, event)
    before, first_deal = run.rows, run.id_of("Deal")
    await deal(player, run, SMALL)
    assert run.rows == before
    shown = run.text
    await player.press_id(run, first_deal)
    assert run.text == shown
    assert "Hand 1 of 5" in shown


async def test_a_second_tap_and_a_second_delivery_draw_one_card(harness, event, player):
    run = await deal(player, await enter(player, event), SMALL)
    hit = run.id_of("Hit")
    await player.press(run, "Hit")
    await harness.deliver_again()
    await player.press_id(run, hit)
    assert harness.sql("SELECT moves FROM event_hands") == [("H",)]


async def test_deal_bets_the_amount_shown_and_change_bet_another(event, player):
    run = await deal(player, await enter(player, event), WIN)
    assert "Bet 100 · Net +150 · Event chips 1,150" in run.text
    await deal(player, run, LOSS, bet="all")
    assert "Bet 500 · Net -500 · Event chips 650" in run.text
    await deal(player, run, LOSS)
    assert "Event chips 150\nPress Deal to bet 150." in run.text
    await deal(player, run, WIN)
    assert "Bet 150 · Net +225 · Event chips 375" in run.text


@pytest.mark.parametrize(
    ("bet", "why"), [("9", "from 10 to 500"), ("501", "from 10 to 500"), ("@everyone", "`100`")]
)
async def test_a_bad_bet_is_explained_on_the_run(harness, event, player, bet, why):
    run = await enter(player, event)
    await player.answer_box(run, "Change bet", bet)
    assert why in run.message.content
    assert "everyone" not in run.text
    assert harness.sql("SELECT * FROM event_hands") == []
    await deal(player, run, WIN, bet=10)
    assert not run.message.content


async def test_a_bet_typed_for_a_hand_that_was_dealt_meanwhile_is_not_placed(harness, event, player):
    run = await enter(player, event)
    opened = await player.actor.click(run.message, label="Change bet")
    await deal(player, run, WIN)
    await player.submit(opened, "500")
    assert "your new bet was not placed" in run.text
    assert harness.sql("SELECT bet FROM event_hands") == [(100,)]


async def test_doubles_and_insurance_come_out_of_the_stack(event, player):
    run = await deal(player, await enter(player, event), "789 A 2345 2345 2345")
    await player.press(run, "Insurance")
    assert "Event chips 850" in run.text
    await player.press(run, "Double")
    assert "Net -250 · Event chips 750" in run.text
    await deal(player, run, SMALL, bet=500)
    assert "Double" not in run.enabled
    assert "500 chips" in (await player.press_id(run, run.id_of("Double"))).text


async def test_the_last_hand_shows_the_stack_and_the_rank_so_far(event, player, other):
    await play(other, event, "WW")
    run = await play(player, event, "WLLWL")
    assert "Your run is over\nYou are #2 of 2, with 1,000 chips.\nThe event ends" in run.text
    assert run.enabled == {"Check deal", "Standings"}
    assert rows(event) == ["🥇 other · 1,300 ⏳", "🥈 player · 1,000"], "redrawn with no press on it"
    await player.press_id(run, run.id_of("Deal"))
    assert "Hand 5 of 5" in (await enter(player, event)).text


async def test_under_ten_chips_a_run_is_over(event, player):
    run = await play(player, event, "L", bet=500)
    await deal(player, run, LOSS, bet=491)
    assert "enough chips for the smallest bet.\nYou are #1 of 1, with 9 chips." in run.text
    assert "Deal" not in run.enabled


async def test_play_brings_back_the_same_hand_after_a_restart(harness, event, player):
    run = await deal(player, await enter(player, event), SMALL)
    await harness.restart()
    again = await enter(player, event)
    assert again.message.id != run.message.id
    assert again.text == run.text
    await player.press(again, "Hit")
    await player.press(run, "Stand")
    assert run.text == again.text, "the old copy only catches up"


async def test_a_run_touches_no_wallet_and_blocks_no_deal(harness, event, player):
    run = await play(player, event, "W")
    await deal(player, run, OPEN)
    assert await player.balance() == 1_000
    assert harness.sql("SELECT reason FROM ledger") == [("start",)]
    assert harness.sql("SELECT * FROM stats") == harness.sql("SELECT * FROM rounds") == []
    table = await player.deal(OPEN, bet="50")
    await player.press(run, "Stand")
    assert "Event chips 1,050" in run.text
    assert "Stand" in table.enabled
    assert "Hint" not in run.buttons


async def test_the_rules_are_those_of_the_start(admin, event, player):
    await admin.slash("casino set", blackjack_pays="6:5", surrender=False, min_bet=200)
    run = await play(player, event, "W")
    assert "Net +150" in run.text
    assert "Surrender" in (await deal(player, run, OPEN)).enabled


async def test_an_open_hand_leaks_neither_its_seed_nor_its_result(harness, event, player):
    run = await deal(player, await enter(player, event), OPEN)
    assert "Check deal" not in run.enabled
    assert "no finished hand" in (await player.press_id(run, run.id_of("Check deal"))).text
    assert rows(await player.press(run, "Standings")) == ["🥇 player · 1,000 ⏳"]
    assert harness.last_seed not in harness.everything_sent()


async def test_each_hand_is_dealt_from_the_hash_that_fair_showed(event, player, other):
    run = await enter(player, event)
    promised = (await player.slash("fair", seed="lucky_7")).embed.fields[0].value.strip("`")
    await player.press(run, "Deal")
    while ways_out := {"Stand", "No insurance"} & run.enabled:
        await player.press(run, *ways_out)
    line = line_of(await player.press(run, "Check deal"))
    assert f"--hash {promised}" in line
    assert "--player-seed lucky_7" in line
    assert "no finished hand" in (await other.press_id(event, run.id_of("Check deal"))).text


async def test_a_run_follows_its_players_style(event, player):
    await player.slash("style", style="picture")
    run = await play(player, event, "W")
    assert run.embed.image.url
    assert len(run.message.attachments) == 1


async def test_the_public_message_can_be_deleted(harness, channel, event, player, other):
    run = await play(player, event, "WWWW")
    harness.env.backend.delete_message(channel.id, event.message.id)
    await deal(player, run, WIN)
    again = await other.slash("event")
    assert not again.private
    assert rows(again) == ["🥇 player · 1,750"]
    assert "1,750" in (await enter(player, again)).text

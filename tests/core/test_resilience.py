import discord
import pytest


async def test_old_buttons_carry_on_after_a_restart_and_a_month(harness, player):
    table = await player.deal("T 8 5 4 T", bet="100")
    await harness.restart()
    harness.env.backend.advance_clock(30 * 24 * 3600)
    await player.press(table, "Hit")
    await player.press(table, "Stand")
    assert "Your 19 beats 18: you win" in table.text
    assert await player.balance() == 1100


async def test_two_presses_on_one_state_draw_one_card(player):
    table = await player.deal("* * 2 3 2")
    hit = table.id_of("Hit")
    for _ in range(2):
        assert "You: 7" in (await player.press_id(table, hit)).text


async def test_a_finished_rounds_deal_works_once_even_if_the_next_ends_at_once(harness, player):
    table = await player.deal("* 5 A T", bet="100")
    deal = table.id_of("Deal")
    player.stack("* 5 A T")
    for _ in range(3):
        await player.press_id(table, deal)
    assert await player.balance() == 1300


async def test_a_late_press_does_not_drag_the_message_back_to_an_old_round(player):
    table = await player.deal("T T T 8")
    stand = table.id_of("Stand")
    await player.press(table, "Stand")
    player.stack("* * 2 3", decks=1)
    await player.press(table, "Deal")
    await player.press_id(table, stand)
    assert "You: 5" in table.text


@pytest.fixture(params=["to the same process", "after a restart"])
def deliver_again(harness, request):
    """A new process has only the receipts to tell it what has been heard."""

    async def deliver(event):
        if request.param == "after a restart":
            await harness.restart()
        await harness.deliver_again(event)

    return deliver


async def test_an_event_delivered_twice_acts_once(harness, player, deliver_again):
    table = await player.deal("T T 2 3 2", bet="100")
    dealt = harness.last_event
    await player.slash("hit")
    await deliver_again(harness.last_event)
    assert "You: 7" in table.text
    await player.press(table, "Stand")
    await deliver_again(dealt)
    assert harness.sql("SELECT length(moves) FROM rounds") == [(2,)]
    assert await player.balance() == 900


async def test_a_late_copy_of_a_refused_event_does_not_act(harness, player, deliver_again):
    await player.slash("hit")
    refused = harness.last_event
    await player.deal("* * 2 3")
    await deliver_again(refused)
    assert harness.sql("SELECT moves FROM rounds") == [("",)]


async def test_a_reply_is_tried_again_after_a_server_error(harness, player):
    table = await player.deal("* * 2 3 2")
    harness.env.inject_error("POST", "/interactions/*")
    await player.press(table, "Hit")
    assert "You: 7" in table.text


async def test_after_a_lost_reply_the_next_press_shows_the_truth(harness, player):
    table = await player.deal("* * 2 3 2")
    harness.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await player.actor.click(table.message, label="Hit")
    assert "You: 5" in table.text
    await player.press(table, "Hit")
    assert "You: 7" in table.text


async def test_a_press_on_a_deleted_message_posts_the_table_anew(harness, player):
    table = await player.deal("* * 2 3 2")
    harness.env.inject_error("POST", "/interactions/*", status=404, code=10008)
    assert "You: 7" in (await player.press(table, "Hit")).text


async def test_a_rejected_reply_is_explained(harness, player):
    harness.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    reply = await player.slash("deal")
    assert reply.private
    assert "nothing is lost" in reply.text


@pytest.mark.parametrize(
    "custom_id", ["other", "bj:", "bj:fold:1:0", "bj:hit:1", "bj:hit:x:0", f"bj:hit:{2**63}:0", "bj:hit:1:0"]
)
async def test_an_unknown_button_gets_a_private_answer(player, custom_id):
    reply = await player.press_id(await player.slash("deal"), custom_id)
    assert reply.private
    assert "/deal" in reply.text


async def test_a_command_from_another_version_gets_a_private_answer(harness, player):
    harness.env.bot.tree.remove_command("hit")
    assert "out of date" in (await player.slash("hit")).text
    assert len(harness.env.errors) == 1
    harness.env._errors.clear()


async def test_our_own_bug_is_logged_and_apologised_for(harness, player, caplog):
    table = await player.deal("* * 2 3")
    harness.sql("UPDATE rounds SET moves = '?'")
    reply = await player.press(table, "Hit")
    assert reply.private
    assert "something went wrong" in reply.text
    assert "KeyError" not in reply.text
    assert "KeyError" in caplog.text
    assert harness.last_seed not in caplog.text
    caplog.clear()
    harness.sql("UPDATE rounds SET moves = ''")


async def test_commands_are_synced_only_when_they_differ(harness):
    await harness.restart()
    assert len(harness.requests("PUT")) == 1
    harness.env.backend.commands[None]["deal", 1]["options"][0]["description"] = "An older text"
    await harness.restart()
    assert len(harness.requests("PUT")) == 2


async def test_a_dev_server_gets_the_commands_once(harness, channel):
    for _ in range(2):
        await harness.restart(dev_guild_id=channel.guild.id)
    assert len(harness.requests("PUT", f"/guilds/{channel.guild.id}/")) == 1


async def test_it_asks_for_no_privileges(harness):
    assert harness.env.bot.intents == discord.Intents(guilds=True)
    assert harness.env.bot.invite_link.endswith("&permissions=0")

"""A round is in one message, which only the right people see."""

import pytest

LOW = "* * 2 3 2 2"


async def test_deal_retires_the_copy_that_it_leaves(player):
    old = await player.deal(LOW)
    embed = old.embed
    new = await player.slash("deal")
    assert "already have a round open" in new.text
    assert new.embed == embed
    assert (old.text, old.rows) == ("player's table has moved.", [])
    await player.press(new, "Hit")
    assert "You: 7" in new.text
    assert "already have" not in new.text


@pytest.mark.parametrize("since", [[], ["Hit"], ["Stand"], ["Stand", "Deal"]], ids=str)
async def test_a_copy_that_couldnt_be_retired_says_that_its_press_did_nothing(harness, player, other, since):
    old = await player.deal(LOW)
    await harness.env.advance_time(16 * 60)
    new = await player.slash("deal")
    for label in since:
        await player.press(new, label)
    await harness.restart()
    rounds = harness.sql("SELECT * FROM rounds")
    await player.press(old, "Hit")
    assert old.text.startswith("This message was out of date, so nothing has changed.")
    assert old.message.embeds == []
    assert harness.sql("SELECT * FROM rounds") == rounds

    embed, lit, fetch = new.embed, new.enabled, old.id_of("Bring my table here")
    assert "someone else's" in (await other.press_id(old, fetch)).text
    for _ in range(2):
        await player.press_id(old, fetch)
        assert (old.embed, old.enabled) == (embed, lit)
    # A finished table keeps no token to be edited with, so its copy is retired when it is pressed.
    if "Deal" in lit:
        await player.press_id(new, old.id_of("Hit"))
    assert ("This message was out of date" if "Deal" in lit else "player's table has moved") in new.text
    assert new.message.embeds == []
    await player.press(old, "Deal" if "Deal" in lit else "Stand")
    assert old.embed != embed


@pytest.mark.parametrize("minutes", [0, 16])
async def test_deal_on_an_earlier_table_brings_the_round_there(harness, player, minutes):
    earlier = await player.deal("* * A T")
    later = await player.deal(LOW)
    await harness.env.advance_time(minutes * 60)
    await player.press(earlier, "Deal")
    if minutes:
        await player.press(later, "Hit")
    assert not later.message.embeds
    await player.press(earlier, "Hit")
    assert "You: 7" in earlier.text


async def test_a_typed_move_that_posts_the_table_again_outdates_the_first(harness, player):
    old = await player.deal(LOW)
    await harness.env.advance_time(16 * 60)
    new = await player.slash("stand")
    await player.press(old, "Hit")
    assert "nothing has changed" in old.text
    assert "Deal" in new.enabled


@pytest.mark.parametrize(("status", "code"), [(400, 200000), (404, 10062)], ids=["blocked", "too late"])
async def test_the_old_copy_plays_on_if_the_new_one_was_never_shown(harness, player, status, code):
    old = await player.deal(LOW)
    harness.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await player.actor.slash(player.channel, "deal")
    await player.slash("hit")
    await player.press(old, "Hit")
    assert "You: 9" in old.text


async def test_a_private_table_is_remembered_everywhere_and_leaves_the_style_alone(
    harness, channel, player, other
):
    await player.slash("style", style="picture")
    assert "Only you see" in (await player.slash("style", private=True)).text
    await harness.restart()
    table = await player.deal(LOW)
    await player.press(table, "Hit")
    await player.slash("hit")
    assert "You: 9" in table.text
    assert table.message.attachments
    await harness.env.advance_time(16 * 60)
    await player.slash("stand")
    assert channel.history(viewer=other.actor) == []
    assert "Only you see" in (await player.slash("style", style="text")).text
    assert (await harness.join(harness.server(), like=player).slash("deal")).private
    assert not (await other.slash("deal")).private
    await player.slash("style", private=False)
    assert not (await player.slash("deal")).private


async def test_style_alone_tells_and_changes_nothing(harness, player):
    assert "Your style is Emoji cards.\nEveryone in the channel can see" in (await player.slash("style")).text
    assert harness.sql("SELECT * FROM players") == []


async def test_a_server_can_make_every_table_private(harness, player, admin):
    assert "Private tables on" in (await admin.slash("casino set", private_tables=True)).text
    assert "this server keeps" in (await player.slash("style", private=False)).text
    assert (await player.slash("deal")).private
    assert not (await harness.join(harness.server(), like=player).slash("deal")).private


async def test_a_public_table_leaves_the_channel_at_its_next_press(channel, player, other):
    public = await player.deal("* * A T")
    await player.slash("style", private=True)
    player.stack(LOW, decks=1)
    table = await player.press(public, "Deal")
    assert table.private
    assert [message.content for message in channel.history(viewer=other.actor)] == [
        "player's table has moved."
    ]
    await player.slash("hit")
    await player.press(table, "Hit")
    assert "You: 9" in table.text
    assert public.rows == []

import re

import pytest
import simcord

from blackjack.game.shuffle import Seeds, Shoe
from cogs.core.message import BLUE, GREEN, RED


async def test_the_deal_shows_cards_scores_owner_and_rules(player):
    table = await player.deal("T 9 A 6")
    assert not table.private
    assert re.search(r"Dealer shows 9\n# \?\? 9.\n### You: soft 17\n# A. 6.", table.text)
    assert table.embed.author.name == "player's game · Classic"
    assert table.embed.footer.text == "Dealer stands on 18 · You win on 21 or a tie"
    assert table.embed.colour.value == BLUE
    assert table.rows == [["Hit", "Stand", "Deal", "Hint"]]
    assert table.enabled == {"Hit", "Stand", "Hint"}


@pytest.mark.parametrize(
    ("cards", "moves", "words", "colour"),
    [
        ("9 T T 9", ["Stand"], "Tie at 19: you win", GREEN),
        ("8 T T T", ["Stand"], "Your 20 beats 18: you win", GREEN),
        ("T T T 8", ["Stand"], "20 beats your 18: dealer wins", RED),
        ("7 T T 8 T", ["Stand"], "Dealer busts with 27: you win", GREEN),
        ("* * T 6 T", ["Hit"], "You bust with 26: dealer wins", RED),
        ("* * 5 6 T", ["Hit"], "You have 21: you win", GREEN),
        ("* * A T", [], "You have 21: you win", GREEN),
    ],
)
async def test_the_end_reveals_all_and_says_why(player, channel, cards, moves, words, colour):
    table = await player.deal(cards)
    for move in moves:
        await player.press(table, move)
    assert words in table.text
    assert "??" not in table.text
    assert re.search(r"Dealer: (soft )?\d+", table.text)
    assert table.embed.colour.value == colour
    assert table.rows == [["Hit", "Stand", "Deal", "Review", "Change bet"]]
    assert table.enabled == {"Deal", "Review", "Change bet"}
    assert "/deal bet:100" in table.text
    assert len(channel.history()) == 1


async def test_deal_starts_the_next_game_in_the_same_message(player, channel):
    table = await player.deal("* * A T")
    player.stack("* 5 T 2", decks=1)
    await player.press(table, "Deal")
    assert "You: 12" in table.text
    assert len(channel.history()) == 1


async def test_a_press_costs_one_request_and_no_memory(harness, player):
    table = await player.deal("* * 2 3")
    before = len(harness.requests())
    await player.press(table, "Hit")
    assert [request.json["type"] for request in harness.requests()[before:]] == [7]
    store = harness.env.bot._connection._view_store
    assert not any((store._views, store._synced_message_views, harness.env.bot.requests))


async def test_nothing_secret_is_sent_before_the_reveal(harness, player):
    table = await player.deal("* 5 2 3 234")
    shoe = Shoe(1, Seeds(harness.last_seed, "", int(harness.last_event["id"])))
    await player.press(table, "Hit")
    await player.press(table, "Hint")
    for command in ("deal", "history", "fair"):
        await player.slash(command)
    sent = harness.everything_sent()
    assert {card for card in shoe if card.face in sent} == set(shoe[1:5])
    assert harness.last_seed not in sent


async def test_slash_moves_edit_the_table_and_answer_in_a_line(player):
    table = await player.deal("T 8 2 3 T")
    line = await player.slash("hit")
    assert line.private
    assert re.fullmatch(r"You drew (10|[JQK]). and have 15\.", line.text)
    assert "You: 15" in table.text
    line = await player.slash("stand")
    assert line.text.endswith("18 beats your 15: dealer wins.")
    assert table.enabled == {"Deal", "Review", "Change bet"}


@pytest.mark.parametrize("command", ["hit", "stand"])
async def test_slash_moves_with_no_game_say_how_to_start(player, command):
    reply = await player.slash(command)
    assert reply.private
    assert "Type `/deal`" in reply.text


@pytest.mark.parametrize("trouble", ["deleted", "error", "expired"])
async def test_a_table_that_cant_be_edited_is_posted_again(harness, player, admin, trouble):
    old = await player.deal("T T 2 2 234")
    if trouble == "deleted":
        harness.env.backend.delete_message(old.message.channel_id, old.message.id)
    elif trouble == "error":
        harness.env.inject_error("PATCH", "/webhooks/*")
    else:
        await harness.env.advance_time(16 * 60)
    table = await player.slash("hit")
    assert not table.private
    assert table.enabled == {"Hit", "Stand", "Hint"}
    assert (await player.slash("stand")).private
    assert "dealer wins" in table.text


async def test_someone_elses_press_gets_a_private_note(player, other):
    table = await player.deal("* * 2 3")
    for label in ("Hit", "Hint"):
        note = await other.press(table, label)
        assert note.private
        assert "/deal" in note.text
    assert "You: 5" in table.text


async def test_games_are_apart_by_player_and_by_server(harness, player, other):
    elsewhere = harness.join(harness.server(), like=player)
    people = [player, other, elsewhere, harness.in_dm(player)]
    tables = [await person.deal(f"* 5 T {2 + index}") for index, person in enumerate(people)]
    await player.press(tables[0], "Stand")
    assert ["Hit" in table.enabled for table in tables] == [False, True, True, True]
    assert [re.search(r"You: (\d+)", table.text)[1] for table in tables] == ["12", "13", "14", "15"]


async def test_a_thread_shares_its_servers_game(harness, channel, player):
    thread = harness.env.backend.create_thread(channel.id, "side", player.id)
    player.channel = simcord.ChannelHandle(harness.env, channel.guild, thread)
    table = await player.deal("T T T 8")
    player.channel = channel
    await player.slash("stand")
    assert "dealer wins" in table.text

"""Once a table is meant to be private, no route draws it in the public message that it was in."""

import pytest
from simcord.results import ResponseMessage

from tests.harness.bot import Shown

LOW, LOST = "* 789 234 234 234 234", "A T T 23456"
MOVED = "player's table has moved."


def moves_shown(table):
    return int(table.id_of("Hit").rpartition(":")[2])


@pytest.fixture(params=["the player's setting", "the server's setting"])
def go_private(request, player, admin):
    if request.param.startswith("the player"):
        return lambda: player.slash("style", private=True)
    return lambda: admin.slash("casino set", private_tables=True)


@pytest.fixture
def assert_it_left(harness, channel, other):
    def check(public, words):
        """Returns the private table, which is the only one left."""
        assert [message.content for message in channel.history(viewer=other.actor)] == [MOVED]
        assert (public.message.embeds, public.message.attachments, public.rows) == ([], [], [])
        seen = [
            Shown(ResponseMessage(harness.env, each))
            for each in harness.env.backend.messages[channel.id].values()
        ]
        [table] = [shown for shown in seen if "Hit" in shown.buttons]
        assert table.private
        assert words in table.text
        return table

    return check


@pytest.mark.parametrize(
    ("move", "style", "words"), [("hit", "text", "Bet 100"), ("stand", "picture", "Net")]
)
async def test_a_typed_move(player, go_private, assert_it_left, move, words, style):
    await player.slash("style", style=style)
    public = await player.deal(LOW, bet="100")
    await go_private()
    await player.slash(move)
    assert_it_left(public, words)


async def test_the_private_table_then_stays_where_it_is(harness, player, go_private, assert_it_left):
    public = await player.deal(LOW, bet="100")
    await go_private()
    await player.slash("hit")
    table = assert_it_left(public, "Bet 100")
    await harness.restart()
    await player.slash("hit")
    assert moves_shown(table) == 2
    await player.press(table, "Stand")
    assert "Net" in table.text


async def test_a_typed_daily_at_a_broke_table(player, go_private, assert_it_left):
    public = await player.deal(LOST, bet="all")
    await go_private()
    await player.slash("daily")
    assert_it_left(public, "Balance 500")


async def test_a_retried_bet(player, go_private, assert_it_left):
    public = await player.deal(LOST, bet="100")
    refusal = await player.answer_box(public, "Change bet", "plenty")
    await go_private()
    player.stack(LOW)
    await player.answer_box(refusal, "Change bet", "250")
    table = assert_it_left(public, "Bet 250")
    await player.slash("hit")
    assert moves_shown(table) == 1


@pytest.mark.parametrize("label", ["Hit", "Stand"])
async def test_a_move(player, go_private, assert_it_left, label):
    public = await player.deal(LOW, bet="100")
    await go_private()
    await player.press(public, label)
    assert_it_left(public, "Balance")


async def test_a_second_tap(player, go_private, assert_it_left):
    public = await player.deal(LOW, bet="100")
    hit = public.id_of("Hit")
    await player.press(public, "Hit")
    await go_private()
    await player.press_id(public, hit)
    assert_it_left(public, "Bet 100")


@pytest.mark.parametrize(
    ("bet", "label", "words"),
    [
        ("100", "Deal", "Bet 100"),
        ("100", "2× (200)", "Bet 200"),
        ("all", "Daily chips", "Balance 500"),
    ],
)
async def test_a_button_after_the_round(player, go_private, assert_it_left, bet, label, words):
    public = await player.deal(LOST, bet=bet)
    await go_private()
    await player.press(public, label)
    assert_it_left(public, words)


async def test_play_free(player, admin, go_private, assert_it_left):
    await admin.slash("casino set", daily_chips=0)
    public = await player.deal(LOST, bet="all")
    await go_private()
    await player.press(public, "Play free")
    assert_it_left(public, "Dealer")


@pytest.mark.parametrize(("typed", "words"), [("250", "Bet 250"), ("plenty", "Bet 100")])
async def test_a_bet_typed_in_the_box(player, go_private, assert_it_left, typed, words):
    public = await player.deal(LOST, bet="100")
    await go_private()
    await player.answer_box(public, "Change bet", typed)
    assert_it_left(public, words)


async def test_a_deal_that_is_refused(player, admin, go_private, assert_it_left):
    public = await player.deal(LOST, bet="100")
    await go_private()
    await admin.slash("casino ban", player=player.actor)
    await player.press(public, "Deal")
    assert_it_left(public, "Bet 100")


async def test_deal_in_mid_round(player, go_private, assert_it_left):
    public = await player.deal(LOW, bet="100")
    await go_private()
    await player.slash("deal")
    assert_it_left(public, "Bet 100")


async def test_bringing_the_table_to_an_old_public_copy(harness, player, go_private, assert_it_left):
    public = await player.deal(LOW, bet="100")
    await go_private()
    await harness.env.advance_time(16 * 60)
    await player.slash("deal")
    await player.press(public, "Hit")
    await player.press(public, "Bring my table here")
    assert_it_left(public, "Bet 100")


async def test_a_table_dealt_in_private_is_edited_where_it_is(player, go_private):
    await go_private()
    table = await player.deal(LOW, bet="100")
    await player.slash("hit")
    assert moves_shown(table) == 1

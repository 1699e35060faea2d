import re

import pytest

from tests.support import cases

MOVES = ["Double", "Split", "Surrender"]


async def test_the_stake_leaves_at_the_deal_and_the_result_pays(player):
    table = await player.deal("8 T T T", bet="100")
    assert "Bet 100 · Balance 900" in table.text
    assert table.rows == [["Hit", "Stand", "Deal", "Hint"], MOVES, ["½ (50)", "2× (200)", "Change bet"]]
    assert table.enabled == {"Hit", "Stand", "Hint", *MOVES}
    await player.press(table, "Stand")
    assert "Bet 100 · Net +100 · Balance 1,100" in table.text
    assert table.rows == [
        ["Hit", "Stand", "Deal", "Review"],
        ["Daily chips"],
        ["½ (50)", "2× (200)", "Change bet"],
    ]


@pytest.mark.parametrize(
    ("cards", "moves", "words", "money"),
    [
        ("* 5 A T", [], "Blackjack: you win", "Net +150 · Balance 1,150"),
        ("A T T 5", [], "Dealer has blackjack: dealer wins", "Net -100 · Balance 900"),
        ("A T T A", [], "You both have blackjack: push", "Net 0 · Balance 1,000"),
        ("T T T T", ["Stand"], "Tie at 20: push", "Net 0 · Balance 1,000"),
        ("T T 5 6 T", ["Double"], "Your 21 beats 20", "Bet 200 · Net +200 · Balance 1,200"),
        ("T T T 6", ["Surrender"], "You surrendered", "Net -50 · Balance 950"),
        (
            "T A T 5",
            ["Insurance"],
            "you were insured: you break even",
            "Insurance +100 · Net 0 · Balance 1,000",
        ),
        ("8 A T T", ["Insurance", "Stand"], "Your 20 beats 19", "Insurance -50 · Net +50 · Balance 1,050"),
        ("T A T A", ["Insurance"], "you win even money", "Net +100 · Balance 1,100"),
        ("9 A T T", ["Insurance", "Stand"], "you lose only your insurance", "Net -50 · Balance 950"),
        ("T A T 5", ["No insurance"], "Dealer has blackjack", "Net -100 · Balance 900"),
    ],
)
async def test_results(player, cards, moves, words, money):
    table = await player.deal(cards, bet="100")
    layout = [len(row) for row in table.rows]
    for move in moves:
        await player.press(table, move)
        # Daily chips may take the second row, whose moves are over.
        assert [len(MOVES if row == ["Daily chips"] else row) for row in table.rows] == layout
    assert words in table.text
    assert money in table.text


async def test_split_hands_are_marked_and_settled_apart(player):
    table = await player.deal("8 T T T T 5", bet="100")
    await player.press(table, "Split")
    assert re.search("👉 Hand 1: 20 · .* · in play", table.text)
    assert "Bet 100 + 100 · Balance 800" in table.text
    assert "Now play hand 2. It has 15" in (await player.slash("stand")).text
    assert re.findall("👉 (.*?) ·", table.text) == ["Hand 2: 15"]
    await player.press(table, "Stand")
    for line in (r"Hand 1: 20 .* won \(\+100\)", r"Hand 2: 15 .* lost \(-100\)", "you break even"):
        assert re.search(line, table.text)


async def test_insurance_comes_before_any_move(player):
    table = await player.deal("5 A T 5", bet="100")
    assert table.enabled == {"Insurance", "No insurance", "Hint"}
    assert "It costs 50 chips" in table.text
    assert "First press Insurance or No insurance" in (await player.slash("hit")).text
    await player.press(table, "No insurance")
    assert "no blackjack" in table.text


async def test_the_server_checks_what_the_buttons_would_not_allow(player):
    table = await player.deal("* 5 T 2", bet="600")
    assert table.enabled == {"Hit", "Stand", "Surrender", "Hint"}
    assert "costs 600 chips, and you have 400" in (await player.press_id(table, table.id_of("Double"))).text
    assert "Split isn't allowed" in (await player.press_id(table, table.id_of("Split"))).text
    await player.press_id(table, table.id_of("Deal"))
    assert "Bet 600 · Balance 400" in table.text


@pytest.mark.parametrize(("label", "bet"), [("Deal", 100), ("½ (50)", 50), ("2× (200)", 200)])
async def test_one_tap_deals_again_from_the_opening_bet(player, label, bet):
    table = await player.deal("T T 5 6 T", bet="100")
    await player.press(table, "Double")
    player.stack("* 5 T 2")
    await player.press(table, label)
    assert f"Bet {bet} · Balance {1200 - bet:,}" in table.text


async def test_the_table_does_not_offer_what_a_player_cant_have(player):
    await player.slash("daily")
    table = await player.deal("T A T 5", bet="all")
    assert "more than you have. Press No insurance" in table.text
    await player.press(table, "No insurance")
    assert "Press Earn chips" in table.text


async def test_practice_is_free_and_off_the_leaderboard(player):
    table = await player.deal("T T 5 6 T", table="casino")
    await player.press(table, "Double")
    assert "you win" in table.text
    assert table.rows[1:] == [MOVES]
    assert await player.balance() == 1000
    assert "Nobody is on this leaderboard yet" in (await player.slash("leaderboard")).text


async def test_a_bet_on_classic_is_refused_with_the_reason(player):
    reply = await player.slash("deal", bet="100", table="classic")
    assert reply.private
    assert "its rules favour you" in reply.text


async def test_a_new_bet_during_a_round_takes_nothing(player):
    await player.deal("* 5 T 2", bet="100")
    table = await player.slash("deal", bet="500")
    assert "Your new bet was not placed" in table.text
    assert "Bet 100 · Balance 900" in table.text


async def test_the_reference_bets(harness, channel, admin):
    for case in cases("bets")["bets"]:
        player = harness.join(channel)
        await admin.slash("casino grant", player=player.actor, amount=4000)
        reply = await player.slash("deal", bet=case["typed"])
        if case["stake"]:
            assert f"Bet {case['stake']:,} ·" in reply.text, case
        else:
            assert reply.private, case
            assert await player.balance() == 5000, case


async def test_an_ambiguous_bet_is_refused_with_both_readings(player):
    assert "could mean 1,500 or 1,500,000" in (await player.slash("deal", bet="1,500k")).text


async def test_autocomplete_offers_what_the_player_can_afford(channel, player):
    async def offered(typed):
        return [choice["value"] for choice in await player.actor.autocomplete(channel, "deal", "bet", typed)]

    assert await offered("") == ["10", "25", "50", "100", "250", "500", "1000"]
    assert await offered("25") == ["25", "250"]
    assert await offered("2000") == []
    assert await offered("33%") == ["330"]

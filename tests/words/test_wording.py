"""A table's words agree with each other, and with its chips."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from blackjack import CASINO
from cogs.core.results import headline
from tests.support import ENGLISH, played

SIX_TO_FIVE = replace(CASINO, blackjack_pays=Fraction(6, 5))


@pytest.mark.parametrize(
    ("shoe", "moves", "options", "net", "words"),
    [
        ("Ks 5d 8h 8s 4c Kc Kd Kh", "split double stand", {}, -100, "Split hands: you lose overall"),
        ("Ks 5d 8h 8s 4c Kc Kd Kh", "split hit stand", {}, 0, "Split hands: you break even"),
        ("Ks 5d 8h 8s 4c Kd Kh", "split stand stand", {}, 200, "Dealer busts with 25: you win overall"),
        (
            "7s Ad 8h 8s Ac 9d",
            "insure split stand stand",
            {},
            -50,
            "Split hands break even: you lose only your insurance",
        ),
        ("9s Ad Kh Qs", "insure stand", {}, -50, "Tie at 20: you lose only your insurance"),
        ("8s Ad Kh Qs", "insure stand", {}, 50, "Your 20 beats 19: you win. You lose your insurance"),
        ("Ks Ad Kh 5s", "insure", {}, 0, "Dealer has blackjack, but you were insured: you break even"),
        (
            "Ks Ad Kh 5s",
            "insure",
            {"bet": 15},
            -1,
            "Dealer has blackjack, but you were insured: you lose only 1 chip",
        ),
        ("Ks Ad Kh As", "insure", {"bet": 0}, 0, "Blackjack: you win even money"),
        (
            "Ks Ad Kh As",
            "insure",
            {"rules": SIX_TO_FIVE},
            100,
            "You both have blackjack: your insurance wins",
        ),
        ("5s Ad Kh As", "insure", {"rules": SIX_TO_FIVE}, 70, "Blackjack: you win. You lose your insurance"),
    ],
)
def test_headlines(shoe, moves, options, net, words):
    view = played(shoe, moves, **options).view
    assert (view.net, headline(ENGLISH, view)) == (net, words)


async def test_an_ace_is_an_ace_and_free_insurance_has_no_price(player):
    table = await player.deal("5 A T 5", table="casino")
    assert "Dealer shows an ace" in table.text
    assert "extra bet that the dealer has blackjack" in table.text
    assert "your bet" not in table.text


@pytest.mark.parametrize("hole", ["T", "5"])
async def test_insuring_a_blackjack_is_even_money(player, hole):
    table = await player.deal(f"{hole} A A T", bet="100")
    assert "Even money? Insure your blackjack, and you are sure to win 100 chips." in table.text
    await player.press(table, "Insurance")
    assert "🏆 Blackjack: you win even money" in table.text
    assert "Net +100" in table.text


async def test_a_hands_result_cant_break_across_lines(player):
    table = await player.deal("T T T T 2345", bet="50")
    for move in ("Split", "Stand", "Stand"):
        if move in table.enabled:
            await player.press(table, move)
    assert re.search("·\u00a0lost\u00a0\\(-50\\)\n", table.embed.description)
    assert (table.embed.title, table.embed.fields) == (None, [])

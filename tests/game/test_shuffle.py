import itertools
import math
from collections import Counter

import pytest

from blackjack import new_shuffled_deck
from blackjack.game.cards import DECK
from blackjack.game.shuffle import Seeds, Shoe


def standard_score(counts, cells):
    """How many standard deviations the chi-square statistic lies from a uniform draw's."""
    expected = sum(counts.values()) / len(cells)
    chi_square = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return (chi_square - (len(cells) - 1)) / math.sqrt(2 * (len(cells) - 1))


@pytest.mark.parametrize("packs", [1, 6])
def test_a_new_deck_is_whole_with_its_first_card_face_down(packs):
    deck = new_shuffled_deck(packs=packs)
    assert [card.face_down for card in deck] == [True] + [False] * (52 * packs - 1)
    assert Counter(card.turned(face_down=False) for card in deck) == Counter(DECK * packs)


def test_decks_differ_unless_they_share_a_seed():
    assert new_shuffled_deck() != new_shuffled_deck()
    assert new_shuffled_deck(seed="a") == new_shuffled_deck(seed="a") != new_shuffled_deck(seed="b")


def test_each_seed_changes_the_shoe():
    seeds = [Seeds("a", "b", 1), Seeds("x", "b", 1), Seeds("a", "x", 1), Seeds("a", "b", 2)]
    assert len({tuple(Shoe(1, each)) for each in seeds}) == 4


def test_the_order_of_reading_does_not_matter():
    shoe = Shoe(2, Seeds("a"))
    assert [shoe[-1], shoe[7], *shoe[:3]] == [list(Shoe(2, Seeds("a")))[i] for i in (103, 7, 0, 1, 2)]


def test_every_card_is_equally_likely_in_every_position():
    counts = Counter(pair for n in range(4000) for pair in enumerate(Shoe(1, Seeds("uniform", "", n))))
    assert abs(standard_score(counts, list(itertools.product(range(52), DECK)))) < 4


def test_the_first_two_cards_are_independent():
    counts = Counter(tuple(Shoe(1, Seeds("pairs", "", n))[:2]) for n in range(40_000))
    assert abs(standard_score(counts, list(itertools.permutations(DECK, 2)))) < 4


def test_a_seed_stays_out_of_reprs():
    assert "secret" not in repr(Seeds("secret")) + repr(Shoe(1, Seeds("secret")))

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import Card, calculate_hand_score
from blackjack.game.cards import DECK, is_soft
from tests.support import cards


@pytest.mark.parametrize("text", ["Q♦", "qd", " QD ", "Q♦\ufe0f", "q♦\ufe0e"])
def test_a_card_parses_as_people_write_it(text):
    card = Card.parse(text)
    assert (card.face, card.value, card.suit, card.color) == ("Q♦", "Q", "♦", "red")
    assert (card.score, card.visible_score, card.face_down) == (10, 10, False)


@pytest.mark.parametrize("text", ["", "Q", "1s", "11h", "Qx", "??", "♦Q"])
def test_what_is_no_card_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="like Q♦"):
        Card.parse(text)


def test_a_face_down_card_shows_nothing():
    card = Card.parse("10s").turned(face_down=True)
    assert (card.face, str(card), card.visible_score) == ("??", "??", 0)
    assert (card.value, card.score, card.color) == (10, 10, "black")


def test_the_visible_score_leaves_out_the_face_down_card():
    hand = [Card.parse("7♠").turned(face_down=True), *cards("Q♦ 2♠")]
    assert calculate_hand_score(hand) == 19
    assert calculate_hand_score(hand, visible_only=True) == 12


@given(st.lists(st.sampled_from(DECK), max_size=10))
def test_the_score_is_the_best_way_to_count_the_aces(hand):
    totals = {
        sum(way) for way in itertools.product(*[(1, 11) if c.value == "A" else (c.score,) for c in hand])
    }
    best = max((total for total in totals if total <= 21), default=min(totals))
    assert calculate_hand_score(hand) == best
    assert is_soft(hand) == (best != min(totals))

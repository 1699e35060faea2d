from itertools import combinations

import pytest
from PIL import Image

from blackjack.art.cards import INDEX, card_emojis, card_sprite
from blackjack.art.glyphs import suit_mask
from blackjack.art.palette import INK, RED
from blackjack.game.cards import DECK, HIDDEN, SUITS
from tests.art.pictures import changed, colors, decoded


@pytest.fixture(scope="module")
def emojis():
    return [decoded(data) for data in card_emojis([*DECK, HIDDEN])]


def test_emojis_are_within_discords_limits():
    for data in card_emojis([*DECK, HIDDEN]):
        assert (decoded(data).format, decoded(data).size) == ("PNG", (128, 128))
        assert len(data) < 256 * 1024


def test_every_emoji_differs_from_the_rest_at_22_px_in_grey(emojis):
    tiny = [emoji.resize((22, 22), Image.Resampling.LANCZOS) for emoji in emojis]
    assert len(tiny) == 53
    assert all(changed(first, second) for first, second in combinations(tiny, 2))


def test_suits_differ_in_shape_at_10_px():
    assert all(changed(suit_mask(a, 10), suit_mask(b, 10), by=128) for a, b in combinations(SUITS, 2))


def test_each_face_is_in_its_suits_ink(emojis):
    for card, emoji in zip(DECK, emojis[:52], strict=True):
        assert colors(emoji) & {RED, INK} == {RED if card.color == "red" else INK}


def test_every_face_down_card_gives_the_same_back():
    assert len(set(card_emojis([card.turned(face_down=True) for card in DECK[::5]]))) == 1


def test_a_covered_card_keeps_all_its_ink_in_the_corner_that_shows():
    width = 100
    corner = (0, 0, round(INDEX[0] * width), round(INDEX[1] * width))
    corners = set()
    for card in DECK:
        sprite = card_sprite(card, width, covered=True).copy()
        corners.add(sprite.crop(corner).tobytes())
        sprite.paste(0, corner)
        assert not colors(sprite) & {RED, INK}
    assert len(corners) == 52

from itertools import combinations, pairwise

import pytest

from blackjack.art.cards import INDEX, card_size
from blackjack.art.layout import Box, fan, hand_boxes, matched_fans


@pytest.mark.parametrize("box", [Box(186, 326, 614, 510), Box(30, 332, 200, 469), Box(0, 0, 120, 137)])
def test_any_hand_stays_in_its_box_with_every_index_showing(box):
    for count in range(1, 23):
        places = fan(count, box)
        width, height = card_size(places.card_width)
        assert len(places.corners) == count
        for x, y in places.corners:
            assert box.left <= x <= box.right - width
            assert box.top <= y <= box.bottom - height
        for (x, y), (later_x, later_y) in combinations(places.corners, 2):
            assert later_x - x >= INDEX[0] * width or later_y - y >= INDEX[1] * width


def test_cards_overlap_before_they_shrink():
    three, six, twenty = (fan(count, Box(0, 0, 428, 184)) for count in (3, 6, 20))
    assert (three.overlaps, six.overlaps) == (False, True)
    assert three.card_width == six.card_width > twenty.card_width


def test_seats_fill_the_box_and_widen_for_a_long_hand():
    boxes = hand_boxes([2, 12, 3, 1], Box(20, 0, 780, 100))
    assert (boxes[0].left, boxes[-1].right) == (20, 780)
    assert all(left.right == right.left for left, right in pairwise(boxes))
    assert boxes[1].width > 2 * boxes[0].width


def test_split_hands_share_a_card_size_unless_one_is_very_long():
    boxes = [Box(0, 0, 190, 150)] * 2
    assert len({places.card_width for places in matched_fans([2, 4], boxes)}) == 1
    short, long = matched_fans([2, 21], boxes)
    assert short.card_width > long.card_width

"""Where cards go: the geometry of hands, with no drawing."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from blackjack.art.cards import INDEX, card_size

# A short list, so that few sprites are ever drawn.
_CARD_WIDTHS = (128, 116, 104, 92, 80, 70, 62, 54, 46, 38, 30)
_SMALLEST_SHARED = 80
_GAP = 8
_LOOSEST_OVERLAP = 0.5


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Fan(NamedTuple):
    card_width: int
    corners: list[tuple[int, int]]
    """Each card's top left, in the order to draw them."""
    overlaps: bool


def fan(count: int, box: Box, largest: int = _CARD_WIDTHS[0]) -> Fan:
    """The largest cards that fit the box, in as few rows as they can, with every index in sight."""
    for card_width in _CARD_WIDTHS:
        width, height = card_size(card_width)
        index_width, index_height = (math.ceil(share * width) for share in INDEX)
        rows = math.ceil(count / max(1, 1 + (box.width - width) // index_width))
        spare_height = box.height - height - (rows - 1) * index_height
        if width <= min(largest, box.width) and spare_height >= 0:
            break
    columns = math.ceil(count / rows)
    widest_step = (box.width - width) // max(1, columns - 1)
    overlaps = rows > 1 or widest_step < width + _GAP
    step = min(widest_step, round(width * _LOOSEST_OVERLAP)) if overlaps else width + _GAP
    left = box.left + (box.width - width - (columns - 1) * step) // 2
    top = box.top + spare_height // 2
    corners = [(left + i % columns * step, top + i // columns * index_height) for i in range(count)]
    return Fan(width, corners, overlaps)


def matched_fans(card_counts: Sequence[int], boxes: Sequence[Box]) -> list[Fan]:
    """Fans with cards of one size, except that a very long hand doesn't shrink the others with it."""
    hands = list(zip(card_counts, boxes, strict=True))
    shared = max(_SMALLEST_SHARED, min(fan(count, box).card_width for count, box in hands))
    return [fan(count, box, shared) for count, box in hands]


def hand_boxes(card_counts: Sequence[int], box: Box) -> list[Box]:
    """The box cut into a column for each hand. They are equal until a long hand needs more room."""
    shares = [4 + min(max(count, 3), 12) for count in card_counts]
    edges = [box.left + box.width * share // sum(shares) for share in accumulate(shares, initial=0)]
    return [box._replace(left=left, right=right) for left, right in pairwise(edges)]

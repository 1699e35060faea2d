"""Stacks of chips, seen from the player's seat."""

from functools import lru_cache

from PIL import Image, ImageDraw

from blackjack.art.palette import BLACK, NAVY, PAPER, Color, mix
from blackjack.art.shapes import OVERSAMPLE

_TALLEST = 5
_TILT = 0.56
"""A chip's height on the screen, in widths."""
_THICKNESS = 0.115

# The usual casino colours, but blue for 25, as green is lost on the felt.
_DENOMINATIONS: dict[int, Color] = {
    1: (226, 228, 234),
    5: (212, 44, 52),
    25: (44, 112, 222),
    100: (44, 46, 56),
    500: (134, 72, 198),
    1_000: (232, 172, 40),
    5_000: (236, 112, 36),
    25_000: (226, 84, 156),
    100_000: (30, 170, 200),
    1_000_000: (138, 28, 56),
}


def chip_stack(amount: int, width: int) -> Image.Image:
    """A sprite that suggests the amount, which is written beside it. It is a lone chip only for 1."""
    chips: list[Color] = []
    left = amount
    for value, color in reversed(_DENOMINATIONS.items()):
        if value == 1 or 2 * value <= amount:
            count, left = divmod(left, value)
            chips += [color] * min(count, _TALLEST - len(chips))
    rise = round(width * _THICKNESS)
    sprites = [_chip(color, width, turned=level % 2 == 1) for level, color in enumerate(chips)]
    stack = Image.new("RGBA", (width, sprites[0].height + rise * (len(sprites) - 1)))
    for level, sprite in enumerate(sprites):
        stack.alpha_composite(sprite, (0, stack.height - sprite.height - level * rise))
    return stack


@lru_cache(maxsize=64)
def _chip(color: Color, width: int, *, turned: bool) -> Image.Image:
    side, face, rim = (round(width * share) * OVERSAMPLE for share in (1, _TILT, _THICKNESS))
    spots = NAVY if color == _DENOMINATIONS[1] else PAPER

    top = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(top)
    pen.ellipse((0, 0, side - 1, side - 1), fill=color)
    for angle in range(30 * turned, 360, 60):
        pen.pieslice((0, 0, side - 1, side - 1), angle - 11, angle + 11, fill=spots)
    for radius, paint in ((0.36, color), (0.28, spots), (0.245, color)):
        pen.circle((side / 2, side / 2), side * radius, fill=paint)
    top = top.resize((side, face), Image.Resampling.NEAREST)

    # The rim is the face swept downwards in shade, which carries its spots over the edge.
    chip = Image.new("RGBA", (side, face + rim))
    outline = top.getchannel("A")
    shaded = Image.blend(top, Image.new("RGBA", top.size, BLACK), 0.28)
    for drop in range(rim, 0, -1):
        chip.paste(shaded if drop < rim - OVERSAMPLE else mix(color, BLACK, 0.7), (0, drop), outline)
    chip.alpha_composite(top)
    return chip.reduce(OVERSAMPLE)

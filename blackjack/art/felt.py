"""The empty table: felt, rail, deck and the rule printed on it."""

import math
from fractions import Fraction
from functools import lru_cache

from PIL import Image, ImageFilter, ImageOps

from blackjack.art.cards import card_sprite
from blackjack.art.palette import BLACK, GOLD, Color, mix
from blackjack.art.shapes import Point, rounded, rounded_outline, stamp, stroked
from blackjack.art.text import label, text_width
from blackjack.game.cards import HIDDEN
from blackjack.game.rules import Rules

# Twice the 400 by 300 that Discord shows on a desktop.
WIDTH, HEIGHT = 800, 600
RAIL = 12
BAND_Y = 278
"""The middle of the printed band that parts the dealer from the player."""

_LIT: Color = (26, 128, 84)
_SHADED: Color = (6, 58, 42)
_WOOD: Color = (84, 48, 28)
_PRINT = mix(_LIT, GOLD, 0.72)
_DECK_CORNER = (654, 52)
_BAND_RADIUS = 2000
_BAND_HEIGHT = 50
_MOTTO_SIZE = 26
_MOTTO_SPACING = 4


def motto(rules: Rules) -> str:
    if not rules.has_blackjacks:
        return "21 WINS AT ONCE"
    pays = Fraction(rules.blackjack_pays)
    return f"BLACKJACK PAYS {pays.numerator} TO {pays.denominator}"


@lru_cache(maxsize=8)
def felt(printed: str) -> Image.Image:
    """The cached table with these words in its band: copy it before drawing on it."""
    image = _bare_felt().copy()
    # Lettered at twice the size, or whole pixels would make the letters hop along the curve.
    lettering, size = Image.new("L", (2 * WIDTH, 2 * HEIGHT)), 2 * _MOTTO_SIZE
    advances = [text_width(letter, size) / 2 + _MOTTO_SPACING for letter in printed]
    along = -sum(advances) / 2
    for letter, advance in zip(printed, advances, strict=True):
        angle = (along + advance / 2) / _BAND_RADIUS
        x, y = _on_band(angle)
        mask = label(f" {letter} ", size).rotate(math.degrees(angle), Image.Resampling.BICUBIC)
        lettering.paste(255, (round(2 * x - mask.width / 2), round(2 * y - mask.height / 2)), mask)
        along += advance
    image.paste(_PRINT, mask=lettering.reduce(2))
    return image


def _on_band(angle: float, offset: float = 0) -> Point:
    radius = _BAND_RADIUS + offset
    return WIDTH / 2 + radius * math.sin(angle), BAND_Y - _BAND_RADIUS + radius * math.cos(angle)


@lru_cache(maxsize=1)
def _bare_felt() -> Image.Image:
    size, centre = (WIDTH, HEIGHT), (WIDTH / 2, HEIGHT / 2)
    # No grain: it would vanish at the size shown and still double the file.
    light = Image.radial_gradient("L").point([round(255 * (level / 255) ** 1.6) for level in range(256)])
    cloth = ImageOps.colorize(light, _LIT, _SHADED).resize(size, Image.Resampling.BILINEAR)

    reach = math.asin(WIDTH / 2 / _BAND_RADIUS)
    edges = [
        [_on_band(reach * step / 20, side * _BAND_HEIGHT / 2) for step in range(-20, 21)] for side in (-1, 1)
    ]
    top = int(edges[0][0][1]) - 2
    strip = (WIDTH, BAND_Y + _BAND_HEIGHT - top)
    lines = stroked([[(x, y - top) for x, y in edge] for edge in edges], strip, 2)
    stamp(cloth, lines, (WIDTH / 2, top + strip[1] / 2), GOLD, opacity=0.5)

    inside = (WIDTH - 2 * RAIL, HEIGHT - 2 * RAIL)
    rail = Image.new("L", size, 255)
    rail.paste(0, (RAIL, RAIL), rounded(inside, 30))
    stamp(cloth, rail.filter(ImageFilter.BoxBlur(9)), centre, BLACK, opacity=0.7)
    wood = ImageOps.colorize(Image.linear_gradient("L"), _WOOD, mix(_WOOD, BLACK, 0.4)).resize(size)
    cloth.paste(wood, mask=rail)
    stamp(cloth, rounded_outline(inside, 30, 2), centre, mix(_WOOD, GOLD, 0.6))
    _deck(cloth)
    return cloth


def _deck(cloth: Image.Image) -> None:
    """Small and askew, so that nobody takes it for one of the dealer's cards."""
    back = card_sprite(HIDDEN, 128).rotate(-24, Image.Resampling.BICUBIC, expand=True).reduce(2)
    (x, y), shape = _DECK_CORNER, back.getchannel("A")
    stamp(cloth, shape, (x + back.width / 2, y + back.height / 2 + 18), BLACK, opacity=0.3)
    for depth in range(14, -1, -2):
        cloth.paste(back, (x, y + depth), back)

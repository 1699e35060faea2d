"""Each badge as a casino chip, with a sign of its own in the middle."""

import math
from typing import NamedTuple

from PIL import Image

from blackjack.art.palette import BLACK, GOLD, PANEL, PAPER, WHITE, Color, mix
from blackjack.art.shapes import circle, cutout, filled, stamp, stroked, trace
from blackjack.art.text import write
from blackjack.career import Badge

SIDE = 104

_LUCK: Color = (200, 38, 52)
_SKILL: Color = (40, 104, 214)
_STUDY: Color = (130, 70, 196)
_UNEARNED = mix(PANEL, WHITE, 0.07)
_UNEARNED_SIGN = mix(PANEL, WHITE, 0.24)


def _cards(count: int, rows: int = 1) -> str:
    """Small cards side by side, to be counted at a glance."""
    across = count // rows
    pitch, rise = min(104 / across, 40), 104 / rows
    width, height = pitch - 7, min(rise - 9, 70)
    corners = [
        (
            50 + (column - (across - 1) / 2) * pitch - width / 2,
            50 + (row - (rows - 1) / 2) * rise - height / 2,
        )
        for row in range(rows)
        for column in range(across)
    ]
    return " ".join(
        f"M{x},{y} L{x + width},{y} {x + width},{y + height} {x},{y + height}" for x, y in corners
    )


# Filled outlines on a grid of 100.
STAR = "M50,2 L63,34 98,37 71,59 80,94 50,75 20,94 29,59 2,37 37,34"
_FLAME = (
    "M52,0 C56,26 88,38 88,66 C88,87 71,100 50,100 C29,100 12,87 12,66 C12,53 18,43 26,35 "
    "C27,45 31,51 37,54 C33,32 38,13 52,0"
)
_FLAG = "M12,0 L24,0 24,100 12,100 M24,6 C48,-4 66,20 94,8 L94,56 C66,68 48,44 24,54"
_BURST = "M" + " L".join(
    f"{50 + reach * math.sin(step * math.pi / 9):.1f},{50 - reach * math.cos(step * math.pi / 9):.1f}"
    for step, reach in enumerate((50, 26) * 9)
)
_BOLT = "M64,0 L14,58 44,58 34,100 86,40 56,40"
_GRID = " ".join(
    f"M{x},{y} L{x + 26},{y} {x + 26},{y + 26} {x},{y + 26}" for x in (3, 37, 71) for y in (3, 37, 71)
)


class _Emblem(NamedTuple):
    color: Color
    text: str = ""
    shape: str = ""
    """With a text too, it goes small above that."""


_SPADE = "M50,0 C38,21 5,37 5,61 C5,86 38,88 46,71 L34,100 66,100 54,71 C62,88 95,86 95,61 C95,37 62,21 50,0"
_TICK = "M0,56 L16,40 38,62 84,10 100,26 38,94"
_CALENDAR = "M0,20 L100,20 100,80 0,80 M18,0 L34,0 34,20 18,20 M66,0 L82,0 82,20 66,20"
_EMBLEMS = {
    Badge.BLACKJACK: _Emblem(_LUCK, "21"),
    Badge.DOUBLED_21: _Emblem(_LUCK, "2x"),
    Badge.FIVE_CARD_21: _Emblem(_LUCK, "21", _cards(5)),
    Badge.SIX_SEVEN_EIGHT: _Emblem(_LUCK, "678"),
    Badge.THREE_SEVENS: _Emblem(_LUCK, "777"),
    Badge.SIX_CARDS: _Emblem(_LUCK, shape=_cards(6, rows=2)),
    Badge.BLACK_JACK: _Emblem(_LUCK, "AJ", _SPADE),
    Badge.STANDOFF: _Emblem(_LUCK, shape="M6,20 L94,20 94,42 6,42 M6,58 L94,58 94,80 6,80"),
    Badge.LONG_BUST: _Emblem(_LUCK, shape=_BURST),
    Badge.TWIN_ACES: _Emblem(_LUCK, "AA"),
    Badge.FOUR_HANDS: _Emblem(_LUCK, shape=_cards(4, rows=2)),
    Badge.HOT_STREAK: _Emblem(_LUCK, shape=_FLAME),
    Badge.SHARP: _Emblem(_SKILL, "25", _TICK),
    Badge.FLAWLESS: _Emblem(_SKILL, "100", _TICK),
    Badge.SOFT_DOUBLE: _Emblem(_SKILL, "A2x"),
    Badge.WISE_SURRENDER: _Emblem(_SKILL, shape=_FLAG),
    Badge.BEAT_THE_CHART: _Emblem(_SKILL, shape=_BOLT),
    Badge.CHART_LEARNED: _Emblem(_STUDY, shape=_GRID),
    Badge.PERFECT_CHALLENGE: _Emblem(_STUDY, shape=STAR),
    Badge.CHALLENGE_WEEK: _Emblem(_STUDY, "7", _CALENDAR),
}


def emblem(badge: Badge, *, earned: bool) -> Image.Image:
    """One that is still to earn is a dim blank of itself, so that the gaps in a collection show."""
    color, text, shape = _EMBLEMS[badge]
    middle, ink = SIDE / 2, PAPER if earned else _UNEARNED_SIGN
    sprite = _chip(color) if earned else cutout(disc(SIDE - 8, SIDE), _UNEARNED)
    if text and shape:
        stamp(
            sprite, filled(shape, (40 if badge is Badge.FIVE_CARD_21 else 22, 22)), (middle, middle - 17), ink
        )
        write(sprite, text, (middle, middle + 12), 32, ink, max_width=54)
    elif text:
        write(sprite, text, (middle, middle), 42, ink, max_width=64)
    else:
        stamp(sprite, filled(shape, (46, 46)), (middle, middle), ink)
    return sprite


def disc(diameter: int, side: int | None = None) -> Image.Image:
    side = side or diameter
    return filled(circle(50, 50, 50 * diameter / side), (side, side))


def _chip(color: Color) -> Image.Image:
    size, centre = (SIDE, SIDE), (SIDE / 2, SIDE / 2)
    sprite = Image.new("RGBA", size, color)
    spokes = trace("M50,0 L50,100 M0,50 L100,50 M14,14 L86,86 M86,14 L14,86", (SIDE / 100, SIDE / 100))
    stamp(sprite, stroked(spokes, size, 13), centre, PAPER)
    for diameter, paint in ((86, color), (82, GOLD), (77, mix(color, BLACK, 0.3))):
        stamp(sprite, disc(diameter, SIDE), centre, paint)
    sprite.putalpha(disc(SIDE))
    return sprite

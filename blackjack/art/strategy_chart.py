"""A strategy chart as pictures: one for each block, so that Discord shows each at its full width."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from blackjack.art.encoding import png
from blackjack.art.palette import BLACK, GOLD, INK, PANEL, WHITE, Color
from blackjack.art.shapes import Point, circle, filled, rounded, stamp, stroked, trace
from blackjack.art.text import write
from blackjack.coach.chart import UPCARDS, Block, Cell, Chart, Play, Row
from blackjack.coach.repetition import Spot
from blackjack.game.view import Action


class _Sign(NamedTuple):
    sign: str
    """Pen strokes on a 100 by 100 grid."""
    fill: Color
    ink: Color


# From light to dark in clear steps, so that the regions show without colour vision.
LOOKS = {
    Action.HIT: _Sign("M50,27 L50,73 M27,50 L73,50", (244, 246, 248), INK),
    Action.DOUBLE: _Sign(
        "M15,42 L39,68 M39,42 L15,68 M56,35 C60,19 85,20 85,38 C85,50 68,58 56,74 L86,74", (250, 200, 80), INK
    ),
    Action.SPLIT: _Sign("M16,50 L84,50 M33,32 L16,50 L33,68 M67,32 L84,50 L67,68", (96, 172, 240), INK),
    Action.SURRENDER: _Sign("M33,79 L33,22 L75,38 L33,54 M38,33 L60,38 L38,44", (214, 48, 66), WHITE),
    Action.STAND: _Sign("M27,50 L73,50", (24, 72, 56), WHITE),
}
WEAK: Color = (255, 64, 208)

_PITCH, _SIDE = 56, 52
_NAME_WIDTH, _MARGIN = 112, 14
_TYPE = 38


def draw_strategy(chart: Chart, spots: Mapping[Cell, Spot]) -> dict[Block, bytes]:
    """PNGs, with a ring round each of the player's weak spots and a dot on each square learned."""
    return {block: png(_block(block, rows, spots)) for block, rows in chart.blocks.items()}


def row_name(block: Block, row: Row) -> str:
    if block is Block.PAIRS:
        return f"{_rank(row.first)}+{_rank(row.first)}"
    if row.first == row.last:
        return str(row.first)
    return f"{row.first}+" if row.last == 20 else f"{row.first}-{row.last}"


def _rank(score: int) -> str:
    return "A" if score == 11 else str(score)


def _block(block: Block, rows: Sequence[Row], spots: Mapping[Cell, Spot]) -> Image.Image:
    left, top = _MARGIN + _NAME_WIDTH, _MARGIN + _PITCH
    size = left + len(UPCARDS) * _PITCH + _MARGIN, top + len(rows) * _PITCH + _MARGIN
    image = Image.new("RGB", size, PANEL)
    columns = [left + (index + 0.5) * _PITCH for index in range(len(UPCARDS))]
    for x, upcard in zip(columns, UPCARDS, strict=True):
        write(image, _rank(upcard), (x, top - _PITCH / 2), _TYPE, GOLD)
    marks = []
    for index, row in enumerate(rows):
        y = top + (index + 0.5) * _PITCH
        write(image, row_name(block, row), (left - 10, y), _TYPE, WHITE, align="right", max_width=left - 24)
        for x, upcard, play in zip(columns, UPCARDS, row.plays, strict=True):
            _square(image, play, (x, y))
            if spot := spots.get(Cell(block, row.first, upcard)):
                marks.append((spot, LOOKS[play.best].ink, (x, y)))
    for mark in marks:  # Last, as a ring overlaps the next squares.
        _progress(image, *mark)
    image.putalpha(rounded(image.size, 20))
    return image


def _square(image: Image.Image, play: Play, centre: Point) -> None:
    look, (x, y) = LOOKS[play.best], centre
    stamp(image, rounded((_SIDE, _SIDE), 7), centre, look.fill)
    if not play.otherwise or play.otherwise is Action.HIT:
        stamp(image, _sign(look.sign, _SIDE), centre, look.ink)
        return
    second = LOOKS[play.otherwise]
    stamp(image, _sign(look.sign, 44), (x, y - 10), look.ink)
    stamp(image, rounded((_SIDE - 8, 18), 5), (x, y + 15), second.fill)
    stamp(image, _sign(second.sign, 34), (x, y + 15), second.ink)


def _progress(image: Image.Image, spot: Spot, ink: Color, centre: Point) -> None:
    if spot.is_learned:
        stamp(image, filled(circle(50, 50, 50), (12, 12)), (centre[0] + 17, centre[1] - 17), ink)
        return
    for pen, color in ((14, BLACK), (9, WEAK)):
        stamp(image, _sign(circle(50, 50, 42), 68, pen), centre, color)


@cache
def _sign(path: str, side: int, pen: float = 11) -> Image.Image:
    return stroked(trace(path, (side / 100, side / 100)), (side, side), pen * side / 100)

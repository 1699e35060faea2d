"""A player's balance over time, as a line chart."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count

from PIL import Image, ImageChops, ImageDraw

from blackjack.art.chips import chip_stack
from blackjack.art.encoding import png
from blackjack.art.layout import Box
from blackjack.art.palette import GOLD, MUTED, PANEL, WHITE, Color, mix
from blackjack.art.shapes import Point, rounded, stamp, stroked
from blackjack.art.text import grouped, text_width, write

SIZE = (800, 420)

_MARGIN = 30
_TYPE = 32
_MOST_STEPS = 5
_LINE: Color = (62, 207, 142)
_GRID = mix(PANEL, WHITE, 0.16)


def draw_chips_chart(points: Sequence[tuple[int, int]], group_mark: str) -> bytes:
    """A PNG of (unix seconds, balance) points, oldest first. They are spaced evenly, whatever their times."""
    if not points:
        raise ValueError("A chart needs at least one point.")
    balances = [balance for _, balance in points]
    ticks = nice_ticks(min(balances), max(balances))
    labels = [grouped(tick, group_mark) for tick in ticks]
    left = _MARGIN + max(text_width(text, _TYPE) for text in labels) + 16
    plot = Box(left, 116, SIZE[0] - _MARGIN - 12, SIZE[1] - 78)

    def height_of(balance: int) -> float:
        return plot.bottom - plot.height * (balance - ticks[0]) / (ticks[-1] - ticks[0])

    image = Image.new("RGB", SIZE, PANEL)
    for tick, text in zip(ticks, labels, strict=True):
        y = round(height_of(tick))
        image.paste(_GRID, (plot.left, y - 1, plot.right, y + 1))
        write(image, text, (plot.left - 16, y), _TYPE, MUTED, align="right")

    # A lone point is drawn as a level line.
    heights = [height_of(balance) for balance in balances] * (2 if len(balances) == 1 else 1)
    line = [(plot.left + plot.width * i / (len(heights) - 1), y) for i, y in enumerate(heights)]
    _curve(image, line, plot)
    _marker(image, line[-1])
    _headline(image, grouped(balances[-1], group_mark))
    _dates(image, _date(points[0][0]), _date(points[-1][0]), plot)
    image.putalpha(rounded(SIZE, 20))
    return png(image)


def nice_ticks(low: int, high: int) -> range:
    """A few round balances that span low to high, in steps of 1, 2 or 5 times a power of ten."""
    if low == high:
        low, high = low // 2, max(high + high // 2, high + 2)
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        first, last = low // step, -(-high // step)
        if last - first <= _MOST_STEPS:
            break
    return range(first * step, last * step + 1, step)


def _curve(image: Image.Image, line: list[Point], plot: Box) -> None:
    area, fade = Image.new("L", SIZE), Image.new("L", SIZE)
    ImageDraw.Draw(area).polygon([*line, (plot.right, plot.bottom), (plot.left, plot.bottom)], fill=255)
    ramp = Image.linear_gradient("L").point([96 - level // 3 for level in range(256)])
    fade.paste(ramp.resize((plot.width, plot.height)), (plot.left, plot.top))
    image.paste(_LINE, mask=ImageChops.multiply(area, fade))
    image.paste(_LINE, mask=stroked([line], SIZE, 5))


def _marker(image: Image.Image, at: Point) -> None:
    for radius, color in ((16, PANEL), (12, GOLD)):
        stamp(image, rounded((2 * radius, 2 * radius), radius), at, color)


def _headline(image: Image.Image, balance: str) -> None:
    """Chips in the marker's colour say what the number is, and where it is on the line."""
    chips = chip_stack(3_000, 52)
    image.paste(chips, (_MARGIN, 54 - chips.height // 2), chips)
    write(image, balance, (_MARGIN + 68, 54), 44, GOLD, align="left")


def _dates(image: Image.Image, first: str, last: str, plot: Box) -> None:
    y = plot.bottom + 42
    if first == last:
        write(image, first, (plot.centre[0], y), _TYPE, MUTED)
        return
    room = plot.width // 2 - 10
    write(image, first, (plot.left, y), _TYPE, MUTED, align="left", max_width=room)
    write(image, last, (plot.right, y), _TYPE, MUTED, align="right", max_width=room)


def _date(seconds: int) -> str:
    """Year first, the one order that no locale misreads."""
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()

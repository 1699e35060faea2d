"""Smooth shapes. Pillow doesn't anti-alias, so each is drawn large as a mask and then reduced."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from blackjack.art.palette import Color

Point = tuple[float, float]
Size = tuple[int, int]

OVERSAMPLE = 4
_CURVE_STEPS = 14


def trace(path: str, scale: Point, origin: Point = (0, 0)) -> list[list[Point]]:
    """The polylines of an SVG path that uses only the absolute commands M, L and C."""
    lines: list[list[Point]] = []
    for command, arguments in re.findall(r"([MLC])([^MLC]+)", path):
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", arguments)]
        points = [
            (origin[0] + x * scale[0], origin[1] + y * scale[1])
            for x, y in zip(numbers[::2], numbers[1::2], strict=True)
        ]
        if command == "M":
            lines.append([])
        lines[-1] += _curve(lines[-1][-1], *points) if command == "C" else points
    return lines


def _curve(*controls: Point) -> list[Point]:
    start, first, second, end = (complex(*point) for point in controls)
    points = (
        (1 - t) ** 3 * start + 3 * (1 - t) ** 2 * t * first + 3 * (1 - t) * t**2 * second + t**3 * end
        for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    )
    return [(point.real, point.imag) for point in points]


def circle(x: float, y: float, radius: float) -> str:
    """A path of four curves, clockwise from the top."""
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    pull = 0.5523 * radius
    return (
        f"M{x},{top} C{x + pull},{top} {right},{y - pull} {right},{y} "
        f"C{right},{y + pull} {x + pull},{bottom} {x},{bottom} "
        f"C{x - pull},{bottom} {left},{y + pull} {left},{y} C{left},{y - pull} {x - pull},{top} {x},{top} "
    )


def filled(path: str, size: Size) -> Image.Image:
    """The inside of a path drawn on a 100 by 100 grid, stretched to `size`."""
    mask, pen = _large_mask(size)
    for line in trace(path, (mask.width / 100, mask.height / 100), origin=(-0.5, -0.5)):
        pen.polygon(line, fill=255)
    return mask.reduce(OVERSAMPLE)


def stroked(lines: Sequence[Sequence[Point]], size: Size, width: float) -> Image.Image:
    """Polylines, in pixels, with round ends and corners."""
    mask, pen = _large_mask(size)
    for line in lines:
        points = [(x * OVERSAMPLE - 0.5, y * OVERSAMPLE - 0.5) for x, y in line]
        pen.line(points, fill=255, width=round(width * OVERSAMPLE))
        for point in points:
            pen.circle(point, (width * OVERSAMPLE - 1) / 2, fill=255)
    return mask.reduce(OVERSAMPLE)


def _large_mask(size: Size) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (size[0] * OVERSAMPLE, size[1] * OVERSAMPLE))
    return mask, ImageDraw.Draw(mask)


def rounded(size: Size, radius: int) -> Image.Image:
    """A rounded rectangle. Only its corners are oversampled, so a large one is cheap too."""
    disc, mask = _disc(radius), Image.new("L", size, 255)
    for x in (0, 1):
        for y in (0, 1):
            quarter = disc.crop((x * radius, y * radius, (x + 1) * radius, (y + 1) * radius))
            mask.paste(quarter, (x * (size[0] - radius), y * (size[1] - radius)))
    return mask


def rounded_outline(size: Size, radius: int, width: int) -> Image.Image:
    mask = rounded(size, radius)
    mask.paste(0, (width, width), rounded((size[0] - 2 * width, size[1] - 2 * width), radius - width))
    return mask


@lru_cache(maxsize=64)
def _disc(radius: int) -> Image.Image:
    return filled(circle(50, 50, 50), (2 * radius, 2 * radius))


def cutout(mask: Image.Image, color: Color) -> Image.Image:
    """A sprite of one colour, transparent outside the mask."""
    sprite = Image.new("RGBA", mask.size, color)
    sprite.putalpha(mask)
    return sprite


def stamp(image: Image.Image, mask: Image.Image, centre: Point, color: Color, opacity: float = 1) -> None:
    """Paint `color` through a mask that is centred on a point."""
    if opacity < 1:
        mask = mask.point([round(level * opacity) for level in range(256)])
    image.paste(color, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)

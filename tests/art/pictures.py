"""Helpers for looking at encoded pictures."""

from io import BytesIO

from PIL import Image, ImageChops


def decoded(data):
    return Image.open(BytesIO(data))


def changed(first, second, by=60):
    """The box around every pixel whose lightness differs by more than compression explains, or None."""
    difference = ImageChops.difference(first.convert("L"), second.convert("L"))
    return difference.point(lambda level: 255 * (level > by)).getbbox()


def colors(image):
    return {color for _, color in image.convert("RGB").getcolors(image.width * image.height)}

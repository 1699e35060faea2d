"""From images to the bytes that are uploaded."""

from io import BytesIO

from PIL import Image

_QUALITIES = (84, 74, 62, 48)


def png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def jpeg(image: Image.Image, budget: int) -> bytes:
    """At the best quality that fits `budget` bytes, or else at the lowest that still looks right."""
    # WebP is a third smaller, but four times as slow, and most frames fit at the first try.
    for quality in _QUALITIES:
        buffer = BytesIO()
        image.save(buffer, "JPEG", quality=quality, optimize=True)
        if buffer.tell() <= budget:
            break
    return buffer.getvalue()

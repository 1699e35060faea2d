"""From images to the bytes that are uploaded."""

from io import BytesIO

from PIL import Image


def png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def jpeg(image: Image.Image) -> bytes:
    buffer = BytesIO()
    # Colour at full resolution: subsampling smears the red suits.
    image.save(buffer, "JPEG", quality=80, subsampling="4:4:4", optimize=True)
    return buffer.getvalue()

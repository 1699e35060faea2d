"""Portraits of the jack, queen and king: flat shapes on a 100 by 100 grid, painted back to front."""

from functools import lru_cache

from PIL import Image

from blackjack.art.palette import INK, NAVY, PAPER, RED, Color
from blackjack.art.shapes import circle, cutout, filled

COURTS = ("J", "Q", "K")

_SKIN: Color = (250, 214, 178)
_GILT: Color = (232, 172, 40)
_BROWN: Color = (110, 62, 34)
_SILVER: Color = (158, 164, 178)
_MASTER_SIDE = 128

_ROBE = "M4,100 C4,84 20,75 38,73 L62,73 C80,75 96,84 96,100"
_FACE = "M31,30 L69,30 L69,50 C69,63 60,71 50,71 C40,71 31,63 31,50"
_EYES = circle(42, 46, 2.4) + circle(58, 46, 2.4)
_SMILE = "M43,58 C47,60 53,60 57,58 C55,65 45,65 43,58"


def _layers(value: int | str, robe: Color) -> list[tuple[str, Color]]:
    if value == "K":
        return [
            (_ROBE, robe),
            ("M24,76 L38,72 L62,72 L76,76 L58,100 L42,100", _GILT),
            ("M28,30 L72,30 C78,42 80,54 78,64 L22,64 C20,54 22,42 28,30", _SILVER),
            (_FACE, _SKIN),
            ("M29,52 C38,60 42,52 50,54 C58,52 62,60 71,52 C73,72 60,84 50,90 C40,84 27,72 29,52", _SILVER),
            ("M43,61 L57,61 C55,67 45,67 43,61", _SKIN),
            (_EYES, INK),
            ("M26,36 L19,7 L37,19 L50,0 L63,19 L81,7 L74,36", _GILT),
            (circle(50, 25, 4.5), robe),
        ]
    if value == "Q":
        return [
            (
                "M50,22 C24,22 22,44 21,56 C20,66 10,72 16,84 L84,84 C90,72 80,66 79,56 C78,44 76,22 50,22",
                _BROWN,
            ),
            (_ROBE, robe),
            ("M30,74 L70,74 C68,100 32,100 30,74", _GILT),
            ("M43,66 L57,66 L58,73 L64,74 C60,92 40,92 36,74 L42,73", _SKIN),
            ("M50,31 C54,38 62,41 69,42 C71,60 60,71 50,71 C40,71 29,60 31,42 C38,41 46,38 50,31", _SKIN),
            (circle(42, 49, 2.4) + circle(58, 49, 2.4), INK),
            ("M44,60 C48,58 52,58 56,60 C54,66 46,66 44,60", RED),
            ("M31,31 L25,13 L40,20 L50,7 L60,20 L75,13 L69,31 C58,27 42,27 31,31", _GILT),
            (circle(25, 12, 4) + circle(50, 6, 4.5) + circle(75, 12, 4), robe),
        ]
    return [
        (_ROBE, robe),
        ("M28,30 L72,30 C76,42 80,56 74,64 L26,64 C20,56 24,42 28,30", _BROWN),
        ("M43,66 L57,66 L58,74 L50,84 L42,74", _SKIN),
        ("M41,70 L50,82 L59,70 L72,76 L62,92 L50,83 L38,92 L28,76", _GILT),
        (_FACE, _SKIN),
        (_EYES, INK),
        (_SMILE, _BROWN),
        ("M56,24 C60,6 78,0 96,2 C90,16 78,26 56,24", _GILT),
        ("M27,36 C10,30 18,12 44,12 C66,12 82,24 73,36", robe),
        ("M27,32 L73,32 L73,38 L27,38", _GILT),
    ]


@lru_cache(maxsize=6)
def _master(value: int | str, color: str) -> Image.Image:
    size = (_MASTER_SIDE, _MASTER_SIDE)
    image = Image.new("RGBA", size, (*PAPER, 0))
    for path, paint in _layers(value, RED if color == "red" else NAVY):
        image.alpha_composite(cutout(filled(path, size), paint))
    return image


def portrait(value: int | str, color: str, size: tuple[int, int]) -> Image.Image:
    return _master(value, color).resize(size, Image.Resampling.LANCZOS)

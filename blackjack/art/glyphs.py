"""The ranks and suits, as masks of any size."""

from functools import lru_cache

from PIL import Image

from blackjack.art.shapes import circle, filled, stroked, trace

# Pen strokes on a 100 by 100 grid. The shapes are wide open, so that they don't clog when tiny.
_RANKS = {
    "2": "M3,24 C6,8 24,0 49,0 C78,0 96,11 96,28 C96,44 80,54 56,68 L2,100 L100,100",
    "3": "M6,0 L94,0 L44,40 C80,38 100,50 100,69 C100,89 78,100 50,100 C26,100 7,94 0,81",
    "4": "M76,100 L76,0 L68,0 L0,68 L0,72 L100,72",
    "5": "M90,0 L16,0 L8,46 C20,40 34,37 51,37 C80,37 100,49 100,68 C100,88 78,100 49,100 C26,100 8,94 0,83",
    "6": "M82,2 C30,-5 0,24 0,66 C0,88 20,100 50,100 C80,100 100,88 100,69 C100,51 81,40 53,40 "
    "C28,40 6,49 0,66",
    "7": "M0,0 L100,0 L34,100",
    "8": "M50,46 C23,46 7,37 7,23 C7,9 24,0 50,0 C76,0 93,9 93,23 C93,37 77,46 50,46 "
    "C20,46 0,56 0,73 C0,90 20,100 50,100 C80,100 100,90 100,73 C100,56 80,46 50,46",
    "9": "M18,98 C70,105 100,76 100,34 C100,12 80,0 50,0 C20,0 0,12 0,31 C0,49 19,60 47,60 "
    "C72,60 94,51 100,34",
    "10": "M0,12 L14,0 L14,100 M75,0 C92,0 100,14 100,36 L100,64 C100,86 92,100 75,100 "
    "C58,100 50,86 50,64 L50,36 C50,14 58,0 75,0",
    "J": "M48,0 L100,0 L100,68 C100,89 80,100 50,100 C20,100 2,90 0,72",
    "Q": "M47,0 C78,0 94,20 94,49 C94,78 78,98 47,98 C16,98 0,78 0,49 C0,20 16,0 47,0 M56,68 L100,100",
    "K": "M0,0 L0,100 M94,0 L0,62 M36,42 L100,100",
    "A": "M0,100 L47,0 L53,0 L100,100 M16,72 L84,72",
}
_ASPECTS = {"10": 1.12, "J": 0.66, "Q": 0.88, "K": 0.78, "A": 0.9, "4": 0.8}
_DIGIT_ASPECT = 0.74
_WEIGHT = 0.185

# The club's leaves stand well apart: at ten pixels, those notches are all that tell it from a spade.
_SUITS = {
    "♦": "M50,0 C61,18 76,36 92,50 C76,64 61,82 50,100 C39,82 24,64 8,50 C24,36 39,18 50,0",
    "♥": "M50,98 C36,76 1,58 1,30 C1,14 12,4 26,4 C38,4 47,12 50,25 "
    "C53,12 62,4 74,4 C88,4 99,14 99,30 C99,58 64,76 50,98",
    "♠": "M50,0 C38,21 5,37 5,61 C5,74 14,82 26,82 C35,82 42,78 46,71 C45,85 41,94 32,100 L68,100 "
    "C59,94 55,85 54,71 C58,78 65,82 74,82 C86,82 95,74 95,61 C95,37 62,21 50,0",
    "♣": circle(50, 22, 22)
    + circle(22, 62, 22)
    + circle(78, 62, 22)
    + "M42,38 L58,38 C54,48 56,53 64,52 L64,66 L54,64 C54,82 59,94 68,100 L32,100 "
    "C41,94 46,82 46,64 L36,66 L36,52 C44,53 46,48 42,38",
}


@lru_cache(maxsize=256)
def rank_mask(value: int | str, height: int, max_width: int) -> Image.Image:
    rank = str(value)
    natural_width = height * _ASPECTS.get(rank, _DIGIT_ASPECT)
    width = min(round(natural_width), max_width)
    # A squeezed glyph takes a finer pen, or the 0 of a 10 would close up.
    pen = height * _WEIGHT * (width / natural_width) ** 0.6
    lines = trace(_RANKS[rank], ((width - pen) / 100, (height - pen) / 100), origin=(pen / 2, pen / 2))
    return stroked(lines, (width, height), pen)


@lru_cache(maxsize=128)
def suit_mask(suit: str, side: int) -> Image.Image:
    return filled(_SUITS[suit], (side, side))

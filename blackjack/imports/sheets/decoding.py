"""From a file's bytes to text."""

import math
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.imports.sheets.grid import Open

# What Windows saves a CSV in, by Discord's locale. For the rest it is Western Europe's.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "ko": "cp949",
    "zh-CN": "gbk",
    "zh-TW": "cp950",
}
_HEAD = 2**20
"""Bytes that choose the encoding. Decoded whole, a file with an emoji in it takes six times its size."""


def as_text(path: Path, locale: str) -> Open:
    encodings = ["utf_8", "utf_16", "utf_32", _CODE_PAGES.get(locale, "cp1252")]
    # Not judged by its looks: players' names are odd enough to make the right encoding look wrong.
    found = from_bytes(_head(path), steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings).best()
    if found is None:
        raise BadFile(Flaw.NOT_TEXT)
    return partial(path.open, "r", encoding="utf_8_sig" if found.encoding == "utf_8" else found.encoding)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        head = file.read(_HEAD)
    # Where it ends in ASCII, no character of any of these encodings is cut in two.
    ends = (end for end in range(_HEAD, 0, -4) if head[end - 4 : end].isascii())
    return head[: next(ends, _HEAD)]

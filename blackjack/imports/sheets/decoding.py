"""From a file's bytes to text."""

import math
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.imports.sheets.grid import Open

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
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
_WORKBOOKS_AND_DATABASES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format")
_HEAD = 2**20
"""Bytes that choose the encoding. Decoded whole, a file with an emoji in it takes six times its size."""


def as_text(path: Path, locale: str) -> Open:
    head, code_page = _head(path), _CODE_PAGES.get(locale, "cp1252")
    fitting = from_bytes(
        head, steps=1, chunk_size=64, cp_isolation=[*_UNICODE, code_page], threshold=math.inf
    )
    # UTF-16 read as anything else is full of NULs, as is a file that isn't text.
    texts = [each for each in fitting if 20 * str(each).count("\0") <= len(str(each))]
    # Our order of preference comes first: players' names are odd enough to make the right one look wrong.
    found = max(texts, key=lambda each: (each.encoding == "utf_8", each.encoding == code_page), default=None)
    if found is None or head.startswith(_WORKBOOKS_AND_DATABASES):
        raise BadFile(Flaw.NOT_TEXT)
    return partial(path.open, "r", encoding="utf_8_sig" if found.encoding == "utf_8" else found.encoding)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        head = file.read(_HEAD)
    # Where it ends in ASCII, no character of any of these encodings is cut in two.
    ends = (end for end in range(_HEAD, 0, -4) if head[end - 4 : end].isascii())
    return head[: next(ends, _HEAD)]

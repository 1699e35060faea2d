"""JSON, a piece at a time. Parsed whole, a file can take forty times its size in memory."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from blackjack.imports.sheets.flaws import MOST_IDS, MOST_VALUES, BadFile, Flaw

DEEPEST = 30

_PIECE = 4_096
"""A value of up to this many characters is parsed in one go. A larger one is opened, and read in turn."""
_LONGEST_TEXT = 1_000_000
# With the comments and code fences that come along when it is copied from a chat.
_SPACE = re.compile(r"(?:[\s\ufeff]+|```\w*|//.*)*+")
_ID = re.compile("(?<![0-9.])[0-9]{17,19}")
_MARKS = frozenset('{}[]:,"0123456789')
_START = re.compile(
    _SPACE.pattern + r"""(?:\{\s*["'}/0-9]|\[\s*(?:[\[{\]]|["0-9-][^\]\n]*(?:\]\s*\Z|\n|\Z)))"""
)


class Members(NamedTuple):
    """An object. If it has a `start`, each value must be gone through before the next is asked for."""

    pairs: Iterable[tuple[str, "Value"]]
    start: int | None = None


Value = str | float | bool | Members | Iterable["Value"] | None
"""A whole number stays text, as an id is one."""

_DECODER = json.JSONDecoder(object_pairs_hook=Members, parse_int=str, strict=False)


def check_not_too_dense(file: TextIO) -> None:
    """At a glance, as every value but the first of its list follows a comma."""
    commas, ids = 0, set[int]()
    while piece := file.read(16 * _PIECE):
        commas += piece.count(",")
        ids.update(map(int, _ID.findall(piece)))
        if commas > MOST_VALUES:
            raise BadFile(Flaw.TOO_MANY_VALUES)
        if len(ids) > MOST_IDS:
            raise BadFile(Flaw.TOO_MANY_ROWS)


def is_json(start: str) -> bool:
    return bool(_START.match(start))


class Stream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text, self._at = "", 0
        self._lines_dropped = self._characters_dropped = 0

    def documents(self) -> Iterator[Value]:
        """Pages of a list, or the records of a dump, may follow one another."""
        while self._peek():
            yield self._value(0)
            self._take(",")

    def _value(self, depth: int) -> Value:
        if depth > DEEPEST:
            raise BadFile(Flaw.TOO_DEEP)
        first = self._peek()
        if first not in ("[", "{"):
            return self._plain_value()
        self._fill(_PIECE)
        try:
            parsed: tuple[Value, int] = _DECODER.raw_decode(self._text[self._at : self._at + _PIECE])
        except (ValueError, RecursionError):  # Too large, or broken. Going through it will tell which.
            self._at += 1
            if first == "[":
                return (self._value(depth + 1) for _ in self._until("]"))
            pairs = ((self._key(), self._value(depth + 1)) for _ in self._until("}"))
            return Members(pairs, self._characters_dropped + self._at)
        self._at += parsed[1]
        return parsed[0]

    def _plain_value(self) -> Value:
        for size in (_PIECE, _LONGEST_TEXT):
            self._fill(size)
            try:
                parsed: tuple[Value, int] = _DECODER.raw_decode(self._text, self._at)
            except ValueError:
                continue
            self._at = parsed[1]
            return parsed[0]
        is_endless = self._peek() == '"' and self._text.find('"', self._at + 1) < 0 and self._file.read(1)
        raise self._flaw(Flaw.TOO_LONG if is_endless else Flaw.BROKEN_JSON)

    def _key(self) -> str:
        if self._peek() == '"' and isinstance(key := self._plain_value(), str) and self._take(":"):
            return key
        raise self._flaw(Flaw.BROKEN_JSON)

    def _until(self, closing: str) -> Iterator[None]:
        while not self._take(closing):
            yield
            if not self._take(",") and self._peek() != closing:
                raise self._flaw(Flaw.BROKEN_JSON)

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self._at += found
        return found

    def _peek(self) -> str:
        """The next character that isn't a space, or nothing at the end."""
        if (char := self._text[self._at : self._at + 1]) in _MARKS:
            return char
        while True:
            self._fill(_PIECE)
            space = _SPACE.match(self._text, self._at)
            if not space or space.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._at = space.end()

    def _fill(self, size: int) -> None:
        if len(self._text) - self._at < size and (more := self._file.read(size + 16 * _PIECE)):
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._characters_dropped += self._at
            self._text, self._at = self._text[self._at :] + more, 0

    def _flaw(self, flaw: Flaw) -> BadFile:
        return BadFile(flaw, self._lines_dropped + self._text.count("\n", 0, self._at) + 1)

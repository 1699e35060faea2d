"""Balances as files write them. Whether 1.234 is about one or about a thousand is for its column to say."""

import math
import re
import unicodedata
from decimal import Decimal

from blackjack.imports.sheets.cells import bare
from blackjack.imports.sheets.flaws import BadFile, Flaw

Cell = str | int | float
"""Text, or a number of JSON's, which can be read only one way."""
Amount = int | Decimal | None
"""It may be negative, a fraction or infinite. None where the file gives no balance."""

_LONGEST = 60
_MISSING = {"", "null", "none", "nan", "n/a", "na", "\\n"}
_INFINITE = {"infinity", "inf", "∞"}
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "٬": "'", "_": "'", "٫": "."})
_UNIT = re.compile(r"<a?:\w+:[0-9]+>|:[a-z_]+:|chips?|coins?|credits?|points?|usd|eur|gbp|chf|(?:us|r)\$")
_DECORATION = ("Sc", "So", "Cf", "Mn")  # Currency signs, emoji and what is invisible.
_UNUSUAL = re.compile(r"[$\x80-\U0010ffff]")
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_SIGNED = re.compile(r"\( ?(?P<owed>.+?) ?\)|- ?(?P<minus>.+)|(?P<trailing>.+?) ?-|\+? ?(?P<plus>.+)")
_NUMBER = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[.,' ])(?:[0-9]{2,3}(?P=group))*[0-9]{3})"
    r"(?:(?!(?P=group))(?P<point>[.,])(?P<decimals>[0-9]*))?"
    r"(?:e(?P<exponent>[+-]?[0-9]{1,2})| ?(?P<unit>[kmb]))?"
)
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?: ?[kmb])?")


def is_number(cell: str) -> bool:
    _, text = _unsigned(cell)
    return text in _INFINITE or bool(_match(text))


class Notation:
    """Reads a column, and learns what its points and commas mean from the numbers that leave no doubt."""

    def __init__(self, *, comma_may_be_decimal: bool) -> None:
        self._comma_may_be_decimal = comma_may_be_decimal
        self._grouping: set[str | None] = set()
        self._decimal: set[str | None] = set()
        self._padded: set[str] = set()
        self._has_plain_digits = False

    def read(self, cell: Cell, row: int) -> Amount | str:
        """A cell that can be read in two ways comes back as it is, for `settle`."""
        if not isinstance(cell, str):
            return cell if isinstance(cell, int) else None if math.isnan(cell) else Decimal(str(cell))
        sign, text = _unsigned(cell)
        if text.isascii() and text.isdigit():
            self._has_plain_digits = True
            return sign * int(text)
        if doubtful := _DOUBTFUL.fullmatch(text):
            if text.endswith("0"):
                self._padded.add(doubtful[1])
            return cell
        if match := _match(text):
            self._grouping.add(match["group"])
            self._decimal.add(match["point"])
            if match["decimals"] and int(match["exponent"] or 0) > len(match["decimals"]):
                raise BadFile(Flaw.ROUNDED_BALANCE, row, cell)
            return sign * _value(match)
        if text in _INFINITE:
            return Decimal("Infinity")
        if text == "-":  # An accountant's zero.
            return 0
        if bare(cell).casefold() in _MISSING:
            return None
        raise BadFile(Flaw.BAD_BALANCE, row, cell)

    def settle(self, cell: str, row: int) -> Amount:
        """Once the whole column has been read."""
        sign, text = _unsigned(cell)
        mark, other = ",." if "," in text else ".,"
        # A format that wrote 25 as 25.000 would not have left 300 as it is.
        padded = mark in self._padded and self._has_plain_digits
        groups = padded or mark in self._grouping or other in self._decimal
        divides = mark in self._decimal or other in self._grouping
        if groups == divides and (groups or mark == "." or self._comma_may_be_decimal):
            raise BadFile(Flaw.AMBIGUOUS_BALANCE, row, cell)
        match = _match(text if divides else text.replace(mark, ""))
        assert match
        return sign * _value(match)


def _value(match: re.Match[str]) -> int | Decimal:
    whole = match["whole"].replace(match["group"] or " ", "")
    number = Decimal(f"{whole}.{match['decimals'] or ''}e{match['exponent'] or 0}")
    number *= _MULTIPLIERS[match["unit"] or ""]
    return int(number) if number == int(number) else number


def _match(text: str) -> re.Match[str] | None:
    match = _NUMBER.fullmatch(text)
    return match if match and (match["whole"] or match["decimals"]) else None


def _unsigned(cell: str) -> tuple[int, str]:
    """The sign, and the rest without its currency."""
    if len(cell) > _LONGEST and len(cell := bare(cell)) > _LONGEST:
        return 1, ""
    if cell.isascii() and cell.isdigit():
        return 1, cell
    text = _UNIT.sub(" ", bare(cell).casefold().translate(_SIGNS))
    text = _UNUSUAL.sub(_simplify, text)
    match = _SIGNED.fullmatch(" ".join(text.split()))
    if not match or not match.lastgroup:
        return 1, ""
    return 1 if match["plus"] else -1, match[match.lastgroup]


def _simplify(match: re.Match[str]) -> str:
    char = match[0]
    return " " if unicodedata.category(char) in _DECORATION else str(unicodedata.decimal(char, char))

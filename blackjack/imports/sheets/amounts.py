"""Balances as files write them. Whether 1.234 is about one or about a thousand is for its column to say."""

import math
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from blackjack import numerals
from blackjack.imports.sheets.cells import Cell, bare
from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.numerals import Numeral

Amount = int | Fraction | float
"""It may be negative. The only float is infinity."""

_LONGEST = 60
_MISSING = {"", "null", "none", "nan", "n/a", "na", "\\n", "undefined"}
_INFINITE = {"infinity", "inf", "∞"}


def is_number(cell: Cell) -> bool:
    if isinstance(cell, float):
        return True
    text = _tidy(cell)
    return text.lstrip("+-") in _INFINITE or bool(numerals.read(text, ""))


def is_missing(cell: Cell) -> bool:
    return math.isnan(cell) if isinstance(cell, float) else bare(cell).casefold() in _MISSING


class Notation:
    """Reads the balances of one file. It goes through `column` only if one of them leaves a doubt."""

    def __init__(
        self, column: Callable[[], Iterable[Cell]], locale: str, *, comma_may_be_decimal: bool
    ) -> None:
        self._column, self._locale = column, locale
        self._comma_may_be_decimal = comma_may_be_decimal

    def read(self, cell: Cell, row: int) -> Amount | None:
        """None where the file gives no balance."""
        if is_missing(cell):
            return None
        if isinstance(cell, float):
            return math.inf if math.isinf(cell) else _simplest(Fraction(Decimal(repr(cell))))
        text = _tidy(cell)
        if text.isascii() and text.isdigit():
            return int(text)
        if text.lstrip("+-") in _INFINITE:
            return math.inf
        if text == "-":  # An accountant's zero.
            return 0
        if not (numeral := numerals.read(text, self._locale)):
            raise BadFile(Flaw.BAD_BALANCE, row, cell)
        if numeral.is_rounded:
            raise BadFile(Flaw.ROUNDED_BALANCE, row, cell)
        groups = self._point_groups(numeral, has_currency=text != bare(cell)) if numeral.is_doubtful else None
        number, *others = numeral.readings(point_groups=groups)
        if others:
            raise BadFile(Flaw.AMBIGUOUS_BALANCE, row, cell)
        return _simplest(number)

    def _point_groups(self, numeral: Numeral, *, has_currency: bool) -> bool | None:
        grouping, decimal = self._marks
        mark, other = ",." if numeral.point == "," else ".,"
        groups, divides = mark in grouping or other in decimal, mark in decimal or other in grouping
        if groups or divides:
            return None if groups == divides else groups
        # The column doesn't say. Programs write a decimal point in any language, but add no currency to it.
        is_for_people = has_currency if mark == "." else not self._comma_may_be_decimal
        return True if is_for_people and numeral.is_grouped_as_in(self._locale) else None

    @cached_property
    def _marks(self) -> tuple[set[str], set[str]]:
        """Those that the column shows to be grouping, and those that it shows to be decimal points."""
        grouping, decimal, padded, has_plain_digits = set(), set(), set(), False
        for cell in self._column():
            if isinstance(cell, float) or not (numeral := numerals.read(_tidy(cell), self._locale)):
                continue
            grouping.add(numeral.group)
            has_plain_digits |= not (numeral.point or numeral.group or numeral.scales)
            # A format that groups would not have left 25000.000 as it is.
            if not numeral.is_doubtful or numeral.whole_digits > 3:
                decimal.add(numeral.point)
            if numeral.is_doubtful and not numeral.scales and numeral.digits % 10 == 0:
                padded.add(numeral.point)
        # Nor would a format that wrote 25 as 25.000 have left 300 as it is.
        return grouping | padded if has_plain_digits else grouping, decimal


def _tidy(cell: str) -> str:
    if len(cell := bare(cell)) > _LONGEST:
        return "?"
    return cell if cell.isascii() and cell.isdigit() else numerals.tidy(cell)


def _simplest(number: Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number

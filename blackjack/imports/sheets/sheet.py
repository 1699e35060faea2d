"""Finds the rows of a sheet, under whatever title and between whatever separators."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from blackjack.imports.sheets import columns, headings
from blackjack.imports.sheets.amounts import is_number
from blackjack.imports.sheets.cells import bare, looks_like_id
from blackjack.imports.sheets.flaws import LONGEST_ROW, MOST_COLUMNS, MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.grid import Grid, Open, Row
from blackjack.imports.sheets.headings import says

_Line = tuple[int, list[str]]

_SEPARATORS = "\t;|,:= "
# With room for a blank line after each row.
_MOST_LINES = 2 * MOST_ROWS + columns.SAMPLED_ROWS
_LONG_NUMBER = re.compile("[0-9]{15}")
_BEFORE_THOUSANDS = re.compile(r"[^\w]{0,3}[1-9][0-9]{0,2}")
_THOUSANDS = re.compile(r"[0-9]{3}(?:\.[0-9]{1,2})?(?: ?[^\s0-9.:/-]+)?")


class Sheet(Grid):
    def __init__(self, open_: Open) -> None:
        self._open = open_
        self._separator = max(_SEPARATORS, key=self._fit)
        self.comma_may_be_decimal = self._separator == ";"
        first = list(islice(self._lines(self._separator), columns.SAMPLED_ROWS))
        players = [line for line in first if _has_id(line[1])]
        if not players:
            only_a_header = len(first) == 1 and _known_headings(first[0][1])
            raise BadFile(Flaw.EMPTY if not first else Flaw.NOBODY if only_a_header else Flaw.NO_IDS)
        self._header_row, self._header = _header([line for line in first if line[0] < players[0][0]])
        self.has_headings = bool(self._header)
        self._columns = _column_names(self._header)
        self._width = len(self._header or players[0][1])
        self._usual_width = max(self._width, min(len(cells) for _, cells in players))
        self._first_players = [self._row(*line) for line in players]
        self.sample = {
            **dict.fromkeys(self._columns[: self._width], ()),
            **columns.sample_of(self._first_players),
        }
        self._text_columns = self._find_text_columns()

    def rows(self, balances: Sequence[str]) -> Iterator[Row]:
        for number, cells in self._lines(self._separator):
            if number > self._header_row and cells != self._header:
                yield self._row(number, cells)

    def is_player(self, row: Row, user: str, balances: Sequence[str]) -> bool:
        cells = list(map(str, row.cells.values()))
        if _is_remark(cells, row.text(user), row.text(balances[0])):
            return False
        self._check_no_number_is_split(row, cells, max(map(self._columns.index, balances)))
        if not any(column in row.cells for column in balances) or any(map(str.strip, cells[self._width :])):
            raise BadFile(Flaw.RAGGED, row.number)
        if any(row.text(column).endswith("\n") for column in balances):
            raise BadFile(Flaw.OPEN_QUOTE, row.number)
        return True

    def _check_no_number_is_split(self, row: Row, cells: list[str], last_balance: int) -> None:
        """25,000 with no quotes around it is two cells, and pushes the rest of its row to the right."""
        for place in self._possible_splits(cells[: last_balance + 2]):
            pushed = (
                column for column in self._columns[place + 1 : len(cells)] if is_number(row.text(column))
            )
            if (
                cells[place + 1].startswith("0")
                or len(cells) > self._usual_width
                or not self._text_columns.isdisjoint(pushed)
            ):
                raise BadFile(Flaw.SPLIT_NUMBER, row.number, self._separator.join(cells[place : place + 2]))

    def _possible_splits(self, cells: Sequence[str]) -> list[int]:
        return [
            place
            for place, (left, right) in enumerate(pairwise(cells) if self._separator in ", " else ())
            if _BEFORE_THOUSANDS.fullmatch(left) and _THOUSANDS.fullmatch(right)
        ]

    def _find_text_columns(self) -> set[str]:
        """Those in which a number is out of place, going by the rows that are beyond doubt."""
        sound = [
            row for row in self._first_players if not self._possible_splits([*map(str, row.cells.values())])
        ]

        def is_text(column: str) -> bool:
            cells = [row.text(column) for row in sound]
            if says(column, headings.MONEY | headings.NOT_MONEY | headings.LABEL) or any(
                map(is_number, cells)
            ):
                return False
            if says(column, headings.NAME | headings.PERSON) or not self._header:
                return not all(cells)  # A name may be a number, and is pushed along unless it is blank.
            return bool(cells) or says(column, headings.REMARK) or not headings.words(column)

        return set(filter(is_text, self._columns[: self._usual_width]))

    def _row(self, number: int, cells: list[str]) -> Row:
        return Row(number, dict(zip(self._columns, cells, strict=False)))

    def _fit(self, separator: str) -> tuple[int, int]:
        """How many of the first rows it splits into an id and more, and how many it splits at all."""
        split = []
        with suppress(BadFile):
            for _, cells in islice(self._lines(separator, 10 * columns.SAMPLED_ROWS), columns.SAMPLED_ROWS):
                split += [_has_id(cells)] if len(cells) > 1 else []
        return sum(split), len(split)

    def _lines(self, separator: str, most: int = _MOST_LINES) -> Iterator[_Line]:
        """Those that aren't blank, each with its number. Quotes can make one of several lines of text."""
        number, length = 0, 0

        def text() -> Iterator[str]:
            nonlocal length
            with self._open() as file:
                while line := file.readline(LONGEST_ROW + 2):
                    line = line.removesuffix("\n")
                    if length + len(line) > LONGEST_ROW:
                        raise BadFile(Flaw.OPEN_QUOTE if length else Flaw.TOO_LONG, number + 1)
                    length += len(line) + 1
                    yield f"{line}\n"

        for number, cells in enumerate(csv.reader(text(), delimiter=separator, skipinitialspace=True), 1):
            length = 0
            if number > most:
                raise BadFile(Flaw.TOO_MANY_ROWS)
            if len(cells) == 1 and separator in cells[0]:
                # A spreadsheet that expected another separator has saved the row as one cell.
                cells = next(csv.reader([cells[0].replace("\n", " ")], delimiter=separator))
            if len(cells) > MOST_COLUMNS:
                raise BadFile(Flaw.TOO_WIDE, number)
            whole = "".join(cells)
            if "\n" in whole and any(_LONG_NUMBER.search(cell.partition("\n")[2]) for cell in cells):
                raise BadFile(Flaw.OPEN_QUOTE, number)  # It has swallowed the players after it.
            if bare(whole).strip(f"{_SEPARATORS}-+\x1a"):
                yield number, cells


def _has_id(cells: Sequence[str]) -> bool:
    return any(map(looks_like_id, cells))


def _known_headings(cells: Sequence[str]) -> int:
    return sum(says(cell, headings.KNOWN) for cell in cells)


def _header(above: Sequence[_Line]) -> _Line:
    """The likeliest row above the first player, or row 0. One with a number may be a damaged player."""
    fit = [
        (number, cells)
        for number, cells in reversed(above)
        if sum(bool(cell.strip()) for cell in cells) > 1
        and (_known_headings(cells) > 1 or not any(map(is_number, cells)))
    ]
    return max(fit, key=lambda line: _known_headings(line[1]), default=(0, []))


def _column_names(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for place in range(MOST_COLUMNS):
        name = (bare(header[place]) if place < len(header) else "") or str(place + 1)
        names.append(f"{name} ({place + 1})" if name in names else name)
    return names


def _is_remark(cells: Sequence[str], user: str, balance: str) -> bool:
    """A title, a total or a note: a row that is about no player."""
    if bare(user).isdigit() or looks_like_id(user) or any(map(_LONG_NUMBER.search, cells)):
        return False
    return not bare(user) or not is_number(balance) or says(user, headings.TOTAL)

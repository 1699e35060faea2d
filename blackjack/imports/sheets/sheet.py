"""Finds the players in a table, under whatever title and between whatever separators."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from blackjack.imports.sheets import columns
from blackjack.imports.sheets.amounts import is_number
from blackjack.imports.sheets.cells import bare, looks_like_id
from blackjack.imports.sheets.flaws import MOST_COLUMNS, MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.listing import Listing, Note

Row = tuple[int, list[str]]

_SEPARATORS = "\t;|,: "
_SAMPLE = 100
# Not `splitlines`, which would copy the whole text, and break at characters that a name may hold.
_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
_LONG_NUMBER = re.compile("[0-9]{15}")


def read_table(text: str) -> Listing:
    # At a glance, with room for a blank line after each. The players are counted as they are read.
    if max(text.count("\n"), text.count("\r") // 2) > 2 * MOST_ROWS + _SAMPLE:
        raise BadFile(Flaw.TOO_MANY_ROWS)
    separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    sample = list(islice(_rows(text, separator), _SAMPLE))
    players = [row for row in sample if _has_id(row[1])]
    if not players:
        only_a_header = len(sample) == 1 and columns.known_headings(sample[0][1])
        raise BadFile(Flaw.EMPTY if not sample else Flaw.NOBODY if only_a_header else Flaw.NO_IDS)
    header_row, header = _header([row for row in sample if row[0] < players[0][0]])
    chosen = columns.choose(header, [cells for _, cells in players])

    heading = header[chosen.balance].strip() if chosen.balance < len(header) else ""
    listing = Listing(heading, comma_may_be_decimal=separator == ";")
    width = len(header or players[0][1])
    # 25,000 with no quotes around it runs over into the next column.
    next_is_spare = separator == "," and bool(header) and not _cell(header, chosen.balance + 1).strip()
    for row, cells in _rows(text, separator):
        if row <= header_row or cells == header:
            continue
        user, balance = _cell(cells, chosen.user), _cell(cells, chosen.balance)
        if _is_remark(cells, user, balance):
            listing.note(Note.NO_ID, row)
            continue
        spilt = next_is_spare and re.match("[0-9]{3}", _cell(cells, chosen.balance + 1))
        if spilt or len(cells) <= chosen.balance or any(map(str.strip, cells[width:])):
            raise BadFile(Flaw.RAGGED, row)
        if balance.endswith("\n"):
            raise BadFile(Flaw.OPEN_QUOTE, row)
        listing.add(row, user, balance, "" if chosen.name is None else _cell(cells, chosen.name))
    return listing


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those that aren't blank, each with its number."""
    lines = (f"{line[1]}\n" for line in _LINE.finditer(text))
    row = 0
    try:
        for row, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1):
            if len(cells) == 1 and separator in cells[0]:
                # A spreadsheet that expected another separator has saved the row as one cell.
                cells = next(csv.reader([cells[0].replace("\n", " ", 1)], delimiter=separator))
            if len(cells) > MOST_COLUMNS:
                raise BadFile(Flaw.TOO_WIDE, row)
            whole = "".join(cells)
            if "\n" in whole and any(_LONG_NUMBER.search(cell.partition("\n")[2]) for cell in cells):
                raise BadFile(Flaw.OPEN_QUOTE, row)  # It has swallowed the players after it.
            if bare(whole).strip(f"{_SEPARATORS}-+\x1a"):
                yield row, cells
    except csv.Error:
        raise BadFile(Flaw.OPEN_QUOTE, row + 1) from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows it splits into an id and more, and how many it splits at all."""
    rows = []
    with suppress(BadFile):
        for _, cells in islice(_rows(text, separator), _SAMPLE):
            rows.append(cells)
    split = [cells for cells in rows if len(cells) > 1]
    return sum(map(_has_id, split)), len(split)


def _has_id(cells: Sequence[str]) -> bool:
    return any(map(looks_like_id, cells))


def _header(above: Sequence[Row]) -> Row:
    """The likeliest row above the first player, or row 0. One with a number may be a damaged player."""
    fit = [
        (row, cells)
        for row, cells in reversed(above)
        if sum(bool(cell.strip()) for cell in cells) > 1
        and (columns.known_headings(cells) > 1 or not any(map(is_number, cells)))
    ]
    return max(fit, key=lambda row: columns.known_headings(row[1]), default=(0, []))


def _is_remark(cells: Sequence[str], user: str, balance: str) -> bool:
    """A title, a total or a note: a row that is about no player."""
    if bare(user).isdigit() or looks_like_id(user) or any(map(_LONG_NUMBER.search, cells)):
        return False
    return not bare(user) or not is_number(balance) or bool(columns.words(user) & columns.TOTALS)


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""

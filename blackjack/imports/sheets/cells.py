"""Ids and names in a spreadsheet's cells, where an apostrophe in front means "this is text"."""

import re

Cell = str | float
"""Text, or a decimal number of JSON's, which can be read only one way."""

LONGEST_NAME = 32

# Plain, or as a number's format leaves it: grouped, or with decimals.
_ID = re.compile(r"(?:<?@!?)?([1-9][0-9]{16,18}|[1-9][0-9]{0,2}(?:[,.'’\s][0-9]{3}){5,6})(?:[.,]0{1,2})?>?")
_SHORTENED_ID = re.compile(r"[1-9](?:[.,][0-9]+)?e\+?0?1[678]", re.IGNORECASE)
_WRAPPING = " \t\n\u00a0\u200b\u200e\u200f\ufeff'‘’`\"“”="
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TRUTHS = {
    *("true", "false", "wahr", "falsch", "vrai", "faux"),
    *("verdadero", "verdadeiro", "falso", "истина", "ложь"),
}
# Where lists are written with semicolons, a spreadsheet starts a cell at each, even between quotes.
_SEMICOLON_TWIN = "\N{GREEK QUESTION MARK}"


def bare(cell: str) -> str:
    """Without the spaces around it, or the marks that keep it as text: '1, "1" and ="1"."""
    return cell.strip(_WRAPPING)


def read_id(cell: str) -> int | None:
    if len(cell) < 20 and cell.isascii() and cell.isdigit():
        user_id = int(cell)
    elif match := _ID.fullmatch(bare(cell)):
        user_id = int(re.sub("[^0-9]", "", match[1]))
    else:
        return None
    return user_id if 10**16 <= user_id < 2**63 else None


def is_shortened_id(cell: str) -> bool:
    return bool(_SHORTENED_ID.fullmatch(bare(cell)))


def looks_like_id(cell: Cell) -> bool:
    text = str(cell)
    return len(text) > 4 and (bool(read_id(text)) or is_shortened_id(text))


def is_marked_as_text(cell: str) -> bool:
    return cell.lstrip().startswith(("'", "<", "="))


def read_name(cell: str) -> str:
    name = _CONTROLS.sub(" ", cell).strip(" ").removeprefix("'")
    return name.replace(_SEMICOLON_TWIN, ";")[:LONGEST_NAME]


def write_name(name: str) -> str:
    """A spreadsheet would run =A1, and turn 007, May 5 or true into something else."""
    name = _CONTROLS.sub(" ", name).replace(";", _SEMICOLON_TWIN)
    is_plain = name[:1].isalpha() and not name[-1].isdigit() and name.lower() not in _TRUTHS
    return name if is_plain or not name else f"'{name}"


def write_number(number: int) -> str:
    """From twelve digits on, a spreadsheet would save 1.23457E+11."""
    return str(number) if number < 10**11 else f"'{number}"

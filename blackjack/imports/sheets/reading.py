"""From an uploaded file to what an import would do, or to the reason why it can't."""

import heapq
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from blackjack.imports.sheets import columns
from blackjack.imports.sheets.amounts import Notation
from blackjack.imports.sheets.cells import Cell, looks_like_id, read_id
from blackjack.imports.sheets.decoding import as_text
from blackjack.imports.sheets.flaws import BadFile, Flaw, check_size
from blackjack.imports.sheets.grid import Grid, Open, Row
from blackjack.imports.sheets.json_grid import JsonGrid
from blackjack.imports.sheets.json_stream import is_json
from blackjack.imports.sheets.listing import SHOWN, Holding, Listing, Note, Noted
from blackjack.imports.sheets.sheet import Sheet

PORTION = 1_000
_START = 4_096
"""Characters that tell what kind of file it is."""


class Options(NamedTuple):
    guild_id: int
    locale: str = "en-US"
    """The admin's. It chooses the code page of a file that isn't Unicode."""
    column: str | None = None
    divisor: int = 1
    erased: Collection[int] = ()


@dataclass(frozen=True, slots=True)
class Summary:
    players: int
    total: int
    largest: list[Holding]
    notes: Mapping[Note, Noted]
    columns: list[str]
    """Of the balances. Several are added up."""
    divisor: int
    pages_missing: bool
    of_another_server: bool
    ids_may_be_rounded: bool


def read_file(upload: Path, portions: Path, options: Options) -> Summary:
    """Writes every player to `portions`, in order of id: each line is a portion, for `unpack`.

    Both are files so that a small host holds neither in memory, let alone in two processes.
    """
    check_size(upload.stat().st_size)
    try:
        grid = _grid(as_text(upload, options.locale))
        balances = columns.balances(grid.sample, options.column)
        listing = _list_players(grid, balances, options)
    except UnicodeError:
        raise BadFile(Flaw.NOT_TEXT) from None
    doubtful = listing.ids_may_be_rounded()

    holdings = listing.holdings(options.divisor, options.erased)
    largest, players, total = list[Holding](), 0, 0
    with portions.open("w", encoding="utf-8") as out:
        while portion := list(islice(holdings, PORTION)):
            print(json.dumps(portion, ensure_ascii=False, separators=(",", ":")), file=out)
            largest = heapq.nlargest(SHOWN, [*largest, *portion], key=lambda holding: holding.balance)
            players += len(portion)
            total += sum(holding.balance for holding in portion)
    if not players:
        raise BadFile(Flaw.NOBODY)
    notes = {note: listing.notes[note] for note in Note if note in listing.notes}
    return Summary(
        players,
        total,
        largest,
        notes,
        balances,
        options.divisor,
        grid.pages_missing,
        listing.of_another_server,
        doubtful,
    )


def summary_or_flaw(upload: Path, portions: Path, options: Options) -> Summary | BadFile:
    """For the worker, where whatever is raised counts as a crash."""
    try:
        return read_file(upload, portions, options)
    except BadFile as refusal:
        return refusal


def unpack(portion: bytes) -> list[Holding]:
    return [Holding(*holding) for holding in json.loads(portion)]


def _grid(open_: Open) -> Grid:
    with open_() as file:
        start = file.read(_START)
    if 20 * start.count("\0") > len(start):  # A workbook, a database or a picture.
        raise BadFile(Flaw.NOT_TEXT)
    return JsonGrid(open_) if is_json(start) else Sheet(open_)


def _list_players(grid: Grid, balances: Sequence[str], options: Options) -> Listing:
    sample = columns.sample_of(islice(filter(_has_an_id, grid.rows(balances)), columns.SAMPLED_ROWS))
    ids = list(dict.fromkeys([*columns.of_ids(sample), *columns.of_ids(grid.sample)]))
    ours, varying = _survey_ids(grid.rows(balances), ids, options.guild_id) if len(ids) > 1 else (None, set())
    user = columns.user(sample, ours)
    # The file of just one other server is that of a community that has moved here.
    theirs = None if ours else columns.server([column for column in ids if column != user])
    if theirs in varying:
        raise BadFile(Flaw.OTHER_SERVERS)
    name = columns.name(sample, balances[0], has_headings=grid.has_headings)

    def every_balance() -> Iterator[Cell]:
        return (row.cells.get(column, "") for row in grid.rows(balances) for column in balances)

    listing = Listing(of_another_server=theirs in sample)
    notation = Notation(every_balance, options.locale, comma_may_be_decimal=grid.comma_may_be_decimal)
    for row in grid.rows(balances):
        if not grid.is_player(row, user, balances):
            listing.note(Note.NO_ID, row.number)
        elif ours and read_id(row.text(ours)) != options.guild_id:
            listing.note(Note.OTHER_SERVER, row.number)
        else:
            amounts = [notation.read(row.cells.get(column, ""), row.number) for column in balances]
            if 0 < sum(amount is not None for amount in amounts) < sum(map(row.cells.__contains__, balances)):
                listing.note(Note.PART_MISSING, row.number)
            listing.add(row.number, row.text(user), amounts, row.text(name))
    return listing


def _has_an_id(row: Row) -> bool:
    return any(map(looks_like_id, row.cells.values()))


def _survey_ids(rows: Iterator[Row], ids: Sequence[str], guild_id: int) -> tuple[str | None, set[str]]:
    """The column that has this server's id. Or else None, and the columns that have more than one id."""
    first: dict[str, int | str] = {}
    varying = set()
    for row in rows:
        texts = {column: row.text(column) for column in ids}
        found = {column: read_id(text) or text for column, text in texts.items() if looks_like_id(text)}
        for column, each in found.items():
            # A row with no other id is about the server itself, such as its own bank.
            if each == guild_id and len(set(found.values())) > 1:
                return column, set()
            if first.setdefault(column, each) != each:
                varying.add(column)
    return None, varying

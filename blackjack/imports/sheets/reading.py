"""From a file's bytes to what an import would do, or to the reason why it can't."""

import heapq
import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from blackjack.imports.sheets.flaws import LARGEST_BALANCE, BadFile, Flaw, check_size
from blackjack.imports.sheets.listing import Listing, Note
from blackjack.imports.sheets.sheet import read_table
from blackjack.imports.sheets.unbelievaboat import is_json, read_json

PORTION = 1_000
SHOWN = 5

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_WORKBOOKS_AND_DATABASES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format")


class Holding(NamedTuple):
    user_id: int
    name: str
    balance: int


class Noted(NamedTuple):
    rows: int
    first: list[int]


@dataclass(frozen=True, slots=True)
class Sheet:
    players: int
    total: int
    largest: list[Holding]
    notes: Mapping[Note, Noted]
    heading: str
    divisor: int
    pages_missing: bool
    portions: list[bytes]
    """Every player, in order of id, for `unpack`. As objects they would take five times the memory."""


def read_sheet(data: bytes, divisor: int = 1, erased: Collection[int] = ()) -> Sheet:
    check_size(len(data))
    listing = _list_players(data)
    listing.check_ids_are_whole()
    holdings, portions, largest, players, total = (
        _holdings(listing, divisor, erased),
        [],
        list[Holding](),
        0,
        0,
    )
    while portion := list(islice(holdings, PORTION)):
        portions.append(json.dumps(portion, ensure_ascii=False, separators=(",", ":")).encode())
        largest = heapq.nlargest(SHOWN, largest + portion, key=lambda holding: holding.balance)
        players += len(portion)
        total += sum(holding.balance for holding in portion)
    if not players:
        raise BadFile(Flaw.NOBODY)
    notes = {
        note: Noted(len(rows), heapq.nsmallest(SHOWN, rows)) for note in Note if (rows := listing.notes[note])
    }
    return Sheet(players, total, largest, notes, listing.heading, divisor, listing.pages_missing, portions)


def sheet_or_flaw(data: bytes, divisor: int, erased: Collection[int]) -> Sheet | BadFile:
    """For the worker, where whatever is raised counts as a crash."""
    try:
        return read_sheet(data, divisor, erased)
    except BadFile as refusal:
        return refusal


def unpack(portion: bytes) -> list[Holding]:
    return [Holding(*holding) for holding in json.loads(portion)]


def _list_players(data: bytes) -> Listing:
    # Judged by its start alone: players' names are messy enough to make the right encoding look wrong.
    decoded = from_bytes(data, steps=1, chunk_size=16, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    if decoded is None or data.startswith(_WORKBOOKS_AND_DATABASES) or "\0" in (text := str(decoded)):
        raise BadFile(Flaw.NOT_TEXT)
    return read_json(text) if is_json(text) else read_table(text)


def _holdings(listing: Listing, divisor: int, erased: Collection[int]) -> Iterator[Holding]:
    amounts = listing.amounts()
    last_id, last_row, last_number = 0, 0, None
    for index in sorted(range(len(listing)), key=listing.ids.__getitem__):
        row, user_id, number = listing.rows[index], listing.ids[index], amounts[index]
        if number is None:
            listing.note(Note.NO_BALANCE, row)
            continue
        if user_id == last_id:
            if number != last_number:
                raise BadFile(Flaw.TWO_BALANCES, row, str(user_id), last_row)
            listing.note(Note.REPEATED, row)
            continue
        last_id, last_row, last_number = user_id, row, number
        infinite = isinstance(number, Decimal) and number.is_infinite()
        if infinite or user_id in erased:
            listing.note(Note.INFINITE if infinite else Note.ERASED, row)
            continue
        if number < 0 or number != int(number):
            listing.note(Note.DEBT if number < 0 else Note.FRACTION, row)
        if (balance := max(int(number), 0) // divisor) > LARGEST_BALANCE:
            raise BadFile(Flaw.HUGE_BALANCE, row, str(number))
        yield Holding(user_id, listing.name(index), balance)

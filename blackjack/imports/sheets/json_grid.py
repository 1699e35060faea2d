"""JSON as rows: one for each record, with a column for each path to a value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from blackjack.imports.sheets import columns
from blackjack.imports.sheets.cells import Cell, looks_like_id
from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.imports.sheets.grid import Grid, Open, Row
from blackjack.imports.sheets.json_records import Record, Records, joined
from blackjack.imports.sheets.json_stream import check_not_too_dense

# The columns for the ids that a record lies under. The outer one is nearly always its server.
_OWN_ID, _OUTER_ID = "(id)", "(…)"

_Kind = tuple[str, bool]
"""Records of one kind have one path, and are all keyed or all not. A file may have many kinds."""


class JsonGrid(Grid):
    def __init__(self, open_: Open) -> None:
        with open_() as file:
            check_not_too_dense(file)
        self._records = Records(open_)
        self._kinds = defaultdict[str, set[_Kind]](set)
        """Of the records that have each column."""
        sample: dict[str, list[Cell]] = {}
        pages = pages_in_all = 0
        for record in self._records:
            if total := str(record.fields.get("total_pages") or record.fields.get("totalPages") or ""):
                pages, pages_in_all = pages + 1, int(total) if total.isdecimal() else 0
            if not record.is_about_someone:
                continue
            kind = _kind(record)
            for column, cell in _cells(record).items():
                if columns.add_to_sample(sample, column, cell) and column not in (_OWN_ID, _OUTER_ID):
                    self._kinds[column].add(kind)
        if not sample:
            raise BadFile(Flaw.NO_IDS if self._records.values > 1 else Flaw.NOBODY)
        self.sample, self.pages_missing = sample, pages < pages_in_all

    def rows(self, balances: Sequence[str]) -> Iterator[Row]:
        kinds = {kind for column in balances for kind in self._kinds[column]}
        records = (record for record in self._records if _kind(record) in kinds)
        return (Row(number, _cells(record)) for number, record in enumerate(records, 1))

    def is_player(self, row: Row, user: str, balances: Sequence[str]) -> bool:
        """Bots file things under "undefined" and "bank" too. A long number is a damaged id."""
        text = row.text(user)
        return looks_like_id(text) or sum(map(str.isdigit, text)) >= 15


def _kind(record: Record) -> _Kind:
    return record.place.path, record.is_keyed


def _cells(record: Record) -> dict[str, Cell]:
    path, ids, _ = record.place
    cells: dict[str, Cell] = {}
    if record.is_keyed:
        cells[_OWN_ID], ids = ids[-1], ids[:-1]
    if ids and looks_like_id(ids[-1]):
        cells[_OUTER_ID] = ids[-1]
    return cells | {joined(path, name) or "value": cell for name, cell in record.fields.items()}

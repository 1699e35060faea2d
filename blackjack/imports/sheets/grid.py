"""What a sheet and a JSON file both come down to: rows of cells, under named columns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TextIO

from blackjack.imports.sheets.cells import Cell

Open = Callable[[], TextIO]
"""A file is never in memory, so each pass over it opens it again."""
Sample = Mapping[str, Sequence[Cell]]
"""The first few cells of each column that are not blank."""


class Row(NamedTuple):
    number: int
    cells: dict[str, Cell]
    """By column. One with no heading goes by its number."""

    def text(self, column: str | None) -> str:
        return "" if column is None else str(self.cells.get(column, ""))


class Grid(ABC):
    sample: Sample
    has_headings = True
    comma_may_be_decimal = False
    pages_missing = False

    @abstractmethod
    def rows(self, balances: Sequence[str]) -> Iterator[Row]:
        """Those that could have a cell in one of these columns."""

    @abstractmethod
    def is_player(self, row: Row, user: str, balances: Sequence[str]) -> bool:
        """False for a title, a total or the like. Refuses a row whose cells may be in the wrong columns."""

"""The players that a file lists, in its order."""

from array import array
from collections import defaultdict
from decimal import Decimal
from enum import Enum, auto

from blackjack.imports.sheets import cells
from blackjack.imports.sheets.amounts import Amount, Cell, Notation
from blackjack.imports.sheets.flaws import MOST_ROWS, BadFile, Flaw


class Note(Enum):
    """Why a row is skipped, or its balance adjusted."""

    NO_ID = auto()
    NO_BALANCE = auto()
    INFINITE = auto()
    REPEATED = auto()
    ERASED = auto()
    DEBT = auto()
    FRACTION = auto()


class Listing:
    """Kept by column, which takes a third of the memory."""

    def __init__(self, heading: str, *, comma_may_be_decimal: bool = False) -> None:
        self.heading = heading
        """Of the balances."""
        self.pages_missing = False
        self.rows = array("i")
        self.ids = array("q")
        self.notes: defaultdict[Note, list[int]] = defaultdict(list)
        self._notation = Notation(comma_may_be_decimal=comma_may_be_decimal)
        self._amounts: list[Amount | str] = []
        self._names = bytearray()
        self._name_ends = array("i", [0])
        self._unmarked = array("i")
        """The players whose ids may have been through a number."""

    def __len__(self) -> int:
        return len(self.ids)

    def add(self, row: int, user: str, balance: Cell, name: str) -> None:
        if len(self.ids) == MOST_ROWS:
            raise BadFile(Flaw.TOO_MANY_ROWS)
        if not (user_id := cells.read_id(user)):
            raise BadFile(Flaw.ROUNDED_IDS if cells.is_shortened_id(user) else Flaw.BAD_ID, row, user)
        if not cells.is_marked_as_text(user):
            self._unmarked.append(len(self.ids))
        self.rows.append(row)
        self.ids.append(user_id)
        self._amounts.append(self._notation.read(balance, row))
        self._names += cells.read_name(name).encode()
        self._name_ends.append(len(self._names))

    def name(self, index: int) -> str:
        return self._names[self._name_ends[index] : self._name_ends[index + 1]].decode()

    def amounts(self) -> list[Amount]:
        return [
            self._notation.settle(amount, row) if isinstance(amount, str) else amount
            for row, amount in zip(self.rows, self._amounts, strict=True)
        ]

    def note(self, note: Note, row: int) -> None:
        if len(self.notes[note]) == MOST_ROWS:
            raise BadFile(Flaw.TOO_MANY_ROWS)
        self.notes[note].append(row)

    def check_ids_are_whole(self) -> None:
        """A spreadsheet keeps 15 digits, and JavaScript 16 or 17. A few real ids end in zeros too."""
        count = len(self._unmarked)
        floats = array("q", (index for index in self._unmarked if _survives_a_float(self.ids[index])))
        cut = array("q", (index for index in floats if not str(self.ids[index])[15:].strip("0")))
        by_spreadsheet = 2 * len(cut) > count or len(cut) >= 3 + count // 20
        if by_spreadsheet or len(floats) == count >= 4:
            first = (cut if by_spreadsheet else floats)[0]
            raise BadFile(Flaw.ROUNDED_IDS, self.rows[first], str(self.ids[first]))


def _survives_a_float(user_id: int) -> bool:
    return user_id % 10 == 0 and Decimal(repr(float(user_id))) == user_id

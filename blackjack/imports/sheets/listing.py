"""The players that a file lists, and what each is to have."""

import heapq
import math
from array import array
from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from blackjack.imports.sheets import cells, rounding
from blackjack.imports.sheets.amounts import Amount
from blackjack.imports.sheets.flaws import LARGEST_BALANCE, MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.rounding import Rounding

SHOWN = 5
_SORTED_AT_ONCE = 10_000
# Amounts are kept in millionths, and within what any divisor could bring in: 1e-300 would take much room.
_CHIP, _HOPELESS = 10**6, LARGEST_BALANCE**2


class Note(Enum):
    """Why a row is skipped, or its balance adjusted."""

    OTHER_SERVER = auto()
    NO_ID = auto()
    NO_BALANCE = auto()
    INFINITE = auto()
    REPEATED = auto()
    ERASED = auto()
    PART_MISSING = auto()
    DEBT = auto()
    FRACTION = auto()


@dataclass(slots=True)
class Noted:
    rows: int = 0
    first: list[int] = field(default_factory=list)


class Holding(NamedTuple):
    user_id: int
    name: str
    balance: int


class Listing:
    """Kept by column, which takes a third of the memory.

    A player's wallet and bank may be in two rows, as a key-value store has them. So each row notes which
    parts of the balance it gave, and rows of one player are added up where they share no part.
    """

    def __init__(self, *, of_another_server: bool) -> None:
        self.of_another_server = of_another_server
        self.notes = defaultdict[Note, Noted](Noted)
        self._rows, self._ids, self._parts = array("i"), array("q"), array("Q")
        self._amounts: list[int | float] = []
        self._names, self._name_ends = bytearray(), array("i", [0])
        self._unmarked = array("i")
        """The rows whose ids may have been through a number."""

    def add(self, row: int, user: str, amounts: Sequence[Amount | None], name: str) -> None:
        if len(self._ids) == MOST_ROWS * min(len(amounts), 2):
            raise BadFile(Flaw.TOO_MANY_ROWS)
        if not (user_id := cells.read_id(user)):
            raise BadFile(Flaw.ROUNDED_IDS if cells.is_shortened_id(user) else Flaw.BAD_ID, row, user)
        if not cells.is_marked_as_text(user):
            self._unmarked.append(len(self._ids))
        self._rows.append(row)
        self._ids.append(user_id)
        self._parts.append(sum(1 << part for part, amount in enumerate(amounts) if amount is not None))
        self._amounts.append(_in_millionths(sum(filter(None, amounts)), row))
        self._names += cells.read_name(name).encode()
        self._name_ends.append(len(self._names))

    def note(self, note: Note, row: int) -> None:
        noted = self.notes[note]
        noted.rows += 1
        insort(noted.first, row)
        del noted.first[SHOWN:]

    def ids_may_be_rounded(self) -> bool:
        """Refuses those that surely are."""
        ids = array("q", (self._ids[index] for index in self._unmarked))
        verdict, place = rounding.judge(ids, some_are_text=len(ids) < len(self._ids))
        if verdict is Rounding.CERTAIN:
            raise BadFile(Flaw.ROUNDED_IDS, self._rows[self._unmarked[place]], str(ids[place]))
        return verdict is Rounding.POSSIBLE

    def holdings(self, divisor: int, erased: Collection[int]) -> Iterator[Holding]:
        """In order of id."""
        for count, (user_id, indexes) in enumerate(groupby(self._by_id(), self._ids.__getitem__)):
            if count == MOST_ROWS:
                raise BadFile(Flaw.TOO_MANY_ROWS)
            if not (given := self._given(indexes)):
                continue
            row, number = self._rows[given[0]], sum(self._amounts[index] for index in given)
            if number == math.inf or user_id in erased:
                self.note(Note.INFINITE if number == math.inf else Note.ERASED, row)
                continue
            if number < 0 or number % _CHIP:
                self.note(Note.DEBT if number < 0 else Note.FRACTION, row)
            if (balance := max(int(number), 0) // _CHIP // divisor) > LARGEST_BALANCE:
                raise BadFile(Flaw.HUGE_BALANCE, row, str(number // _CHIP))
            yield Holding(user_id, next(filter(None, map(self._name, given)), ""), balance)

    def _by_id(self) -> Iterable[int]:
        """Sorted in runs, as sorting all the rows at once would double the memory that they take."""
        indexes, id_of = range(len(self._ids)), self._ids.__getitem__
        runs = (indexes[start : start + _SORTED_AT_ONCE] for start in indexes[::_SORTED_AT_ONCE])
        return heapq.merge(*(array("i", sorted(run, key=id_of)) for run in runs), key=id_of)

    def _given(self, indexes: Iterable[int]) -> list[int]:
        """Of one player's rows, those that make up the balance."""
        given: list[int] = []
        for index in indexes:
            row, parts = self._rows[index], self._parts[index]
            earlier = next((each for each in given if self._parts[each] & parts), None)
            if not parts:
                self.note(Note.NO_BALANCE, row)
            elif earlier is None:
                given.append(index)
            elif (self._parts[earlier], self._amounts[earlier]) == (parts, self._amounts[index]):
                self.note(Note.REPEATED, row)
            else:
                raise BadFile(Flaw.TWO_BALANCES, row, str(self._ids[index]), self._rows[earlier])
        return given

    def _name(self, index: int) -> str:
        return self._names[self._name_ends[index] : self._name_ends[index + 1]].decode()


def _in_millionths(amount: Amount, row: int) -> int | float:
    if isinstance(amount, float):
        return math.inf
    if (millionths := int(amount * _CHIP)) > _HOPELESS * _CHIP:
        raise BadFile(Flaw.HUGE_BALANCE, row, str(int(amount)))
    return max(millionths, -_HOPELESS * _CHIP)

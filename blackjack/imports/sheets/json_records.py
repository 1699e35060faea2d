"""Finds the records in any JSON: what an id leads to, and what a list holds, under whatever wrapper."""

import io
import re
from collections.abc import Generator, Iterable, Iterator
from types import NoneType
from typing import NamedTuple, TypeAlias

from blackjack.imports.sheets import headings
from blackjack.imports.sheets.cells import Cell, looks_like_id
from blackjack.imports.sheets.flaws import MOST_COLUMNS, MOST_ROWS, MOST_VALUES, BadFile, Flaw
from blackjack.imports.sheets.grid import Open
from blackjack.imports.sheets.headings import says, says_only
from blackjack.imports.sheets.json_stream import DEEPEST, Members, Stream, Value

Fields = dict[str, Cell]

_PLAIN = (str, float, bool, NoneType)
_LONGEST_KEY, _LONGEST_CELL = 100, 100
# Too short or too long as well, so that a damaged id is pointed out and not passed over.
_ID_IN_KEY = re.compile("[0-9]{15,}")
_WORD = re.compile(r"[^\W_]+")
# How key-value stores, such as quick.db, dump an entry.
_ENTRY_KEYS, _ENTRY_VALUES = ("ID", "id", "_id", "key"), ("data", "value", "json")
_USER, _ROLES = headings.PERSON | {"id"}, headings.PERSON | headings.PLACE


class Place(NamedTuple):
    """Where something lies in the file: under `money_1_2`, the path is `money` and the ids are 1 and 2."""

    path: str = ""
    ids: tuple[str, ...] = ()
    depth: int = 0

    def under(self, key: str) -> "Place":
        word = "_".join(_WORD.findall(_ID_IN_KEY.sub(" ", key)))
        return Place(joined(self.path, word), (*self.ids, *_ID_IN_KEY.findall(key)), self.depth + 1)


class Record(NamedTuple):
    place: Place
    fields: Fields
    is_keyed: bool
    """It is about the last of its place's ids. Otherwise one of its own fields says whom it is about."""

    @property
    def is_about_someone(self) -> bool:
        if self.is_keyed:
            return looks_like_id(self.place.ids[-1])
        return any(
            looks_like_id(cell) and not says(name, headings.PLACE) for name, cell in self.fields.items()
        )


_Walk: TypeAlias = Generator[Record, None, Fields]
"""Yields the records within a value, and returns the fields that are left, for the record around it."""


def joined(path: str, name: str) -> str:
    return (f"{path}.{name}" if path and name else path or name)[-_LONGEST_KEY:]


class Records:
    def __init__(self, open_: Open) -> None:
        self._open = open_
        self._owners: dict[int, str] = {}
        """Of large objects. A server's id may follow its players, and then only a later pass knows it."""
        self.values = 0
        """How many the newest pass has met."""
        self._has_met_an_id = False

    def __iter__(self) -> Iterator[Record]:
        self.values = 0
        with self._open() as file:
            for record in self._list(Stream(file).documents(), Place()):
                self._has_met_an_id = self._has_met_an_id or record.is_about_someone
                yield record

    def _visit(self, value: Value, place: Place) -> _Walk:
        if place.depth > DEEPEST:
            raise BadFile(Flaw.TOO_DEEP)
        if isinstance(value, Members):
            return (yield from self._object(value, place))
        if isinstance(value, _PLAIN):
            return {"": _cell(value)}
        return (yield from self._list(value, place))

    def _list(self, values: Iterable[Value], place: Place) -> _Walk:
        fields: Fields = {}
        for number, value in enumerate(values, 1):
            self._count()
            if isinstance(value, _PLAIN):
                if number <= MOST_COLUMNS:
                    fields[str(number)] = _cell(value)
            elif number == 2 and _ID_IN_KEY.search(str(fields.get("1", ""))):  # A pair from JavaScript's Map.
                yield from self._keyed(value, place.under(str(fields.pop("1"))))
            elif inner := (yield from self._visit(value, place._replace(depth=place.depth + 1))):
                yield _listed(inner, place)
        return fields

    def _object(self, members: Members, place: Place) -> _Walk:
        fields: Fields = {}
        # Plain values first, where there is the choice: they say whose the others are.
        pairs = members.pairs if members.start else sorted(members.pairs, key=lambda p: _is_nested(p[1]))
        for key, value in pairs:
            self._count()
            key = key[:_LONGEST_KEY]
            if key in _ENTRY_VALUES and isinstance(value, str) and value.startswith(('{"', "[{")):
                value = next(Stream(io.StringIO(value)).documents())  # Stored as text.
            if key in _ENTRY_VALUES and _is_nested(value) and (name := _entry_key(fields)):
                key = str(fields.pop(name))
            if _ID_IN_KEY.search(key):
                yield from self._keyed(value, place.under(key))
            elif isinstance(value, _PLAIN):
                if len(fields) < MOST_COLUMNS:
                    # MongoDB writes 5 as {"$numberInt": "5"}.
                    fields["" if key.startswith("$") else key] = _cell(value)
            else:
                owner = self._owners.get(members.start or 0) or _owner(fields)
                owned = place._replace(ids=(*place.ids, owner)) if owner else place
                inner = yield from self._nested(key, value, owned)
                if len(fields) < MOST_COLUMNS:
                    fields |= inner
        if members.start and (owner := _owner(fields)):
            self._owners[members.start] = owner
        return fields

    def _keyed(self, value: Value, place: Place) -> Iterator[Record]:
        if fields := (yield from self._visit(value, place)):
            yield Record(place, fields, is_keyed=True)

    def _nested(self, key: str, value: Value, place: Place) -> _Walk:
        fields = yield from self._visit(value, place.under(key))
        if not isinstance(value, Members):
            return {}  # A list of things that a player has.
        own_id = next((cell for name, cell in fields.items() if _names_a_user(name, cell)), None)
        if own_id and says_only(key, _ROLES):  # As in "user": {"id": 1}.
            return {f"{key}_{name}": cell for name, cell in fields.items()}
        if own_id and own_id not in place.ids:  # A record that is filed under a name or a serial number.
            yield Record(place.under("each") if place.ids else place, fields, is_keyed=False)
            return {}
        return {joined(key, name): cell for name, cell in fields.items()}

    def _count(self) -> None:
        self.values += 1
        if self.values > MOST_VALUES:
            raise BadFile(Flaw.TOO_MANY_VALUES)
        if self.values > MOST_ROWS and not self._has_met_an_id:
            raise BadFile(Flaw.NO_IDS)


def _listed(fields: Fields, place: Place) -> Record:
    name = _entry_key(fields)
    if name and _ID_IN_KEY.search(key := str(fields[name])):
        rest = {"" if each in _ENTRY_VALUES else each: cell for each, cell in fields.items() if each != name}
        return Record(place.under(key), rest, is_keyed=True)
    return Record(place, fields, is_keyed=False)


def _entry_key(fields: Fields) -> str | None:
    """The field that has a store's key, such as `money` or `money_1_2`. A user's id alone is none."""
    for name in _ENTRY_KEYS:
        key = fields.get(name)
        if not isinstance(key, str) or looks_like_id(key) or key.isdigit():
            continue
        has_ids = any(map(looks_like_id, _ID_IN_KEY.findall(key)))
        if (has_ids or key.isalpha()) and not any(_names_a_user(*field) for field in fields.items()):
            return name
    return None


def _owner(fields: Fields) -> str | None:
    """The id that the records within an object belong to, as in {"guild_id": 1, "users": []}."""
    ids = (cell for name, cell in fields.items() if says_only(name, headings.SERVER | {"id"}))
    return next((str(cell) for cell in ids if looks_like_id(cell)), None)


def _names_a_user(name: str, cell: Cell) -> bool:
    return "." not in name and says_only(name, _USER) and looks_like_id(cell)


def _is_nested(value: Value) -> bool:
    return not isinstance(value, _PLAIN)


def _cell(value: str | float | bool | None) -> Cell:
    if isinstance(value, str):
        return value[:_LONGEST_CELL]
    return value if isinstance(value, float) else "" if value is None else str(value).lower()

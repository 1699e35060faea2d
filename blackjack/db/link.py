"""The way that statements reach a database: SQLAlchemy Core compiles each once, and the driver runs it.

Going through `Connection.execute` would cost several times what SQLite itself does. The price is that no
type conversion happens here, so columns hold only integers, booleans and text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler

Params = dict[str, object]
Task = Callable[[], None]


@dataclass(slots=True)
class Answer:
    rows: list[tuple[Any, ...]]
    changed: int
    arrived: bool = True


class Link(Protocol):
    def send(self, statement: ClauseElement, params: Params) -> Answer:
        """Statements run in the order sent, but an answer or an error may arrive only with `wait`."""

    def wait(self) -> None: ...

    def take_turns(self, tasks: Sequence[Task], pause: Task) -> None:
        """Run them all. Those that call `give_way` get their answers together, from one call of `pause`."""

    def give_way(self) -> None:
        """As `wait`, but the other tasks may go on meanwhile."""


class Direct:
    """Answers at once, so nothing ever waits."""

    def __init__(self, cursor: DBAPICursor, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def send(self, statement: ClauseElement, params: Params) -> Answer:
        sql, cursor = compiled(statement, self._dialect), self._cursor
        cursor.execute(sql.text, sql.constants | params if sql.constants else params)
        return Answer(cursor.fetchall() if cursor.description else [], cursor.rowcount)  # type: ignore[arg-type]

    def wait(self) -> None:
        pass

    def take_turns(self, tasks: Sequence[Task], pause: Task) -> None:
        for task in tasks:
            task()

    give_way = wait


class Sql(NamedTuple):
    text: str
    constants: Params
    order: Sequence[str]
    """Of the parameters, in a dialect that numbers them."""


@lru_cache(maxsize=1024)
def compiled(statement: ClauseElement, dialect: Dialect) -> Sql:
    result = statement.compile(dialect=dialect)
    assert isinstance(result, SQLCompiler)
    constants = {name: bind.value for bind, name in result.bind_names.items() if not bind.required}
    return Sql(result.string, constants, result.positiontup or ())

"""The way that statements reach a database: SQLAlchemy Core compiles each once, and the driver runs it.

Going through `Connection.execute` would cost several times what SQLite itself does. The price is that no
type conversion happens here, so columns hold only integers, booleans and text.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ClauseElement, Dialect, PoolProxiedConnection
from sqlalchemy.sql.compiler import SQLCompiler

Params = dict[str, object]
Row = tuple[Any, ...]


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchall(self) -> list[Row]: ...


class Link(Protocol):
    def send(self, statement: ClauseElement, params: Params) -> Cursor:
        """Statements run in the order sent. Read the cursor only after `wait`, which may raise its error."""

    def wait(self) -> None: ...

    def close(self) -> None:
        """Whatever is not committed is undone."""


class Direct:
    """Runs each statement as it is sent."""

    def __init__(self, connection: PoolProxiedConnection, dialect: Dialect) -> None:
        self._connection = connection
        self._driver: Any = connection.driver_connection
        self._dialect = dialect

    def send(self, statement: ClauseElement, params: Params) -> Cursor:
        sql, constants, _ = compiled(statement, self._dialect)
        cursor: Cursor = self._driver.execute(sql, constants | params if constants else params)
        return cursor

    def wait(self) -> None:
        pass

    def close(self) -> None:
        self._connection.invalidate()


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

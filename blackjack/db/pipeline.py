"""PostgreSQL's driver. In its pipeline mode, statements travel together until an answer is needed."""

from contextlib import ExitStack, suppress
from functools import lru_cache
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from blackjack.db.link import Cursor, Params, Row, compiled

T = TypeVar("T")

SILENCE = 5.0
"""Seconds without an answer, after which a running bot gives a connection up."""

_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]


class Connection(psycopg.Connection[Row]):
    """Never waits for ever. TCP's own time-outs don't fire while a proxy acknowledges what it swallows."""

    patience = 15 * 60.0
    """Long enough for any step of an upgrade or an audit."""

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError as error:
            if not error.sqlstate:  # The server didn't say this itself, so it is out of reach.
                self.close()
            raise


class Pipeline:
    """After an error, it is good only for closing."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._connection = Connection.connect(**options, autocommit=True, cursor_factory=psycopg.RawCursor)
        self._connection.patience = SILENCE
        self._stack = ExitStack()
        # It stays open, as leaving it sends a message that would tie up one of a pooler's connections.
        self._pipeline = self._stack.enter_context(self._connection.pipeline())
        # A cursor that runs one statement again keeps what it has worked out about the types.
        self._cursor_for = lru_cache(maxsize=256)(lambda _sql: self._connection.cursor())
        self._is_answered = True

    def send(self, statement: ClauseElement, params: Params) -> Cursor:
        sql, constants, order = compiled(statement, _DIALECT)
        params = constants | params
        self._is_answered = False
        return self._cursor_for(sql).execute(sql, [params[name] for name in order])

    def wait(self) -> None:
        if not self._is_answered:
            self._pipeline.sync()
            self._is_answered = True

    def close(self) -> None:
        self._connection.close()
        with suppress(psycopg.Error):
            self._stack.close()

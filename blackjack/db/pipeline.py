"""Many statements in one round trip to PostgreSQL, from many use cases that know nothing of each other.

This is libpq's pipeline mode, through psycopg's wrapper of libpq. A psycopg cursor would take six times the
CPU for each statement, and would forget all that it had prepared at every ROLLBACK TO.
"""

import hashlib
import selectors
from collections.abc import Sequence

import psycopg
from greenlet import getcurrent, greenlet
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult
from sqlalchemy import ClauseElement
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from blackjack.db.link import Answer, Params, Task, compiled

_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
_MOST_PREPARED = 500


class Pipeline:
    """Has the connection for as long as that lives. After an error, it is good only for closing."""

    def __init__(self, connection: object, *, prepare: bool) -> None:
        assert isinstance(connection, psycopg.Connection)
        self._pq = connection.pgconn
        self._values = Transformer(connection)
        self._room = _MOST_PREPARED if prepare else 0
        self._prepared: dict[tuple[str, tuple[int, ...] | None], bytes] = {}
        self._awaited: list[Answer | None] = []

    def send(self, statement: ClauseElement, params: Params) -> Answer:
        sql, constants, order = compiled(statement, _DIALECT)
        params = constants | params
        values = self._values.dump_sequence([params[name] for name in order], [PyFormat.AUTO] * len(order))
        types, formats = self._values.types, self._values.formats
        if not self._awaited:
            self._pq.enter_pipeline_mode()
        if name := self._prepared.get((sql, types)) or self._prepare(sql, types):
            self._pq.send_query_prepared(name, values, formats)
        else:
            self._pq.send_query_params(sql.encode(), values, types, formats)
        self._awaited.append(answer := Answer([], 0, arrived=False))
        return answer

    def wait(self) -> None:
        if not self._awaited:
            return
        self._pq.pipeline_sync()
        for answer in self._awaited:
            result = self._receive()
            assert result
            self._receive()  # the None that ends a statement's results
            if answer:
                self._fill(answer, result)
        self._receive()  # the end of the trip
        self._awaited.clear()
        self._pq.exit_pipeline_mode()

    def take_turns(self, tasks: Sequence[Task], pause: Task) -> None:
        # A greenlet is a call that can be paused, so use cases stay plain functions.
        unfinished = [greenlet(task) for task in tasks]
        while unfinished:
            for task in unfinished:
                task.switch()
            if unfinished := [task for task in unfinished if not task.dead]:
                pause()

    def give_way(self) -> None:
        turn_taker = getcurrent().parent
        assert turn_taker is not None
        turn_taker.switch()

    def _prepare(self, sql: str, types: tuple[int, ...] | None) -> bytes | None:
        if len(self._prepared) >= self._room:
            return None
        # Named for what it is, so that a pooler which mixes up connections can't make it run another.
        name = self._prepared[sql, types] = hashlib.sha256(f"{sql}{types}".encode()).hexdigest()[:32].encode()
        self._pq.send_prepare(name, sql.encode(), types)
        self._awaited.append(None)
        return name

    def _receive(self) -> PGresult | None:
        while self._pq.is_busy():
            with selectors.DefaultSelector() as selector:
                unsent = selectors.EVENT_WRITE if self._pq.flush() else 0
                # Flushing may itself have read what is awaited.
                if self._pq.is_busy():
                    selector.register(self._pq.socket, selectors.EVENT_READ | unsent)
                    selector.select()
            self._pq.consume_input()
        result = self._pq.get_result()
        if result and result.status == ExecStatus.FATAL_ERROR:
            error = psycopg.errors.error_from_result(result)
            # What the server didn't say itself, libpq says of the connection.
            raise error if error.sqlstate else psycopg.OperationalError(str(error))
        return result

    def _fill(self, answer: Answer, result: PGresult) -> None:
        if result.ntuples:
            self._values.set_pgresult(result)
            answer.rows = self._values.load_rows(0, result.ntuples, tuple)
        answer.changed, answer.arrived = result.command_tuples or 0, True

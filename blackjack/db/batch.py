"""Jobs that share one commit, and as many of their round trips as they can.

On PostgreSQL they take turns: each runs until it needs an answer, and one trip brings them all.
A job's writes are held back until it ends, so a refusal has nothing to undo. One that must see its own
writes sends them behind a savepoint instead, and has the connection to itself from then on.
"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import ClauseElement, text

from blackjack.db.backends import Backend
from blackjack.db.link import Answer, Link, Params
from blackjack.db.queries.expiring import RETURN_RECEIPT, TAKE_RECEIPT
from blackjack.db.queries.servers import Behind
from blackjack.db.schema import metadata
from blackjack.db.transaction import Transaction
from blackjack.errors import Duplicate
from blackjack.model import Lock

SECONDS = 1.0
"""After this long a batch takes on nothing more: its jobs, and others who want its locks, are waiting."""

_SAVEPOINT = text("SAVEPOINT job")
_UNDO = text("ROLLBACK TO job")
_RELEASE = text("RELEASE job")
_COMMIT = text("COMMIT")
_REFERRED_TO = {key.column.table.name for table in metadata.tables.values() for key in table.foreign_keys}


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Transaction], Any]
    lock: Lock | None
    """None for a read."""
    receipt: int | None
    result: Any = None
    error: Exception | None = None
    rejected: Exception | None = None
    """What the database made of one of its statements. The work isn't tried again."""
    in_doubt: bool = False
    done: bool = False


class _OutOfTime(Exception):
    pass


class Batch:
    def __init__(self, backend: Backend, link: Link, jobs: Sequence[Job]) -> None:
        self._backend = backend
        self._link = link
        self._jobs = jobs
        self._performed: list[Job] = []
        self._ends = time.perf_counter() + SECONDS

    def run(self) -> None:
        """Marks as done the jobs that it had time for. If it raises, the connection must be closed."""
        tx, locks = Transaction(self._link), {job.lock for job in self._jobs if job.lock}
        self._backend.begin(tx, locks)
        self._link.take_turns([partial(self._perform, job) for job in self._jobs], self._link.wait)
        try:
            tx.changed(_COMMIT)
        except Exception as error:
            for job in self._performed:
                job.in_doubt |= bool(locks) and self._backend.may_have_committed(error)
            raise
        for job in self._performed:
            job.done = True

    def _has_time_for(self, job: Job) -> bool:
        return job is self._jobs[0] or time.perf_counter() < self._ends

    def _perform(self, job: Job) -> None:
        if not self._has_time_for(job):
            return
        # The work starts without waiting to hear of the receipt, which saves a trip.
        receipt = None if job.receipt is None else self._link.send(TAKE_RECEIPT, {"id": job.receipt})
        tx = _JobTransaction(self._link, partial(self._has_time_for, job))
        result, error = (None, job.rejected) if job.rejected else self._try(job, tx)
        if receipt and not receipt.arrived:
            self._link.give_way()

        if receipt and not receipt.changed:
            tx.end(keep=False)
            # A job in doubt has found that its commit did land, so its outcome stands.
            if not job.in_doubt:
                job.error = Duplicate()
        elif isinstance(error, _OutOfTime):
            if receipt:
                self._link.send(RETURN_RECEIPT, {"id": job.receipt})
            return
        else:
            # The receipt stays even after a refusal: a late copy of a refused event must not act either.
            tx.end(keep=not error)
            if receipt and isinstance(error, Behind):  # No refusal: it is about to be run again.
                self._link.send(RETURN_RECEIPT, {"id": job.receipt})
            job.result, job.error, job.in_doubt = result, error, False
        self._performed.append(job)

    def _try(self, job: Job, tx: Transaction) -> tuple[Any, Exception | None]:
        try:
            return job.work(tx), None
        except self._backend.engine.dialect.loaded_dbapi.Error:
            raise  # It may be another job's statement, and either way the transaction is lost.
        except Exception as error:
            return None, error


class _JobTransaction(Transaction):
    def __init__(self, link: Link, has_time: Callable[[], bool]) -> None:
        super().__init__(link)
        self._has_time = has_time
        self._held: list[tuple[ClauseElement, Params]] = []
        self._statements: set[ClauseElement] = set()
        self._alone = False

    def end(self, *, keep: bool) -> None:
        if keep:
            self._send_held()
        elif self._alone:
            self._link.send(_UNDO, {})
        if self._alone:
            self._link.send(_RELEASE, {})

    def _pause(self) -> None:
        (self._link.wait if self._alone else self._link.give_way)()

    def _tell(self, statement: ClauseElement, params: Params) -> None:
        self._held.append((statement, params))
        self._statements.add(statement)

    def _ask(self, statement: ClauseElement, params: Params) -> Answer:
        if not self._alone:
            if _is_query(statement) and all(_are_unrelated(held, statement) for held in self._statements):
                return super()._ask(statement, params)
            if not self._has_time():
                raise _OutOfTime
            self._alone = True
            self._link.send(_SAVEPOINT, {})
        self._send_held()
        return super()._ask(statement, params)

    def _send_held(self) -> None:
        for statement, params in self._held:
            self._link.send(statement, params)
        self._held.clear()


@lru_cache(maxsize=1024)
def _is_query(statement: ClauseElement) -> bool:
    return str(statement).startswith("SELECT")


@lru_cache(maxsize=4096)
def _are_unrelated(write: ClauseElement, query: ClauseElement) -> bool:
    """Whether the write surely can't change the query's answer: they name different tables."""
    written = _tables(write)
    # A DELETE from a table that others refer to cascades to tables that it doesn't name.
    cascades = "DELETE" in str(write).upper() and not written.isdisjoint(_REFERRED_TO)
    return bool(written) and not cascades and written.isdisjoint(_tables(query))


def _tables(statement: ClauseElement) -> set[str]:
    """A column that is named like a table may be among them, which errs on the safe side."""
    return metadata.tables.keys() & re.findall(r"(?<!\.)\b\w+", str(statement))

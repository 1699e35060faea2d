"""One transaction, from BEGIN to COMMIT.

On PostgreSQL it holds one job. On SQLite, the jobs that are waiting run one after another and share the
commit, as syncing the disk is the slow part. A job that fails undoes only its own writes.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ClauseElement, text

from blackjack.db.backends import Backend
from blackjack.db.link import Cursor, Link, Params
from blackjack.db.queries.expiring import RETURN_RECEIPT, TAKE_RECEIPT
from blackjack.db.transaction import Transaction
from blackjack.db.version import VersionCheck
from blackjack.errors import Duplicate, RunAgain, Unconfirmed
from blackjack.model import Lock
from blackjack.refusals import Unavailable

SECONDS = 0.25
"""After this long a batch starts no more jobs, as those that it has done are waiting for the commit."""

_SAVEPOINT = text("SAVEPOINT job")
_UNDO = text("ROLLBACK TO job")
_RELEASE = text("RELEASE job")
_COMMIT = text("COMMIT")


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Transaction], Any]
    lock: Lock | None
    """None for a read."""
    receipt: int | None
    deadline: float
    """After this it is neither started nor tried again."""
    result: Any = None
    error: Exception | None = None
    rejected: Exception | None = None
    """What the database made of one of its statements. The work isn't tried again."""
    in_doubt: bool = False
    """Its commit was sent, and no answer came."""
    done: bool = False

    def is_late(self) -> bool:
        return time.perf_counter() > self.deadline

    def give_up(self) -> None:
        self.error, self.done = Unconfirmed() if self.in_doubt else Unavailable(), True


def run(backend: Backend, link: Link, jobs: Sequence[Job]) -> None:
    """Marks as done the jobs that it had time for. If it raises, the link must be closed."""
    ends = time.perf_counter() + SECONDS
    backend.begin(link, jobs[0].lock)
    schema = VersionCheck(link)
    if jobs[0].rejected:
        schema.check()  # A newer schema may be the reason, and would reject the receipt too.
    performed: list[Job] = []
    for job in jobs:
        _perform(backend, link, job, schema)
        performed.append(job)
        if time.perf_counter() > ends:
            break
    try:
        link.send(_COMMIT, {})
        link.wait()
    except Exception as error:
        for job in performed:
            job.in_doubt |= job.lock is not None and backend.may_have_committed(error)
        raise
    for job in performed:
        job.done = True


def _perform(backend: Backend, link: Link, job: Job, schema: VersionCheck) -> None:
    # The work starts without waiting to hear of the receipt, which saves a round trip.
    receipt = None if job.receipt is None else link.send(TAKE_RECEIPT, {"id": job.receipt})
    tx = _Undoable(link, job.lock)
    try:
        result, error = (None, job.rejected) if job.rejected else (job.work(tx), None)
    except backend.engine.dialect.loaded_dbapi.Error:
        raise  # The whole transaction is lost.
    except Exception as raised:
        result, error = None, raised
    link.wait()
    schema.check()

    if receipt and not receipt.rowcount:
        tx.end(keep=False)
        # A job in doubt has found that its commit did land, so its outcome stands.
        if not job.in_doubt:
            job.error = Duplicate()
        return
    # The receipt stays even after a refusal: a late copy of a refused event must not act either.
    tx.end(keep=not error)
    if receipt and isinstance(error, RunAgain):
        link.send(RETURN_RECEIPT, {"id": job.receipt})
    job.result, job.error, job.in_doubt = result, error, False


class _Undoable(Transaction):
    """Holds writes back until the next read, which sends them behind a savepoint, or until the end."""

    def __init__(self, link: Link, lock: Lock | None) -> None:
        super().__init__(link, lock)
        self._held: list[tuple[ClauseElement, Params]] = []
        self._has_savepoint = False

    def end(self, *, keep: bool) -> None:
        if keep:
            self._send_held()
        elif self._has_savepoint:
            self._link.send(_UNDO, {})
        if self._has_savepoint:
            self._link.send(_RELEASE, {})

    def _tell(self, statement: ClauseElement, params: Params) -> None:
        self._held.append((statement, params))

    def _ask(self, statement: ClauseElement, params: Params, *, writes: bool) -> Cursor:
        if (writes or self._held) and not self._has_savepoint:
            self._link.send(_SAVEPOINT, {})
            self._has_savepoint = True
        self._send_held()
        return super()._ask(statement, params, writes=writes)

    def _send_held(self) -> None:
        for statement, params in self._held:
            self._link.send(statement, params)
        self._held.clear()

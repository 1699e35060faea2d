"""Keeps SQLite's one file whole, for a host who copies just that, and free of what players have erased.

A commit goes to a log beside the file, and a checkpoint moves the log in. It runs on the writer's own
thread and connection: before SQLite 3.51.3, one beside a commit on another could damage the database.
"""

import asyncio
import sqlite3
import threading
from concurrent.futures import Executor
from contextlib import suppress

from sqlalchemy.exc import DBAPIError

from blackjack.db.backends import Backend, SQLite
from blackjack.db.connections import Connections

DELAY = 4.0
"""Seconds from a write to its checkpoint, and between tries while a backup or an audit is in the way."""


class Checkpoints:
    def __init__(self, backend: Backend, connections: Connections, writer: Executor) -> None:
        self._is_needed = isinstance(backend, SQLite)
        self._connections, self._writer = connections, writer
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        """Call it on the writer's thread. The timer is a thread too, and so leaves the event loop idle."""
        if self._is_needed and not self._timer:
            self._timer = threading.Timer(DELAY, self._go_off)
            self._timer.daemon = True
            self._timer.start()

    async def now(self) -> None:
        if self._is_needed:
            await asyncio.wrap_future(self._writer.submit(self._checkpoint))

    def stop(self) -> None:
        """Closing the last connection makes a checkpoint of its own."""
        self._is_needed = False
        if timer := self._timer:
            timer.cancel()

    def _go_off(self) -> None:
        with suppress(RuntimeError):  # The writer has just been shut down.
            self._writer.submit(self._checkpoint)

    def _checkpoint(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        with suppress(sqlite3.Error, DBAPIError), self._connections.borrow() as link:
            if SQLite.checkpoint(link):
                return
        self.soon()

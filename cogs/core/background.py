"""Work that no reply waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any

from blackjack.refusals import STORE_ERRORS

log = logging.getLogger(__name__)


class Background:
    """Keeps each task alive until it ends, logs what it raised, and cancels the rest at shutdown."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None], what: str) -> asyncio.Task[None]:
        """`what` completes "Couldn't ..." in the log."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(partial(self._finish, what))
        if self._stopped:
            task.cancel()
        return task

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def _finish(self, what: str, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # The database logs its own outages, once, and whoever started the task tries again later.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, STORE_ERRORS):
            log.error("Couldn't %s", what, exc_info=error)

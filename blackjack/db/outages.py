"""Tells the host of trouble with the database: once, however many players meet it."""

import logging
import threading
import time

log = logging.getLogger(__name__)

QUIET_SECONDS = 60
"""A database that fails for some jobs and not for others would otherwise fill the log."""


class OutageLog:
    def __init__(self, name: str) -> None:
        self._name = name
        self._mutex = threading.Lock()
        self._away_since: float | None = None
        self._next_error = self._next_warning = 0.0

    def failed(self, explanation: str) -> None:
        with self._mutex:
            now = time.perf_counter()
            if self._away_since is None and now >= self._next_error:
                log.error("The database is away, retrying. %s", explanation)
                self._away_since, self._next_error = now, now + QUIET_SECONDS

    def worked(self, began: float) -> None:
        """A transaction that began before the outage says nothing about its end."""
        with self._mutex:
            if self._away_since is not None and began > self._away_since:
                log.info("The database is back.")
                self._away_since = None

    def was_slow(self) -> None:
        with self._mutex:
            now = time.perf_counter()
            if self._away_since is None and now >= max(self._next_warning, self._next_error):
                self._next_warning = now + QUIET_SECONDS
                log.warning(
                    "The database %s is slow, so players are told to try again: "
                    "check its load, and how far it is from this machine.",
                    self._name,
                )

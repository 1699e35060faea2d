"""Sharing what is scarce between servers, so that one server's heavy use delays only itself."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from blackjack.refusals import Busy

T = TypeVar("T")

serving: ContextVar[int | None] = ContextVar("serving", default=None)
"""The server whose request this task is answering, or the player if it is in none."""


class Lines(Generic[T]):
    """A waiting line for each server. One that has been served goes behind the others."""

    def __init__(self, limit: int) -> None:
        """A line holds `limit` jobs, and all of them together twice that."""
        self._limit = limit
        self._lines: dict[object, deque[T]] = {}
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[deque[T]]:
        """The line whose turn is next comes first. None is empty."""
        return iter(self._lines.values())

    def add(self, server: object, job: T) -> None:
        if self._size >= 2 * self._limit or len(self._lines.get(server, ())) >= self._limit:
            raise Busy
        self._lines.setdefault(server, deque()).append(job)
        self._size += 1

    def put_back(self, server: object, job: T) -> None:
        self._lines.setdefault(server, deque()).appendleft(job)
        self._size += 1

    def remove(self, server: object, job: T) -> None:
        line = self._lines.pop(server)
        line.remove(job)
        self._size -= 1
        if line:
            self._lines[server] = line


class Turns:
    """For work that takes much memory or time. Two servers may be at it, each with one job."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(2)
        self._servers = WeakValueDictionary[int | None, asyncio.Lock]()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        own = self._servers.setdefault(serving.get(), asyncio.Lock())
        async with own, self._places:
            yield

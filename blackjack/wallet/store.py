"""The way in from above: runs a use case as one transaction, off the event loop."""

import asyncio
from abc import ABC, abstractmethod
from asyncio import Future
from collections.abc import Awaitable, Callable
from typing import Concatenate, NoReturn, ParamSpec, TypeAlias, TypeVar

from blackjack.db.queries.servers import Behind
from blackjack.db.runner import PATIENCE, Database
from blackjack.db.transaction import Transaction
from blackjack.errors import RunAgain
from blackjack.model import WalletId
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet import seasons
from blackjack.wallet.caller import Caller
from blackjack.wallet.locks import Work, Write

P = ParamSpec("P")
T = TypeVar("T")
UseCase: TypeAlias = Callable[Concatenate[Transaction, Caller, P], T]


class Overdue(RunAgain, ABC):
    """For a feature above this layer, which has to say for itself how it catches up."""

    @abstractmethod
    async def catch_up(self, store: "Store") -> None: ...


_RETRY_PAUSE = 2


class Store:
    patience = PATIENCE

    def __init__(self, database: Database) -> None:
        self._database = database
        self.serves_many = database.serves_many

    @property
    def queued(self) -> int:
        return self._database.queued

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._up_to_date(lambda: self._database.read(lambda tx: work(tx, *args, **kwargs)))

    def write(self, work: Write[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """For the bot's own work, which may be run again if its commit goes unacknowledged."""
        return self._database.write(lambda tx: work(tx, *args, **kwargs), lock=work.lock_of(*args))

    async def write_once(
        self, use_case: Write[Concatenate[Caller, P], T], caller: Caller, /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Acts once, however often Discord delivers the caller's interaction."""
        lock, receipt = use_case.lock_of(caller, *args), caller.interaction_id
        return await self._up_to_date(
            lambda: self._database.write(
                lambda tx: use_case(tx, caller, *args, **kwargs), lock=lock, receipt=receipt
            )
        )

    @staticmethod
    async def until_it_works(attempt: Callable[[], Awaitable[T]]) -> T:
        """For work that must be done, however long the database is away."""
        while True:
            try:
                return await attempt()
            except STORE_ERRORS:
                await asyncio.sleep(_RETRY_PAUSE)

    async def _up_to_date(self, attempt: Callable[[], Future[T]]) -> T:
        while True:
            try:
                return await attempt()
            except Overdue as overdue:
                await overdue.catch_up(self)
                continue
            except Behind as behind:
                guild_id, now, user_id = behind.guild_id, behind.now, behind.user_id
            if user_id is None:
                await self.write(seasons.end_if_due, guild_id, now)
            else:
                await self.write(seasons.join, WalletId(user_id, guild_id), now)

    async def scrub(self) -> None:
        """Call after erasing someone's data, which would otherwise linger in the database's log."""
        await self._database.scrub()

    async def fail_when_outdated(self) -> NoReturn:
        """Raises a `SetupError` once a transaction has found that a newer bot upgraded the database."""
        await self._database.fail_when_outdated()

    async def close(self) -> None:
        await self._database.close()

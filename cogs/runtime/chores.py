"""Background work, shared out by leases in the database so that one process does each piece."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

import discord
from discord.ext import tasks

from blackjack.errors import SetupError
from blackjack.host import housekeeping
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet.store import Store
from cogs.core.base_bot import BaseBot
from cogs.core.discord_time import time_of
from cogs.core.failures import SEND_ERRORS, describe

log = logging.getLogger(__name__)

_CHORE_LEASE = 60
_FIRST_PAUSE, _LONGEST_PAUSE = 10, 3600
_START_UP_PATIENCE = 10
# Discord allows one every 5 seconds in a bucket. Add one for rounding, and one for taking the lease.
_IDENTIFY_LEASE = 7
_SPARE_IDENTIFIES = 5
_SWEEP_EVERY = 10
# An interaction can't be answered after 15 minutes, so Discord has no reason to deliver it again.
_RECEIPT_LIFE = timedelta(hours=1)


class Lease:
    def __init__(self, bot: BaseBot, name: str, seconds: int) -> None:
        self._bot, self._name, self._seconds = bot, name, seconds
        self._holder = secrets.token_hex(8)
        self._held = False

    async def take(self) -> bool:
        """Also renews. If this process dies, the lease lapses by itself."""
        self._held = await self._bot.store.write(
            housekeeping.take_lease, self._name, self._holder, int(self._bot.time.now()), self._seconds
        )
        return self._held

    async def drop(self) -> None:
        if self._held:
            self._held = False
            with suppress(*STORE_ERRORS):
                await self._bot.store.write(housekeeping.drop_lease, self._name, self._holder)


class Chore:
    """Repeats `step` until it returns True, waiting longer after each failure."""

    def __init__(self, bot: BaseBot, name: str, step: Callable[[Lease], Awaitable[bool]]) -> None:
        self._name, self._step = name, step
        self._lease = Lease(bot, name, _CHORE_LEASE)
        self._pause = _FIRST_PAUSE
        self._loop = tasks.loop(seconds=_FIRST_PAUSE)(self._tick)

    def keep_trying(self) -> None:
        self._loop.start()

    async def try_now_then_keep_trying(self) -> None:
        # A rate limit can last minutes, and players can be served meanwhile.
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_UP_PATIENCE):
                if await self._attempt():
                    return
        self.keep_trying()

    async def stop(self) -> None:
        self._loop.cancel()
        await self._lease.drop()

    async def _tick(self) -> None:
        try:
            over = await self._attempt()
        except SetupError as error:
            log.error("%s", error)
            over = True
        if over:
            self._loop.cancel()
        else:
            self._loop.change_interval(seconds=self._pause)

    async def _attempt(self) -> bool:
        try:
            return await self._step(self._lease)
        except (*SEND_ERRORS, EOFError, *STORE_ERRORS) as error:
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
            log.warning("Couldn't %s, and will try again: %s", self._name, describe(error))
            return False
        finally:
            await self._lease.drop()


class Sweeper:
    """Deletes expired rows as requests come in, so that an idle bot does nothing at all."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._due = 0

    def sweep_if_due(self, interaction_id: int) -> None:
        """By the interaction's time alone: a host whose clock is fast would delete what is still needed."""
        now = int(time_of(interaction_id))
        if now < self._due:
            return
        self._due = now + _SWEEP_EVERY
        oldest = discord.utils.time_snowflake(discord.utils.snowflake_time(interaction_id) - _RECEIPT_LIFE)
        with suppress(*STORE_ERRORS):
            sweep = self._store.write(housekeeping.sweep, now, oldest)
            sweep.add_done_callback(_log_failure)


def _log_failure(sweep: asyncio.Future[None]) -> None:
    if (error := sweep.exception()) and not isinstance(error, STORE_ERRORS):
        log.error("Couldn't delete expired rows", exc_info=error)


async def wait_to_identify(bot: BaseBot, shard_id: int) -> None:
    """discord.py ignores the daily limit, and paces only the shards of its own process."""
    try:
        while (limits := await bot.fetch_session_start_limits()).remaining <= _SPARE_IDENTIFIES:
            # Using up the last one would make Discord reset the token.
            log.error("Today's connections to Discord are nearly used up: waiting until they are renewed.")
            await asyncio.sleep(max(limits.reset_after / 1000, 1))
        if bot.config.shard_count:
            await _take_turn(Lease(bot, f"identify {shard_id % limits.max_concurrency}", _IDENTIFY_LEASE))
    except (*SEND_ERRORS, discord.GatewayNotFound, *STORE_ERRORS) as error:
        log.warning("Couldn't take a turn to connect, so pausing instead: %s", describe(error))
        await asyncio.sleep(_IDENTIFY_LEASE)


async def _take_turn(turn: Lease) -> None:
    while True:
        asked = time.monotonic()
        # A lease runs from when it was asked for, so one that was slow to come is renewed first.
        if await turn.take() and time.monotonic() - asked < 1:
            return
        await asyncio.sleep(0.25)

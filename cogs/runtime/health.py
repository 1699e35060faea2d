"""`/healthz` for a supervisor and `/metrics` for Prometheus. Neither says anything about any one player."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest

from blackjack.errors import Duplicate, SetupError, Unconfirmed
from blackjack.host.caretaker import Caretaker
from blackjack.refusals import STORE_ERRORS, Refusal
from blackjack.shared import clock
from cogs.core.base_bot import BaseBot
from cogs.runtime.chores import Lease

_DATABASE_PATIENCE = 3
# 1.5 is when a reply is deferred, and 3 is Discord's deadline.
_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 6, 15)
_TYPES = {discord.InteractionType.component: "button", discord.InteractionType.modal_submit: "box"}


@asynccontextmanager
async def serving_health(bot: BaseBot, caretaker: Caretaker) -> AsyncIterator[None]:
    registry, probe = _measure(bot, caretaker), Lease(bot, "health", 0)
    tables = Gauge("blackjack_tables", "Shared tables open, over all processes", registry=registry)

    async def healthz(_: web.Request) -> web.Response:
        problems = [problem for problem in (await _database_problem(probe), _gateway_problem(bot)) if problem]
        return web.Response(status=503 if problems else 200, text="\n".join(problems or ["ok"]) + "\n")

    async def metrics(_: web.Request) -> web.Response:
        tables.set(await _live_tables(bot))
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, bot.config.health_host, bot.config.health_port)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int | None) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        raise SetupError(
            f"Can't listen on port {port} of {host} ({error}): "
            "set HEALTH_PORT to a free port, and HEALTH_HOST to an address of this machine or nothing."
        ) from None


def _gateway_problem(bot: BaseBot) -> str | None:
    ours, shards = bot.config.shard_ids or range(bot.shard_count or 1), bot.shards
    if down := [str(number) for number in ours if number not in shards or shards[number].is_closed()]:
        return f"Not connected to Discord's gateway, on shard {', '.join(down)}."
    return None


async def _database_problem(probe: Lease) -> str | None:
    """By a real write: a database that is locked or full still answers reads."""
    try:
        async with asyncio.timeout(_DATABASE_PATIENCE):
            await probe.take()
    except (TimeoutError, *STORE_ERRORS):
        return "The database is not taking writes."
    return None


async def _live_tables(bot: BaseBot) -> float:
    try:
        return await asyncio.wait_for(bot.store.read(clock.count_live), _DATABASE_PATIENCE)
    except (TimeoutError, *STORE_ERRORS):
        return math.nan  # The other metrics matter most just then.


def _measure(bot: BaseBot, caretaker: Caretaker) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    presses = Counter("blackjack_presses", "Interactions answered", ["type"], registry=registry)
    refusals = Counter("blackjack_refusals", "Presses refused", ["reason"], registry=registry)
    errors = Counter("blackjack_errors", "Presses that met a bug", registry=registry)
    latency = Histogram(
        "blackjack_latency_seconds", "From hearing a press to its answer", buckets=_BUCKETS, registry=registry
    )
    for name, meaning, read in (
        ("queue_depth", "Transactions waiting for the database", lambda: bot.store.queued),
        ("workers", "Worker processes running", lambda: bot.workers.running),
        ("last_backup_timestamp_seconds", "The newest daily backup, or 0", lambda: caretaker.newest_backup),
    ):
        Gauge(f"blackjack_{name}", meaning, registry=registry).set_function(read)

    def observe(kind: discord.InteractionType, seconds: float, error: BaseException | None) -> None:
        presses.labels(_TYPES.get(kind, "command")).inc()
        latency.observe(seconds)
        if isinstance(error, Refusal | Unconfirmed):
            refusals.labels(type(error).__name__).inc()
        elif isinstance(error, Exception) and not isinstance(error, Duplicate):
            errors.inc()

    bot.observe = observe
    return registry

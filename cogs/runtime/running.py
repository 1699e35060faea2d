"""Starting and stopping the process."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any

import aiohttp
import discord

from blackjack import __version__
from blackjack.errors import SetupError
from blackjack.host.caretaker import Caretaker
from blackjack.host.settings import Config
from blackjack.host.starting import get_ready
from cogs.core.failures import SEND_ERRORS, describe
from cogs.runtime.application import PORTAL
from cogs.runtime.build import build_bot
from cogs.runtime.client import BlackjackBot
from cogs.runtime.logs import set_up_logging

log = logging.getLogger(__name__)

_LOGIN_TIMEOUT = 60
_REJECTED = (
    "Discord rejected DISCORD_TOKEN: press Reset Token on the Bot page at "
    f"{PORTAL}, and put the new one in .env."
)
_ROOTS_ON_MACOS = (
    "open Python's folder in Applications, run Install Certificates.command, and start the bot again"
)
_ROOTS_ELSEWHERE = (
    "check the machine's date, and update its root certificates (on Linux, the ca-certificates package). "
    "If a proxy or an antivirus inspects HTTPS, set SSL_CERT_FILE to a file with its certificate"
)
# Windows sends SIGBREAK for Ctrl-Break, and when the console's window is closed.
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused this shard: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: set SHARD_COUNT to one for every 1,000 servers.",
}


def run_bot(config: Config) -> None:
    config.require_token()
    set_up_logging(config)
    log.info("Starting Blackjack %s.", __version__)
    get_ready(config)
    run_until_signalled(lambda stop: _serve(build_bot(config), stop))


def run_until_signalled(serve: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
    async def main() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        # `signal.signal`, because Windows has no `loop.add_signal_handler`.
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
        await serve(stop)

    asyncio.run(main())


async def _serve(bot: BlackjackBot, stop: asyncio.Event) -> None:
    # Under load, collecting garbage took a sixth of the CPU, going over libraries and presses in flight.
    gc.freeze()
    gc.set_threshold(20_000)
    async with Caretaker(bot.config, bot.store, bot.is_ready) as caretaker, bot, AsyncExitStack() as beside:
        bot.background.start(bot.departures.keep_looking(), "keep track of departed servers")
        if bot.config.health_port:
            # Imported here, so that only a host who wants the server pays for its memory.
            from cogs.runtime.health import serving_health

            await beside.enter_async_context(serving_health(bot, caretaker))
        playing, stopping = asyncio.create_task(_connect(bot)), asyncio.create_task(stop.wait())
        outdated = asyncio.create_task(bot.store.fail_when_outdated())
        await asyncio.wait([playing, stopping, outdated], return_when=asyncio.FIRST_COMPLETED)
        for task in (playing, outdated):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
    log.info("Stopped. Every hand is saved.")


async def _connect(bot: BlackjackBot) -> None:
    with explaining_discord():
        await log_in(bot)
        await bot.connect()


async def log_in(bot: BlackjackBot) -> None:
    async with asyncio.timeout(_LOGIN_TIMEOUT):
        await bot.login(bot.config.token)


@contextmanager
def explaining_discord() -> Iterator[None]:
    """Turn a failure to log in or connect into a sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        unknown = (
            f"Discord closed the connection with code {closed.code}: upgrade the bot and start it again."
        )
        raise SetupError(_CLOSE_CODES.get(closed.code, unknown)) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "it can't be verified")
        cure = _ROOTS_ON_MACOS if sys.platform == "darwin" else _ROOTS_ELSEWHERE
        raise SetupError(f"This machine doesn't trust Discord's certificate ({reason}): {cure}.") from None
    except SEND_ERRORS as error:
        reason = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else describe(error)
        raise SetupError(
            f"Can't reach Discord ({reason}): check this machine's network and "
            "https://discordstatus.com, then start the bot again."
        ) from None

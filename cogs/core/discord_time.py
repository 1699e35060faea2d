"""The time by Discord's clock, which every id carries. The host's own may be wrong, or be stepped."""

import logging
import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

log = logging.getLogger(__name__)

_TOLERANCE = 60
_WARN_EVERY = 3600
# After this long any reading replaces the best one, so that drift can't build up.
_FRESH_FOR = 300


def time_of(snowflake: int) -> float:
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordTime:
    """For work that no interaction asked for, such as a table's clock, which may end a season."""

    def __init__(self) -> None:
        self._offset: float | None = None
        self._read_at = self._warned_at = float("-inf")
        self.last_heard = float("-inf")
        """The time of the latest interaction."""

    def now(self) -> float:
        return _host_time() if self._offset is None else time.monotonic() + self._offset

    def hear(self, interaction_id: int) -> None:
        self.last_heard = time_of(interaction_id)
        self._read(self.last_heard)

    def trace_login(self) -> aiohttp.TraceConfig:
        """Reads the date on Discord's first answer, so that the time is right before anyone has pressed."""

        async def answered(
            session: aiohttp.ClientSession, _: object, end: aiohttp.TraceRequestEndParams
        ) -> None:
            if date := end.response.headers.get("Date"):
                session.trace_configs.clear()  # Or every press would pay for being traced.
                self._read(parsedate_to_datetime(date).timestamp())

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(answered)
        return trace

    def _read(self, seconds: float) -> None:
        ticks = time.monotonic()
        offset = seconds - ticks
        # An event can be late but never early, so the highest reading is the truest.
        if self._offset is not None and offset < self._offset and ticks < self._read_at + _FRESH_FOR:
            return
        self._offset, self._read_at = offset, ticks
        if abs(error := _host_time() - self.now()) > _TOLERANCE and ticks > self._warned_at + _WARN_EVERY:
            self._warned_at = ticks
            log.warning(
                "This machine's clock is %d seconds %s Discord's. Play goes by Discord's, "
                "but turn on time synchronisation (NTP) to put logs and backups right.",
                abs(error),
                "ahead of" if error > 0 else "behind",
            )


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()

"""Every use of simcord's private parts. It was built to step through a test, and the demo is a live game."""

import asyncio
import io
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord._clock import Clock
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker

_DISCORD_WAITS = 3
_REMEMBERED_VIEWS = 50


class RealTime(simcord.Env):
    """simcord takes over the bot's timers, and after each press waits for them all. This leaves them alone.

    As on Discord, a press waits only for its first response.
    """

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _WallClock()
        self._presses: list[Any] = []
        self._register_dispatch_observer(self._presses.append)

    def _bot_scope(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self.time_context()

    async def _settle_internal(self, **_: Any) -> None:
        while self._presses:
            press = self._presses.pop()
            for _step in range(100 * _DISCORD_WAITS):
                if press.responded:
                    break
                await asyncio.sleep(0.01)


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class LivePage:
    """Keeps each window of a preview up to date. `edit_file` may change any text that the page loads."""

    def __init__(self, preview: simcord.Preview, edit_file: Callable[[str, str], str]) -> None:
        self._preview, self._edit_file = preview, edit_file
        self._turn = asyncio.Lock()  # simcord refuses a press that meets another window's.
        self._events_shown: dict[str, int] = {}
        self._newest: dict[str, int | None] = {}
        self._views: deque[tuple[str, int, Any]] = deque(maxlen=_REMEMBERED_VIEWS)
        self._act, self._publish, self._read = preview._action, preview._publish, preview._page_payload
        self._serve = preview._server._static
        vars(preview).update(
            _action=self._act_in_turn,
            _publish=self._publish_newest,
            _page_payload=self._read_fresh,
            _publish_message_pages=lambda **_: None,  # Each window catches up when it next asks.
            _media_worker=_OwnPictures(),
        )
        vars(preview._server).update(_static=self._serve_edited)
        # Discord draws command mentions and small print in these too. simcord would print their markup.
        for part in ("embed_description", "embed_field_value"):
            _FIELD_POLICIES[part].update(commands=True, subtext=True)

    def _read_fresh(self, page: Any) -> dict[str, Any]:
        """A window asks for this twice a second, and after each of its own presses."""
        if self._events_shown.get(page.id) != len(self._preview.env.backend.transcript):
            self._publish_newest(page)
        return self._read(page)

    def _publish_newest(self, page: Any, **options: Any) -> None:
        """The page scrolls to its target, so each new reply becomes that."""
        newest = self._preview._initial_target(page.viewer, page.channel_id)
        if self._newest.get(page.id) != newest:
            self._newest[page.id] = page.target_id = newest
            page.window_end_id = None
        self._events_shown[page.id] = len(self._preview.env.backend.transcript)
        self._preview.capture_time = self._preview.env.now()
        self._publish(page, **options)
        self._views.append((page.id, page.revision, page.snapshot))

    async def _act_in_turn(self, page_id: str, press: Mapping[str, Any]) -> dict[str, Any]:
        """simcord refuses a press once anything has changed. Discord does so only if that button has."""
        async with self._turn:
            page = self._preview._get_page(page_id)
            self._read_fresh(page)
            on = page_id, press.get("published_revision")
            seen = next((view[2] for view in self._views if view[:2] == on), page.snapshot)
            if _button(seen, press) == _button(page.snapshot, press):
                press = {**press, "published_revision": page.revision}
            result = await self._act(page_id, press)
            if press.get("kind") == "send_message":
                self._publish_newest(page)  # The answer to a mistyped line is no event.
            return result

    async def _serve_edited(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve(request)
        if response.charset:
            response.text = self._edit_file(request.path, response.text or "")
        return response


def _button(view: Any, press: Mapping[str, Any]) -> object:
    rows = view["messages"].get(press.get("target_id"), {}).get("components", ())
    return [b for row in rows for b in row["components"] if b.get("control_key") == press.get("control_key")]


class _OwnPictures(MediaWorker):
    """simcord vets each picture in a new process, and shows it as broken meanwhile. These are the bot's."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        image = Image.open(io.BytesIO(blob))
        kind, (width, height) = image.format or "", image.size
        return MediaInfo(kind, width, height, 1, 4 * width * height, blob, Image.MIME[kind])

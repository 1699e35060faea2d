"""Keeps a table's one message on its newest state, though Discord applies edits in any order.

A process has one edit in flight for each table. Presses that overlap wait their turn: the first to get it
draws the newest state, and the others only acknowledge. Whoever leaves last asks the database whether
another process has moved on meanwhile, and draws again if so. A table whose edit failed is remembered, to be
tried again for as long as its handle lasts.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from blackjack.model import Handle
from blackjack.refusals import STORE_ERRORS
from blackjack.shared import clock
from blackjack.shared.state import SharedState
from cogs.core.base_bot import BaseBot
from cogs.core.failures import may_pass
from cogs.core.handles import edit_by_handle, try_editing
from cogs.core.message import Message
from cogs.core.request import Request
from cogs.shared import messages as ui

_HANDLE_RENEWAL = 30
"""Seconds. Storing every press's would double the writes, and one lasts for 15 minutes."""


class Display:
    def __init__(self, bot: BaseBot, on_stale: Callable[[], None]) -> None:
        self._bot, self._on_stale = bot, on_stale
        self._canvases: dict[int, Canvas] = {}

    def stale(self) -> list[SharedState]:
        """What is still to be shown, with nobody about to show it."""
        return [each.unshown for each in self._canvases.values() if each.unshown and not each.users]

    @asynccontextmanager
    async def at(self, table_id: int) -> AsyncIterator["Canvas"]:
        """Enter before changing the table. A table with nobody here takes no memory."""
        canvas = self._canvases.get(table_id) or self._canvases.setdefault(table_id, Canvas(self._bot))
        canvas.users += 1
        try:
            try:
                yield canvas
            except Exception:
                await canvas.catch_up()
                raise
            await canvas.catch_up()
        finally:
            canvas.users -= 1
            if canvas.unshown:
                self._on_stale()
            elif not canvas.users:
                del self._canvases[table_id]


class Canvas:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self.users = 0
        self._turn = asyncio.Lock()
        self._newest: SharedState | None = None
        self._shown = -1
        self._checked = True
        self._may_retry = False
        self._message_id, self._handle = 0, Handle("", 0)

    @property
    def unshown(self) -> SharedState | None:
        return self._newest if self._may_retry and self._is_behind else None

    async def answer(self, request: Request, state: SharedState) -> None:
        """For a press on the table's own message."""
        self._offer(state)
        assert request.interaction.message
        async with self._turn:
            if self._is_behind and request.interaction.message.id >= self._message_id:
                state = self._offer(state)
                await request.edit(self._message(state))
                await self._note_drawn(request, state)
                return
        await request.acknowledge()

    async def post(self, request: Request, state: SharedState) -> None:
        """Answer with the table in a new message, and retire the one that it was in."""
        async with self._turn:
            state, old_id, old = self._offer(state), self._message_id, self._handle
            await request.send(self._message(state))
            await self._note_drawn(request, state)
        if old_id and request.handle:
            await edit_by_handle(self._bot, old, ui.moved(self._bot.voices.of(state.locale)))

    async def redraw(self, state: SharedState) -> bool:
        """With no press to answer. False if the message can't be reached."""
        self._offer(state)
        async with self._turn:
            if self._is_behind:
                state = self._offer(state)
                if error := await try_editing(self._bot, self._handle, self._message(state)):
                    self._may_retry = may_pass(error) and self._handle.is_live(self._bot.time.now())
                    return False
                self._shown, self._checked = state.version, False
        return True

    async def catch_up(self) -> None:
        while self.users == 1 and self._newest and not self._checked:
            self._checked = True
            if not self._bot.store.serves_many:
                await self.redraw(self._newest)  # In case an edit failed.
                continue
            with suppress(*STORE_ERRORS):
                if newer := await self._bot.store.read(clock.newer_than, self._newest.id, self._shown):
                    await self.redraw(newer)

    @property
    def _is_behind(self) -> bool:
        return self._newest is not None and self._newest.version > self._shown

    def _offer(self, state: SharedState) -> SharedState:
        """Returns the newest that is known."""
        if not self._newest or state.version > self._newest.version:
            self._newest = state
        if (state.message_id, state.handle.at) > (self._message_id, self._handle.at):
            self._message_id, self._handle = state.message_id, state.handle
        return self._newest

    def _message(self, state: SharedState) -> Message:
        return ui.table_message(self._bot.voices.of(state.locale), state, self._bot.emoji_faces)

    async def _note_drawn(self, request: Request, state: SharedState) -> None:
        self._checked = False
        if not request.handle:
            return
        self._shown, now = state.version, request.caller.now
        if request.message_id != self._message_id or now >= self._handle.at + _HANDLE_RENEWAL:
            self._message_id, self._handle = request.message_id, request.handle
            # The table is changed and shown, so a failure here must not be reported as the press's own.
            with suppress(*STORE_ERRORS):
                await self._bot.store.write(
                    clock.note_message, state.guild_id, state.id, self._message_id, self._handle
                )

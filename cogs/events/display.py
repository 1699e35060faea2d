"""Keeps an event's public message up to date, though only the token of a press on it can edit it.

Discord applies edits in any order, so a process has one in flight for each message. A press that finds
another drawing leaves the message to that one, which draws again when it is done.
"""

from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from blackjack.events import results
from blackjack.model import Handle
from blackjack.refusals import STORE_ERRORS
from cogs.core.handles import edit_by_handle
from cogs.core.message import Message
from cogs.core.request import Request
from cogs.events.messages import event_message


class _Drawn(NamedTuple):
    message_id: int
    handle: Handle


class Display:
    def __init__(self) -> None:
        self._is_stale: dict[int, bool] = {}
        """Of each message that is being drawn, whether it needs drawing once more."""
        self._last: OrderedDict[int, _Drawn] = OrderedDict()
        """By server, oldest first. Losing it in a restart only leaves a message for the next press."""

    async def post(self, request: Request, event: results.EventState) -> None:
        await request.send(_message(request, event))
        self._remember(request)

    async def redraw(self, request: Request) -> None:
        """For a press on the public message. The presser's private answer comes after this."""
        message_id, drawn = request.caller.message_id or 0, None
        if not self._take_turn(message_id):
            return
        try:
            if message := await _newest(request):
                await request.edit(message)
                drawn = self._remember(request)
        finally:
            # If the pressed message had been deleted, what was drawn is a new one.
            if drawn and drawn.message_id == message_id and self._is_stale[message_id]:
                self._draw_again(request, drawn)
            else:
                del self._is_stale[message_id]

    def refresh(self, request: Request) -> None:
        """After news from elsewhere, such as a run's last hand. It takes a recent press on the message."""
        drawn = self._last.get(request.caller.wallet.guild_id)
        if drawn and drawn.handle.is_live(request.caller.now) and self._take_turn(drawn.message_id):
            self._draw_again(request, drawn)

    def _take_turn(self, message_id: int) -> bool:
        """If another has the turn, this tells it to draw again."""
        if message_id in self._is_stale:
            self._is_stale[message_id] = True
            return False
        self._is_stale[message_id] = False
        return True

    def _draw_again(self, request: Request, drawn: _Drawn) -> None:
        async def until_fresh() -> None:
            try:
                while True:
                    self._is_stale[drawn.message_id] = False
                    message = await _newest(request)
                    is_shown = message and await edit_by_handle(request.bot, drawn.handle, message)
                    if not (is_shown and self._is_stale[drawn.message_id]):
                        return
            finally:
                del self._is_stale[drawn.message_id]

        request.bot.background.start(until_fresh(), "redraw an event's message")

    def _remember(self, request: Request) -> _Drawn | None:
        if not request.handle:
            return None
        guild_id = request.caller.wallet.guild_id
        drawn = self._last[guild_id] = _Drawn(request.message_id, request.handle)
        self._last.move_to_end(guild_id)
        while not next(iter(self._last.values())).handle.is_live(drawn.handle.at):
            self._last.popitem(last=False)
        return drawn


async def _newest(request: Request) -> Message | None:
    # What the press asked for is already done, so a failure here must not be reported as its own.
    with suppress(*STORE_ERRORS):
        if event := await request.read(results.show):
            return _message(request, event)
    return None


def _message(request: Request, event: results.EventState) -> Message:
    return event_message(request.bot.voices.of(event.locale), event)

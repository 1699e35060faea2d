"""Getting an answer to Discord within its three seconds, whatever is slow or broken."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import Any

import discord

from blackjack.model import Handle
from cogs.core import internals, outgoing, refusals
from cogs.core.buttons import Modal
from cogs.core.discord_time import time_of
from cogs.core.failures import SEND_ERRORS, describe, may_pass
from cogs.core.message import Message
from cogs.core.voice import Voice

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
# However old an event looks: this machine's clock may be fast, and a normal press must stay one request.
_DEFER_SOONEST = 0.5
SEND_TIMEOUT = 10
QUICK_UPLOAD = 64_000
"""Bytes that even a slow line sends in time for a first response. A table's picture is less."""
_SLOWEST_LINE = 20_000  # bytes a second
LARGEST_UPLOAD = 19 << 20
"""Nitro raises the limit that an interaction reports far above the 25 MiB that one request may have."""
SEE_BELOW = "⬇️"
"""Fills a placeholder that the wrong people can see. It stays if Discord fails to delete it."""

_UNKNOWN_MESSAGE = 10008
_ALREADY_ANSWERED = 40060
# Unknown interaction, unknown webhook, invalid token: nothing more can be sent.
_EXPIRED = (10062, 10015, 50027)


class Answer(Enum):
    """What a request expects to answer with, which decides how it defers."""

    PUBLIC = auto()
    PRIVATE = auto()
    EDIT = auto()


class Reply:
    """One interaction's answer: a single request normally, and a deferral first when time runs short."""

    def __init__(self, interaction: discord.Interaction[Any], expected: Answer, say: Voice) -> None:
        self.interaction = interaction
        self.say = say
        self.handle: Handle | None = None
        """Of the message that `send` or `edit` last drew."""
        self.message_id = 0
        self.in_public = False
        """Whether the whole channel can see an answer that it gave."""
        self._expected = expected
        # Discord's clock started before the event was replayed, or waited behind others.
        age = max((discord.utils.utcnow() - interaction.created_at).total_seconds(), 0)
        wait = max(DEFER_AFTER - age, _DEFER_SOONEST)
        self._timer = asyncio.get_running_loop().call_later(wait, self._start_deferring)
        self._deferral: asyncio.Task[None] | None = None
        self._deferred = False
        self._placeholder = False
        self._placeholder_is_spare = False
        self._answered = False
        self._beaten = False
        """Another process gave the first response."""

    @property
    def upload_limit(self) -> int:
        """The most bytes to put in one file."""
        return min(self.interaction.filesize_limit, LARGEST_UPLOAD)

    async def send(self, message: Message) -> None:
        """Answer with a new message."""
        await self._deliver(self._send, message)

    async def edit(self, message: Message) -> None:
        """Answer by changing the message whose button was pressed."""
        await self._deliver(self._edit, message)

    async def apologise(self, message: Message) -> None:
        """As `send`, for what is true only of this process. Another may have heard the event, and acted."""
        await self._deliver(self._send, message, unless_beaten=True)

    async def acknowledge(self) -> None:
        """Answer a press that leaves its message as it is."""
        if not self._deferral:
            self._start_deferring()
        await self._stop_deferring()

    async def announce(self, message: Message) -> bool:
        """Follow the answer with a message that must not appear twice. False if it surely didn't appear."""
        try:
            async with asyncio.timeout(SEND_TIMEOUT):
                await self.interaction.followup.send(**outgoing.for_send(message))
        except SEND_ERRORS as error:
            log.warning("Couldn't follow up interaction %s: %s", self.interaction.id, describe(error))
            return not isinstance(error, discord.HTTPException)
        return True

    async def ask(self, box: Modal) -> None:
        """Answer with a box to type in. That can't follow a deferral, so nothing slow may come before it."""
        await self._stop_deferring()
        if error := await _try_twice(partial(self.interaction.response.send_modal, outgoing.modal(box))):
            log.warning("Couldn't open a box for interaction %s: %s", self.interaction.id, describe(error))

    async def shows_thinking(self) -> bool:
        """Stop deferring, and say whether a placeholder of ours may be waiting for its message.

        Another process may be about to fill it, so from here on it is neither edited nor deleted.
        A follow-up takes its place only while it is still empty.
        """
        await self._stop_deferring()
        ours, self._placeholder = self._placeholder and self.interaction.response.is_done(), False
        return ours

    async def tidy_up(self) -> None:
        """Delete a placeholder that the answer could not use. It comes last, as nothing depends on it."""
        if self._placeholder_is_spare:
            await _try_twice(self.interaction.delete_original_response)

    async def _stop_deferring(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        thinking, private = self._expected is not Answer.EDIT, self._expected is Answer.PRIVATE
        error = await _try_twice(
            partial(self.interaction.response.defer, thinking=thinking, ephemeral=private)
        )
        if error is None or _code(error) == _ALREADY_ANSWERED:
            self._note_deferred(beaten=error is not None)

    def _note_deferred(self, *, beaten: bool) -> None:
        self._deferred, self._placeholder, self._beaten = True, self._expected is not Answer.EDIT, beaten

    async def _deliver(
        self, how: Callable[[Message], Awaitable[None]], message: Message, *, unless_beaten: bool = False
    ) -> None:
        size = sum(len(file.data) for file in message.files)
        if size > QUICK_UPLOAD and not (self._deferral or self._answered):
            self._start_deferring()
        await self._stop_deferring()
        if self._beaten and unless_beaten:
            return
        error = await _try_twice(partial(how, message), SEND_TIMEOUT + size / _SLOWEST_LINE)
        if error and _code(error) == _ALREADY_ANSWERED and not self._beaten:
            # Perhaps only with a deferral, which leaves the player waiting for this.
            self._note_deferred(beaten=True)
            await self._deliver(how, message, unless_beaten=unless_beaten)
            return
        if error is None:
            self._answered = True  # Also by a try that seemed to fail, and so noted nothing.
            return
        log.warning("Couldn't answer interaction %s: %s", self.interaction.id, describe(error))
        if _code(error) == _UNKNOWN_MESSAGE:
            self._placeholder = False
            await _try_twice(partial(self._send, message))
        elif _code(error) not in _EXPIRED:
            await _try_twice(partial(self._send, refusals.not_shown(self.say)))
            self.handle = None

    async def _send(self, message: Message) -> None:
        handle = self._handle(message.private)
        if self._placeholder and message.private == (self._expected is Answer.PRIVATE):
            self.message_id = (await self.interaction.edit_original_response(**outgoing.for_edit(message))).id
        elif self._deferred or self._answered:
            if self._placeholder:
                # A deferral fixes who sees the reply, and this one is for someone else. A follow-up would
                # take an empty placeholder's place, and Discord may refuse it after one is deleted.
                await self.interaction.edit_original_response(content=SEE_BELOW)
            sent = await self.interaction.followup.send(**outgoing.for_send(message), wait=True)
            self._placeholder_is_spare |= self._placeholder
            handle, self.message_id = self._handle(message.private, sent.id), sent.id
        else:
            response = await self.interaction.response.send_message(**outgoing.for_send(message))
            self.message_id = response.message_id or 0
        self._placeholder, self._answered, self.handle = False, True, handle
        self.in_public |= not message.private

    def _handle(self, private: bool, follow_up_id: int | None = None) -> Handle:
        return Handle(self.interaction.token, int(time_of(self.interaction.id)), follow_up_id, private)

    async def _edit(self, message: Message) -> None:
        if self._deferred:
            await self.interaction.edit_original_response(**outgoing.for_edit(message))
        else:
            await internals.update(self.interaction, **outgoing.for_edit(message))
        pressed = self.interaction.message
        self._answered, self.handle = True, self._handle(bool(pressed and pressed.flags.ephemeral))
        self.in_public |= bool(pressed and not pressed.flags.ephemeral)
        self.message_id = pressed.id if pressed else 0


async def _try_twice(
    call: Callable[[], Awaitable[object]], seconds: float = SEND_TIMEOUT
) -> Exception | None:
    """Returns the failure, if any. discord.py itself doesn't retry a dropped connection."""
    failure = None
    for _ in range(2):
        try:
            async with asyncio.timeout(seconds):
                await call()
        except SEND_ERRORS as error:
            if failure and _code(error) == _ALREADY_ANSWERED:
                return None  # The first try did land.
            failure = error
            if not may_pass(error):
                break
        else:
            return None
    return failure


def _code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None

"""The life of one interaction: a first response within three seconds, then edits and follow-ups."""

import asyncio
import secrets
import time
from contextlib import suppress

from cogs.core.reply import SEE_BELOW
from tests.wire import payloads
from tests.wire.limits import ApiError, check_choices, check_modal, require
from tests.wire.messages import EPHEMERAL, LOADING, Message

COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
SEND, THINK, ACKNOWLEDGE, UPDATE, SUGGEST, MODAL = 4, 5, 6, 7, 8, 9
CALLBACKS = {
    COMMAND: {SEND, THINK, MODAL},
    CLICK: {SEND, THINK, ACKNOWLEDGE, UPDATE, MODAL},
    AUTOCOMPLETE: {SUGGEST},
    SUBMIT: {SEND, THINK, ACKNOWLEDGE, UPDATE},
}

TOKEN_SECONDS = 15 * 60
USER_INSTALL_FOLLOW_UPS = 5


class Interaction:
    def __init__(self, discord, user, kind, data, clicked=None):
        self.id = payloads.snowflake(discord.lag)
        self.token = f"{self.id}.{secrets.token_urlsafe(140)}"
        self.user = user
        self.kind = kind
        self.data = data
        self.clicked = clicked

        self.rejected = False  # by Discord itself, so that the bot heard nothing
        self.heard_by = set()  # the ids of processes
        self.callback = None  # the type of the first response; None if the bot gave none in time
        self.latency = None  # seconds until that response
        self.shown = []  # every snapshot that it put on screen
        self.choices = None  # what autocomplete offered
        self.shared = False  # a press on a message of several players'
        self.modal = None  # the form that it opened
        self.answered = False  # whether the user got more than a deferral
        self.answered_privately = asyncio.Event()
        self.requests = 0  # HTTP requests made with its token, the failed ones too

        self._discord = discord
        self._began = time.monotonic()
        self._original = None
        self._follow_ups = []
        self._withdrawn = False
        self._expired = False
        self._finished = asyncio.Event()

    @property
    def reply(self):
        """The last thing it showed, if anything."""
        return self.shown[-1] if self.shown else None

    def payload(self):
        event = self.user.origin | {"id": str(self.id), "token": self.token, "type": self.kind}
        event["data"] = self.data
        if self.clicked:
            event["message"] = self.clicked.payload
        return event

    async def wait(self):
        """Until it is answered, the deadline passes, or a deferral outlasts the user's patience."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._discord.deadline - self._age):
                await self._finished.wait()
        if self.callback and not self.answered:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._discord.patience):
                    await self._finished.wait()

    def stop_waiting(self):
        self._finished.set()

    def respond(self, body, files):
        """Takes the first response, and returns Discord's answer to it."""
        age, kind, data = self._age, body["type"], body.get("data") or {}
        if self.callback:
            raise ApiError(40060)
        if age > self._discord.deadline:
            raise ApiError(10062)
        require(kind in CALLBACKS[self.kind], f"callback type {kind} does not answer this interaction")

        if kind == SEND:
            self._original = self._post(data, files).message
        elif kind == THINK:
            self._original = self._new_message(data.get("flags", 0) | LOADING)
        elif kind == SUGGEST:
            check_choices(data["choices"])
            self.choices = data["choices"]
            self._finish()
        elif kind == MODAL:
            check_modal(data)
            self.modal = data
            self._finish()
        else:
            require(self.clicked, "no message opened this modal")
            if kind == UPDATE:
                self.edit(self.clicked.message, data, files)
            elif self.shared:
                self._finish()
            self._original = self.clicked.message
        self.callback, self.latency = kind, age
        return self._receipt()

    def follow_up(self, body, files):
        self._check_token()
        placeholder = self._original
        if self.callback == THINK and placeholder.latest.loading and not placeholder.deleted:
            # It takes the placeholder's place, and so is as public as that was.
            return self.edit(placeholder, body, files)
        if self._withdrawn:
            raise ApiError(10008)
        if not self.user.place.installed and len(self._follow_ups) >= USER_INSTALL_FOLLOW_UPS:
            raise ApiError(40094)
        snapshot = self._post(body, files)
        self._follow_ups.append(snapshot.message)
        return snapshot

    def original(self):
        """The message that its first response made or changed."""
        self._check_token()
        if self._original is None or self._original.deleted:
            raise ApiError(10008)
        return self._original

    def delete_original(self):
        """Discord has been known to refuse follow-ups once a placeholder that was still empty is deleted."""
        message = self.original()
        message.deleted, self._withdrawn = True, message.latest.loading

    def own(self, message_id):
        """A token reaches its original and its follow-ups, and no other message."""
        self._check_token()
        for message in (self._original, *self._follow_ups):
            if message and message.id == message_id:
                return message
        raise ApiError(10008)

    def expire(self):
        """As if its token's fifteen minutes had passed."""
        self._expired = True

    def edit(self, message, body, files):
        snapshot = message.edit(body, files)
        if snapshot.text == SEE_BELOW:
            return snapshot  # It tells the user nothing, so they go on waiting.
        self._discord.messages[message.id] = message
        self.shown.append(snapshot)
        if snapshot.ephemeral:
            self.answered_privately.set()
        self._finish()
        return snapshot

    @property
    def _age(self):
        return time.monotonic() - self._began

    def _finish(self):
        self.answered = True
        self.stop_waiting()

    def _check_token(self):
        if not self.callback:
            raise ApiError(10015)
        if self._expired or self._age > TOKEN_SECONDS:
            raise ApiError(50027)

    def _post(self, body, files):
        return self.edit(self._new_message(body.get("flags", 0)), body, files)

    def _new_message(self, flags):
        if self.user.place.forces_ephemeral:
            flags |= EPHEMERAL
        cause = {
            "id": str(self.id),
            "type": self.kind,
            "user": self.user.payload,
            "authorizing_integration_owners": self.user.origin["authorizing_integration_owners"],
        }
        return Message(self.user.place, flags, cause, history=self._discord.history)

    def _receipt(self):
        summary, resource = {"id": str(self.id), "type": self.kind}, {"type": self.callback}
        if self._original:
            snapshot = self._original.latest
            summary["response_message_id"] = str(self._original.id)
            summary["response_message_loading"] = snapshot.loading
            summary["response_message_ephemeral"] = snapshot.ephemeral
            if self.callback in (SEND, UPDATE):
                resource["message"] = snapshot.payload
        return {"interaction": summary, "resource": resource}

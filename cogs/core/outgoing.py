"""From our plain messages and modals to the arguments that discord.py takes."""

import io
from typing import Any

import discord

from cogs.core.buttons import Modal
from cogs.core.internals import BareRows
from cogs.core.message import Message


def for_send(message: Message) -> dict[str, Any]:
    parts = {
        "content": message.text,
        "embeds": message.embeds,
        "view": _view(message),
        "files": _files(message),
    }
    return {name: part for name, part in parts.items() if part} | {"ephemeral": message.private}


def for_edit(message: Message) -> dict[str, Any]:
    """Every part is given, so that nothing of the old message lingers."""
    view, files = _view(message), _files(message)
    return {"content": message.text, "embeds": message.embeds, "view": view, "attachments": files}


def _view(message: Message) -> discord.ui.View | None:
    return BareRows(message.rows) if message.rows else None


def _files(message: Message) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in message.files]


def modal(asked: Modal) -> discord.ui.Modal:
    form = discord.ui.Modal(title=asked.title, custom_id=asked.control.custom_id)
    field = discord.ui.TextInput[Any](
        custom_id="text", placeholder=asked.placeholder, default=asked.value, max_length=asked.max_length
    )
    form.add_item(discord.ui.Label(text=asked.label, description=asked.description, component=field))
    form.stop()  # As for buttons: the router hears the answer, also after a restart.
    return form

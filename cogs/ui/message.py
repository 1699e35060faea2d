"""A message as a plain value, and its translation into what discord.py sends."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2DA160, 0xDA373C, 0x949BA4, 0xE0A526

_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_CUSTOM_ID = re.compile(r"bj:([a-z_]+)((?::[0-9]{1,19})*)")


class Button(NamedTuple):
    label: str
    verb: str
    numbers: tuple[int, ...] = ()
    enabled: bool = True
    style: ButtonStyle = ButtonStyle.secondary

    @property
    def custom_id(self) -> str:
        return ":".join(["bj", self.verb, *map(str, self.numbers)])

    def payload(self) -> dict[str, object]:
        return {
            "type": _BUTTON,
            "style": self.style.value,
            "label": self.label,
            "custom_id": self.custom_id,
            "disabled": not self.enabled,
        }


def parse_custom_id(custom_id: str) -> tuple[str, list[int]]:
    """The verb and its numbers, or an empty verb for an id that isn't one of ours."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    numbers = [int(number) for number in match[2].split(":")[1:]] if match else []
    return (match[1], numbers) if match and max(numbers, default=0) < 2**63 else ("", [])


class File(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"


@dataclass(frozen=True, slots=True)
class Message:
    text: str | None = None
    embed: discord.Embed | None = None
    rows: Sequence[Sequence[Button]] = ()
    file: File | None = None
    private: bool = True

    def for_send(self) -> dict[str, Any]:
        parts = {"content": self.text, "embed": self.embed, "view": self._view(), "files": self._files()}
        return {name: part for name, part in parts.items() if part} | {"ephemeral": self.private}

    def for_edit(self) -> dict[str, Any]:
        """Every part is given, so that nothing of the old message lingers."""
        return {"content": self.text, "embed": self.embed, "view": self._view(), "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        file = self.file
        return [discord.File(io.BytesIO(file.data), file.name, description=file.alt)] if file else []

    def _view(self) -> discord.ui.View | None:
        return _Rows(self.rows) if self.rows else None


class _Rows(discord.ui.View):
    """Buttons as bare payloads. Building a `ui.Button` for each took a tenth of a press's CPU.

    With no items in it, discord.py has nothing to keep in memory either.
    """

    def __init__(self, rows: Sequence[Sequence[Button]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": [button.payload() for button in row]} for row in self._rows]


def confirmation(text: str, label: str, verb: str, *numbers: int) -> Message:
    # Cancel comes first, so that a stray second tap is the harmless one.
    return Message(
        text, rows=[[Button("Cancel", "cancel"), Button(label, verb, numbers, style=ButtonStyle.danger)]]
    )


CANCELLED = Message("Cancelled. Nothing has changed.")

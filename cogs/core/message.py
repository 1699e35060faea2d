"""Messages, buttons and boxes, as plain values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import discord
from discord import ButtonStyle

from cogs.core.voice import Voice

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2DA160, 0xDA373C, 0x949BA4, 0xE0A526

_BUTTON = discord.ComponentType.button.value
_CUSTOM_ID = re.compile(r"bj:([a-z_]+)((?::[0-9]{1,19})*)")


class Button(NamedTuple):
    label: str
    verb: str
    numbers: tuple[int, ...] = ()
    enabled: bool = True
    style: ButtonStyle = ButtonStyle.secondary

    @property
    def custom_id(self) -> str:
        return _custom_id(self.verb, self.numbers)

    def payload(self) -> dict[str, object]:
        return {
            "type": _BUTTON,
            "style": self.style.value,
            "label": self.label,
            "custom_id": self.custom_id,
            "disabled": not self.enabled,
        }


class LinkButton(NamedTuple):
    label: str
    url: str

    def payload(self) -> dict[str, object]:
        return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": self.label, "url": self.url}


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
    rows: Sequence[Sequence[Button | LinkButton]] = ()
    file: File | None = None
    private: bool = True
    pictures: Sequence[tuple[discord.Embed, File]] = ()
    """Further embeds, each with its image: one embed can't show two at full width."""

    @property
    def embeds(self) -> list[discord.Embed]:
        # An embed's truth is slow to find: it took a twenty-fifth of a press's CPU.
        return ([] if self.embed is None else [self.embed]) + [embed for embed, _ in self.pictures]

    @property
    def files(self) -> list[File]:
        return ([self.file] if self.file else []) + [file for _, file in self.pictures]


class Modal(NamedTuple):
    """A modal with one line to type in. Its answer is routed as a button's press is."""

    title: str
    label: str
    verb: str
    numbers: tuple[int, ...]
    max_length: int
    placeholder: str | None = None
    description: str | None = None
    value: str | None = None

    @property
    def custom_id(self) -> str:
        return _custom_id(self.verb, self.numbers)


def _custom_id(verb: str, numbers: tuple[int, ...]) -> str:
    return ":".join(["bj", verb, *map(str, numbers)])


def confirmation(say: Voice, text: str, label: str, verb: str, *numbers: int) -> Message:
    # Cancel comes first, so that a stray second tap is the harmless one.
    cancel = Button(say.label("button", "Cancel"), "cancel")
    return Message(text, rows=[[cancel, Button(label, verb, numbers, style=ButtonStyle.danger)]])


def asked_again(say: Voice, question: Message) -> Message:
    """For a confirmation that could no longer do what it said."""
    why = say("That question was out of date, so nothing has changed. Here it is again.")
    return replace(question, text=f"{why}\n{question.text}")


def cancelled(say: Voice) -> Message:
    return Message(say("Cancelled. Nothing has changed."))

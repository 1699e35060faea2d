"""Messages, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import discord
from discord import ButtonStyle

from cogs.core.buttons import Button, Cancel, Control, LinkButton
from cogs.core.voice import Voice

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2DA160, 0xDA373C, 0x949BA4, 0xE0A526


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


def confirmation(say: Voice, text: str, label: str, confirm: Control) -> Message:
    # Cancel comes first, so that a stray second tap is the harmless one.
    cancel = Button(say.label("button", "Cancel"), Cancel())
    return Message(text, rows=[[cancel, Button(label, confirm, style=ButtonStyle.danger)]])


def asked_again(say: Voice, question: Message) -> Message:
    """For a confirmation that could no longer do what it said."""
    why = say("That question was out of date, so nothing has changed. Here is the question again.")
    return replace(question, text=f"{why}\n{question.text}")


def cancelled(say: Voice) -> Message:
    return Message(say("Cancelled. Nothing has changed."))

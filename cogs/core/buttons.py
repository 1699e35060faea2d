"""Buttons and modals. All that the bot knows of a pressed one is in its id, so they survive a restart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import StrEnum
from itertools import product
from typing import Any, ClassVar, NamedTuple, dataclass_transform

import discord
from discord import ButtonStyle

_BUTTON = discord.ComponentType.button.value
_CUSTOM_ID = re.compile(r"bj:([a-z_]+)((?::[0-9]{1,19})*)")


@dataclass_transform()
class Control:
    """What a press asks for. A subclass both builds a button's id, and is what its handler is given.

        class Move(Control, verb="table_{action}"):
            action: Action
            table_id: int

    `Move(Action.HIT, 7)` has the id `bj:table_hit:7`. A field that the verb names is a `StrEnum`, and any
    other is an `int` of 0 or more. Posted buttons live for ever, so an id must never change its meaning.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    verb_format: ClassVar[str]
    id_format: ClassVar[str]
    enums: ClassVar[dict[str, Any]]
    numbers: ClassVar[list[str]]
    """The names of the fields that follow the verb."""

    def __init_subclass__(cls, verb: str) -> None:
        dataclass(cls)
        cls.enums = {field.name: field.type for field in fields(cls) if f"{{{field.name}}}" in verb}
        cls.numbers = [field.name for field in fields(cls) if field.name not in cls.enums]
        cls.verb_format = verb
        cls.id_format = ":".join(["bj", verb, *(f"{{{name}}}" for name in cls.numbers)])

    @classmethod
    def verbs(cls) -> Iterator[tuple[str, dict[str, StrEnum]]]:
        """Each verb that its ids can have, with the fields which that verb stands for."""
        for values in product(*cls.enums.values()):
            words = dict(zip(cls.enums, values, strict=True))
            yield cls.verb_format.format_map(words), words

    @property
    def custom_id(self) -> str:
        return self.id_format.format_map(vars(self))


def parse_custom_id(custom_id: str) -> tuple[str, list[int]]:
    """The verb and its numbers, or an empty verb for an id that isn't one of ours."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    numbers = [int(number) for number in match[2].split(":")[1:]] if match else []
    return (match[1], numbers) if match and max(numbers, default=0) < 2**63 else ("", [])


class Cancel(Control, verb="cancel"):
    pass


class Button(NamedTuple):
    label: str
    control: Control
    enabled: bool = True
    style: ButtonStyle = ButtonStyle.secondary

    def payload(self) -> dict[str, object]:
        return {
            "type": _BUTTON,
            "style": self.style.value,
            "label": self.label,
            "custom_id": self.control.custom_id,
            "disabled": not self.enabled,
        }


class LinkButton(NamedTuple):
    label: str
    url: str

    def payload(self) -> dict[str, object]:
        return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": self.label, "url": self.url}


class Modal(NamedTuple):
    """A box with one line to type in. Its answer is routed as a button's press is."""

    title: str
    label: str
    control: Control
    max_length: int
    placeholder: str | None = None
    description: str | None = None
    value: str | None = None

"""Reads the words after a typed command, with or without the options' names.

`/deal bet:100`, `/deal bet 100` and `/deal 100` are the same. A choice finds its own option, as in
`/deal casino`, and a yes-or-no option's name means yes, as in `/style private`.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import simcord
from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

from cogs.core.voice import Voice

_NAMED = re.compile(r"([A-Za-z_]+):(.*)")
_BOOLEANS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_FEW_OPTIONS = 5
"""With more options than this, nobody can be expected to know which one comes first."""


class Mistyped(Exception):
    """Its text is for the player."""


class TypedOptions:
    def __init__(
        self, say: Voice, command: Command[Any, ..., Any], members: Sequence[simcord.MemberActor]
    ) -> None:
        self._say, self._name, self._members = say, f"`/{command.qualified_name}`", members
        self._options = {option.display_name: option for option in command.parameters}
        self._typed: dict[str, list[str]] = {}

    def read(self, words: list[str]) -> dict[str, object]:
        current = None
        while words:
            current, words = self._take(current, words)
        return {
            name: self._value(option, " ".join(self._typed.get(name, ())))
            for name, option in self._options.items()
            if name in self._typed or option.required
        }

    def _take(self, current: str | None, words: list[str]) -> tuple[str, list[str]]:
        """Give the first of `words` to an option. Returns that option, and the words that are left."""
        word, unused = words[0], [name for name in self._options if name not in self._typed]
        if named := _NAMED.fullmatch(word):
            if named[1].lower() not in unused:
                raise self._no_such_option()
            self._typed[named[1].lower()] = []
            return named[1].lower(), ([named[2]] if named[2] else []) + words[1:]
        if current and not self._typed[current]:
            return self._give(current, words, self._choice_length(current, words) or 1)
        for name in unused:
            if self._options[name].type is not Type.boolean and (length := self._choice_length(name, words)):
                return self._give(name, words, length)
        if word.lower() in unused:
            name, rest = word.lower(), words[1:]
            means_yes = self._options[name].type is Type.boolean and not self._choice_length(name, rest)
            self._typed[name] = ["true"] if means_yes else []
            return name, rest
        if current and not self._choices(self._options[current]):
            return self._give(current, words, 1)
        return self._give(self._option_for_unnamed(unused), words, 1)

    def _give(self, name: str, words: list[str], count: int) -> tuple[str, list[str]]:
        self._typed.setdefault(name, []).extend(words[:count])
        return name, words[count:]

    def _option_for_unnamed(self, unused: list[str]) -> str:
        first = list(self._options)[:1] if len(self._options) <= _FEW_OPTIONS else []
        likely = [name for name in unused if self._options[name].required or name in first]
        if not likely:
            raise self._no_such_option()
        return min(likely, key=lambda name: bool(self._choices(self._options[name])))

    def _choice_length(self, name: str, words: list[str]) -> int:
        """How many of the first `words` spell one of this option's choices, as "weak spots" takes two."""
        choices = self._choices(self._options[name])
        return max((n for n in range(1, len(words) + 1) if _plain(" ".join(words[:n])) in choices), default=0)

    def _choices(self, option: Parameter) -> dict[str, object]:
        """Each way to write each value. The last one for a value is how the player's list has it."""
        if option.type is Type.boolean:
            return dict(_BOOLEANS)
        if option.type is Type.user:
            return {_plain(member.name): member for member in self._members}
        return {
            _plain(spelling): choice.value
            for choice in option.choices
            for spelling in (str(choice.value), choice.name, self._say.choice(choice.name))
        }

    def _value(self, option: Parameter, text: str) -> object:
        say, name = self._say, f"`{option.display_name}`"
        if option.type is Type.attachment:
            raise Mistyped(
                say("{option} is a file. Type / and choose the command from the list.", option=name)
            )
        if choices := self._choices(option):
            if _plain(text) not in choices:
                spellings = listed({value: spelling for spelling, value in choices.items()}.values())
                raise Mistyped(
                    say("For {option}, type one of these: {choices}.", option=name, choices=spellings)
                )
            return choices[_plain(text)]
        if not text:
            raise Mistyped(say("{command} needs a value for {option}.", command=self._name, option=name))
        if option.type is Type.integer:
            return self._number(option, text)
        if not (option.min_value or 0) <= len(text) <= (option.max_value or len(text)):
            raise Mistyped(say("The text for {option} is too long or too short.", option=name))
        return text

    def _number(self, option: Parameter, text: str) -> int:
        say, name = self._say, f"`{option.display_name}`"
        if not re.fullmatch("-?[0-9]{1,15}", text):
            raise Mistyped(say("For {option}, type a whole number with digits only.", option=name))
        if option.min_value is not None and int(text) < option.min_value:
            raise Mistyped(say("For {option}, type {least} or more.", option=name, least=option.min_value))
        if option.max_value is not None and int(text) > option.max_value:
            raise Mistyped(say("For {option}, type {most} or less.", option=name, most=option.max_value))
        return int(text)

    def _no_such_option(self) -> Mistyped:
        say = self._say
        if not self._options:
            return Mistyped(say("Type {command} with nothing after it.", command=self._name))
        options = listed(f"{name}:" for name in self._options)
        return Mistyped(say("{command} has these options: {options}.", command=self._name, options=options))


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _plain(text: str) -> str:
    return text.lower().removeprefix("@")

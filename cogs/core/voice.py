"""The way to a player's language: whole sentences, with real plurals, and numbers as they write them.

say("Your {you} beats {dealer}: you win", you=20, dealer=18)
say.plural("You have {n} chip.", "You have {n} chips.", balance)
say.label("button", "Deal")

Each text must be a literal, for the catalogues to find it. Whole numbers among the values are grouped, and a
command written as `/deal` in backticks becomes one that can be tapped. A comment that begins "Translators:"
goes into the catalogues with the text below it.
"""

import gettext
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import discord

from blackjack import numerals
from cogs.core import catalogue

CATALOGUES = Path(__file__).parent.parent / "locales"
ENGLISH = "en-US"

_COMMAND = re.compile(r"`/(?P<name>[a-z]+)(?P<subcommand> [a-z]+)?(?: (?P<options>\w+:[^`]*))?`")
_CHOSEN = re.compile(r"(?<=:)[a-z]+$")


class Label(NamedTuple):
    """An entry in a table of texts, for `say.label(*entry)`."""

    context: str
    text: str


# Translators: with a no-break space before the sign, if your language has one.
_PERCENTAGE = Label("percentage", "{number}%")


class Voice:
    def __init__(
        self, texts: gettext.NullTranslations, marks: numerals.Separators, commands: Mapping[str, int]
    ) -> None:
        self._catalogue, self._commands = texts, commands
        self.group_mark = marks.group
        self._marks = str.maketrans({",": marks.group, ".": marks.decimal})
        self._templates: dict[str, str] = {}

    def __call__(self, text: str, /, **values: object) -> str:
        return self._fill(self._catalogue.gettext(text), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._fill(self._catalogue.ngettext(one, many, abs(n)), values | {"n": n})

    def label(self, context: str, text: str, /, **values: object) -> str:
        """A text too short to translate without its context, which tells "Hit" from a blow."""
        return self._fill(self._catalogue.pgettext(context, text), values)

    def choice(self, name: str) -> str:
        """One of an option's choices, as Discord lists it to this player."""
        return self._catalogue.pgettext(catalogue.CHOICE, name)

    def commands(self, text: str) -> str:
        """For a text of nothing but commands, which are the same in every language."""
        return self._fill(text, {})

    def number(self, number: float, decimals: int = 0) -> str:
        # A whole number never goes through a float, which would round the largest.
        text = f"{number:,}" if isinstance(number, int) and not decimals else f"{number:,.{decimals}f}"
        return text.translate(self._marks)

    def signed(self, number: float, decimals: int = 0) -> str:
        if not round(number, decimals):
            return "0"
        return f"{'+' if number > 0 else ''}{self.number(number, decimals)}"

    def percent(self, share: float, decimals: int = 0) -> str:
        return self.label(*_PERCENTAGE, number=self.number(100 * share, decimals))

    def _fill(self, text: str, values: dict[str, object]) -> str:
        # Before the values go in, so that no name or seed can pass for a command.
        if (template := self._templates.get(text)) is None:
            template = self._templates[text] = _COMMAND.sub(self._mention, text)
        if not values:
            return template
        return template.format_map({k: self.number(v) if type(v) is int else v for k, v in values.items()})

    def _mention(self, match: re.Match[str]) -> str:
        if not (command_id := self._commands.get(match["name"])):
            return match[0]
        mention = f"</{match['name']}{match['subcommand'] or ''}:{command_id}>"
        options = _CHOSEN.sub(lambda chosen: self.choice(chosen[0]), match["options"] or "")
        return f"{mention} `{options}`" if options else mention


class Voices:
    """One for each of Discord's locales. A catalogue is read when it is first needed."""

    def __init__(self, folder: Path = CATALOGUES) -> None:
        self.files = {path.stem: path for path in folder.glob("*.po")}
        self._commands: Mapping[str, int] = {}
        self._voices: dict[str, Voice] = {}

    def of(self, locale: str) -> Voice:
        if not (voice := self._voices.get(locale)):
            if path := self.file_of(locale):
                voice = Voice(catalogue.whole(path), numerals.separators(locale), self._commands)
            else:
                voice = Voice(gettext.NullTranslations(), numerals.ENGLISH, self._commands)
            self._voices[locale] = voice
        return voice

    def file_of(self, locale: str) -> Path | None:
        return self.files.get(locale) or self.files.get(locale.partition("-")[0])

    def languages(self) -> dict[str, str]:
        """Each one's name for itself, by the first of Discord's locales that is spoken in it."""
        locales = {self.file_of(locale.value): locale.value for locale in reversed(discord.Locale)}
        names = {
            locale: catalogue.for_start_up(path).info().get("x-language-name") or locale
            for path, locale in locales.items()
            if path
        }
        return {ENGLISH: "English"} | dict(sorted(names.items()))

    def learn_commands(self, ids: Mapping[str, int]) -> None:
        """By name, as Discord has registered them. Until then a command is written as code."""
        self._commands = ids
        self._voices.clear()

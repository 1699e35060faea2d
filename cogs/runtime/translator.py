"""The commands as Discord lists them to each player. Names stay English, for replies and docs to quote."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from cogs.core import catalogue
from cogs.core.voice import Voices

_CONTEXTS = {
    Location.command_description: catalogue.COMMAND,
    Location.group_description: catalogue.COMMAND,
    Location.parameter_description: catalogue.OPTION,
    Location.choice_name: catalogue.CHOICE,
}


class Translator(app_commands.Translator):
    def __init__(self, voices: Voices) -> None:
        self._files = {locale: voices.file_of(locale.value) for locale in discord.Locale}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if not (path := self._files[locale]) or context.location not in _CONTEXTS:
            return None
        text = catalogue.for_start_up(path).pgettext(_CONTEXTS[context.location], string.message)
        # Discord drops one that equals the English, and every start would then find a difference.
        return None if text == string.message else text

"""Runs a line such as `/deal 100` that was typed into the demo.

Discord's own client turns such a line into a command, or says what is wrong with it, and nobody else sees it.
The preview would post it as chat.
"""

from collections.abc import Sequence
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord.backend.serializers import user_payload

from cogs.core.voice import Voice
from cogs.demo.typed_options import Mistyped, TypedOptions, listed


class Typist(simcord.MemberActor):
    """A member whose lines that begin with a slash are commands."""

    def __init__(
        self, env: simcord.Env, member: simcord.MemberActor, say: Voice, everyone: Sequence["Typist"]
    ) -> None:
        super().__init__(env, member.guild, member.user)
        self._backend, self._bot, self._say, self._everyone = env.backend, env.bot, say, everyone

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **extras: Any) -> Any:
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, **extras)
        try:
            command, words = self._command(channel, content.strip()[1:].split())
            options = TypedOptions(self._say, command, self._everyone).read(words)
        except Mistyped as error:
            return self._tell(channel, str(error))
        result = await self.slash(channel, command.qualified_name, **options)
        if reply := result.response or next(iter(result.followups), None):
            return reply
        return self._tell(channel, self._say("The bot didn't answer in time. Please try again."))

    def _command(
        self, channel: simcord.ChannelHandle, words: list[str]
    ) -> tuple[app_commands.Command[Any, ..., Any], list[str]]:
        """The command that `words` begin with, and the rest of them."""
        say = self._say
        tree: app_commands.CommandTree[Any] = self._bot.tree  # type: ignore[attr-defined]
        found = tree.get_command(words.pop(0).lower()) if words else None
        if not found:
            raise Mistyped(say("There is no command with that name. Type `/help` to see the commands."))
        if not any(name.split()[0] == found.name for name in self.available_commands(channel)):
            raise Mistyped(
                say(
                    "Only admins can use {command}. Choose {player} at the top of the page.",
                    command=f"`/{found.name}`",
                    player=self._everyone[0].name,
                )
            )
        while isinstance(found, app_commands.Group):
            if not words or not (inner := found.get_command(words.pop(0).lower())):
                names = listed(f"/{each.qualified_name}" for each in found.commands)
                raise Mistyped(say("Type one of these commands: {commands}.", commands=names))
            found = inner
        return found, words

    def _tell(self, channel: simcord.ChannelHandle, text: str) -> object:
        """A private message, which simcord shows to whoever made its interaction."""
        backend, command = self._backend, discord.InteractionType.application_command.value
        user = user_payload(backend.get_user(self.id))
        return backend.create_message(
            channel.id,
            backend.bot_user.id,
            text,
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"id": str(backend.snowflake()), "type": command, "user": dict(user)},
            broadcast=False,
        )

"""The base of every cog, and the routing of buttons and boxes to them.

They are routed here and not by `DynamicItem`: discord.py then stores nothing for a message and rebuilds
no view for a press, and an unknown id or an exception, which it would drop in silence, gets an answer.
"""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from discord.ext import commands

from blackjack.refusals import Refusal, UnknownControl
from cogs.core.base_bot import BaseBot
from cogs.core.message import Message, parse_custom_id
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.voice import Voice

log = logging.getLogger(__name__)


class Route(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    """Takes the request, then the numbers in the id."""
    numbers: int
    """How many of those there are."""
    expected: Answer = Answer.EDIT


class ButtonCog(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self.bot = bot

    @staticmethod
    def explain(say: Voice, refusal: Refusal) -> Message | str | None:
        """The words for this feature's own refusals, and None for any other."""
        return None

    def buttons(self) -> Mapping[str, Route]:
        """By verb. Posted buttons live for ever, so a verb and its numbers keep their meaning for good."""
        return {}

    async def start(self) -> None:
        """Begin any background work. The database is open, and no interaction has been heard yet."""

    async def stop(self) -> None:
        """End it, before the database closes."""


class ButtonRouter:
    def __init__(self) -> None:
        self._routes: dict[str, Route] = {}

    def add(self, routes: Mapping[str, Route]) -> None:
        if taken := routes.keys() & self._routes.keys():
            raise ValueError(f"Another cog already answers to {', '.join(sorted(taken))}.")
        self._routes |= routes

    async def dispatch(self, interaction: Interaction) -> None:
        custom_id = str(interaction.data and interaction.data.get("custom_id"))
        verb, numbers = parse_custom_id(custom_id)
        route = self._routes.get(verb)
        async with Request(interaction, route.expected if route else Answer.PRIVATE) as request:
            if not route or len(numbers) != route.numbers:
                log.warning("Unknown button %r", custom_id)
                raise UnknownControl
            await route.handler(request, *numbers)

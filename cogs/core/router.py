"""The base of every cog, and the routing of buttons and boxes to them.

They are routed here and not by `DynamicItem`: discord.py then stores nothing for a message and rebuilds
no view for a press, and an unknown id or an exception, which it would drop in silence, gets an answer.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from discord.ext import commands

from blackjack.refusals import Refusal, UnknownControl
from cogs.core.base_bot import BaseBot
from cogs.core.buttons import Cancel, Control, parse_custom_id
from cogs.core.message import Message, cancelled
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.voice import Voice

log = logging.getLogger(__name__)


C = TypeVar("C", bound=Control)


class Route(NamedTuple):
    control: type[Control]
    handler: Callable[[Request, Any], Awaitable[None]]
    expected: Answer


def route(
    control: type[C], handler: Callable[[Request, C], Awaitable[None]], expected: Answer = Answer.EDIT
) -> Route:
    """A function, so that mypy checks that the handler takes this control."""
    return Route(control, handler, expected)


class ButtonCog(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self.bot = bot

    @staticmethod
    def explain(say: Voice, refusal: Refusal) -> Message | str | None:
        """The words for this feature's own refusals, and None for any other."""
        return None

    def buttons(self) -> list[Route]:
        return []

    async def start(self) -> None:
        """Begin any background work. The database is open, and no interaction has been heard yet."""

    async def stop(self) -> None:
        """End it, before the database closes."""


class ButtonRouter:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[Route, dict[str, StrEnum]]] = {}
        self.add([route(Cancel, _cancel)])

    def add(self, routes: Iterable[Route]) -> None:
        for each in routes:
            for verb, words in each.control.verbs():
                if verb in self._routes:
                    raise ValueError(f"Two controls have the verb {verb}.")
                self._routes[verb] = each, words

    async def dispatch(self, interaction: Interaction) -> None:
        custom_id = str(interaction.data and interaction.data.get("custom_id"))
        verb, numbers = parse_custom_id(custom_id)
        found, words = self._routes.get(verb, (None, {}))
        async with Request(interaction, found.expected if found else Answer.PRIVATE) as request:
            if not found or len(numbers) != len(found.control.numbers):
                log.warning("Unknown button %r", custom_id)
                raise UnknownControl
            values = dict(zip(found.control.numbers, numbers, strict=True))
            await found.handler(request, found.control(**words, **values))


async def _cancel(request: Request, _: Cancel) -> None:
    await request.edit(cancelled(request.say))

"""Every use of discord.py's undocumented parts. `tests/core/test_internals.py` fails if one of them moves.

Each does something that the public API can't, or saves over 5% of a press in `make bench`.
"""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.gateway import ReconnectWebSocket
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from cogs.core.background import Background
from cogs.core.buttons import Button, LinkButton

_ROW = discord.ComponentType.action_row.value
_UPDATE = discord.InteractionResponseType.message_update.value
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class BareRows(discord.ui.View):
    """Buttons as bare payloads. Building a `ui.Button` for each adds a sixth to a press's CPU."""

    def __init__(self, rows: Sequence[Sequence[Button | LinkButton]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # Or discord.py would keep it, to wait for presses that the router hears anyway.

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": [button.payload() for button in row]} for row in self._rows]


async def update(interaction: discord.Interaction[Any], **parts: Any) -> None:
    """As `response.edit_message`, which asks for the message back, and so adds a sixth to a press."""
    mentions = interaction.client.allowed_mentions
    params = interaction_message_response_params(type=_UPDATE, allowed_mentions=mentions, **parts)
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, **params._asdict())


async def edit_first_answer(client: discord.Client, token: str, **parts: Any) -> None:
    """discord.py reaches that message only from its interaction, which doesn't survive a restart."""
    with handle_message_parameters(**parts, allowed_mentions=client.allowed_mentions) as params:
        await async_context.get().edit_original_interaction_response(
            client.application_id or 0,
            token,
            session=client.http._HTTPClient__session,  # type: ignore[attr-defined]
            payload=params.payload,
            multipart=params.multipart,
            files=params.files,
        )


async def registered_commands(client: discord.Client, guild: discord.Object | None) -> list[dict[str, Any]]:
    """As raw payloads: discord.py's models leave fields out, and it never asks for the translations."""
    server = f"/guilds/{guild.id}" if guild else ""
    route = Route("GET", f"/applications/{client.application_id}{server}/commands")
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def commands_to_register(
    tree: app_commands.CommandTree[Any], guild: discord.Object | None
) -> list[dict[str, Any]]:
    """The payloads that `tree.sync` would send."""
    assert tree.translator
    return [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands(guild=guild)
    ]


class ShardedBot(commands.AutoShardedBot):
    """discord.py connects one shard at a time, so one that waits to identify keeps the rest from resuming.

    Here identifies still take turns, but in the background.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._identifying = Background()
        self._identify_turn = asyncio.Lock()

    async def launch_shards(self) -> None:
        await self._identify_later(super().launch_shards)

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        shard: Any = self.shards[shard_id]._parent
        resume_or_identify = shard.reidentify

        async def reidentify(signal: ReconnectWebSocket) -> None:
            connect = partial(resume_or_identify, signal)
            await (connect() if signal.resume else self._identify_later(connect))

        shard.reidentify, shard.reconnect = reidentify, partial(self._identify_later, shard.reconnect)

    async def stop_listening(self) -> None:
        self._identifying.stop()
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()), return_exceptions=True)

    async def _identify_later(self, connect: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def in_turn() -> None:
            async with self._identify_turn:
                await connect()

        self._identifying.start(in_turn(), "connect a shard")

"""Editing a message with nobody pressing anything on it."""

import asyncio
import logging

import discord

from blackjack.model import Handle
from cogs.core import internals, outgoing
from cogs.core.failures import SEND_ERRORS, describe
from cogs.core.message import Message

log = logging.getLogger(__name__)

EDIT_TIMEOUT = 8


async def edit_by_handle(client: discord.Client, handle: Handle, message: Message) -> bool:
    return await try_editing(client, handle, message) is None


async def try_editing(client: discord.Client, handle: Handle, message: Message) -> Exception | None:
    """Returns the failure, if any."""
    try:
        async with asyncio.timeout(EDIT_TIMEOUT):
            await _edit(client, handle, message)
    except SEND_ERRORS as error:
        log.info("Couldn't edit an earlier message: %s", describe(error))
        return error
    return None


async def _edit(client: discord.Client, handle: Handle, message: Message) -> None:
    if handle.follow_up_id:
        webhook = discord.Webhook.partial(client.application_id or 0, handle.token, client=client)
        await webhook.edit_message(handle.follow_up_id, **outgoing.for_edit(message))
    else:
        await internals.edit_first_answer(client, handle.token, **outgoing.for_edit(message))

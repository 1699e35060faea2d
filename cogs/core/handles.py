"""Editing a message with nobody pressing anything on it.

That takes the token of an interaction that drew it, within 15 minutes. A handle is that token, followed by
the message's id if it was a follow-up. The use cases store it without looking inside.
"""

import asyncio
import logging

import discord

from cogs.core import internals
from cogs.core.failures import SEND_ERRORS, describe
from cogs.core.message import Message

log = logging.getLogger(__name__)

EDIT_TIMEOUT = 8


def follow_up_handle(token: str, message_id: int) -> str:
    return f"{token} {message_id}"


async def edit_by_handle(client: discord.Client, handle: str, message: Message) -> bool:
    return await try_editing(client, handle, message) is None


async def try_editing(client: discord.Client, handle: str, message: Message) -> Exception | None:
    """Returns the failure, if any."""
    token, _, message_id = handle.partition(" ")
    try:
        async with asyncio.timeout(EDIT_TIMEOUT):
            await internals.edit_by_token(client, token, int(message_id) if message_id else None, message)
    except SEND_ERRORS as error:
        log.info("Couldn't edit an earlier message: %s", describe(error))
        return error
    return None

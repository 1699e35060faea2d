"""The ways that a request to Discord can fail."""

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


def may_pass(error: BaseException) -> bool:
    """Whether the same request might succeed if it is made again."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


def describe(error: BaseException) -> str:
    # A connection error's own text may quote the URL, and with it the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__

"""Asking Discord for the names of players who have none here, as after an import. It needs no intent."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import discord

from blackjack.model import DAY, Standing, WalletId
from blackjack.wallet import names
from blackjack.wallet.store import Store
from cogs.core.background import Background
from cogs.core.failures import SEND_ERRORS

PATIENCE = 0.5
"""Seconds that a reply waits. A name that comes later is there the next time."""
_TIME_LIMIT = 30
_MOST_AT_ONCE = 50
_MOST_FAILURES_KEPT = 5_000
_RETRY_AFTER = 60


class Names:
    def __init__(self, client: discord.Client, store: Store, background: Background) -> None:
        self._client, self._store, self._background = client, store, background
        self._asked: dict[WalletId, asyncio.Future[str]] = {}
        self._retry_at: dict[WalletId, float] = {}

    async def fill(
        self, guild_id: int, rows: Sequence[Standing], patience: float = PATIENCE
    ) -> list[Standing]:
        """The rows, with the missing names that came in time. It never fails."""
        nameless = (WalletId(row.user_id, guild_id) for row in rows if not row.name)
        answers = {wallet.user_id: answer for wallet in nameless if (answer := self._ask(wallet))}
        if answers:
            await asyncio.wait(answers.values(), timeout=patience)
        found = {user_id: answer.result() for user_id, answer in answers.items() if answer.done()}
        return [row._replace(name=found.get(row.user_id, row.name)) for row in rows]

    def _ask(self, wallet: WalletId) -> asyncio.Future[str] | None:
        is_due = self._retry_at.get(wallet, 0) <= time.monotonic()
        if is_due and wallet not in self._asked and len(self._asked) < _MOST_AT_ONCE:
            self._asked[wallet] = asyncio.get_running_loop().create_future()
            task = self._background.start(self._look_up(wallet, self._asked[wallet]), "look up a name")
            task.add_done_callback(lambda _: self._asked.pop(wallet))
        return self._asked.get(wallet)

    async def _look_up(self, wallet: WalletId, answer: asyncio.Future[str]) -> None:
        try:
            async with asyncio.timeout(_TIME_LIMIT):
                name = await self._fetch(wallet)
        except SEND_ERRORS as error:
            answer.set_result("")
            self._put_off(wallet, DAY if isinstance(error, discord.NotFound) else _RETRY_AFTER)
        else:
            answer.set_result(name)
            await self._store.write(names.remember, wallet, name)

    async def _fetch(self, wallet: WalletId) -> str:
        """Their name in the server or, if they have left it, their own."""
        if guild := self._client.get_guild(wallet.guild_id):
            with suppress(discord.NotFound):
                return (await guild.fetch_member(wallet.user_id)).display_name
        return (await self._client.fetch_user(wallet.user_id)).display_name

    def _put_off(self, wallet: WalletId, seconds: int) -> None:
        self._retry_at[wallet] = time.monotonic() + seconds
        if len(self._retry_at) > _MOST_FAILURES_KEPT:
            del self._retry_at[next(iter(self._retry_at))]

"""One interaction from arrival to answer, and the one place where errors become words."""

import logging
import time
from contextlib import suppress
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

import discord

from blackjack.errors import Duplicate, Unconfirmed
from blackjack.model import PERSONAL, WalletId
from blackjack.refusals import Busy, DeadEnd, NeedsServer, NotAdmin, Refusal, Unavailable
from blackjack.turns import serving
from blackjack.wallet import chips
from blackjack.wallet.caller import Caller
from blackjack.wallet.locks import Write
from blackjack.wallet.store import UseCase
from cogs.core import refusals
from cogs.core.base_bot import BaseBot
from cogs.core.cooldowns import Cooldown
from cogs.core.discord_time import time_of
from cogs.core.reply import Answer, Reply

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[BaseBot]


class Request(Reply):
    """Use as `async with`: whatever is raised inside, the player gets a private answer."""

    def __init__(self, interaction: Interaction, expected: Answer) -> None:
        self.bot = interaction.client
        self._began = time.perf_counter()
        self.caller = caller_of(interaction)
        super().__init__(interaction, expected, self.bot.voices.of(self.caller.locale))

    async def __aenter__(self) -> Self:
        self.bot.requests.add(self)
        serving.set(self.caller.wallet.guild_id or self.caller.wallet.user_id)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            if isinstance(error, Duplicate):
                # The first delivery answers, and speaking now could beat it to that.
                if await self.shows_thinking():
                    await self.send(refusals.already_done(self.say))
            elif isinstance(error, Unconfirmed):
                await self.apologise(refusals.unconfirmed(self.say))
            elif isinstance(error, Busy | Unavailable):
                await self.apologise(refusals.explain(self.say, error))
            elif isinstance(error, Refusal):
                await self._refuse(error)
            elif isinstance(error, Exception):
                log.error("Interaction %s failed", self.interaction.id, exc_info=error)
                await self.send(refusals.our_fault(self.say))
            elif not error and self.caller.podium_waits and self.in_public:
                for announce in self.bot.announcers:
                    await announce(self, self.caller)
            if error is None or isinstance(error, Exception):
                await self.tidy_up()
        finally:
            self._timer.cancel()
            self.bot.requests.discard(self)
            if self.bot.observe:
                self.bot.observe(self.interaction.type, time.perf_counter() - self._began, error)
        return isinstance(error, Exception)

    async def _refuse(self, refusal: Refusal) -> None:
        seated = False
        if isinstance(refusal, DeadEnd):
            with suppress(Busy, Unavailable):
                seated = (await self.read(chips.balance)).seated
        await self.send(refusals.explain(self.say, refusal, self.bot.explainers, seated=seated))

    @property
    def typed(self) -> str:
        """What the player wrote in a box."""
        data: Any = self.interaction.data
        if self.interaction.type is not discord.InteractionType.modal_submit:
            return ""
        return str(data["components"][0]["component"]["value"])

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.bot.store.read(use_case, self.caller, *args, **kwargs)

    async def write(self, use_case: Write[Concatenate[Caller, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Acts once, however often Discord delivers this interaction."""
        return await self.bot.store.write_once(use_case, self.caller, *args, **kwargs)

    def spend(self, cooldown: Cooldown) -> None:
        cooldown.spend(self.caller.wallet.user_id)

    def require_server(self) -> None:
        if self.caller.wallet.guild_id == PERSONAL:
            raise NeedsServer

    def require_admin(self) -> None:
        """Discord's own command permissions are only a default, and don't cover buttons."""
        self.require_server()
        permissions = self.interaction.permissions
        if not (permissions.manage_guild or permissions.administrator):
            raise NotAdmin


def caller_of(interaction: Interaction) -> Caller:
    user, now = interaction.user, int(time_of(interaction.id))
    wallet = WalletId(user.id, _server_of(interaction))
    locale, message_id = interaction.locale.value, interaction.message.id if interaction.message else None
    return Caller(
        interaction.id,
        wallet,
        user.display_name,
        now,
        interaction.token,
        locale,
        message_id,
        interaction.guild_id,
        bool(interaction.message and interaction.message.flags.ephemeral),
    )


def _server_of(interaction: Interaction) -> int:
    """A guild id alone says where this happened, not that the bot is installed there."""
    guild_id = interaction.guild_id
    if guild_id and (
        interaction.is_guild_integration()
        or (not interaction.is_user_integration() and interaction.client.get_guild(guild_id))
    ):
        return guild_id
    return PERSONAL

"""All that a request may use of the bot. `runtime.client` adds start-up, chores and shutdown."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from blackjack.host.settings import Config
from blackjack.model import Style
from blackjack.wallet.caller import Caller
from blackjack.wallet.store import Store
from cogs.core.background import Background
from cogs.core.cooldowns import Cooldowns
from cogs.core.discord_time import DiscordTime
from cogs.core.faces import TEXT_FACES, Faces
from cogs.core.internals import ShardedBot
from cogs.core.names import Names
from cogs.core.refusals import Explainer
from cogs.core.reply import Reply
from cogs.core.voice import Voices
from cogs.core.workers import Workers


class BaseBot(ShardedBot):
    def __init__(self, config: Config, store: Store, **options: Any) -> None:
        self.time = DiscordTime()
        super().__init__(http_trace=self.time.trace_login(), **options)
        self.config = config
        self.store = store
        self.workers = Workers()
        self.background = Background()
        self.names = Names(self, store, self.background)
        self.cooldowns = Cooldowns()
        self.voices = Voices()
        self.emoji_faces: Faces = TEXT_FACES
        """Text, until the whole set of emojis is there."""
        self.explainers: list[Explainer] = []
        self.announcers: list[Callable[[Reply, Caller], Awaitable[None]]] = []
        """Each posts its feature's waiting podium, after an answer that the whole channel saw."""
        self.requests: set[object] = set()
        """Those not yet answered."""
        self.observe: Callable[[discord.InteractionType, float, BaseException | None], None] | None = None
        """If metrics are on, told each request's type, its seconds and what it raised."""

    def faces(self, style: Style) -> Faces:
        return TEXT_FACES if style is Style.TEXT else self.emoji_faces

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=discord.Permissions.none())

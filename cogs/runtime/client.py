"""The bot as a whole: it loads the cogs, routes every button, and starts and stops the chores."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.host.settings import Config
from blackjack.refusals import UnknownControl
from blackjack.wallet.store import Store
from cogs.core.base_bot import BaseBot
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, ButtonRouter
from cogs.runtime import application
from cogs.runtime.chores import Chore, Sweeper, wait_to_identify
from cogs.runtime.command_sync import clear_leftovers, sync_commands
from cogs.runtime.departures import Departures
from cogs.runtime.emojis import load_emojis
from cogs.runtime.grader import Grader
from cogs.runtime.translator import Translator

log = logging.getLogger(__name__)

_REMEMBERED_EVENTS = 10_000


class BlackjackBot(BaseBot):
    def __init__(self, config: Config, store: Store, cogs: Sequence[type[ButtonCog]]) -> None:
        super().__init__(
            config,
            store,
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            shard_count=config.shard_count or 1,
            shard_ids=config.shard_ids and list(config.shard_ids),
        )
        self._sweeper = Sweeper(store)
        self.departures = Departures(self)
        self._grader = Grader(self)
        self._heard: dict[int, None] = {}
        self._button_cogs = [cog_type(self) for cog_type in cogs]
        self._router = ButtonRouter()
        self._sync = Chore(self, "sync the commands", lambda lease: sync_commands(self, lease))
        self._leftovers = Chore(self, "clear a test server's commands", lambda _: clear_leftovers(self))
        self._emojis = Chore(self, "upload the card emojis", lambda lease: load_emojis(self, lease))

    async def setup_hook(self) -> None:
        log.info("Invite the bot to a server: %s", self.invite_link)
        if problem := application.endpoint_problem(self):
            log.error("%s", problem)
        await self.add_cogs()
        await self._sync.try_now_then_keep_trying()
        for cog in self._button_cogs:
            await cog.start()
        self._emojis.keep_trying()
        self._grader.start()
        if not self.config.dev_guild_id:
            self._leftovers.keep_trying()

    async def add_cogs(self) -> None:
        for cog in self._button_cogs:
            await self.add_cog(cog)
            self._router.add(cog.buttons())
            self.explainers.append(cog.explain)
        application.fit_commands_to_installs(self)
        await self.tree.set_translator(Translator(self.voices))

    async def on_ready(self) -> None:
        log.info("Connected as %s. Type /deal to play.", self.user)

    async def on_interaction(self, interaction: Interaction) -> None:
        pressed = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in pressed and self.hear(interaction):
            await self._router.dispatch(interaction)

    def hear(self, interaction: Interaction) -> bool:
        """Take note of an event, and return False if it is a copy of a recent one.

        Receipts stop a second write. But "try again" leaves none, and a copy must not then make it untrue.
        """
        if interaction.id in self._heard:
            return False
        self._heard[interaction.id] = None
        self.time.hear(interaction.id)
        self._sweeper.sweep_if_due(interaction.id)
        self.departures.hear(interaction)
        self._grader.hear()
        if len(self._heard) > _REMEMBERED_EVENTS:
            del self._heard[next(iter(self._heard))]
        return True

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await wait_to_identify(self, shard_id or 0)
        if not self.config.shard_count:
            await super().before_identify_hook(shard_id, initial=initial)

    async def close(self) -> None:
        """discord.py calls this too, on a fatal close code. Answers and chores need the session it ends."""
        await self.finish_up()
        await self.release()
        await super().close()

    async def finish_up(self) -> None:
        """Stop listening, and let every press already heard get its answer."""
        await self.stop_listening()
        with suppress(TimeoutError):
            async with asyncio.timeout(self.store.patience + 1):
                while self.requests:  # noqa: ASYNC110 - an event would cost every press, to serve one exit
                    await asyncio.sleep(0.05)

    async def release(self) -> None:
        for cog in self._button_cogs:
            await cog.stop()
        await self._sync.stop()
        await self._leftovers.stop()
        await self._emojis.stop()
        self._grader.stop()
        self.background.stop()
        self.workers.close()
        await self.store.close()


class _Tree(app_commands.CommandTree[BlackjackBot]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        return self.client.hear(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For what goes wrong before a command gets to open its own `Request`."""
        async with Request(interaction, Answer.PRIVATE):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                log.warning("Discord sent a command that this version doesn't have: %s", error)
                raise UnknownControl
            raise error

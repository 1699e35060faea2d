"""The real bot in simcord's browser preview: a stand-in for Discord on this machine's loopback."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from blackjack.art.cards import card_emojis
from blackjack.errors import SetupError
from blackjack.game.view import Action
from blackjack.host.settings import Config
from cogs.core.buttons import parse_custom_id
from cogs.core.faces import EMOJI_NAMES
from cogs.demo.page import LivePage
from cogs.demo.typed_commands import Typist
from cogs.runtime.build import build_bot
from cogs.runtime.client import BlackjackBot


@dataclass(frozen=True)
class Demo:
    bot: BlackjackBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[Typist]
    """The first is an admin."""
    language: str

    def page(self, port: int = 0) -> LivePage:
        # simcord drops the images of uploaded emojis, so the page is handed them directly.
        assets = {}
        for card, image in zip(EMOJI_NAMES, card_emojis(list(EMOJI_NAMES)), strict=True):
            emoji = discord.PartialEmoji.from_str(self.bot.emoji_faces[card.face])
            assets[f"{CDN_BASE}/emojis/{emoji.id}.png"] = (f"{emoji.name}.png", image)
        preview = self.env.preview(
            self.channel,
            viewers=self.players,
            layout="channel",
            locale=self.language,
            assets=assets,
            port=port,
        )
        return LivePage(preview, cards={image for _, image in assets.values()})

    def preview(self) -> simcord.Preview:
        return self.page().preview

    def keep_time(self) -> None:
        """simcord's clock stands still, which would stop cooldowns and the tables' clocks."""
        self.env.backend.advance_clock(max(0.0, (datetime.now(UTC) - self.env.now()).total_seconds()))


@asynccontextmanager
async def demo_server(language: str = "en-US") -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory(prefix="blackjack-demo-", ignore_cleanup_errors=True) as folder:
        bot = build_bot(Config(database_url=f"sqlite:///{Path(folder) / 'demo.db'}"))
        async with simcord.run(bot, settle_timeout=60) as env:
            env.backend.edit_bot_profile("Blackjack")
            env.backend.subscribers.insert(0, partial(_set_locale, language))
            guild = env.create_guild("Demo")
            admins = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
            players: list[Typist] = []
            for name in ("Player One", "Player Two", "Player Three"):
                member = guild.add_member(env.create_user(name), roles=[] if players else [admins])
                players.append(Typist(env, member, everyone=players))
            demo = Demo(bot, env, guild.create_text_channel("blackjack"), players, language)
            demo.keep_time()
            try:
                yield demo
            finally:
                await bot.release()


async def serve_demo(port: int, language: str, open_browser: bool, stop: asyncio.Event) -> None:
    async with demo_server(language) as demo, AsyncExitStack() as stack:
        await _deal_a_hand_to_play(demo)
        try:
            page = demo.page(port)
            preview = await stack.enter_async_context(page.preview)
        except (simcord.SetupError, OSError) as error:
            raise SetupError(
                f"The demo couldn't start: {str(error).rstrip('.')}; try another --port."
            ) from None
        print(f"The demo is running, with no Discord and nothing kept. Open {preview.url}")
        print("Finish the hand there, then type /deal 100 or /help. Only Player One can use /casino.")
        print("For /table 100 or /tournament 3, take each seat with Viewing as. Ctrl-C stops the demo.")
        if open_browser:
            await asyncio.to_thread(_open_browser, preview.url)
        closed = asyncio.create_task(preview.wait_closed())
        while not (stop.is_set() or closed.done()):
            demo.keep_time()
            await page.tick()
            await asyncio.sleep(0.25)


def _set_locale(language: str, event: str, payload: Any) -> None:
    """simcord's players all speak en-US. This hears each event before the bot does."""
    if event == "INTERACTION_CREATE":
        payload["locale"] = language


async def _deal_a_hand_to_play(demo: Demo) -> None:
    while table := (await demo.players[0].slash(demo.channel, "deal")).response:
        enabled = [b for row in table.components for b in row["components"] if not b.get("disabled")]
        if any(parse_custom_id(button["custom_id"])[0] == Action.HIT for button in enabled):
            return
        # One deal in twenty is a 21, which is over before the page opens.
        demo.env.backend.delete_message(demo.channel.id, table.id)


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # Without a desktop the fallback is a text browser, which would take over the terminal.
        if type(webbrowser.get()) is not webbrowser.GenericBrowser:
            webbrowser.open(url)

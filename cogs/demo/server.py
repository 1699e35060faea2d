"""The real bot in simcord's browser preview: a stand-in for Discord on this machine's loopback."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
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
from cogs.core.faces import EMOJI_NAMES, TEXT_FACES
from cogs.demo.page import edit_file
from cogs.demo.patches import LivePage, RealTime
from cogs.demo.typist import Typist
from cogs.runtime.build import build_bot
from cogs.runtime.client import BlackjackBot

_PLAYERS = ("Player One", "Player Two", "Player Three")
_WAIT_FOR_CARDS = 30


@dataclass(frozen=True)
class Demo:
    bot: BlackjackBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[Typist]
    """The first is an admin."""
    language: str

    def preview(self, port: int = 0) -> simcord.Preview:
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
        LivePage(preview, partial(edit_file, self.bot.voices.of(self.language)))
        return preview


@asynccontextmanager
async def demo_server(
    language: str = "en-US", make_env: Callable[[discord.Client], simcord.Env] = RealTime
) -> AsyncIterator[Demo]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="blackjack-demo-", ignore_cleanup_errors=True)
        )
        bot = build_bot(Config(database_url=f"sqlite:///{Path(folder) / 'demo.db'}"))
        env = make_env(bot)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.release)
        demo = _furnish(bot, env, language)
        await _wait_for_cards(bot)
        yield demo


async def serve_demo(port: int, language: str, open_browser: bool, stop: asyncio.Event) -> None:
    async with demo_server(language) as demo, AsyncExitStack() as stack:
        await _deal_a_hand_to_play(demo)
        try:
            preview = await stack.enter_async_context(demo.preview(port))
        except (simcord.SetupError, OSError) as error:
            raise SetupError(
                f"The demo couldn't start: {str(error).rstrip('.')}; try another --port."
            ) from None
        print(f"The demo is running. It doesn't use Discord, and it keeps nothing. Open {preview.url}")
        print("Finish the hand there, then type /deal 100 or /help. Only Player One can use /casino.")
        print("To play with friends, type /table 100. Open the address again, and choose another player.")
        print("For an event, type /casino event. To see its podium, type that again and press End now.")
        print("Press Ctrl-C to stop the demo.")
        if open_browser:
            await asyncio.to_thread(_open_browser, preview.url)
        await stop.wait()


def _furnish(bot: BlackjackBot, env: simcord.Env, language: str) -> Demo:
    say = bot.voices.of(language)
    env.backend.edit_bot_profile("Blackjack")
    env.backend.subscribers.insert(0, partial(_set_locale, language))
    for command in env.backend.commands[None].values():
        _translate(language, command)
    guild = env.create_guild("Demo")
    admins = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    players: list[Typist] = []
    for name in _PLAYERS:
        member = guild.add_member(env.create_user(name), roles=[] if players else [admins])
        players.append(Typist(env, member, say, everyone=players))
    topic = say("Type /deal or /help. To play with friends, open this page again as another player.")
    return Demo(bot, env, guild.create_text_channel("blackjack", topic=topic), players, language)


def _set_locale(language: str, event: str, payload: Any) -> None:
    """simcord's players all speak en-US. This hears each event before the bot does."""
    if event == "INTERACTION_CREATE":
        payload["locale"] = language


def _translate(language: str, part: dict[str, Any]) -> None:
    """Discord lists a command, its options and their choices in the player's language. simcord doesn't."""
    for key in part.keys() & {"name", "description"}:
        part[key] = (part.get(f"{key}_localizations") or {}).get(language, part[key])
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        _translate(language, inner)


async def _wait_for_cards(bot: BlackjackBot) -> None:
    """The bot uploads its card emojis in the background, and deals text until it has."""
    for _ in range(20 * _WAIT_FOR_CARDS):
        if bot.emoji_faces is not TEXT_FACES:
            return
        await asyncio.sleep(0.05)
    raise SetupError("The demo couldn't draw its cards: run `python bot.py check` to see why.")


async def _deal_a_hand_to_play(demo: Demo) -> None:
    while table := (await demo.players[0].slash(demo.channel, "deal")).response:
        enabled = [b for row in table.components for b in row["components"] if not b.get("disabled")]
        if not enabled or any(parse_custom_id(button["custom_id"])[0] == Action.HIT for button in enabled):
            return
        # One deal in twenty is a 21, which is over before the page opens.
        demo.env.backend.delete_message(demo.channel.id, table.id)


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # Without a desktop the fallback is a text browser, which would take over the terminal.
        if type(webbrowser.get()) is not webbrowser.GenericBrowser:
            webbrowser.open(url)

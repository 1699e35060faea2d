"""The real bot in simcord, and people who know it only by what Discord shows them."""

import json
import re
from contextlib import asynccontextmanager, closing

import discord
import simcord
from simcord.actors import _component_interaction

from blackjack import Action
from blackjack.db.opening import locate
from blackjack.host.audit import audit
from blackjack.host.settings import Config
from blackjack.model import WalletId
from cogs.runtime.build import build_bot
from tests.support import stack_next_deal


def as_read(text):
    """Without its markup. A command that can be tapped is written as one in a doc is: `/deal bet:100`."""
    text = re.sub(
        r"<(/[a-z ]+):\d+>(?: `(\w+:[^`]*)`)?", lambda m: f"`{' '.join(filter(None, m.groups()))}`", text
    )
    return text.replace("**", "").replace("\ufe0e", "").replace("\u00a0", " ")


class Shown:
    """A message, always as it is now."""

    def __init__(self, message):
        assert message, "there was no reply"
        self.message = message

    @property
    def embed(self):
        [embed] = self.message.embeds
        return embed

    @property
    def text(self):
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [embed.author.name, embed.title, embed.description]
            parts += [f"{field.name}\n{field.value}" for field in embed.fields] + [embed.footer.text]
        text = "\n".join(filter(None, parts))
        return as_read(text)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def rows(self):
        return [[button["label"] for button in row["components"]] for row in self.message.components]

    @property
    def buttons(self):
        return {button["label"]: button for row in self.message.components for button in row["components"]}

    @property
    def enabled(self):
        return {label for label, button in self.buttons.items() if not button.get("disabled")}

    def id_of(self, label):
        return self.buttons[label]["custom_id"]

    async def file(self):
        [attachment] = self.message.attachments
        return await attachment.read()


def last_word(result):
    """A press may redraw its message and then send another. A season's podium is no part of its answer."""
    sent = [Shown(message) for message in result.followups if "🏆 Season" not in Shown(message).text]
    return sent[-1] if sent else Shown(result.response)


class Person:
    def __init__(self, harness, actor, channel):
        self.harness, self.actor, self.channel = harness, actor, channel
        self.id = actor.id

    async def slash(self, command, **options):
        where = [self.channel] if self.channel else []
        return Shown((await self.actor.slash(*where, command, **options)).response)

    async def deal(self, cards, **options):
        """`cards` is a pattern for `seed_that_deals`: dealer down, dealer up, player, player, draws."""
        self.stack(cards, decks=6 if options else 1)
        return await self.slash("deal", **options)

    def stack(self, cards, decks=6):
        self.harness.stacked = (self.id, cards, decks)

    async def press(self, shown, label):
        return last_word(await self.actor.click(shown.message, label=label))

    async def press_id(self, shown, custom_id):
        """A press from a client whose copy of the message is out of date."""
        data = {"custom_id": custom_id, "component_type": 2}
        return last_word(await _component_interaction(self.actor, shown.message._message, data))

    async def answer_box(self, shown, label, text):
        """Presses a button that opens a box, and types in it."""
        stacked, self.harness.stacked = self.harness.stacked, None  # It is the answer that deals.
        opened = await self.actor.click(shown.message, label=label)
        self.harness.stacked = stacked
        return await self.submit(opened, text)

    async def submit(self, opened, text):
        return last_word(await self.actor.submit_modal(opened, {"text": text}))

    async def balance(self):
        return int((await self.slash("balance")).text.split()[2].replace(",", ""))


class BotHarness:
    def __init__(self, env, database_url):
        self.env, self.database_url = env, database_url
        self.stacked = self.last_event = self.last_seed = None
        self.reaction = 0.75
        """Seconds that pass after a move at a shared table, or the next one would be a second tap."""
        env.backend.subscribers.append(self._see)

    def server(self, **options):
        guild = self.env.create_guild(**options)
        guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
        return guild.create_text_channel("blackjack")

    def join(self, channel, name="player", *, admin=False, like=None):
        user = like.actor.user if like else self.env.create_user(name)
        roles = [channel.guild.roles["admins"]] if admin else []
        return Person(self, channel.guild.add_member(user, roles=roles), channel)

    def in_dm(self, person):
        return Person(self, person.actor.user, None)

    async def restart(self, **config):
        await self.env.bot.release()
        await self.env.restart_bot(build_bot(Config(database_url=self.database_url, **config)))

    async def deliver_again(self, event=None):
        self.env.backend.emit("INTERACTION_CREATE", event or self.last_event)
        await self.env.settle()

    def requests(self, method=None, containing=""):
        return [r for r in self.env.http_requests if method in (None, r.method) and containing in r.path]

    def everything_sent(self):
        return json.dumps([request.json for request in self.env.http_requests], ensure_ascii=False)

    def sql(self, statement):
        with (
            closing(locate(self.database_url)) as backend,
            backend.connect(backend.begin_write) as connection,
        ):
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    def audit(self):
        with closing(locate(self.database_url)) as backend:
            return audit(backend)

    def _see(self, event, payload):
        if event != "INTERACTION_CREATE":
            return
        self.last_event = payload
        if any(f":table_{action}:" in payload["data"].get("custom_id", "") for action in Action):
            self.env.backend.advance_clock(self.reaction)
        # The shuffle depends on the interaction's id, so a seed can be chosen only now.
        if self.stacked:
            (user_id, cards, decks), self.stacked = self.stacked, None
            with (
                closing(locate(self.database_url)) as backend,
                backend.transaction(backend.begin_write) as tx,
            ):
                self.last_seed = stack_next_deal(tx, WalletId(user_id, 0), cards, int(payload["id"]), decks)


@asynccontextmanager
async def open_harness(database_url, *, emojis=False, seconds_on=1):
    env = simcord.Env(build_bot(Config(database_url=database_url)), settle_timeout=60)
    if not emojis:
        # Text faces are easier to assert on, and 53 uploads would slow every test.
        env.inject_error("GET", "/applications/*/emojis", status=403, code=50001, times=None)
    # The ids of simcord's first instant are in the samples of releases, and a command takes one too.
    env.backend.advance_clock(seconds_on)
    await env.start()
    try:
        yield BotHarness(env, database_url)
    finally:
        await env.bot.release()
        await env.shutdown()

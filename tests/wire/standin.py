"""The stand-in itself: the server, and everything that Discord would remember."""

import asyncio
import random

from aiohttp import web

from tests.wire import api
from tests.wire.faults import Faults
from tests.wire.gateway import Gateway
from tests.wire.payloads import APPLICATION, Place
from tests.wire.users import User

FIRST_GUILD_MS = 1 << 38


class StandIn:
    """Guild `n` is on shard `n % shard_count`, for any count that is a power of two.

    Without `history` it forgets old interactions and versions of messages, so that long runs stay small.
    """

    def __init__(self, *, guilds=1, seed=0, history=True):
        self.deadline = 3.0  # seconds for a first response
        self.patience = 10.0  # seconds more that a user waits on a deferral
        self.lag = 0  # how many seconds old a new interaction's id says that it is
        self.history = history

        self.guilds = [Place((FIRST_GUILD_MS + number) << 22) for number in range(guilds)]
        self.application = dict(APPLICATION)  # as set in the portal
        self.commands = {}  # by guild id; the global ones are under None
        self.emojis = {}  # by name
        self.messages = {}  # by id
        self.interactions = {}  # by token
        self.uploads = {}  # the bytes of users' files, by id
        self.requests = []
        self.moved_at = {}  # when each user last moved at a shared table

        self.gateway = Gateway(self.guilds, random.Random(f"gateway {seed}"))
        self.faults = Faults(api.ROUTE_NAMES, random.Random(f"faults {seed}"))
        self._runner = web.AppRunner(api.application(self), access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self):
        await self._runner.setup()
        # A crowd opens hundreds of connections at once.
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exc_info):
        self.gateway.drop()
        await self._runner.cleanup()

    def user(self, name, place=None, **traits):
        """A new person, in the first guild unless told. Traits are `admin`, `id` and `locale`."""
        return User(self, name, place or self.guilds[0], **traits)

    @property
    def shown(self):
        """Every version of every message."""
        return [snapshot for message in self.messages.values() for snapshot in message.versions]

    def served(self, route):
        return [request for request in self.requests if request.route == route]

    def unhurry(self):
        """So that a busy machine isn't mistaken for a fault."""
        self.deadline = self.patience = 30

    def give_up(self):
        """The bot has gone for good, so nobody waits for it any more."""
        self.deadline = self.patience = 0
        for interaction in self.interactions.values():
            interaction.stop_waiting()

    def expire_tokens(self):
        for interaction in self.interactions.values():
            interaction.expire()

    def command(self, name, place):
        for command in self.commands.get(place.guild_id, []) + self.commands.get(None, []):
            if command["name"] == name:
                return command
        raise LookupError(f"the bot has not registered /{name}")

    async def deliver(self, interaction, copies=1):
        self.interactions[interaction.token] = interaction
        for _ in range(copies):
            event = "INTERACTION_CREATE", interaction.payload()
            interaction.heard_by |= await self.gateway.send(interaction.user.place, *event)
        await interaction.wait()
        if not self.history:
            asyncio.get_running_loop().call_later(self.deadline, self.interactions.pop, interaction.token)

"""Seeded players in a closed loop, who know the bot only through what Discord shows them."""

import asyncio
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.wire.events import Organiser, is_event, press_public
from tests.wire.party import Party, is_shared

# How much a player likes each button, among those enabled. Cautious enough for the chips to last.
APPETITE = {
    "Deal": 10,
    "Stand": 10,
    "Hit": 6,
    "Double": 1,
    "Split": 10,
    "Surrender": 0.5,
    "Insurance": 2,
    "No insurance": 10,
}
SETBACKS_BEFORE_NEW_TABLE = 3
PAUSE_AFTER_SETBACK = 0.1
LOST_FOLLOW_UP = 2  # seconds, after which an entrant presses Play again


@dataclass
class Tally:
    interactions: int = 0
    unanswered: int = 0  # no response by the deadline, or a deferral and then nothing
    refused: int = 0  # answered, but not with a table
    requests: int = 0  # all that Discord received meanwhile, on any route
    latencies: list = field(default_factory=list, repr=False)  # seconds to each first response

    @property
    def tables(self):
        return self.interactions - self.unanswered - self.refused

    def count(self, interaction):
        self.interactions += 1
        if interaction.latency is not None:
            self.latencies.append(interaction.latency)
        if not interaction.answered:
            self.unanswered += 1
        elif not (
            _table_shown(interaction)
            or is_event(interaction.reply)
            or is_shared(interaction.reply)
            or (interaction.shared and not interaction.reply)
        ):
            self.refused += 1


class Player:
    def __init__(self, user, rng, bet, mischief, think):
        self.user = user
        self.table = None  # the message that they play in
        self._rng = rng
        self._bet = bet
        self._mischief = mischief
        self._think = think
        self._last_press = None
        self._setbacks = 0

    async def act(self):
        """Makes one move, and returns the interactions that it caused."""
        if self._think:
            await asyncio.sleep(self._rng.uniform(0, self._think))
        interactions = await asyncio.gather(*self._choose())
        tables = [table.message for each in interactions if (table := _table_shown(each))]
        if tables:
            self.table, self._setbacks = tables[-1], 0
        else:
            self._setbacks += 1
            if self._setbacks >= SETBACKS_BEFORE_NEW_TABLE:
                self.table = None
            await asyncio.sleep(PAUSE_AFTER_SETBACK)
        return interactions

    def _choose(self):
        slip = None
        if self._rng.random() < self._mischief:
            slip = self._rng.choice(("double click", "duplicate", "stale"))
        copies = 2 if slip == "duplicate" else 1

        snapshot = self.table.latest if self.table and not self.table.deleted else None
        labels = [label for label in snapshot.enabled if label in APPETITE] if snapshot else []
        if not labels:
            return [self._ask_for_a_table(copies)]
        if slip == "stale" and self._last_press:
            return [self.user.press(*self._last_press, raced=True)]

        picks = self._rng.choices(labels, map(APPETITE.get, labels), k=2 if slip == "double click" else 1)
        self._last_press = snapshot, picks[0]
        # Discord takes them in this instant, whatever edit lands before they are sent on.
        return [self.user.press(snapshot, label, copies=copies, raced=True) for label in picks]

    def _ask_for_a_table(self, copies):
        options = {"bet": self._bet} if self._bet else {}
        return self.user.slash("deal", copies=copies, **options)


class Entrant(Player):
    """Plays a run in the organiser's event. Once that is over, a newcomer takes their place."""

    def __init__(self, organiser, rng, mischief, think):
        super().__init__(organiser.newcomer(), rng, None, mischief, think)
        self._organiser = organiser

    async def act(self):
        self._organiser.moves += 1
        return await super().act()

    def _ask_for_a_table(self, copies):
        if self.table and "is over" in self.table.latest.text:
            self.user, self.table, self._last_press = self._organiser.newcomer(), None, None
        if (message := self._organiser.message) and "Play" in message.latest.enabled:
            # The event may end before this press is on its way.
            return press_public(self.user, message, copies=copies, wait=LOST_FOLLOW_UP, seen=message.latest)
        return self.user.slash("event", copies=copies)


class Crowd:
    """`size` players, spread over `places` (every guild unless told). With no `bet` they play Classic.

    `mischief` is the chance that a move is a double click, an event delivered twice or a stale press: one
    that Discord took just before an edit, and that reaches the bot after it.
    """

    def __init__(self, discord, size, *, seed=0, bet="10", mischief=0.0, places=None, think=0.0):
        places = places or discord.guilds
        users = [discord.user(f"player{number}", places[number % len(places)]) for number in range(size)]
        self.players = [
            Player(user, random.Random(f"{user.name} {seed}"), bet, mischief, think) for user in users
        ]
        self.parties, self.entrants, self.organisers = [], [], []
        self._discord, self._places = discord, places
        self._seed, self._mischief, self._think = seed, mischief, think

    def add_party(self, size, command="table"):
        number = len(self.parties)
        place, rng = self._places[number % len(self._places)], random.Random(f"party{number} {self._seed}")
        users = [self._discord.user(f"party{number}seat{seat}", place) for seat in range(size)]
        self.parties.append(Party(users, rng, command, mischief=self._mischief, think=self._think))

    def add_event(self, size, moves):
        """In the first place. Each event is ended after that many moves, and another begins."""
        organiser = Organiser(self._discord, self._places[0], moves)
        self.organisers.append(organiser)
        for number in range(size):
            rng = random.Random(f"entrant{number} {self._seed}")
            self.entrants.append(Entrant(organiser, rng, self._mischief, self._think))

    async def play(self, seconds):
        async with self.playing() as tally:
            await asyncio.sleep(seconds)
        return tally

    @asynccontextmanager
    async def playing(self):
        """Plays while the block runs, then lets the last moves finish. Tables carry over to the next time."""
        tally, requests_before, stopping = Tally(), len(self._discord.requests), False

        async def keep_playing(player):
            while not stopping:
                for interaction in await player.act():
                    tally.count(interaction)

        async with asyncio.TaskGroup() as group:
            for player in (*self.players, *self.parties, *self.entrants, *self.organisers):
                group.create_task(keep_playing(player))
            yield tally
            stopping = True
        tally.requests = len(self._discord.requests) - requests_before


def _table_shown(interaction):
    """An entrant's press may go on to redraw the event's message."""
    last = next((shown for shown in reversed(interaction.shown) if not is_event(shown)), None)
    return last if last and "Stand" in last.buttons else None

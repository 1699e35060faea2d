"""A crowd that bets and fumbles in every game while a test breaks things, and the reckoning after."""

from contextlib import asynccontextmanager

from tests.faults import checks
from tests.wire import Crowd, until

PLAYERS = 200
ENTRANTS, MOVES_AN_EVENT = 30, 120
PARTIES = [(7, "table"), (4, "tournament"), (3, "table"), (7, "tournament"), (5, "table")]


class Storm:
    def __init__(self, discord, records, new_bot, seed):
        self.crowd = Crowd(discord, PLAYERS, seed=seed, mischief=0.1)
        for size, command in PARTIES:
            self.crowd.add_party(size, command)
        self.crowd.add_event(ENTRANTS, MOVES_AN_EVENT)
        self.faults = 0
        self.figures = None
        self._discord, self._records, self._new_bot = discord, records, new_bot

    @asynccontextmanager
    async def raging(self):
        """The crowd plays before, during and after the block. Then everything is checked."""
        async with self.crowd.playing() as self.tally:
            await self.tables(PLAYERS)
            # An entrant needs several presses to get that far, in the server with the longest line.
            while not self._records.rows("SELECT 1 FROM event_hands LIMIT 1"):
                await self.tables(PLAYERS // 4)
            yield self.tally
            await self.tables(PLAYERS)
        await self._reckon()

    async def tables(self, count):
        """Waits until `count` more tables have been shown: progress, not time, so any machine will do."""
        goal = self.tally.tables + count
        while (so_far := self.tally.tables) < goal:
            await until(lambda: self.tally.tables > so_far, seconds=60)

    async def _reckon(self):
        discord, records, tally = self._discord, self._records, self.tally
        discord.faults.clear()
        discord.unhurry()
        checks.assert_what_was_shown_is_stored(discord, records)
        checks.assert_no_hand_went_back(discord)
        checks.assert_refusals_were_true(discord, records)
        await checks.assert_shared_hands_play_on(records, self.crowd.parties)
        checks.assert_shared_results_are_stored(discord, records)
        await checks.assert_open_hands_play_on(discord, records, [each.user for each in self.crowd.players])
        await checks.assert_runs_come_back(records, self.crowd)
        checks.assert_events_ended_once(records)
        await checks.assert_audit_is_clean(self._new_bot("audit"))
        self.figures = (
            f"{self.faults:,} faults, {tally.interactions:,} interactions ({tally.unanswered:,} unanswered, "
            f"{tally.refused:,} refused), {records.column('SELECT count(*) FROM rounds')[0]:,} rounds, "
            f"{len(records.rows('SELECT * FROM runs')):,} runs "
            f"in {len(records.rows('SELECT * FROM events')):,} events"
        )

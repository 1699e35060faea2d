"""An event's public message and its admin, who knows it only by what Discord shows."""

import asyncio
import itertools
from contextlib import suppress

PAUSE = 0.1


def is_event(snapshot):
    """Its public message."""
    return snapshot is not None and {"Play", "Standings"} <= snapshot.buttons.keys()


def private_answer(interaction):
    return next((shown for shown in interaction.shown if shown.ephemeral), None)


async def press_public(user, message, label="Play", *, copies=1, wait=30, seen=None):
    """The first response may only redraw the message, so this also waits for the private answer."""
    press = await user.press(seen or message.latest, label, copies=copies, raced=True)
    if press.answered:
        with suppress(TimeoutError):
            await asyncio.wait_for(press.answered_privately.wait(), wait)
    return press


class Organiser:
    """Holds one event after another, and ends each after so many moves, in the middle of everyone's run."""

    def __init__(self, discord, place, moves):
        self.message = None
        self.moves = 0
        self._discord, self._place, self._length = discord, place, moves
        self._numbers = itertools.count()

    def newcomer(self, **traits):
        return self._discord.user(f"entrant{next(self._numbers)}", self._place, **traits)

    async def act(self):
        await asyncio.sleep(PAUSE)
        if self.message and self.moves < self._length:
            return []
        admin = self.newcomer(admin=True)  # A new one each time has used up no cooldown.
        acts = [await admin.slash("casino event", hands=5)]
        if is_event(acts[0].reply):
            self.message, self.moves = acts[0].reply.message, 0
            return acts
        # One is running: it is due to end, or else its message never came.
        for label in ("End now", "End event"):
            if acts[-1].reply and label in acts[-1].reply.enabled:
                acts.append(await admin.press(acts[-1].reply, label))
        return acts

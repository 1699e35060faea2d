"""Friends at one shared table, who know it only by what its message shows."""

import asyncio
import re
import time

_WAITED_FOR = re.compile(r"^[⏳💤] (?:\d\. )?\*\*(\w+)\*\*", re.M)
APPETITE = {"Stand": 10, "Hit": 6, "Insurance": 2, "No insurance": 10}
RISKY = {"Double": 2, "Split": 4, "Surrender": 1}  # enabled if anyone may, so often refused
PAUSE = 0.1
REACTION = 0.75
"""Seconds. The bot takes a move that comes sooner after the same player's last for a second tap."""


def is_shared(snapshot):
    buttons = snapshot.buttons.values() if snapshot else ()
    return not (snapshot and snapshot.ephemeral) and any(":table_" in b.get("custom_id", "") for b in buttons)


def waited_for(snapshot):
    return _WAITED_FOR.findall(snapshot.payload["embeds"][0]["description"])


def bet_button(snapshot):
    """The label of the one that takes a seat or repeats a bet, if it is lit."""
    return next((label for label in ("Join", "Bet") if label in snapshot.enabled), None)


async def press_shared(user, snapshot, label, **options):
    """A move waits until its player has had time to see their last one. Taps made together stay together."""
    moved_at, is_move = user.discord.moved_at, label in APPETITE | RISKY
    if is_move:
        await asyncio.sleep(moved_at.get(user.id, 0) + REACTION - time.monotonic())
    began = time.monotonic()
    done = await user.press(snapshot, label, raced=True, shared=label != "Rematch", **options)
    if is_move:
        moved_at[user.id] = began
    return done


class Party:
    """`command` is "table" or "tournament". Each takes up to `think` seconds over a press."""

    def __init__(self, users, rng, command="table", *, mischief=0.0, think=0.0):
        self.users = users
        self.message = None
        self._rng, self._command, self._mischief, self._think = rng, command, mischief, think
        self._joined_on = None

    async def act(self):
        """Everyone whose turn it is presses once. Returns the interactions."""
        shown = self.message.latest if self.message and not self.message.deleted else None
        if not is_shared(shown):
            return await self.find_table(self.users[0])
        if "Rematch" in shown.enabled:
            return self._follow([await self._press(self.users[0], shown, "Rematch")])
        if not (join := bet_button(shown)):
            return await self.move()
        # Once all have had their chance, one of them stops waiting for those who can't pay.
        second_try, self._joined_on = self._joined_on == shown.buttons[join], shown.buttons[join]
        if second_try and "Deal" in shown.enabled:
            return await self._all([self._press(user, shown, "Deal") for user in self.users[:2]])
        return await self._all([self._press(user, shown, join) for user in self.users])

    async def find_table(self, user):
        options = {"hands": 3} if self._command == "tournament" else {}
        found = [await user.slash(self._command, seconds=300, **options)]
        if found[0].reply and "Bring my table here" in found[0].reply.buttons:
            found.append(await user.press(found[0].reply, "Bring my table here"))
        return self._follow(found)

    async def move(self):
        shown, presses = self.message.latest, []
        appetite = APPETITE | RISKY if self._mischief else APPETITE
        labels = [label for label in shown.enabled if label in appetite]
        for user in (user for user in self.users if user.name in waited_for(shown)):
            taps = 2 if self._rng.random() < self._mischief else 1
            picks = self._rng.choices(labels, map(appetite.get, labels), k=taps)
            presses += [self._press(user, shown, label) for label in picks]
        return await self._all(presses)

    async def _press(self, user, shown, label):
        await asyncio.sleep(self._rng.uniform(0, self._think))
        copies = 2 if self._rng.random() < self._mischief else 1
        return await press_shared(user, shown, label, copies=copies)

    async def _all(self, presses):
        interactions = self._follow(await asyncio.gather(*presses))
        if not any(is_shared(shown) for each in interactions for shown in each.shown):
            await asyncio.sleep(PAUSE)
        return interactions

    def _follow(self, interactions):
        for shown in (shown for each in interactions for shown in each.shown):
            if is_shared(shown) and (not self.message or shown.message.id > self.message.id):
                self.message = shown.message
        return interactions

"""What can go wrong between the bot and its database, at a moment of the test's choosing."""

import asyncio

from blackjack.errors import Unconfirmed


def lose_the_answer_to(harness, monkeypatch, use_case):
    """Its next commit lands, and the database goes away before saying so."""
    store, waiting = harness.env.bot.store, [use_case]

    def losing(write):
        async def call(work, *args, **kwargs):
            result = await write(work, *args, **kwargs)
            if work in waiting:
                waiting.clear()
                raise Unconfirmed
            return result

        return lambda *args, **kwargs: asyncio.ensure_future(call(*args, **kwargs))

    for name in ("write", "write_once"):
        monkeypatch.setattr(store, name, losing(getattr(store, name)))

"""The demo runs in real time. This is for `demo_server` where a test must know that the bot has finished."""

from datetime import UTC, datetime

import simcord


def stepped(bot):
    """Its clock stands still at today, and each press waits for all that the bot does about it."""
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
    return env

"""The ways in which an event says no."""

from dataclasses import dataclass

from blackjack.refusals import Refusal


@dataclass
class NoEventRunning(Refusal):
    next_start: int | None


class RunGone(Refusal):
    """Their run was erased or removed. A member has only one."""


class EventChanged(Refusal):
    """An admin's button was for an event that has since ended, or stopped repeating."""


class HandNotFinished(Refusal):
    """It is in play, or was closed, or is no longer stored. So its seed can't be shown."""

"""From a refusal or a failure to its private answer. Each feature words its own refusals."""

import math
from collections.abc import Callable, Iterable
from typing import TypeAlias

from blackjack import refusals as no
from blackjack.wallet.refusals import Banned, DailyOff, NotYourTable, OnBreak
from cogs.core import words
from cogs.core.message import Message
from cogs.core.voice import Voice

Explainer: TypeAlias = Callable[[Voice, no.Refusal], Message | str | None]
"""A feature's words for its refusals. It returns None for any other refusal."""


def our_fault(say: Voice) -> Message:
    return _with_a_way_to_look(
        say, say("Sorry, something went wrong on my side. Your hand and chips are safe.")
    )


def not_shown(say: Voice) -> Message:
    return _with_a_way_to_look(say, say("Discord didn't show my answer, but nothing is lost."))


def already_done(say: Voice) -> Message:
    return _with_a_way_to_look(say, say("That is already done."))


def unconfirmed(say: Voice) -> Message:
    text = say("I lost the connection to my saved data, so I don't know if your last action was saved.")
    return _with_a_way_to_look(say, text)


def _with_a_way_to_look(say: Voice, text: str) -> Message:
    look = say(
        "Type `/deal` to bring back an open round, `/table` for a shared table, or `/event` for an event. "
        "Type `/history` to see your finished rounds."
    )
    return Message(f"{text} {look}")


def explain(
    say: Voice, refusal: no.Refusal, features: Iterable[Explainer] = (), *, seated: bool = False
) -> Message:
    for explainer in (_general, *features):
        match explainer(say, refusal):
            case Message() as message:
                return message
            case str(cause) if isinstance(refusal, no.DeadEnd):
                return Message(" ".join([cause, _way_to_play(say, refusal, seated)]))
            case str(text):
                return Message(text)
    raise NotImplementedError(f"No words for {refusal!r}")


def _general(say: Voice, refusal: no.Refusal) -> Message | str | None:
    match refusal:
        case no.Unavailable():
            return say.label(
                "refusal",
                "I can't reach my saved data, so nothing has changed. Please try again in a moment.",
            )
        case no.StillWorking():
            return say.label("refusal", "I need more time to calculate this. Please try again in a minute.")
        case no.WorkerBroken():
            return say.label(
                "refusal",
                "Sorry, this part of the bot isn't working right now. You can still play. "
                "If it keeps happening, tell the person who runs the bot.",
            )
        case no.Busy():
            return say.label(
                "refusal", "I'm very busy right now, so nothing has changed. Please try again in a moment."
            )
        case no.NeedsServer():
            return say.label(
                "refusal",
                "This only works in a server that has added this bot. Here, use `/balance` or `/stats`.",
            )
        case no.NotAdmin():
            return say.label(
                "refusal",
                "You need the **Manage Server** permission to do this. "
                "Ask an admin, or type `/rules` to see the rules here.",
            )
        case no.NotAPlayer():
            return say.label("refusal", "Bots don't play, so they have no chips. Choose a person instead.")
        case no.UnknownControl():
            return say.label("refusal", "That button or command is out of date.")
        case no.TooFast(wait):
            return say.plural(
                "That was too fast. Please try again in {n} second.",
                "That was too fast. Please try again in {n} seconds.",
                math.ceil(wait),
            )
        case no.OutOfRange(name, low, high):
            return say(
                "`{option}` must be from {low} to {high}, so nothing has changed. Try again.",
                option=name,
                low=low,
                high=high,
            )
    return None


def _way_to_play(say: Voice, refusal: no.Refusal, seated: bool) -> str:
    if isinstance(refusal, NotYourTable) and not seated:
        return say("Type `/deal` to start your own game.")
    if isinstance(refusal, OnBreak | Banned | DailyOff) and not seated:
        return say("You can still play `/deal` with no bet.")
    return words.way_to_play(say, seated=seated)

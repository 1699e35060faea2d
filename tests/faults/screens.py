"""Getting a table, and reading it off the screen as its player would."""

import asyncio
import re
from typing import NamedTuple

from cogs.core.faces import EMOJI_NAMES
from tests.wire import until
from tests.wire.interactions import ACKNOWLEDGE, THINK
from tests.wire.party import is_shared

_FACES = {name: card.face for card, name in EMOJI_NAMES.items()}
_CARD = re.compile(r"<:(\w+):\d+>|(\w+[♣♦♥♠]|\?\?)")
_NET = re.compile(r"Net\s\*\*(.+?)\*\*")


class Table(NamedTuple):
    round_id: int
    move: int
    cards: list[list[str]]  # the dealer's, then each hand's
    net: int | None


def is_table(snapshot):
    return snapshot is not None and "Stand" in snapshot.buttons and not is_shared(snapshot)


def read(snapshot):
    *_, round_id, move = snapshot.buttons["Stand"]["custom_id"].split(":")
    cards = [cards for line in snapshot.text.splitlines() if (cards := _cards(line))]
    net = _NET.search(snapshot.text)
    return Table(int(round_id), int(move), cards, net and int(net[1].replace(",", "")))


def read_shared(snapshot):
    """The dealer's cards, and each seat's name with its hands and its net."""
    dealer, *lines = snapshot.payload["embeds"][0]["description"].partition("\n\n")[0].splitlines()
    seats = {}
    for line in lines:
        if cards := _cards(line):
            seats[next(reversed(seats))][0].append(cards)
        else:
            name, *net = re.findall(r"\*\*(.+?)\*\*", line)
            seats[name] = [], int(net[0].replace(",", "")) if net else None
    return _cards(dealer), seats


def _cards(line):
    return [face or _FACES[emoji] for emoji, face in _CARD.findall(line)]


def says_try_again(snapshot):
    return "nothing has changed. Please try again" in snapshot.text


async def open_table(player, **options):
    """Deals until there is a hand to hit or stand on."""
    for _ in range(20):
        table = (await player.slash("deal", **options)).reply
        if "No insurance" in table.enabled:
            table = (await player.press(table, "No insurance")).reply
        if "Hit" in table.enabled:
            return table
    raise AssertionError("every round ended on the deal")


async def deferred(discord, act):
    """Begins an act, and returns its interaction once the bot has deferred it."""
    count = len(discord.interactions)
    task = asyncio.create_task(act)
    await until(lambda: len(discord.interactions) > count)
    interaction = list(discord.interactions.values())[count]
    await until(lambda: interaction.callback or task.done())
    assert interaction.callback in (THINK, ACKNOWLEDGE)
    return interaction


async def shows_emojis(player):
    table = (await player.slash("deal")).reply
    assert read(table).cards
    return "<:" in table.text

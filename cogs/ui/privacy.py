"""What is stored about a player, and their ways out."""

import io
import zipfile

import discord
from discord import ButtonStyle

from blackjack.usecases.personal import ERASURE_MARK_DAYS
from cogs.ui import words
from cogs.ui.message import BLUE, Button, File, Message, confirmation

_KEPT = (
    "So that erasing can't refill a wallet or end a break, I keep your Discord id with only these: "
    "a break, until it ends; and, in a server where you are below the starting chips or claimed today's, "
    f"that balance and the day of your last claim, for {ERASURE_MARK_DAYS} days."
)
_EXPORT_NAME = "blackjack-data.json"


def policy() -> Message:
    embed = discord.Embed(
        title="Your data",
        description=(
            "I store your Discord id and display name, and for each server your chips, rounds and stats. "
            "I also store your style, your shuffle seeds, any break, and what you do as an admin. "
            "I can't read your messages.\n\n"
            "It is used only to run the game, and is never sold or shared. Others in a server see your "
            "tables and your place on its leaderboard. It is kept until you erase it."
        ),
        colour=BLUE,
    )
    embed.add_field(name="After you erase it", value=_KEPT, inline=False)
    buttons = [
        Button("Export my data", "export"),
        Button("Erase my data", "ask_erase", style=ButtonStyle.danger),
    ]
    return Message(embed=embed, rows=[buttons])


def export(data: bytes, size_limit: int) -> list[Message]:
    """One file; zipped if it is too large for Discord, and then cut into parts if it still is."""
    text = "Here is everything I store about you, except cards and seeds that are still secret."
    if len(data) <= size_limit:
        return [Message(text, file=File(_EXPORT_NAME, data))]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_EXPORT_NAME, data)
    packed = buffer.getvalue()
    if len(packed) <= size_limit:
        return [Message(text, file=File(f"{_EXPORT_NAME}.zip", packed))]
    parts = [packed[start : start + size_limit] for start in range(0, len(packed), size_limit)]
    return [
        Message(
            f"Your data, part {number} of {len(parts)}. Save them all, then open the first with 7-Zip.",
            file=File(f"{_EXPORT_NAME}.zip.{number:03}", part),
        )
        for number, part in enumerate(parts, start=1)
    ]


def confirm_erase() -> Message:
    text = f"**Erase your chips, rounds and stats in every server?** This can't be undone.\n{_KEPT}"
    return confirmation(text, "Erase everything", "erase")


ERASED = Message(
    "Your data is erased. Tables already posted stay in their channels until someone deletes them."
)


def confirm_break(days: int, until: int) -> Message:
    text = (
        f"**Take a break from betting until {words.date(until)}?** It covers every server, and nobody can "
        "shorten it. You can still finish an open round and play for free."
    )
    return confirmation(text, "Start my break", "break", days)


def break_started(until: int) -> Message:
    return Message(f"You're on a break from betting until {words.date(until)}. Take care!")

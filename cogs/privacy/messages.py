"""What is stored about a player, and their ways out."""

import io
import math
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

import discord
from discord import ButtonStyle

from blackjack.admin.log import LOG_DAYS
from blackjack.game.view import Action
from blackjack.privacy.departures import GRACE_DAYS
from blackjack.privacy.erasure import MARK_DAYS, Stake
from blackjack.privacy.export import FILE_NAME
from cogs.core import results, words
from cogs.core.buttons import Button
from cogs.core.message import BLUE, File, Message, confirmation
from cogs.core.voice import Voice
from cogs.privacy import controls

_FINISHING_MOVES = (Action.HIT, Action.STAND, Action.DECLINE_INSURANCE)
_ZIP_FROM = 1_000_000


def policy(say: Voice) -> Message:
    embed = discord.Embed(
        title=say("Your data"),
        description=say(
            "I store your Discord id and display name, and for each server your chips, rounds and stats. "
            "I also store your style, your shuffle seeds, your training, challenges and events, any break or "
            "ban, and what admins do. I can't read your messages.\n\n"
            "It is used only to run the game, and is never sold or shared. Others in a server see your "
            "tables and your place on its leaderboards, and its admins see your chips and rounds there."
        )
        + " "
        + say.plural(
            "It is kept until you erase it, or until {n} day after that server removes me.",
            "It is kept until you erase it, or until {n} days after that server removes me.",
            GRACE_DAYS,
        ),
        colour=BLUE,
    )
    shared = say(
        "I store your seat and bets until the table closes. Your cards, bets, moves and shuffle seed also "
        "become part of the other players' rounds, without your name or id. They stay there if you erase."
    )
    embed.add_field(name=say.label("heading", "At a shared table"), value=shared, inline=False)
    embed.add_field(name=say("After you erase it"), value=_kept(say), inline=False)
    buttons = [
        Button(say.label("button", "Export my data"), controls.Export()),
        _erase_button(say),
    ]
    return Message(embed=embed, rows=[buttons])


def _erase_button(say: Voice) -> Button:
    return Button(say.label("button", "Erase my data"), controls.AskToErase(), style=ButtonStyle.danger)


def _kept(say: Voice) -> str:
    lines = [
        say("So that erasing can't be misused, I keep your Discord id with only these:"),
        say("A break or a ban, until it ends."),
        say("That you have already entered an event, until that event ends."),
        say.plural(
            "For {n} day, where you are below the starting chips or claimed today's: the day of your last "
            "claim, and your balance up to the starting chips. Any chips above those are lost.",
            "For {n} days, where you are below the starting chips or claimed today's: the day of your last "
            "claim, and your balance up to the starting chips. Any chips above those are lost.",
            MARK_DAYS,
        ),
        say.plural(
            "For {n} day, in a server's log: your name, what you did as its admin, and any ban of you.",
            "For {n} days, in a server's log: your name, what you did as its admin, and any ban of you.",
            LOG_DAYS,
        ),
    ]
    return "\n- ".join(lines)


def export(say: Voice, archive: IO[bytes], size_limit: int) -> Iterator[Message]:
    """One file; zipped if it is large, and then cut into parts if it is still too large for Discord."""
    text = say("Here is everything I store about you, except cards and seeds that are still secret.")
    with ZipFile(archive) as zipped:
        if zipped.getinfo(FILE_NAME).file_size <= min(size_limit, _ZIP_FROM):
            yield Message(text, file=File(FILE_NAME, zipped.read(FILE_NAME)))
            return
    count = math.ceil(archive.seek(0, io.SEEK_END) / size_limit)
    archive.seek(0)
    if count == 1:
        yield Message(text, file=File(f"{FILE_NAME}.zip", archive.read()))
        return
    for number in range(1, count + 1):
        yield Message(
            say(
                "Your data, part {number} of {count}. Save them all, then open the first with 7-Zip.",
                number=number,
                count=count,
            ),
            file=File(f"{FILE_NAME}.zip.{number:03}", archive.read(size_limit)),
        )


def confirm_erase(say: Voice) -> Message:
    question = say("**Erase your chips, rounds and stats in every server?** This can't be undone.")
    return confirmation(
        say, f"{question}\n{_kept(say)}", say.label("button", "Erase everything"), controls.Erase()
    )


def finish_first(say: Voice, stake: Stake) -> Message:
    """Only the moves that end a round: its server may be one that the player can no longer enter."""
    if not (view := stake.view):
        text = say(
            "You have chips on a shared table. Finish that round there, or its clock will, within minutes. "
            "Then try again."
        )
        return Message(text, rows=[[_erase_button(say)]])
    cards = results.recap(say, view)
    if view.is_over:
        lines = [f"**{results.headline(say, view)}**", cards, say("Net **{net}**", net=say.signed(view.net))]
        return Message("\n".join(lines), rows=[[_erase_button(say)]])
    text = say.plural(
        "You have **{n} chip** on a table, so first finish that round. You can do it here.",
        "You have **{n} chips** on a table, so first finish that round. You can do it here.",
        view.staked,
    )
    lines = [text, cards]
    if len(view.hands) > 1:
        lines.append(say("You are playing hand {number}.", number=(view.active or 0) + 1))
    numbers = (stake.guild_id, stake.round_id, stake.move_number)
    moves = [move for move in _FINISHING_MOVES if move in view.legal_actions]
    return Message(
        "\n".join(lines),
        rows=[[Button(words.move(say, m), controls.FinishRound(m, *numbers)) for m in moves]],
    )


def round_closed(say: Voice) -> Message:
    return Message(say("That round has been closed meanwhile."), rows=[[_erase_button(say)]])


def erased(say: Voice) -> Message:
    return Message(
        say("Your data is erased. Tables already posted stay in their channels until someone deletes them.")
    )

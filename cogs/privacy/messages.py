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
    stored = say(
        "I store your Discord id and display name, and your chips, rounds, stats and badges in each server. "
        "I also store your settings, shuffle seeds, training, challenges and events, any break or ban, "
        "and what admins did."
    )
    use = say("I use your data only to run the game, and never sell or share it. I can't read your messages.")
    seen = say(
        "Other members see your public tables and your rank on the leaderboards. "
        "A server's admins see your chips and rounds in that server."
    )
    how_long = say.plural(
        "I keep your data until you erase it. If a server removes me, I delete that server's data "
        "after {n} day.",
        "I keep your data until you erase it. If a server removes me, I delete that server's data "
        "after {n} days.",
        GRACE_DAYS,
    )
    shared = say(
        "I store your seat and bets until the table closes. "
        "Your cards, bets, moves and shuffle seed are also saved in the other players' rounds, without your "
        "name or id. They stay in those rounds even if you erase your data."
    )
    embed = discord.Embed(title=say("Your data"), description=f"{stored}\n\n{use}\n\n{how_long}", colour=BLUE)
    embed.add_field(name=say.label("heading", "Who can see your data"), value=seen, inline=False)
    embed.add_field(name=say.label("heading", "At a shared table"), value=shared, inline=False)
    embed.add_field(name=say.label("heading", "If you erase your data"), value=_kept(say), inline=False)
    buttons = [
        Button(say.label("button", "Export my data"), controls.Export()),
        _erase_button(say),
    ]
    return Message(embed=embed, rows=[buttons])


def _erase_button(say: Voice) -> Button:
    return Button(say.label("button", "Erase my data"), controls.AskToErase(), style=ButtonStyle.danger)


def _kept(say: Voice) -> str:
    lines = [
        say("I will still keep your Discord id, with only these facts:"),
        say.plural(
            # Translators: "import" is an admin loading balances from a file.
            "For {n} day: the servers you played in, so that no import or backup brings your data back.",
            "For {n} days: the servers you played in, so that no import or backup brings your data back.",
            MARK_DAYS,
        ),
        say.plural(
            "For {n} day: the day you last claimed daily chips, and your balance (at most the starting "
            "chips). I keep these only if you have less than the starting chips, or claimed daily chips "
            "today.",
            "For {n} days: the day you last claimed daily chips, and your balance (at most the starting "
            "chips). I keep these only if you have less than the starting chips, or claimed daily chips "
            "today.",
            MARK_DAYS,
        ),
        say("Any break or ban, until it ends."),
        say("The fact that you entered an event, until the event ends."),
        say.plural(
            "For {n} day, in a server's admin log: your name, what you did as an admin, and whether you "
            "were banned.",
            "For {n} days, in a server's admin log: your name, what you did as an admin, and whether you "
            "were banned.",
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
                "Your data, part {number} of {count}. Save all the parts, then open part 1 with 7-Zip.",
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
            "You have chips on a shared table. "
            "Finish that round, or wait a few minutes until it ends by itself. "
            "Then press **Erase my data** again."
        )
        return Message(text, rows=[[_erase_button(say)]])
    cards = results.recap(say, view)
    if view.is_over:
        lines = [f"**{results.headline(say, view)}**", cards, say("Net **{net}**", net=say.signed(view.net))]
        return Message("\n".join(lines), rows=[[_erase_button(say)]])
    text = say.plural(
        "You have **{n} chip** on a table. Before you erase your data, finish that round here.",
        "You have **{n} chips** on a table. Before you erase your data, finish that round here.",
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
    return Message(
        say("That round is already closed. You can erase your data now."), rows=[[_erase_button(say)]]
    )


def erased(say: Voice) -> Message:
    return Message(
        say("Your data is erased. Messages that I already posted stay in Discord until someone deletes them.")
    )

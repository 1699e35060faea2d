"""A shared table's one message, and what only a presser is told."""

import discord

from blackjack.model import Phase
from blackjack.shared.presses import Remark
from blackjack.shared.state import Player, SharedState
from cogs.core import badges, words
from cogs.core.cards import casino_rules_line
from cogs.core.faces import TEXT_FACES, Faces, write
from cogs.core.message import BLUE, GOLD, GREEN, GREY, Message, confirmation
from cogs.core.voice import Voice
from cogs.shared import buttons, controls, prompts, seats

# A little under Discord's limits, which count some characters twice.
_DESCRIPTION_ROOM, _EMBED_ROOM = 3_900, 5_700
_NO_FACES = dict.fromkeys(TEXT_FACES, "")
_HASH_DIGITS = 32
"""One line of a phone. The proof has all 64."""


def table_message(say: Voice, state: SharedState, faces: Faces) -> Message:
    # An emoji takes up to forty characters. If even text is too long, the hands show only their totals.
    for smaller in (faces, TEXT_FACES, _NO_FACES):
        embed = _embed(say, state, smaller)
        if len(embed.description or "") <= _DESCRIPTION_ROOM and len(embed) <= _EMBED_ROOM:
            break
    earned = "\n".join([_badges(say, player) for player in state.players if player.new_badges])
    if earned and len(embed) + len(title := say("New badges")) + len(earned) <= _EMBED_ROOM:
        embed.add_field(name=title, value=earned)
    return Message(embed=embed, rows=buttons.rows(say, state), private=False)


def _embed(say: Voice, state: SharedState, faces: Faces) -> discord.Embed:
    lines = [*_dealer(say, state, faces), *seats.lines(say, state, faces), "", *prompts.lines(say, state)]
    colour = {Phase.PLAYING: BLUE, Phase.PODIUM: GOLD}.get(state.phase, GREY if state.closed else GREEN)
    embed = discord.Embed(title=_title(say, state), description="\n".join(lines).strip(), colour=colour)
    seats.add_lists(say, state, embed)
    footer = [casino_rules_line(say, state.rules)]
    if state.phase is Phase.BETTING and not state.closed:
        next_hash = say("Next round's hash: {hash}", hash=state.next_hash[:_HASH_DIGITS])
        # Under a result it takes the rules' place, so that seven seats still fit a phone.
        footer = [next_hash] if state.views else [*footer, next_hash]
    return embed.set_footer(text="\n".join(footer))


def _title(say: Voice, state: SharedState) -> str:
    if not state.is_tournament:
        return say("Blackjack · Shared table")
    if state.phase is Phase.ENTRY:
        # Translators: a tournament's hands are its rounds.
        return say.plural("Tournament · {n} hand", "Tournament · {n} hands", state.hands)
    if state.phase is Phase.PODIUM:
        return say("Tournament · Final standings")
    if state.phase is Phase.PLAYING:
        return say("Tournament · Hand {number} of {count}", number=state.number, count=state.hands)
    left = state.hands - state.number
    return say.plural("Tournament · {n} hand left", "Tournament · {n} hands left", left)


def _dealer(say: Voice, state: SharedState, faces: Faces) -> list[str]:
    if not state.views:
        return []
    view = state.views[0]
    return [f"### {words.dealer(say, view)} · {write(view.dealer, faces)}"]


def _badges(say: Voice, player: Player) -> str:
    # Seven long lists of names would not fit in a field.
    count = player.new_badges.bit_count()
    earned = (
        badges.names(say, player.new_badges) if count <= 2 else say.plural("{n} badge", "{n} badges", count)
    )
    return f"**{seats.name_of(say, player)}** · {earned}"


def moved(say: Voice) -> Message:
    return Message(say("This table has moved to a newer message."), private=False)


def without_buttons(message: discord.Message) -> Message:
    return Message(message.content or None, message.embeds[0] if message.embeds else None, private=False)


def notice(say: Voice, notice: Remark, table_id: int) -> Message:
    match notice:
        case Remark.BROUGHT_BACK:
            text = say(
                "You already have a table here, so I brought it back with the same bets and time limit. "
                "To open another table, first press **Leave** between rounds."
            )
        case Remark.LATE_REMATCH:
            text = say("The rematch has already started or closed, so I opened a new tournament.")
        case Remark.LEFT:
            text = say("You've left the table. Press **Join** to come back.")
        case Remark.WOULD_FORFEIT:
            text = say("Leave the tournament? You lose your tournament chips, and you can't come back.")
            return confirmation(
                say, text, say.label("button", "Leave tournament"), controls.Forfeit(table_id)
            )
    return Message(text)


def in_the_rematch(say: Voice) -> Message:
    return Message(say("You've joined the rematch. It is in a newer message in this channel."))


def forfeited(say: Voice) -> Message:
    return Message(say("You've left the tournament."))


def bet_placed(say: Voice, amount: int) -> Message:
    return Message(say.plural("Your bet is **{n} chip**.", "Your bet is **{n} chips**.", amount))

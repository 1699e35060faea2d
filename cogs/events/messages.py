"""An event's public message, its standings and its podium."""

import discord
from discord import ButtonStyle

from blackjack.events.bank import STACK, UNPLAYED_COST
from blackjack.events.results import Entrant, EventState, Page
from blackjack.model import Board, Standing
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.message import GOLD, GREY, Message
from cogs.core.voice import Voice
from cogs.events import controls
from cogs.records.leaderboard import MEDALS, line
from cogs.records.podium import medal_lines


def event_message(say: Voice, event: EventState) -> Message:
    top = _lines(say, event.top, is_over=event.is_over)
    if event.is_over:
        title, about = say("The blackjack event is over"), [_ended(say, event)]
        top = top or say("Nobody played in this event.")
        if any(entrant.standing.rank in MEDALS and not entrant.medal for entrant in event.top):
            about.append(say("To win a medal, a player must finish ahead of another player."))
    else:
        title, about = say("🎉 Blackjack event"), [_how_to_play(say, event), ends(say, event)]
        top = top or say("Nobody has played yet. Be the first!")
    embed = discord.Embed(
        title=title,
        description="\n\n".join(["\n".join([*about, *repeats(say, event)]), top]),
        colour=GREY if event.is_over else GOLD,
    )
    embed.set_footer(text=_footer(say, event.entrants, event.top))
    can_play = not event.is_over or event.next_start is not None
    play = Button(
        say.label("button to enter an event", "Play"), controls.Play(), can_play, ButtonStyle.success
    )
    # Translators: the list of an event's players, by rank.
    standings = Button(say.label("button", "Standings"), controls.Standings())
    return Message(embed=embed, rows=[[play, standings]], private=False)


def never_held(say: Voice) -> Message:
    return Message(
        say(
            "This server hasn't held an event yet. In an event, everyone plays the same number of hands, "
            "whenever they have time. The players with the most event chips win medals.\n"
            "An admin with the **Manage Server** permission can start an event with `/casino event`."
        )
    )


def podium(say: Voice, event: EventState) -> Message:
    more = say("More players won medals. Press **Standings** to see them.")
    medals = medal_lines(say, Board.CHIPS, [_placed(entrant) for entrant in event.top if entrant.medal], more)
    lines = ["\n".join(medals), _ended(say, event)]
    if event.is_followed:
        lines.append(say("A new event has started. Type `/event` to play."))
    else:
        lines += repeats(say, event)
    embed = discord.Embed(title=say("🏆 The event's winners"), description="\n\n".join(lines), colour=GOLD)
    embed.set_footer(text=_footer(say, event.entrants, []))
    return Message(embed=embed, rows=[[standings_button(say, event.number)]], private=False)


def standings(say: Voice, page: Page) -> Message:
    embed = discord.Embed(
        title=say("Final standings") if page.is_over else say("Standings so far"),
        description=_lines(say, page.rows, page.own, is_over=page.is_over)
        or say("Nobody is in the standings."),
        colour=GOLD,
    )
    if own := page.own:
        rank = rank_line(say, own.standing.rank or 0, page.entrants, own.standing.value)
    else:
        rank = say("You aren't in these standings.")
    embed.add_field(name=say("Your rank"), value=rank, inline=False)
    embed.set_footer(text=_footer(say, page.entrants, page.rows))
    if not page.rows:
        return Message(embed=embed)
    is_elsewhere = own is not None and own.key not in [entrant.key for entrant in page.rows]
    paging = [
        Button(
            say.label("button to turn a page", "Previous"),
            controls.PageAbove(page.number, *page.rows[0].key),
            page.has_previous,
        ),
        Button(
            say.label("button to turn a page", "Next"),
            controls.PageBelow(page.number, *page.rows[-1].key),
            page.has_next,
        ),
        Button(say.label("button to turn a page", "My rank"), controls.OwnPage(page.number), is_elsewhere),
    ]
    return Message(embed=embed, rows=[paging])


def standings_button(say: Voice, number: int) -> Button:
    return Button(say.label("button", "Standings"), controls.StandingsOf(number))


def rank_line(say: Voice, rank: int, entrants: int, chips: int) -> str:
    return say.plural(
        "You are **#{rank}** of {count}, with **{n} chip**.",
        "You are **#{rank}** of {count}, with **{n} chips**.",
        chips,
        rank=rank,
        count=entrants,
    )


def ends(say: Voice, event: EventState) -> str:
    # Translators: {when} is "in 2 days". The message isn't redrawn at the end, so later it is "2 hours ago".
    return say("Deadline: {when}", when=words.soon(event.ends))


def repeats(say: Voice, event: EventState) -> list[str]:
    if not event.next_start:
        return []
    # Translators: {when} is "in 5 days".
    return [say("Next weekly event: {when}", when=words.soon(event.next_start))]


def unplayed_cost(say: Voice) -> str:
    return say.plural(
        "Each hand that you don't play costs {n} chip.",
        "Each hand that you don't play costs {n} chips.",
        UNPLAYED_COST,
    )


def _how_to_play(say: Voice, event: EventState) -> str:
    # Translators: {chips} is always 1,000.
    return say.plural(
        "Press **Play** to get {chips} event chips and play {n} hand. The top three win medals.",
        "Press **Play** to get {chips} event chips and play {n} hands. The top three win medals.",
        event.hands,
        chips=STACK,
    )


def _ended(say: Voice, event: EventState) -> str:
    return say("The event ended on {date}.", date=words.date(event.ends))


def _placed(entrant: Entrant) -> Standing:
    return entrant.standing._replace(rank=entrant.medal or entrant.standing.rank)


def _lines(say: Voice, entrants: list[Entrant], own: Entrant | None = None, *, is_over: bool) -> str:
    lines = []
    for entrant in entrants:
        marks = ["⏳"] * (not entrant.finished) + ["👈"] * (own is not None and own.key == entrant.key)
        place = line(say, Board.CHIPS, _placed(entrant), has_medal=bool(entrant.medal) or not is_over)
        lines.append(" ".join([place, *marks]))
    return "\n".join(lines)


def _footer(say: Voice, entrants: int, shown: list[Entrant]) -> str:
    notes = [say.plural("{n} player", "{n} players", entrants)]
    if not all(entrant.finished for entrant in shown):
        # Translators: explains the ⏳ beside a player's name.
        notes.append(say("⏳ has hands left to play"))
    return " · ".join(notes)

"""What admins read."""

from dataclasses import replace

import discord

from blackjack.admin.moderation import Removal
from blackjack.admin.settings import Adjustment
from blackjack.model import Season, ServerSettings, Target
from cogs.admin import controls
from cogs.core import words
from cogs.core.message import GOLD, RED, Message, confirmation
from cogs.core.voice import Label, Voice
from cogs.guide.messages import edge_line
from cogs.records.leaderboard import time_left

AUTOMATIC = Label("choice", "automatic")


def settings(
    say: Voice,
    chosen: ServerSettings,
    season: Season,
    language: str | None,
    edge: float | None,
    *,
    changed: bool,
) -> Message:
    rules = chosen.rules
    table = [
        say.label("setting", "Decks **{count}**", count=rules.decks),
        say("Dealer on soft 17 **hits**") if rules.hits_soft_17 else say("Dealer on soft 17 **stands**"),
        say("Blackjack pays **{ratio}**", ratio=words.ratio(rules.blackjack_pays)),
        say("Double after split **{state}**", state=switch(say, rules.double_after_split)),
        say.label("setting for splits", "Most hands **{count}**", count=rules.max_hands),
        say("Surrender **{state}**", state=switch(say, rules.surrender)),
        say("Insurance **{state}**", state=switch(say, rules.insurance)),
    ]
    chips = [
        say("Bets **{low}** to **{high}**", low=chosen.min_bet, high=chosen.max_bet),
        say("Starting chips **{amount}**", amount=chosen.starting_chips),
        say("Daily chips **{amount}**", amount=chosen.daily_chips),
        say("Hints with a bet **{state}**", state=switch(say, chosen.hints)),
    ]
    server = [
        say("Seasons **monthly**") if season.ends else say("Seasons **manual**"),
        *time_left(say, season),
        say("Private tables **{state}**", state=switch(say, chosen.private_tables)),
        say("Language **{language}**", language=language or say.label(*AUTOMATIC)),
    ]
    notes = [say("Change them with `/casino set`."), edge_line(say, edge)]
    if chosen.starting_chips < chosen.min_bet:
        notes.append(say("⚠️ Newcomers start with less than the smallest bet, so they need `/daily` first."))
    embed = discord.Embed(
        title=say("Casino settings saved") if changed else say("Casino settings"),
        description="\n".join(notes),
        colour=GOLD,
    )
    embed.add_field(name=say.label("heading", "Table"), value="\n".join(table))
    embed.add_field(name=say.label("heading", "Chips"), value="\n".join(chips))
    embed.add_field(name=say.label("heading", "Server"), value="\n".join(server))
    embed.set_footer(text=say("Open rounds keep the rules they began with."))
    return Message(embed=embed)


def switch(say: Voice, on: bool) -> str:
    return say.label("state of any setting", "on") if on else say.label("state of any setting", "off")


def adjustment(say: Voice, done: Adjustment, *, take: bool) -> Message:
    values = {"name": words.plain(say, done.name), "balance": done.balance}
    if take:
        lines = [
            say.plural(
                "Took **{n} chip** from {name}, who now has **{balance}**.",
                "Took **{n} chips** from {name}, who now has **{balance}**.",
                done.moved,
                **values,
            )
        ]
    else:
        lines = [
            say.plural(
                "Gave **{n} chip** to {name}, who now has **{balance}**.",
                "Gave **{n} chips** to {name}, who now has **{balance}**.",
                done.moved,
                **values,
            )
        ]
    if done.moved < done.asked:
        lines.append(say("That was all they had off the table."))
    return Message(" ".join(lines))


def confirm_removal(say: Voice, target: Target, outlook: Removal, asked: int) -> Message:
    text = say.plural(
        "**Put this player back to {n} chip?** Their open round is closed, their Casino and tournament "
        "stats are cleared, and they leave every leaderboard, past seasons' too. This can't be undone.",
        "**Put this player back to {n} chips?** Their open round is closed, their Casino and tournament "
        "stats are cleared, and they leave every leaderboard, past seasons' too. This can't be undone.",
        outlook.chips,
    )
    # A button holds only numbers, so the name and the reason wait where Discord reads no markdown.
    who = discord.Embed(description=say("Balance **{amount}**", amount=outlook.had), colour=RED)
    who.set_author(name=words.visible(say, target.name)).set_footer(text=target.reason)
    label = say.label("button", "Remove player")
    return replace(
        confirmation(say, text, label, controls.RemovePlayer(target.user_id, asked, outlook.chips)), embed=who
    )


def removal_target(question: discord.Message | None, user_id: int) -> Target:
    """A second tap may find the question already replaced, and is refused for that."""
    who = question.embeds[0] if question and question.embeds else discord.Embed()
    return Target(user_id, who.author.name or "", who.footer.text)


def removed(say: Voice, name: str, done: Removal) -> Message:
    return Message(
        # Translators: {amount} is a number of chips.
        say.plural(
            "**{name}** had {amount}, and is now back at **{n} chip** and off every leaderboard.",
            "**{name}** had {amount}, and is now back at **{n} chips** and off every leaderboard.",
            done.chips,
            name=words.plain(say, name),
            amount=done.had,
        )
    )


def banned(say: Voice, name: str) -> Message:
    return Message(
        say(
            "**{name}** can no longer bet, claim chips or join a shared table here, until `/casino unban`. "
            "They keep their chips and their rank: `/casino remove` takes those.",
            name=words.plain(say, name),
        )
    )


def unbanned(say: Voice, name: str) -> Message:
    return Message(say("**{name}** is no longer banned here.", name=words.plain(say, name)))

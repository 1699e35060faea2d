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
        say("Dealer **hits** on soft 17") if rules.hits_soft_17 else say("Dealer **stands** on soft 17"),
        say("Blackjack pays **{ratio}**", ratio=words.ratio(rules.blackjack_pays)),
        # Translators: a setting. In all of these, {state} is "on" or "off".
        say("Double after split **{state}**", state=switch(say, rules.double_after_split)),
        say.label("setting for splits", "Hands after splitting: up to **{count}**", count=rules.max_hands),
        say("Surrender **{state}**", state=switch(say, rules.surrender)),
        say("Insurance **{state}**", state=switch(say, rules.insurance)),
    ]
    chips = [
        say("Bets from **{low}** to **{high}**", low=chosen.min_bet, high=chosen.max_bet),
        say("Starting chips **{amount}**", amount=chosen.starting_chips),
        say("Daily chips **{amount}**", amount=chosen.daily_chips),
        # Translators: the setting for the Earn chips button.
        say("Earn chips **{state}**", state=switch(say, bool(chosen.earning))),
        say("Hints in rounds with a bet **{state}**", state=switch(say, chosen.hints)),
    ]
    server = [
        say("Seasons **monthly**") if season.ends else say("Seasons **manual**"),
        *time_left(say, season),
        say("Private tables **{state}**", state=switch(say, chosen.private_tables)),
        say("Language **{language}**", language=language or say.label(*AUTOMATIC)),
    ]
    notes = [say("Type `/casino set` to change these settings."), edge_line(say, edge)]
    if chosen.starting_chips < chosen.min_bet:
        notes.append(
            say("⚠️ New players start with less than the smallest bet. They must use `/daily` first.")
        )
    embed = discord.Embed(
        title=say("Casino settings saved") if changed else say("Casino settings"),
        description="\n".join(notes),
        colour=GOLD,
    )
    embed.add_field(name=say.label("heading", "Table"), value="\n".join(table))
    embed.add_field(name=say.label("heading", "Chips"), value="\n".join(chips))
    embed.add_field(name=say.label("heading", "Server"), value="\n".join(server))
    embed.set_footer(text=say("Rounds and events that have already started keep their old rules."))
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
        lines.append(say("They had no more chips to take. A bet on the table is never taken."))
    return Message(" ".join(lines))


def confirm_removal(say: Voice, target: Target, outlook: Removal, asked: int) -> Message:
    question = say.plural(
        "**Reset this player to {n} chip?**", "**Reset this player to {n} chips?**", outlook.chips
    )
    effects = say(
        "- Their open round will be closed.\n"
        "- Their Casino stats, tournament stats, medals and badges will be deleted.\n"
        "- They will leave every leaderboard and event, including past seasons and events.\n"
        "\nThis can't be undone."
    )
    # A button holds only numbers, so the name and the reason wait where Discord reads no markdown.
    who = discord.Embed(description=say("Balance **{amount}**", amount=outlook.had), colour=RED)
    who.set_author(name=words.visible(say, target.name)).set_footer(text=target.reason)
    # Translators: their chips and stats start again. Nobody is kicked, and nothing restarts.
    label = say.label("button", "Reset player")
    return replace(
        confirmation(
            say, f"{question}\n{effects}", label, controls.RemovePlayer(target.user_id, asked, outlook.chips)
        ),
        embed=who,
    )


def removal_target(question: discord.Message | None, user_id: int) -> Target:
    """A second tap may find the question already replaced, and is refused for that."""
    who = question.embeds[0] if question and question.embeds else discord.Embed()
    return Target(user_id, who.author.name or "", who.footer.text)


def removed(say: Voice, name: str, done: Removal) -> Message:
    return Message(
        # Translators: {amount} is a number of chips.
        say.plural(
            "**{name}** had {amount}, and now has **{n} chip**. They are no longer on any leaderboard.",
            "**{name}** had {amount}, and now has **{n} chips**. They are no longer on any leaderboard.",
            done.chips,
            name=words.plain(say, name),
            amount=done.had,
        )
    )


def banned(say: Voice, name: str) -> Message:
    return Message(
        say(
            "**{name}** can no longer bet, claim daily chips, or join a shared table or an event in this "
            "server. They keep their chips, but the leaderboards don't show them. "
            "Type `/casino unban` to end the ban.",
            name=words.plain(say, name),
        )
    )


def unbanned(say: Voice, name: str) -> Message:
    return Message(say("**{name}** is no longer banned here.", name=words.plain(say, name)))

"""A career: on its player's stats, as a list of badges, and as the card that others see."""

import discord
from discord import ButtonStyle

from blackjack.career import Badge, Career, Contest, Medals, Progress
from blackjack.records.sharing import CareerCard
from cogs.core import badges, words
from cogs.core.buttons import Button
from cogs.core.message import BLUE, GOLD, File, Message
from cogs.core.voice import Label, Voice
from cogs.records import controls
from cogs.records.leaderboard import MEDALS

_CONTESTS = {
    Contest.SEASON: Label("medals won in", "Seasons: {medals}"),
    Contest.TOURNAMENT: Label("medals won in", "Tournaments: {medals}"),
    Contest.EVENT: Label("medals won in", "Events: {medals}"),
}


def add_to_stats(say: Voice, embed: discord.Embed, card: CareerCard, career: Career) -> None:
    # Translators: a player's record in one server, over all its seasons.
    embed.add_field(name=say.label("stats", "Career"), value=_record(say, card), inline=False)
    _add_earned(say, embed, card.badges)
    if left := [badge for badge in Badge if not career.badges & badge]:
        # Those that have a count come first, as they are the ones to work towards.
        left.sort(key=lambda badge: career.progress(badge) is None)
        names = [
            say.label(*badges.BADGES[b].name).replace(" ", "\u00a0") + _count(say, b, career.progress(b))
            for b in left
        ]
        embed.add_field(name=say("Badges still to earn"), value=" · ".join(names), inline=False)


def buttons(say: Voice, card: CareerCard, career: Career) -> list[Button]:
    return [
        Button(say.label("button", "Badges"), controls.ListBadges()),
        Button(say.label("button", "Share"), controls.Share(), not card.is_blank, ButtonStyle.success),
        *([_stop_button(say)] if career.shared else []),
    ]


def badge_list(say: Voice, career: Career) -> Message:
    def lines(chosen: list[Badge], *, earned: bool) -> list[str]:
        return [
            f"**{badges.name(say, b)}**{'' if earned else _count(say, b, career.progress(b))}\n"
            + say.label(*badges.BADGES[b].how)
            for b in chosen
        ]

    parts = []
    if earned := Badge.among(career.badges):
        parts += [f"### {_earned_title(say, career.badges)}", *lines(earned, earned=True)]
    if left := Badge.among(~career.badges):
        parts += [f"### {say('Badges still to earn')}", *lines(left, earned=False)]
    embed = discord.Embed(description="\n".join(parts), colour=BLUE)
    notes = [
        say("Free rounds earn badges too."),
        say("A badge for right moves can take ten minutes to appear. Moves made after a hint don't count."),
    ]
    return Message(embed=embed.set_footer(text=" ".join(notes)))


def card_message(say: Voice, card: CareerCard, picture: bytes | None, *, private: bool) -> Message:
    embed = discord.Embed(description=_record(say, card), colour=GOLD)
    embed.set_author(name=say("{name}'s career", name=words.visible(say, card.name)))
    _add_earned(say, embed, card.badges)
    file = None
    if picture:
        file = File(
            "career.png",
            picture,
            say("A picture of this player's career: rounds, blackjacks, medals and badges."),
        )
        embed.set_image(url=file.url)
    return Message(embed=embed, file=file, private=private)


def now_shared(say: Voice, *, personal: bool) -> Message:
    if personal:
        text = say(
            "Anyone can now see this career with `/stats player:`, in DMs and in servers that haven't added "
            "me. To turn this off, press **Stop sharing**, here or on your stats."
        )
    else:
        text = say(
            "Others here can now see your career with `/stats player:`. To turn this off, press "
            "**Stop sharing**, here or on your stats."
        )
    return Message(text, rows=[[_stop_button(say)]])


def no_longer_shared(say: Voice) -> Message:
    return Message(
        say("Others can no longer look up your career. Messages that you already shared stay in the chat.")
    )


def _stop_button(say: Voice) -> Button:
    return Button(say.label("button", "Stop sharing"), controls.StopSharing())


def _record(say: Voice, card: CareerCard) -> str:
    totals = [
        say("Rounds **{count}**", count=card.rounds),
        say("Blackjacks **{count}**", count=card.blackjacks),
    ]
    won = [
        say.label(*_CONTESTS[contest], medals=_medals(say, medals))
        for contest, medals in card.medals.items()
        if any(medals)
    ]
    return "\n".join([" · ".join(totals), *won])


def _medals(say: Voice, medals: Medals) -> str:
    counts = zip(MEDALS.values(), medals, strict=True)
    return " ".join([f"{medal}\u00a0**{say.number(count)}**" for medal, count in counts if count])


def _add_earned(say: Voice, embed: discord.Embed, bits: int) -> None:
    if bits:
        embed.add_field(name=_earned_title(say, bits), value=badges.names(say, bits), inline=False)


def _earned_title(say: Voice, bits: int) -> str:
    return say("Badges earned: {count} of {total}", count=bits.bit_count(), total=len(Badge))


def _count(say: Voice, badge: Badge, progress: Progress | None) -> str:
    if not progress:
        return ""
    if badge is Badge.CHART_LEARNED:
        return f"\u00a0({say.percent(progress.done / progress.goal)})"
    return f"\u00a0({progress.done}/{progress.goal})"

"""Posting a season's podium. With no channel permission, it can only follow the answer to an interaction."""

from contextlib import suppress
from dataclasses import replace

import discord

from blackjack.model import Board, Standing
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet import seasons
from blackjack.wallet.caller import Caller
from blackjack.wallet.seasons import Podium
from cogs.core.base_bot import BaseBot
from cogs.core.message import GOLD, Message
from cogs.core.reply import Reply
from cogs.core.voice import Voice
from cogs.records.leaderboard import BOARDS, MEDALS, line, past_seasons_button, time_left

_MOST_NAMED = 6
_PATIENCE_FOR_NAMES = 2
"""Seconds. A podium is posted only once, and no reply waits for it."""


async def post_podium(bot: BaseBot, reply: Reply, caller: Caller) -> None:
    """Of all who try at once, in any process, one does. The others' answers are already given."""
    guild_id, caller.podium_waits = caller.wallet.guild_id, False
    with suppress(*STORE_ERRORS):
        if podium := await bot.store.write(seasons.take_podium, guild_id):
            say = bot.voices.of(podium.settings.language or caller.locale)
            if not await reply.announce(podium_message(say, await _named(bot, guild_id, podium))):
                await bot.store.write(seasons.give_podium_back, guild_id, podium.season)


async def _named(bot: BaseBot, guild_id: int, podium: Podium) -> Podium:
    top = {}
    for board, rows in podium.top.items():
        medallists = [row for row in rows if row.is_in_top(len(MEDALS))]
        top[board] = await bot.names.fill(guild_id, medallists, _PATIENCE_FOR_NAMES)
    return replace(podium, top=top)


def podium_message(say: Voice, ended: Podium) -> Message:
    fresh = say.plural(
        "Everyone starts again with **{n} chip**.",
        "Everyone starts again with **{n} chips**.",
        ended.following.chips,
    )
    embed = discord.Embed(
        title=say("🏆 Season {number} is over", number=ended.season + 1),
        description="\n".join([fresh, *time_left(say, ended.following)]),
        colour=GOLD,
    )
    for board, rows in ended.top.items():
        if medals := medal_lines(
            say, board, rows, say("More players won medals. Press **Past seasons** to see them.")
        ):
            embed.add_field(name=say.label(*BOARDS[board]), value="\n".join(medals), inline=False)
    # It belongs to nobody, so each press opens a private copy.
    return Message(
        embed=embed, rows=[[past_seasons_button(say, Board.CHIPS, 0, ended.season)]], private=False
    )


def medal_lines(say: Voice, board: Board, rows: list[Standing], more: str) -> list[str]:
    """`more` stands in for the rest, if too many share a medal to name them all."""
    medals = [line(say, board, row) for row in rows if row.is_in_top(len(MEDALS))]
    return [*medals[:_MOST_NAMED], more] if len(medals) > _MOST_NAMED else medals

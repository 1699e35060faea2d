"""A player's record: /stats, /history and /leaderboard."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from blackjack.art.jobs import draw_career, draw_chips_chart
from blackjack.coach.advice import appraise
from blackjack.host.worker import in_time
from blackjack.model import PERSONAL, Board
from blackjack.practice import coaching
from blackjack.records import reports, sharing
from blackjack.records.refusals import ReviewIsPrivate
from blackjack.refusals import Busy
from cogs.core.message import Message
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import advice as coach_ui
from cogs.records import career as career_ui
from cogs.records import controls, refusals
from cogs.records import leaderboard as boards_ui
from cogs.records import stats as ui
from cogs.records.podium import post_podium

Page = TypeVar("Page", reports.Leaderboard, reports.PastSeason)


class Records(ButtonCog):
    explain = staticmethod(refusals.explain)

    async def start(self) -> None:
        self.bot.announcers.append(partial(post_podium, self.bot))

    def buttons(self) -> list[Route]:
        return [
            route(controls.HistoryPage, self._turn_history),
            route(controls.Appraise, self._appraise, Answer.PRIVATE),
            route(controls.ListBadges, self._list_badges, Answer.PRIVATE),
            route(controls.Share, self._share, Answer.PUBLIC),
            route(controls.StopSharing, self._stop_sharing),
            route(controls.BoardPage, self._turn_board),
            route(controls.BoardTab, self._turn_board),
            route(controls.SeasonPage, self._turn_season),
            route(controls.SeasonTab, self._turn_season),
        ]

    @app_commands.command(description="See your wins, chips, medals and badges.")
    @app_commands.describe(
        review="Show a review of your moves in your last 50 rounds",
        player="See another player's career, if they have shared it",
    )
    async def stats(
        self, interaction: Interaction, review: bool = False, player: discord.User | None = None
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            if player and player.id != interaction.user.id:
                if review:
                    raise ReviewIsPrivate
                request.spend(self.bot.cooldowns.reports)
                await self._show_card(request, await request.read(sharing.look_up, player.id), private=True)
            elif review:
                await self._appraise(request, controls.Appraise())
            else:
                await self._show_stats(request)

    @app_commands.command(description="See your recent rounds, and review any of them.")
    async def history(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(ui.history(request.say, await request.read(reports.history)))

    @app_commands.command(description="See who leads this server.")
    @app_commands.describe(by="Which leaderboard to show")
    @app_commands.choices(
        by=[app_commands.Choice(name=n.text, value=b.value) for b, n in boards_ui.BOARDS.items()]
    )
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def leaderboard(self, interaction: Interaction, by: str = Board.CHIPS.value) -> None:
        async with Request(interaction, Answer.PUBLIC) as request:
            request.require_server()
            found = await _named(request, await request.read(reports.leaderboard, Board(by)))
            await request.send(
                boards_ui.leaderboard(request.say, found, interaction.user.id, request.caller.name)
            )

    async def _show_stats(self, request: Request) -> None:
        request.spend(self.bot.cooldowns.reports)
        record, chart = await request.read(reports.record), None
        if len(record.balances) > 1:
            with suppress(Busy):
                chart = await self.bot.workers.quick.run(
                    draw_chips_chart, record.balances, request.say.group_mark
                )
        await request.send(ui.stats(request.say, record, chart))

    async def _list_badges(self, request: Request, _: controls.ListBadges) -> None:
        await request.send(career_ui.badge_list(request.say, await request.read(sharing.own_career)))

    async def _share(self, request: Request, _: controls.Share) -> None:
        request.spend(self.bot.cooldowns.shares)
        card, was_private = await request.write(sharing.share)
        await self._show_card(request, card, private=False)
        if was_private:
            personal = request.caller.wallet.guild_id == PERSONAL
            await request.send(career_ui.now_shared(request.say, personal=personal))

    async def _stop_sharing(self, request: Request, _: controls.StopSharing) -> None:
        await request.write(sharing.stop_sharing)
        await request.edit(career_ui.no_longer_shared(request.say))

    async def _show_card(self, request: Request, card: sharing.CareerCard, *, private: bool) -> None:
        picture = None
        with suppress(Busy):
            picture = await self.bot.workers.quick.run(
                draw_career,
                card.rounds,
                card.blackjacks,
                card.all_medals,
                card.badges,
                request.say.group_mark,
            )
        await request.send(career_ui.card_message(request.say, card, picture, private=private))

    async def _appraise(self, request: Request, _: controls.Appraise) -> None:
        request.spend(self.bot.cooldowns.reports)
        by_kind = await request.read(coaching.recent_rounds)
        async with in_time():
            appraisals = {
                kind: await self.bot.workers.slow.run(appraise, rounds) for kind, rounds in by_kind.items()
            }
        await request.send(coach_ui.appraisal(request.say, appraisals))

    async def _turn_history(self, request: Request, press: controls.HistoryPage) -> None:
        await request.edit(ui.history(request.say, await request.read(reports.history, press.page)))

    async def _turn_board(self, request: Request, press: controls.BoardPage | controls.BoardTab) -> None:
        request.require_server()
        found = await _named(request, await request.read(reports.leaderboard, press.board, press.page))
        user_id = request.caller.wallet.user_id
        message = boards_ui.leaderboard(request.say, found, user_id, request.caller.name, private=True)
        await _browse(request, press.owner_id, message)

    async def _turn_season(self, request: Request, press: controls.SeasonPage | controls.SeasonTab) -> None:
        request.require_server()
        found, caller = await request.read(reports.past_season, press.board, press.season), request.caller
        found = found and await _named(request, found)
        message = boards_ui.past_season(request.say, found, press.board, caller.wallet.user_id, caller.name)
        await _browse(request, press.owner_id, message)


async def _named(request: Request, found: Page) -> Page:
    return replace(found, rows=await request.bot.names.fill(request.caller.wallet.guild_id, found.rows))


async def _browse(request: Request, owner_id: int, message: Message) -> None:
    """Anyone may browse, but in a copy of their own, with their own rank."""
    await (request.edit(message) if request.caller.wallet.user_id == owner_id else request.send(message))

"""Getting better: Hint, Review and /strategy."""

from typing import Literal

from discord import app_commands

from blackjack.art.jobs import draw_strategy
from blackjack.coach.advice import advise, judge
from blackjack.host.worker import in_time
from blackjack.model import Kind
from blackjack.practice import coaching, training
from blackjack.shared import moves
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import advice as ui
from cogs.practice import controls, refusals
from cogs.practice import strategy as chart_ui
from cogs.wallet import proof


class Coach(ButtonCog):
    explain = staticmethod(refusals.explain)

    def buttons(self) -> list[Route]:
        return [
            route(controls.Hint, self._hint, Answer.PRIVATE),
            route(controls.TableHint, self._hint_at_table, Answer.PRIVATE),
            route(controls.Review, self._review, Answer.PRIVATE),
            route(controls.TableReview, self._review_at_table, Answer.PRIVATE),
            route(controls.Chart, self._chart, Answer.PRIVATE),
        ]

    @app_commands.command(description="See the best move for every hand, worked out for the rules here.")
    @app_commands.describe(table="Which table's chart (default: the one you last played)")
    async def strategy(
        self, interaction: Interaction, table: Literal["classic", "casino"] | None = None
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await self._show_chart(request, Kind(table) if table else None)

    async def _chart(self, request: Request, press: controls.Chart) -> None:
        await self._show_chart(request, press.table)

    async def _show_chart(self, request: Request, table: Kind | None) -> None:
        request.spend(self.bot.cooldowns.reports)
        kind, rules = await request.read(coaching.table_rules, table)
        spots = await request.read(training.spots, kind)
        async with in_time():
            syllabus = await self.bot.workers.syllabus(rules)
            images = await self.bot.workers.slow.run(draw_strategy, syllabus.chart, spots)
        await request.send(chart_ui.strategy(request.say, kind, syllabus, spots, images))

    async def _hint(self, request: Request, press: controls.Hint) -> None:
        request.spend(self.bot.cooldowns.hints)
        await self._advise(request, await request.read(coaching.position, press.round_id))

    async def _hint_at_table(self, request: Request, press: controls.TableHint) -> None:
        request.spend(self.bot.cooldowns.hints)
        await self._advise(request, await request.read(moves.position, press.table_id, press.number))

    async def _advise(self, request: Request, position: coaching.HandInPlay) -> None:
        advice = await request.bot.workers.quick.run(advise, position.view, position.affordable)
        await request.send(ui.hint(request.say, position, advice))

    async def _review_at_table(self, request: Request, press: controls.TableReview) -> None:
        await self._show_review(request, await request.read(moves.own_round_id, press.table_id, press.number))

    async def _review(self, request: Request, press: controls.Review) -> None:
        await self._show_review(request, press.round_id)

    async def _show_review(self, request: Request, round_id: int) -> None:
        request.spend(self.bot.cooldowns.hints)
        review = await request.read(coaching.review, round_id)
        judgements = await request.bot.workers.quick.run(judge, review.played.decisions)
        message = ui.review(request.say, review, judgements)
        await request.send(proof.with_check_button(request.say, message, round_id))

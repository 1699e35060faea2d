"""Getting better: Hint, Review and /strategy."""

from typing import Literal

from discord import app_commands

from blackjack.art.jobs import draw_strategy
from blackjack.coach.advice import advise, judge
from blackjack.host.worker import in_time
from blackjack.model import Kind
from blackjack.practice import coaching, training
from blackjack.practice.desk import Course, Focus, keep_game, open_desk, usual_course
from blackjack.shared import moves
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import advice as ui
from cogs.practice import controls, courses, deviations, refusals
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
            route(controls.ListDeviations, self._deviations, Answer.PRIVATE),
        ]

    @app_commands.command(description="See a chart of the best move for every hand.")
    @app_commands.describe(
        table="Which table's chart to show (default: the table you last played at)",
        rules=courses.ABOUT_RULES,
        counting="Show where a card counter plays differently from the chart",
    )
    @app_commands.choices(rules=courses.RULES)
    async def strategy(
        self,
        interaction: Interaction,
        table: Literal["classic", "casino"] | None = None,
        rules: str | None = None,
        counting: bool = False,
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            request.spend(self.bot.cooldowns.reports)
            kind, focus = Kind(table) if table else None, Focus.DEVIATIONS if counting else Focus.WEAK_SPOTS
            if rules:
                course = await courses.of_option(request, kind, rules, focus)
                await request.write(keep_game, course.game)
            else:
                course = await request.read(training.chart_course, kind, focus)
            await (self._show_deviations if counting else self._show_chart)(request, course)

    async def _chart(self, request: Request, press: controls.Chart) -> None:
        request.spend(self.bot.cooldowns.reports)
        await self._show_chart(request, await request.read(usual_course, press.table, Focus.WEAK_SPOTS))

    async def _deviations(self, request: Request, press: controls.ListDeviations) -> None:
        request.spend(self.bot.cooldowns.reports)
        await self._show_deviations(request, await courses.of_button(request, press.table, Focus.DEVIATIONS))

    async def _show_chart(self, request: Request, course: Course) -> None:
        desk = await request.read(open_desk, course)
        async with in_time():
            syllabus = await self.bot.workers.syllabus(course.rules)
            progress = syllabus.progress(desk.memory)
            images = await self.bot.workers.slow.run(draw_strategy, syllabus.chart, progress.spots)
        await request.send(chart_ui.strategy(request.say, course, syllabus, progress, images))

    async def _show_deviations(self, request: Request, course: Course) -> None:
        async with in_time():
            syllabus = await self.bot.workers.syllabus(course.rules)
            found = await self.bot.workers.deviations(course.rules)
        await request.send(deviations.sheet(request.say, course, syllabus, found))

    async def _hint(self, request: Request, press: controls.Hint) -> None:
        request.spend(self.bot.cooldowns.hints)
        await self._advise(request, await request.write(coaching.position, press.round_id))

    async def _hint_at_table(self, request: Request, press: controls.TableHint) -> None:
        self.bot.dispatch("table_press", request.caller, press.table_id)
        request.spend(self.bot.cooldowns.hints)
        await self._advise(request, await request.write(moves.position, press.table_id, press.number))

    async def _advise(self, request: Request, position: coaching.HandInPlay) -> None:
        advice = await request.bot.workers.quick.run(advise, position.view, position.affordable)
        await request.send(ui.hint(request.say, position, advice))

    async def _review_at_table(self, request: Request, press: controls.TableReview) -> None:
        self.bot.dispatch("table_press", request.caller, press.table_id)
        await self._show_review(request, await request.read(moves.own_round_id, press.table_id, press.number))

    async def _review(self, request: Request, press: controls.Review) -> None:
        await self._show_review(request, press.round_id)

    async def _show_review(self, request: Request, round_id: int) -> None:
        request.spend(self.bot.cooldowns.hints)
        review = await request.read(coaching.review, round_id)
        judgements = await request.bot.workers.quick.run(judge, review.played.decisions)
        message = ui.review(request.say, review, judgements)
        await request.send(proof.with_check_button(request.say, message, round_id))

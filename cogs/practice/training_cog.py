"""Practice without chips: /train, and its three drills."""

from typing import Literal

from discord import app_commands

from blackjack.coach.advice import Decision, Judgement, advise, judge
from blackjack.coach.deviation_drills import find_question, next_question
from blackjack.coach.drills import from_number
from blackjack.game.view import Action
from blackjack.host.worker import in_time
from blackjack.model import Kind
from blackjack.practice import counting, deviations, training
from blackjack.practice.counting import Task
from blackjack.practice.desk import Course, Desk, Focus, keep_game, open_desk, usual_course
from blackjack.refusals import UnknownControl
from cogs.core.message import Message
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import controls, courses, trainer
from cogs.practice import counting as counting_ui
from cogs.practice import deviations as deviations_ui
from cogs.practice import training as chart_ui
from cogs.practice.advice import decision_line


class Train(ButtonCog):
    def buttons(self) -> list[Route]:
        return [
            route(controls.NextDrill, self._next),
            route(controls.AnswerDrill, self._answer_hand),
            route(controls.AnswerDeviation, self._answer_deviation),
            route(controls.MoreCards, self._more_cards),
            route(controls.AnswerCount, self._answer_count),
        ]

    @app_commands.command(description="Practise the best moves, or learn to count cards. It costs no chips.")
    @app_commands.describe(
        focus="What to practise (default: your weak spots)",
        table="Which table to train for (default: the table you last played at)",
        rules=courses.ABOUT_RULES,
    )
    @app_commands.choices(rules=courses.RULES)
    async def train(
        self,
        interaction: Interaction,
        focus: Literal["weak spots", "hard", "soft", "pairs", "counting", "deviations"] = "weak spots",
        table: Literal["classic", "casino"] | None = None,
        rules: str | None = None,
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            request.spend(self.bot.cooldowns.reports)
            kind = Kind(table) if table else None
            if rules:
                course = await courses.of_option(request, kind, rules, Focus(focus))
            else:
                course = await request.read(usual_course, kind, Focus(focus))
            await request.send(await begin(request, course, rules_named=bool(rules)))

    async def _next(self, request: Request, press: controls.NextDrill) -> None:
        course = await courses.of_button(request, press.table, courses.focus_at(press.focus))
        await request.edit(await ask(request, await request.read(open_desk, course)))

    async def _answer_hand(self, request: Request, press: controls.AnswerDrill) -> None:
        course = await courses.of_button(request, press.table, courses.focus_at(press.focus))
        if course.focus.counts_cards:
            raise UnknownControl
        async with in_time():
            syllabus = await self.bot.workers.syllabus(course.rules)
            given = await judge_hand(request, course, press.hand, press.action)
        marked = await request.write(training.answer, course, syllabus, press.answers, given)
        await request.edit(await after_hand(request, marked))

    async def _answer_deviation(self, request: Request, press: controls.AnswerDeviation) -> None:
        course = await courses.of_button(request, press.table, Focus.DEVIATIONS)
        say, workers = request.say, self.bot.workers
        async with in_time():
            syllabus, taught = await workers.syllabus(course.rules), await workers.deviations(course.rules)
        asked = find_question(course.rules, taught, press.question)
        desk, move = await request.write(deviations.answer, course, press.answers, asked, press.action)
        if not (asked and move):
            await request.edit(await ask(request, desk, trainer.out_of_date(say)))
        elif move is asked.case.best:
            await request.edit(await ask(request, desk, decision_line(say, asked.judge(move))))
        else:
            faces = self.bot.faces(desk.style)
            await request.edit(deviations_ui.question(say, desk, syllabus, taught, asked, faces, wrong=move))

    async def _more_cards(self, request: Request, press: controls.MoreCards) -> None:
        course = await courses.of_button(request, press.table, Focus.COUNTING)
        desk, task = await request.read(open_desk, course), Task(press.stage, press.seed)
        if desk.trainee.answers != press.answers or press.batch >= len(task.exercise.batches):
            await request.edit(await ask(request, desk, trainer.out_of_date(request.say)))
        else:
            await request.edit(
                counting_ui.cards(request.say, desk, task, press.batch, self.bot.faces(desk.style))
            )

    async def _answer_count(self, request: Request, press: controls.AnswerCount) -> None:
        course = await courses.of_button(request, press.table, Focus.COUNTING)
        say, task = request.say, Task(press.stage, press.seed)
        desk, given = await request.write(counting.answer, course, press.answers, task, press.place)
        if given is None:
            await request.edit(await ask(request, desk, trainer.out_of_date(say)))
        elif given == task.exercise.answer:
            await request.edit(await ask(request, desk, counting_ui.right(say, task.exercise)))
        else:
            await request.edit(counting_ui.miss(say, desk, task.exercise, given, self.bot.faces(desk.style)))


async def begin(request: Request, course: Course, *, rules_named: bool = False) -> Message:
    """A visit's first question. For the chart, it first looks for mistakes made at real tables."""
    workers, found, note = request.bot.workers, 0, None
    homework = None if course.focus.counts_cards else await request.read(training.homework, course.kind)
    if homework and homework.newest:
        async with in_time():
            syllabus = await workers.syllabus(course.rules)
            judged = await workers.slow.run(judge, homework.decisions)
        found = await request.write(
            training.note_homework, course, syllabus, homework.newest, judged, rules_named
        )
    elif rules_named:
        await request.write(keep_game, course.game)
    desk = await request.read(open_desk, course)
    if not course.focus.counts_cards:
        note = chart_ui.welcome(
            request.say, found, (await workers.syllabus(course.rules)).progress(desk.memory)
        )
    return await ask(request, desk, note)


async def ask(request: Request, desk: Desk, note: str | None = None) -> Message:
    """The next question of any drill. With no note above it, the counting drills explain themselves."""
    say, caller, rules, faces = request.say, request.caller, desk.course.rules, request.bot.faces(desk.style)
    if desk.course.focus is Focus.COUNTING:
        task = counting.next_task(caller, desk)
        return counting_ui.cards(say, desk, task, 0, faces, note or counting_ui.hi_lo(say))
    async with in_time():
        syllabus = await request.bot.workers.syllabus(rules)
        if desk.course.focus is Focus.DEVIATIONS:
            taught = await request.bot.workers.deviations(rules)
            asked = next_question(rules, taught, desk.memory, desk.now(caller), desk.dice(caller))
            return deviations_ui.question(
                say, desk, syllabus, taught, asked, faces, note or deviations_ui.welcome(say)
            )
    progress = syllabus.progress(desk.memory)
    view = training.next_hand(caller, desk, syllabus, progress)
    return chart_ui.question(say, desk, syllabus, progress, view, faces, note)


async def judge_hand(request: Request, course: Course, hand: int, move: Action) -> Judgement:
    view = from_number(course.rules, hand)
    advice = await request.bot.workers.quick.run(advise, view, view.legal_actions)
    return Judgement(Decision(view, view.legal_actions, move), advice)


async def after_hand(request: Request, marked: training.Marked) -> Message:
    """A miss with its reason, or else the next hand."""
    say, (desk, judgement, _) = request.say, marked
    if judgement and judgement.cost:
        syllabus = await request.bot.workers.syllabus(desk.course.rules)
        return chart_ui.miss(say, desk, syllabus, judgement, request.bot.faces(desk.style))
    return await ask(request, desk, decision_line(say, judgement) if judgement else trainer.out_of_date(say))

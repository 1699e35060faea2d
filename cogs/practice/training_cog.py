"""Practice without chips: /train and /challenge."""

import random
from typing import Literal

from discord import app_commands

from blackjack.coach.advice import Decision, Judgement, advise, judge
from blackjack.coach.chart import Block
from blackjack.coach.drills import from_number
from blackjack.coach.puzzles import set_puzzles
from blackjack.coach.syllabus import Syllabus
from blackjack.host.worker import in_time
from blackjack.model import Kind
from blackjack.practice import challenge, training
from blackjack.practice.challenge import Question, Result
from blackjack.practice.training import Desk
from cogs.core.message import Message
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import challenge as challenge_ui
from cogs.practice import controls
from cogs.practice import training as ui


class Train(ButtonCog):
    def buttons(self) -> list[Route]:
        return [
            route(controls.AnswerDrill, self._answer_drill),
            route(controls.NextDrill, self._next_drill),
            route(controls.AnswerPuzzle, self._answer_puzzle),
            route(controls.ShareChallenge, self._share, Answer.PUBLIC),
        ]

    @app_commands.command(description="Practise the hands that cost you most. It takes no chips.")
    @app_commands.describe(
        focus="Which hands to ask (default: weak spots)",
        table="Which table to train for (default: the one you last played)",
    )
    async def train(
        self,
        interaction: Interaction,
        focus: Literal["weak spots", "hard", "soft", "pairs"] = "weak spots",
        table: Literal["classic", "casino"] | None = None,
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            request.spend(self.bot.cooldowns.reports)
            block = None if focus == "weak spots" else Block(focus)
            desk, found = await request.read(training.open_desk, Kind(table) if table else None, block), 0
            homework = await request.read(training.homework, desk.kind)
            async with in_time():
                syllabus = await self.bot.workers.syllabus(desk.rules)
                judged = await self.bot.workers.slow.run(judge, homework.decisions) if homework.newest else []
            if homework.newest:
                desk, found = await request.write(
                    training.note_homework, desk, syllabus, homework.newest, judged
                )
            await request.send(_ask(request, desk, syllabus, ui.welcome(request.say, found)))

    @app_commands.command(description="Ten hard decisions, the same for everyone here. One try a day.")
    async def challenge(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            rules = await request.read(challenge.rules_to_set)
            dice = random.Random()
            puzzles = await self.bot.workers.slow.run(set_puzzles, rules, dice.random) if rules else []
            await request.send(_show(request, await request.write(challenge.begin, puzzles)))

    async def _answer_drill(self, request: Request, press: controls.AnswerDrill) -> None:
        desk = await request.read(training.open_desk, *ui.read_numbers(press.table, press.focus))
        view = from_number(desk.rules, press.hand)
        async with in_time():
            syllabus = await self.bot.workers.syllabus(desk.rules)
            advice = await self.bot.workers.quick.run(advise, view, view.legal_actions)
        given = Judgement(Decision(view, view.legal_actions, press.action), advice)
        desk, counted = await request.write(training.answer, desk, syllabus, press.answers, given)
        if counted and counted.cost:
            await request.edit(ui.miss(request.say, desk, counted, request.bot.faces(desk.style)))
        else:
            await request.edit(_ask(request, desk, syllabus, ui.last_answer(request.say, counted)))

    async def _next_drill(self, request: Request, press: controls.NextDrill) -> None:
        desk = await request.read(training.open_desk, *ui.read_numbers(press.table, press.focus))
        await request.edit(_ask(request, desk, await self.bot.workers.syllabus(desk.rules)))

    async def _answer_puzzle(self, request: Request, press: controls.AnswerPuzzle) -> None:
        await request.edit(
            _show(request, await request.write(challenge.answer, press.day, press.answered, press.action))
        )

    async def _share(self, request: Request, press: controls.ShareChallenge) -> None:
        state = await request.read(challenge.look, press.day)
        if isinstance(state, Question):
            await request.send(_show(request, state))
            return
        request.spend(self.bot.cooldowns.shares)
        await request.send(challenge_ui.shared(request.say, state, request.caller.name))


def _ask(request: Request, desk: Desk, syllabus: Syllabus, note: str | None = None) -> Message:
    view = training.next_hand(request.caller, desk, syllabus)
    return ui.question(request.say, desk, view, request.bot.faces(desk.style), note)


def _show(request: Request, state: Question | Result) -> Message:
    if isinstance(state, Result):
        return challenge_ui.result(request.say, state)
    return challenge_ui.question(request.say, state, request.bot.faces(state.style))

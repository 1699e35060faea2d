"""The daily challenge: /challenge."""

import random

from discord import app_commands

from blackjack.coach.puzzles import set_puzzles
from blackjack.practice import challenge
from blackjack.practice.challenge import Question, Result
from cogs.core.message import Message
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.practice import challenge as challenge_ui
from cogs.practice import controls


class Challenge(ButtonCog):
    def buttons(self) -> list[Route]:
        return [
            route(controls.AnswerPuzzle, self._answer_puzzle),
            route(controls.ShareChallenge, self._share, Answer.PUBLIC),
        ]

    @app_commands.command(
        description="Choose the best move for ten difficult hands. "
        "Everyone here gets the same hands, once a day."
    )
    async def challenge(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            rules = await request.read(challenge.rules_to_set)
            dice = random.Random()
            puzzles = await self.bot.workers.slow.run(set_puzzles, rules, dice.random) if rules else []
            await request.send(_show(request, await request.write(challenge.begin, puzzles)))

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


def _show(request: Request, state: Question | Result) -> Message:
    if isinstance(state, Result):
        return challenge_ui.result(request.say, state)
    return challenge_ui.question(request.say, state, request.bot.faces(state.style))

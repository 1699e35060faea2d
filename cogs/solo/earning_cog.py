"""Earn chips: the trainer's questions, with a payment for every few right answers."""

import discord
from discord import ButtonStyle

from blackjack.coach.advice import Judgement
from blackjack.coach.drills import to_number
from blackjack.coach.syllabus import Syllabus
from blackjack.host.worker import in_time
from blackjack.model import ANSWERS_TO_EARN, Kind
from blackjack.practice import training
from blackjack.practice.desk import Desk, Focus, open_desk, usual_course
from blackjack.solo import earning
from blackjack.solo.earning import Goal, Payment
from cogs.core.buttons import Button
from cogs.core.cards import card_lines
from cogs.core.message import BLUE, RED, Message
from cogs.core.reply import Answer
from cogs.core.request import Request
from cogs.core.router import ButtonCog, Route, route
from cogs.core.voice import Voice
from cogs.practice import courses, drills, trainer
from cogs.practice.advice import decision_line
from cogs.practice.reasons import reason
from cogs.practice.training_cog import judge_hand
from cogs.solo import controls
from cogs.solo.display import redraw_after_chips
from cogs.wallet.controls import Earn
from cogs.wallet.messages import earn_button


class Earning(ButtonCog):
    def buttons(self) -> list[Route]:
        return [
            route(Earn, self._open, Answer.PRIVATE),
            route(controls.NextToEarn, self._next),
            route(controls.AnswerToEarn, self._answer),
        ]

    async def _open(self, request: Request, _: Earn) -> None:
        await request.send(await self._ask(request))

    async def _next(self, request: Request, _: controls.NextToEarn) -> None:
        await request.edit(await self._ask(request))

    async def _ask(self, request: Request) -> Message:
        goal = await request.read(earning.goal)
        course = await request.read(usual_course, Kind.CASINO, Focus.WEAK_SPOTS)
        desk, syllabus = await request.read(open_desk, course), await self.bot.workers.syllabus(course.rules)
        return _question(request, desk, syllabus, goal, request.say("What's the best move?"))

    async def _answer(self, request: Request, press: controls.AnswerToEarn) -> None:
        say, course = request.say, await courses.of_button(request, press.table, Focus.WEAK_SPOTS)
        async with in_time():
            syllabus = await self.bot.workers.syllabus(course.rules)
            given = await judge_hand(request, course, press.hand, press.action)
        (desk, judged, _), outcome = await request.write(
            earning.answer, course, syllabus, press.answers, given
        )
        if isinstance(outcome, Payment):
            await request.edit(_paid(say, outcome))
            await redraw_after_chips(request)
        elif judged and judged.cost:
            await request.edit(_question(request, desk, syllabus, outcome, missed=judged))
        else:
            note = decision_line(say, judged) if judged else trainer.out_of_date(say)
            await request.edit(_question(request, desk, syllabus, outcome, note))


def _question(
    request: Request,
    desk: Desk,
    syllabus: Syllabus,
    goal: Goal,
    note: str = "",
    missed: Judgement | None = None,
) -> Message:
    """The next hand under a note, or else the missed one above its reason."""
    say, faces = request.say, request.bot.faces(desk.style)
    view = (
        missed.decision.view
        if missed
        else training.next_hand(request.caller, desk, syllabus, syllabus.progress(desk.memory))
    )
    cards = card_lines(say, view, faces)
    lines = [*cards, decision_line(say, missed), f"💡 {reason(say, missed)}"] if missed else [note, *cards]
    progress = say.plural(
        "Right answers: **{count} of {total}**. Reward: {n} chip",
        "Right answers: **{count} of {total}**. Reward: {n} chips",
        goal.chips,
        count=goal.right,
        total=ANSWERS_TO_EARN,
    )
    embed = discord.Embed(
        title=say.label("heading", "Earn chips"),
        description="\n".join([*lines, progress]),
        colour=RED if missed else BLUE,
    )
    numbers = courses.table_number(desk.course), desk.trainee.answers, to_number(view)
    onward = Button(say.label("button", "Next"), controls.NextToEarn(), bool(missed), ButtonStyle.success)
    rows = drills.buttons(
        say, view, lambda move: controls.AnswerToEarn(move, *numbers), [onward], answered=bool(missed)
    )
    return Message(embed=embed.set_footer(text=courses.footer(say, syllabus)), rows=rows)


def _paid(say: Voice, payment: Payment) -> Message:
    paid = say.plural(
        "✅ You earned **{n} chip**, and now have **{balance}**.",
        "✅ You earned **{n} chips**, and now have **{balance}**.",
        payment.chips,
        balance=payment.balance,
    )
    if bet := payment.suggested_bet:
        return Message("\n".join([paid, say("Play for chips with `/deal bet:{bet}`.", bet=str(bet))]))
    short = "\n".join([paid, say("That is still less than the smallest bet.")])
    return Message(short, rows=[[earn_button(say)]] if payment.earnable else [])

"""A player's chips, and staying away from them: /balance and /break."""

from discord import app_commands

from blackjack.wallet import chips, personal
from cogs.core.message import asked_again
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.wallet import controls, refusals
from cogs.wallet import messages as ui


class Chips(ButtonCog):
    explain = staticmethod(refusals.explain)

    def buttons(self) -> list[Route]:
        return [
            route(controls.StartBreak, self._start_break),
        ]

    @app_commands.command(description="See how many chips you have.")
    async def balance(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(ui.balance(request.say, await request.read(chips.balance)))

    @app_commands.command(
        name="break", description="Take a break from betting for some days. You confirm first."
    )
    @app_commands.describe(days="How many days, up to 365. A break can't be shortened")
    async def break_(
        self, interaction: Interaction, days: app_commands.Range[int, 1, personal.LONGEST_BREAK_DAYS]
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            until = await request.read(personal.break_end, days)
            await request.send(ui.confirm_break(request.say, days, until))

    async def _start_break(self, request: Request, press: controls.StartBreak) -> None:
        if until := await request.write(personal.take_break, press.days, press.until):
            await request.edit(ui.break_started(request.say, until))
        else:
            question = ui.confirm_break(
                request.say, press.days, await request.read(personal.break_end, press.days)
            )
            await request.edit(asked_again(request.say, question))

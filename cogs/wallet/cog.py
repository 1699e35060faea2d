"""A player's chips, and staying away from them: /balance and /break."""

from collections.abc import Mapping

from discord import app_commands

from blackjack.wallet import chips, personal
from cogs.core.message import asked_again
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route
from cogs.wallet import messages as ui
from cogs.wallet import refusals


class Chips(ButtonCog):
    explain = staticmethod(refusals.explain)

    def buttons(self) -> Mapping[str, Route]:
        return {
            "break_until": Route(self._start_break, 2),
        }

    @app_commands.command(description="See how many chips you have.")
    async def balance(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(ui.balance(request.say, await request.read(chips.balance)))

    @app_commands.command(name="break", description="Lock yourself out of betting for a while. Asks first.")
    @app_commands.describe(days="How many days, up to 365. It can't be shortened.")
    async def break_(
        self, interaction: Interaction, days: app_commands.Range[int, 1, personal.LONGEST_BREAK_DAYS]
    ) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            until = await request.read(personal.break_end, days)
            await request.send(ui.confirm_break(request.say, days, until))

    async def _start_break(self, request: Request, days: int, promised: int) -> None:
        if until := await request.write(personal.take_break, days, promised):
            await request.edit(ui.break_started(request.say, until))
        else:
            question = ui.confirm_break(request.say, days, await request.read(personal.break_end, days))
            await request.edit(asked_again(request.say, question))

"""Checking the deal: /fair and Check deal."""

from discord import app_commands

from blackjack.practice import coaching
from blackjack.shared import moves
from blackjack.wallet import fairness
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.wallet import controls
from cogs.wallet import proof as ui


class Fairness(ButtonCog):
    def buttons(self) -> list[Route]:
        return [
            route(controls.CheckDeal, self._proof, Answer.PRIVATE),
            route(controls.CheckTableDeal, self._last_proof, Answer.PRIVATE),
        ]

    @app_commands.command(
        description="Check that the deal is fair, or add a seed of your own to the shuffle."
    )
    @app_commands.describe(
        seed="Your own text to mix into every shuffle: letters, digits and underscores",
        clear="Remove your own seed",
    )
    async def fair(self, interaction: Interaction, seed: str | None = None, clear: bool = False) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            commitment = await request.write(fairness.commitment, seed, clear)
            await request.send(ui.commitment(request.say, commitment, changed=clear or seed is not None))

    async def _proof(self, request: Request, press: controls.CheckDeal) -> None:
        request.spend(self.bot.cooldowns.hints)
        review = await request.read(coaching.review, press.round_id)
        await request.send(ui.proof(request.say, review.proof, self.bot.config.verify_url))

    async def _last_proof(self, request: Request, press: controls.CheckTableDeal) -> None:
        self.bot.dispatch("table_press", request.caller, press.table_id)
        request.spend(self.bot.cooldowns.hints)
        proof = await request.read(moves.last_proof, press.table_id, press.number)
        await request.send(ui.proof(request.say, proof, self.bot.config.verify_url))

"""The table: /deal, /hit, /stand and its buttons."""

from collections.abc import Awaitable
from fractions import Fraction
from typing import Literal

from discord import app_commands

from blackjack.game.view import Action
from blackjack.shared import opening
from blackjack.solo import message, play
from blackjack.solo.refusals import OldCopy
from blackjack.solo.state import Notice, SoloState
from blackjack.wallet import chips
from blackjack.wallet.refusals import (
    BAD_BETS,
    Banned,
    DailyOff,
    NotYourTable,
    OnBreak,
    OutOfChips,
    SeatedAtTable,
)
from cogs.core.betting import bet_modal
from cogs.core.cards import typed_move_line
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.core.suggestions import suggest_bets
from cogs.shared.cog import Shared
from cogs.solo import controls, refusals
from cogs.solo.buttons import bet_numbers
from cogs.solo.display import redraw_after_chips, show, show_from_afar
from cogs.solo.messages import bad_bet, dealt_at_table
from cogs.wallet.messages import claimed_daily


class Solo(ButtonCog):
    explain = staticmethod(refusals.explain)

    def buttons(self) -> list[Route]:
        return [
            route(controls.Move, self._move),
            route(controls.Deal, self._deal_again),
            route(controls.DealHalf, self._deal_half),
            route(controls.DealTwice, self._deal_twice),
            route(controls.DealFree, self._deal_free),
            route(controls.ClaimDaily, self._claim_daily),
            route(controls.Fetch, self._fetch),
            route(controls.AskBet, self._ask_bet),
            route(controls.TypedBet, self._change_bet),
            route(controls.AskBetAgain, self._ask_bet),
            route(controls.TypedBetAgain, self._retry_bet),
        ]

    @app_commands.command(description="Play a round of blackjack. Add a bet to play for chips.")
    @app_commands.describe(
        bet="Chips to bet, like 100, 1.5k, 25%, half or all",
        table="Classic is the simple free game. Casino has more moves, and is free without a bet",
    )
    @app_commands.autocomplete(bet=suggest_bets)
    async def deal(
        self,
        interaction: Interaction,
        bet: str | None = None,
        table: Literal["classic", "casino"] | None = None,
    ) -> None:
        # Only the database knows who may see this table, and a deferral is for when it is slow to say.
        async with Request(interaction, Answer.PRIVATE) as request:
            dealt = await request.write(play.deal, bet, casino=table == "casino" if table else None)
            await show(request, dealt)

    @app_commands.command(description="Take another card.")
    async def hit(self, interaction: Interaction) -> None:
        await self._type_move(interaction, Action.HIT)

    @app_commands.command(description="Keep your hand and let the dealer play.")
    async def stand(self, interaction: Interaction) -> None:
        await self._type_move(interaction, Action.STAND)

    @app_commands.command(description="Claim your free daily chips.")
    async def daily(self, interaction: Interaction) -> None:
        """In this cog, because it also redraws a table that was waiting for the chips."""
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(claimed_daily(request.say, await request.write(chips.claim_daily)))
            await redraw_after_chips(request, Notice.DAILY_CLAIMED)

    async def _type_move(self, interaction: Interaction, action: Action) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            if table_id := await request.read(opening.own_table):
                table = self.bot.get_cog(Shared.__cog_name__)
                assert isinstance(table, Shared)
                await table.type_move(request, table_id, action)
                return
            move = await request.write(play.type_move, action)
            if await show_from_afar(request, move.state):
                await request.send(typed_move_line(request.say, move.before, move.state.view, action))

    async def _move(self, request: Request, press: controls.Move) -> None:
        await _answer(
            request,
            press.round_id,
            request.write(play.press, press.round_id, press.move_number, press.action),
        )

    async def _deal_again(self, request: Request, press: controls.Deal) -> None:
        await _answer(request, press.round_id, request.write(play.deal_again, press.round_id))

    async def _deal_half(self, request: Request, press: controls.DealHalf) -> None:
        await _answer(request, press.round_id, request.write(play.deal_again, press.round_id, Fraction(1, 2)))

    async def _deal_twice(self, request: Request, press: controls.DealTwice) -> None:
        await _answer(request, press.round_id, request.write(play.deal_again, press.round_id, 2))

    async def _deal_free(self, request: Request, press: controls.DealFree) -> None:
        await _answer(request, press.round_id, request.write(play.change_bet, press.round_id, None))

    async def _claim_daily(self, request: Request, press: controls.ClaimDaily) -> None:
        await _answer(request, press.round_id, request.write(play.claim_daily_at_table, press.round_id))

    async def _fetch(self, request: Request, press: controls.Fetch) -> None:
        await show(request, await request.write(message.fetch, press.round_id))

    async def _ask_bet(self, request: Request, press: controls.AskBet | controls.AskBetAgain) -> None:
        if press.owner_id != request.caller.wallet.user_id:
            raise NotYourTable
        answer = controls.TypedBet if isinstance(press, controls.AskBet) else controls.TypedBetAgain
        limits = press.min_bet, press.max_bet
        await request.ask(
            bet_modal(request.say, answer(press.round_id, press.owner_id, *limits), limits=limits)
        )

    async def _change_bet(self, request: Request, press: controls.TypedBet) -> None:
        await _answer(request, press.round_id, request.write(play.change_bet, press.round_id, request.typed))

    async def _retry_bet(self, request: Request, press: controls.TypedBetAgain) -> None:
        try:
            dealt = await request.write(play.retry_bet, press.round_id, request.typed)
        except BAD_BETS as refusal:
            await request.edit(
                bad_bet(
                    request.say,
                    refusal,
                    controls.AskBetAgain(press.round_id, press.owner_id, press.min_bet, press.max_bet),
                )
            )
        except OldCopy as refusal:
            await request.edit(refusals.old_copy(request.say, refusal))
        else:
            if await show_from_afar(request, dealt):
                await request.edit(dealt_at_table(request.say))


async def _answer(request: Request, round_id: int, action: Awaitable[SoloState]) -> None:
    """To whatever is done on the table itself."""
    try:
        await show(request, await action)
    except OldCopy as refusal:
        await request.edit(refusals.old_copy(request.say, refusal))
    except (*BAD_BETS, OutOfChips, OnBreak, Banned, DailyOff, SeatedAtTable) as refusal:
        # Redrawing puts the buttons right, and only a token that drew the table can edit it later.
        table = await request.bot.store.write(message.keep_within_reach, request.caller, round_id)
        await show(request, table)
        if not isinstance(refusal, BAD_BETS):
            raise
        await request.send(bad_bet(request.say, refusal, controls.AskBetAgain(*bet_numbers(table))))

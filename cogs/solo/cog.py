"""The table: /deal, /hit, /stand and its buttons."""

from collections.abc import Awaitable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Literal

from discord import app_commands

from blackjack.game.view import Action
from blackjack.model import Lock
from blackjack.refusals import Refusal
from blackjack.shared import moves
from blackjack.solo import message, play
from blackjack.solo.refusals import OldCopy
from blackjack.solo.state import SoloState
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
from cogs.core.betting import bet_box
from cogs.core.cards import typed_move_line
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route
from cogs.core.suggestions import suggest_bets
from cogs.shared.cog import Table
from cogs.solo import refusals
from cogs.solo.buttons import box_numbers
from cogs.solo.display import redraw, show, show_from_afar
from cogs.solo.messages import bad_bet, dealt_at_table
from cogs.wallet.messages import claimed_daily


class Play(ButtonCog):
    explain = staticmethod(refusals.explain)

    def buttons(self) -> Mapping[str, Route]:
        return {
            **{action.value: Route(partial(self._press, action), 2) for action in Action},
            "deal": Route(partial(self._deal_again, 1), 2),
            "deal_half": Route(partial(self._deal_again, Fraction(1, 2)), 2),
            "deal_twice": Route(partial(self._deal_again, 2), 2),
            "deal_free": Route(self._deal_free, 2),
            "change_bet": Route(partial(self._ask_bet, "bet"), 4),
            "bet": Route(self._change_bet, 4),
            "change_bet_again": Route(partial(self._ask_bet, "bet_again"), 4),
            "bet_again": Route(self._retry_bet, 4),
            "daily": Route(self._claim_daily, 2),
            "fetch": Route(self._fetch, 1),
        }

    @app_commands.command(description="Play a round of blackjack. Add a bet to play for chips.")
    @app_commands.describe(
        bet="Chips to bet, like 100, 1.5k, 25%, half or all",
        table="classic is the simple free game; casino with no bet is free practice",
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

    @app_commands.command(description="Claim today's free chips.")
    async def daily(self, interaction: Interaction) -> None:
        """In this cog, because it also redraws a table that was waiting for the chips."""
        async with Request(interaction, Answer.PRIVATE) as request:
            await request.send(claimed_daily(request.say, await request.write(chips.claim_daily)))
            # The chips are claimed and shown, so a failure here must not be reported as the claim's.
            with suppress(Refusal):
                if table := await request.read(message.table_after_daily):
                    await redraw(request, table)

    async def _type_move(self, interaction: Interaction, action: Action) -> None:
        async with Request(interaction, Answer.PRIVATE) as request:
            if table_id := await request.read(moves.own_table):
                table = self.bot.get_cog(Table.__cog_name__)
                assert isinstance(table, Table)
                await table.type_move(request, table_id, action)
                return
            move = await request.write(play.type_move, action)
            if await show_from_afar(request, move.state):
                await request.send(typed_move_line(request.say, move.before, move.state.view, action))

    async def _press(self, action: Action, request: Request, round_id: int, move_number: int) -> None:
        await _answer(request, round_id, request.write(play.press, round_id, move_number, action))

    async def _deal_again(self, scale: Fraction | int, request: Request, round_id: int, _move: int) -> None:
        await _answer(request, round_id, request.write(play.deal_again, round_id, scale))

    async def _deal_free(self, request: Request, round_id: int, _move: int) -> None:
        await _answer(request, round_id, request.write(play.change_bet, round_id, None))

    async def _claim_daily(self, request: Request, round_id: int, _move: int) -> None:
        await _answer(request, round_id, request.write(play.claim_daily_at_table, round_id))

    async def _fetch(self, request: Request, round_id: int) -> None:
        await show(request, await request.write(message.fetch, round_id))

    async def _ask_bet(
        self, verb: str, request: Request, round_id: int, owner: int, low: int, high: int
    ) -> None:
        if owner != request.caller.wallet.user_id:
            raise NotYourTable
        await request.ask(bet_box(request.say, verb, (round_id, owner, low, high), limits=(low, high)))

    async def _change_bet(self, request: Request, round_id: int, *_rest: int) -> None:
        await _answer(request, round_id, request.write(play.change_bet, round_id, request.typed))

    async def _retry_bet(self, request: Request, round_id: int, *rest: int) -> None:
        try:
            dealt = await request.write(play.retry_bet, round_id, request.typed)
        except BAD_BETS as refusal:
            await request.edit(bad_bet(request.say, refusal, (round_id, *rest)))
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
        lock = Lock.player(*request.caller.wallet)
        table = await request.bot.store.write(lock, message.keep_within_reach, request.caller, round_id)
        await show(request, table)
        if not isinstance(refusal, BAD_BETS):
            raise
        await request.send(bad_bet(request.say, refusal, box_numbers(table)))

"""/table, /tournament and their buttons."""

from typing import Concatenate, ParamSpec

from discord import app_commands
from discord.app_commands import Range

from blackjack.errors import Duplicate
from blackjack.game.view import Action
from blackjack.refusals import Unconfirmed
from blackjack.shared import betting, moves, opening
from blackjack.shared.opening import FASTEST, FEWEST_HANDS, MOST_HANDS, SLOWEST
from blackjack.shared.presses import PressResult
from blackjack.shared.refusals import TableClosed, TableMoved
from blackjack.wallet.caller import Caller
from blackjack.wallet.locks import Write
from blackjack.wallet.refusals import BAD_BETS
from cogs.core.base_bot import BaseBot
from cogs.core.betting import bet_modal
from cogs.core.cards import typed_move_line
from cogs.core.message import Message
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.core.suggestions import suggest_bets
from cogs.shared import buttons, controls, refusals
from cogs.shared import messages as ui
from cogs.shared.clock import Clock
from cogs.wallet.refusals import about_a_bet

P = ParamSpec("P")


class Table(ButtonCog):
    explain = staticmethod(refusals.explain)

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._clock = Clock(bot)
        self._display = self._clock.display

    async def start(self) -> None:
        await self._clock.start()

    async def stop(self) -> None:
        self._clock.stop()

    def buttons(self) -> list[Route]:
        return [
            route(controls.Move, self._move),
            route(controls.Join, self._join),
            route(controls.AskBet, self._ask_bet),
            route(controls.TypedBet, self._change_bet),
            route(controls.Leave, self._leave),
            route(controls.Forfeit, self._forfeit),
            route(controls.Deal, self._deal),
            route(controls.Fetch, self._fetch, Answer.PUBLIC),
            route(controls.Rematch, self._rematch, Answer.PUBLIC),
        ]

    @app_commands.command(description="Open a table where up to seven friends play the same dealer.")
    @app_commands.describe(
        bet="The opening bet, like 100 or 1.5k. It also takes your seat",
        seconds="How long the table waits for a move (default: 30)",
    )
    @app_commands.autocomplete(bet=suggest_bets)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def table(
        self,
        interaction: Interaction,
        bet: str | None = None,
        seconds: Range[int, FASTEST, SLOWEST] | None = None,
    ) -> None:
        async with Request(interaction, Answer.PUBLIC) as request:
            await self._post(request, await self._open(request, opening.open_table, bet, seconds))

    @app_commands.command(description="Hold a tournament: equal stacks, a few hands, and one winner.")
    @app_commands.describe(
        hands="How many hands it lasts (default: 10)",
        seconds="How long the table waits for a move (default: 30)",
    )
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def tournament(
        self,
        interaction: Interaction,
        hands: Range[int, FEWEST_HANDS, MOST_HANDS] = opening.USUAL_HANDS,
        seconds: Range[int, FASTEST, SLOWEST] = opening.USUAL_SECONDS,
    ) -> None:
        async with Request(interaction, Answer.PUBLIC) as request:
            await self._post(request, await self._open(request, opening.open_tournament, hands, seconds))

    async def type_move(self, request: Request, table_id: int, action: Action) -> None:
        """`/hit` or `/stand`, from a player who is seated."""
        async with self._display.at(table_id) as canvas:
            result = await self._write(request, moves.type_move, table_id, action)
            if not await canvas.redraw(result.state):
                await canvas.post(request, result.state)
            elif result.move:
                await request.send(typed_move_line(request.say, *result.move, action))
        if result.refusal:
            raise result.refusal

    async def _move(self, request: Request, press: controls.Move) -> None:
        seen = buttons.moves_shown(request.interaction.message)
        await self._press(request, moves.press, press.table_id, press.number, seen, press.action)

    async def _join(self, request: Request, press: controls.Join) -> None:
        await self._press(request, betting.join, press.table_id, press.number)

    async def _ask_bet(self, request: Request, press: controls.AskBet) -> None:
        await request.ask(bet_modal(request.say, controls.TypedBet(press.table_id)))

    async def _change_bet(self, request: Request, press: controls.TypedBet) -> None:
        await self._press(request, betting.change_bet, press.table_id, request.typed)

    async def _leave(self, request: Request, press: controls.Leave) -> None:
        await self._press(request, betting.leave, press.table_id)

    async def _forfeit(self, request: Request, press: controls.Forfeit) -> None:
        await self._press(request, betting.forfeit, press.table_id)
        await request.edit(ui.forfeited(request.say))

    async def _deal(self, request: Request, press: controls.Deal) -> None:
        await self._press(request, betting.deal_now, press.table_id, press.number)

    async def _fetch(self, request: Request, press: controls.Fetch) -> None:
        await self._post(request, await self._write(request, opening.fetch, press.table_id))

    async def _rematch(self, request: Request, press: controls.Rematch) -> None:
        result = await self._open(request, opening.rematch, press.table_id)
        if result.refusal:
            raise result.refusal
        if result.instead or result.state.id == request.interaction.id:
            await self._post(request, result)
            return
        async with self._display.at(result.state.id) as canvas:
            # With no message yet, its opener is posting it this moment, and will show this player too.
            if await canvas.redraw(result.state) or not result.state.message_id:
                await request.send(ui.in_the_rematch(request.say))
            else:
                await canvas.post(request, result.state)

    async def _open(
        self,
        request: Request,
        use_case: Write[Concatenate[Caller, P], PressResult],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> PressResult:
        request.require_server()
        if guild_id := await request.read(opening.opened_elsewhere):
            self._clock.show(await self.bot.store.write(opening.make_way, guild_id, request.caller))
        result = await self._write(request, use_case, *args, **kwargs)
        self._clock.show(result.replaced)
        return result

    async def _write(
        self,
        request: Request,
        use_case: Write[Concatenate[Caller, P], PressResult],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> PressResult:
        request.require_server()
        try:
            result = await request.write(use_case, *args, **kwargs)
        except (Duplicate, Unconfirmed):
            # It may have acted, here or in a process that is about to stop.
            self._clock.look_again()
            raise
        self._clock.watch(result.state)
        return result

    async def _post(self, request: Request, result: PressResult) -> None:
        async with self._display.at(result.state.id) as canvas:
            await canvas.post(request, result.state)
        if result.instead:
            await request.send(ui.brought_back(request.say))

    async def _press(
        self,
        request: Request,
        use_case: Write[Concatenate[Caller, int, int | None, P], PressResult],
        table_id: int,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        say, message = request.say, request.interaction.message
        # A private message is a refusal of ours, whose button opened the box again.
        pressed = message if message and not message.flags.ephemeral else None
        async with self._display.at(table_id) as canvas:
            try:
                result = await self._write(
                    request, use_case, table_id, pressed.id if pressed else None, *args, **kwargs
                )
            except BAD_BETS as refusal:
                again = [[buttons.change_bet(say, table_id)]]
                await request.send(Message(about_a_bet(say, refusal), rows=again))
                return
            except (TableClosed, TableMoved):
                if pressed:
                    await request.edit(ui.without_buttons(pressed))
                raise
            if pressed:
                await canvas.answer(request, result.state)
            else:
                await canvas.redraw(result.state)
        if result.refusal:
            raise result.refusal
        if result.bet and (result.state.hands or not pressed):
            await (request.send if pressed else request.edit)(ui.bet_placed(say, result.bet))

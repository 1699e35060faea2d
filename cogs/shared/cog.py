"""/table, /tournament and their buttons."""

from contextlib import suppress
from typing import Concatenate, ParamSpec

from discord import app_commands
from discord.app_commands import Range

from blackjack.errors import Duplicate, Unconfirmed
from blackjack.game.view import Action
from blackjack.refusals import STORE_ERRORS, Unavailable
from blackjack.shared import betting, moves, opening, presses
from blackjack.shared.opening import FASTEST, FEWEST_HANDS, MOST_HANDS, SLOWEST
from blackjack.shared.presses import Pressed, PressResult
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


class Shared(ButtonCog):
    explain = staticmethod(refusals.explain)

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._clock = Clock(bot)
        self._display = self._clock.display

    async def start(self) -> None:
        self._clock.start()

    @ButtonCog.listener("on_shard_connect")
    @ButtonCog.listener("on_shard_resumed")
    async def _shard_is_up(self, shard_id: int) -> None:
        self._clock.note_shard(shard_id, is_up=True)

    @ButtonCog.listener("on_shard_disconnect")
    async def _shard_is_down(self, shard_id: int) -> None:
        self._clock.note_shard(shard_id, is_up=False)

    @ButtonCog.listener("on_table_press")
    async def _note_presence(self, caller: Caller, table_id: int) -> None:
        """For the buttons that don't change the table, such as Hint: whoever presses one is not away."""
        with suppress(TableClosed, *STORE_ERRORS):
            if await self.bot.store.read(presses.is_away, caller, table_id):
                self._clock.show(await self.bot.store.write(presses.come_back, caller, table_id))

    def buttons(self) -> list[Route]:
        return [
            route(controls.Move, self._move),
            route(controls.Enter, self._enter),
            route(controls.Join, self._join),
            route(controls.AskBet, self._ask_bet),
            route(controls.TypedBet, self._change_bet),
            route(controls.Leave, self._leave),
            route(controls.Forfeit, self._forfeit),
            route(controls.Deal, self._deal),
            route(controls.Fetch, self._fetch, Answer.PUBLIC),
            route(controls.Rematch, self._rematch, Answer.PUBLIC),
        ]

    @app_commands.command(description="Open a table where up to seven friends play against the same dealer.")
    @app_commands.describe(
        bet="The bet for new players, like 100 or 1.5k. You also join the table",
        seconds="How many seconds the table waits for a move (default: 30)",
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

    @app_commands.command(description="Hold a tournament. Whoever has the most chips at the end wins.")
    @app_commands.describe(
        hands="How many hands the tournament lasts (default: 10)",
        seconds="How many seconds the table waits for a move (default: 30)",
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
            result = await self._write(request, moves.type_move, self._pressed(request, table_id), action)
            if not await canvas.redraw(result.state):
                await canvas.post(request, result.state)
            elif result.move:
                await request.send(typed_move_line(request.say, *result.move, action))
        if result.refusal:
            raise result.refusal

    async def _move(self, request: Request, press: controls.Move) -> None:
        seen = buttons.moves_shown(request.interaction.message)
        await self._press(request, moves.press, press.table_id, press.number, seen, press.action)

    async def _enter(self, request: Request, press: controls.Enter) -> None:
        await self._press(request, betting.enter, press.table_id)

    async def _join(self, request: Request, press: controls.Join) -> None:
        await self._press(request, betting.join, press.table_id, press.number)

    async def _ask_bet(self, request: Request, press: controls.AskBet) -> None:
        await request.ask(bet_modal(request.say, controls.TypedBet(press.table_id)))
        await self._note_presence(request.caller, press.table_id)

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
        result = await self._open(request, opening.rematch, self._pressed(request, press.table_id))
        if result.refusal:
            raise result.refusal
        if result.notice or result.state.id == request.interaction.id:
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
        except Unavailable:
            self._clock.outages.note_failure()
            raise
        self._clock.watch(result.state)
        return result

    async def _post(self, request: Request, result: PressResult) -> None:
        async with self._display.at(result.state.id) as canvas:
            await canvas.post(request, result.state)
        if result.notice:
            await request.send(ui.notice(request.say, result.notice, result.state.id))

    def _pressed(self, request: Request, table_id: int, message_id: int | None = None) -> Pressed:
        return Pressed(table_id, message_id, self._clock.outages.ended(request.caller.wallet.guild_id))

    async def _press(
        self,
        request: Request,
        use_case: Write[Concatenate[Caller, Pressed, P], PressResult],
        table_id: int,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        say, message = request.say, request.interaction.message
        # A private message is one of ours: a question, or a refusal whose button opened the box again.
        public = message if message and not message.flags.ephemeral else None
        pressed = self._pressed(request, table_id, public.id if public else None)
        try:
            async with self._display.at(table_id) as canvas:
                result = await self._write(request, use_case, pressed, *args, **kwargs)
                await (canvas.answer(request, result.state) if public else canvas.redraw(result.state))
            if result.refusal:
                raise result.refusal
        except BAD_BETS as refusal:
            await request.send(Message(about_a_bet(say, refusal), rows=[[buttons.change_bet(say, table_id)]]))
            return
        except (TableClosed, TableMoved):
            if public and not request.handle:
                await request.edit(ui.without_buttons(public))
            raise
        if result.notice:
            await request.send(ui.notice(say, result.notice, table_id))
        elif result.bet and (result.state.is_tournament or not public):
            await (request.send if public else request.edit)(ui.bet_placed(say, result.bet))

"""/event, /casino event and their buttons."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands
from discord.app_commands import Range

from blackjack.events import holding, play, results
from blackjack.events.ending import catch_up
from blackjack.events.holding import (
    FEWEST_HANDS,
    FEWEST_HOURS,
    MOST_HANDS,
    MOST_HOURS,
    USUAL_HANDS,
    USUAL_HOURS,
)
from blackjack.events.play import RunState
from blackjack.events.refusals import NoEventRunning, RunGone
from blackjack.events.results import Key
from blackjack.refusals import STORE_ERRORS
from blackjack.wallet.caller import Caller
from blackjack.wallet.refusals import BAD_BETS, Banned, OnBreak
from cogs.admin.group import casino
from cogs.core.base_bot import BaseBot
from cogs.core.message import Message
from cogs.core.reply import Answer, Reply
from cogs.core.request import Interaction, Request
from cogs.core.router import ButtonCog, Route, route
from cogs.events import admin_messages, controls, messages, refusals
from cogs.events.display import Display
from cogs.events.run_messages import ask_bet, run_message
from cogs.solo.display import faces_and_picture
from cogs.wallet import proof
from cogs.wallet.refusals import about_a_bet


@casino.command(name="event", description="Start an event for the whole server, or end the current event.")
@app_commands.describe(
    hours="How many hours the event lasts (default: 48)",
    hands="How many hands each player gets (default: 20)",
    weekly="Whether the event starts again every week",
)
async def hold(
    interaction: Interaction,
    hours: Range[int, FEWEST_HOURS, MOST_HOURS] = USUAL_HOURS,
    hands: Range[int, FEWEST_HANDS, MOST_HANDS] = USUAL_HANDS,
    weekly: bool = False,
) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        request.spend(request.bot.cooldowns.settings)
        event, is_new = await request.write(holding.hold, hours, hands, weekly=weekly)
        if is_new:
            await request.send(messages.event_message(request.bot.voices.of(event.locale), event))
        else:
            await request.send(admin_messages.already_held(request.say, event))


class Events(ButtonCog):
    explain = staticmethod(refusals.explain)

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._display = Display()

    async def cog_load(self) -> None:
        self.bot.announcers.append(self._post_podium)

    def buttons(self) -> list[Route]:
        return [
            route(controls.Play, self._play),
            route(controls.Standings, self._standings),
            route(controls.StandingsOf, self._standings_of, Answer.PRIVATE),
            route(controls.PageBelow, self._turn_page),
            route(controls.PageAbove, self._turn_page),
            route(controls.OwnPage, self._own_page),
            route(controls.Move, self._move),
            route(controls.Deal, self._deal),
            route(controls.AskBet, self._ask_bet),
            route(controls.TypedBet, self._change_bet),
            route(controls.CheckDeal, self._check_deal, Answer.PRIVATE),
            route(controls.AskToEnd, self._ask_to_end),
            route(controls.End, self._end),
            route(controls.AskToStop, self._ask_to_stop),
            route(controls.Stop, self._stop),
        ]

    @app_commands.command(description="Play in this server's event, or see the results of the last event.")
    @app_commands.guild_only()
    @app_commands.guild_install()
    async def event(self, interaction: Interaction) -> None:
        async with Request(interaction, Answer.PUBLIC) as request:
            request.require_server()
            request.spend(self.bot.cooldowns.reports)
            if event := await request.read(results.show):
                await self._display.post(request, event)
            else:
                await request.send(messages.never_held(request.say))

    async def _play(self, request: Request, _: controls.Play) -> None:
        try:
            run = await request.write(play.enter)
        except (NoEventRunning, RunGone, Banned, OnBreak):
            await self._display.redraw(request)
            raise
        await self._display.redraw(request)
        await request.send(await _draw(request, run))

    async def _standings(self, request: Request, _: controls.Standings) -> None:
        request.spend(self.bot.cooldowns.pages)
        page = await request.read(results.first_page)
        await self._display.redraw(request)
        await request.send(messages.standings(request.say, page))

    async def _standings_of(self, request: Request, press: controls.StandingsOf) -> None:
        request.spend(self.bot.cooldowns.pages)
        page = await request.read(results.page_below, press.event)
        await request.send(messages.standings(request.say, page))

    async def _turn_page(self, request: Request, press: controls.PageBelow | controls.PageAbove) -> None:
        request.spend(self.bot.cooldowns.pages)
        turn = results.page_below if isinstance(press, controls.PageBelow) else results.page_above
        page = await request.read(turn, press.event, Key(press.stack, press.user_id))
        await request.edit(messages.standings(request.say, page))

    async def _own_page(self, request: Request, press: controls.OwnPage) -> None:
        request.spend(self.bot.cooldowns.pages)
        await request.edit(messages.standings(request.say, await request.read(results.own_page, press.event)))

    async def _move(self, request: Request, press: controls.Move) -> None:
        run = await request.write(play.move, press.event, press.hand_id, press.move_number, press.action)
        await self._show(request, run)

    async def _deal(self, request: Request, press: controls.Deal) -> None:
        await self._show(request, await request.write(play.deal, press.event, press.last_hand))

    async def _ask_bet(self, request: Request, press: controls.AskBet) -> None:
        await request.ask(ask_bet(request.say, press))

    async def _change_bet(self, request: Request, press: controls.TypedBet) -> None:
        try:
            run = await request.write(play.deal, press.event, press.last_hand, request.typed)
        except BAD_BETS as refusal:
            # The run is private, so it can say what was wrong itself, and its button is the second try.
            message = await _draw(request, await request.read(play.look, press.event))
            await request.edit(replace(message, text=about_a_bet(request.say, refusal)))
        else:
            await self._show(request, run)

    async def _show(self, request: Request, run: RunState) -> None:
        await request.edit(await _draw(request, run))
        if run.finished:
            self._display.refresh(request)

    async def _check_deal(self, request: Request, press: controls.CheckDeal) -> None:
        request.spend(self.bot.cooldowns.hints)
        found = await request.read(play.proof, press.hand_id)
        await request.send(proof.proof(request.say, found, self.bot.config.verify_url))

    async def _ask_to_end(self, request: Request, press: controls.AskToEnd) -> None:
        request.require_admin()
        event = await request.read(holding.outlook, press.event)
        await request.edit(admin_messages.confirm_end(request.say, event))

    async def _end(self, request: Request, press: controls.End) -> None:
        request.require_admin()
        await request.write(holding.end_early, press.event)
        await request.edit(admin_messages.ended(request.say))
        await self._post_podium(request, request.caller)
        self._display.refresh(request)

    async def _ask_to_stop(self, request: Request, press: controls.AskToStop) -> None:
        request.require_admin()
        event = await request.read(holding.outlook, press.event)
        await request.edit(admin_messages.confirm_stop(request.say, event))

    async def _stop(self, request: Request, press: controls.Stop) -> None:
        request.require_admin()
        await request.write(holding.stop_repeats, press.event)
        await request.edit(admin_messages.stopped(request.say))
        self._display.refresh(request)

    async def _post_podium(self, reply: Reply, caller: Caller) -> None:
        """Of all who try at once, in any process, one does. The others' answers are already given."""
        store, guild_id = self.bot.store, caller.wallet.guild_id
        with suppress(*STORE_ERRORS):
            await catch_up(store, guild_id, caller.now)
            event = await store.write(results.take_podium, guild_id)
            if event and not await reply.announce(messages.podium(self.bot.voices.of(event.locale), event)):
                await store.write(results.give_podium_back, guild_id, event.number)


async def _draw(request: Request, run: RunState) -> Message:
    return run_message(request.say, run, *await faces_and_picture(request, run.style, run.view))

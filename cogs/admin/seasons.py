"""/casino reset."""

from blackjack.admin import reset
from blackjack.refusals import UnknownControl
from cogs.admin import controls
from cogs.admin import season_messages as ui
from cogs.admin.group import casino
from cogs.core.message import asked_again
from cogs.core.reply import Answer
from cogs.core.request import Interaction, Request
from cogs.core.router import route
from cogs.records.podium import post_podium


@casino.command(name="reset", description="End the season, and reset everyone's chips. You confirm first.")
async def reset_(interaction: Interaction) -> None:
    async with Request(interaction, Answer.PRIVATE) as request:
        request.require_admin()
        await request.send(ui.confirm_reset(request.say, await request.read(reset.outlook)))


async def _end_season(request: Request, press: controls.EndSeason) -> None:
    request.require_admin()
    if press.guild_id != request.caller.wallet.guild_id:
        raise UnknownControl
    # Counted by a read, as no other server should wait for that.
    closed = await request.read(reset.open_rounds)
    if began := await request.write(reset.end_season, press.season, press.chips):
        await request.edit(ui.reset_done(request.say, began, closed))
        await post_podium(request.bot, request, request.caller)
    else:
        question = ui.confirm_reset(request.say, await request.read(reset.outlook))
        await request.edit(asked_again(request.say, question))


ROUTES = [route(controls.EndSeason, _end_season)]

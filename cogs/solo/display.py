"""Drawing a solo table, and keeping it in one message that only the right people see."""

import asyncio
import logging
from contextlib import suppress

from blackjack.art.jobs import draw_table
from blackjack.game.view import View
from blackjack.model import Handle, Style
from blackjack.refusals import STORE_ERRORS, Busy
from blackjack.solo import message
from blackjack.solo.state import Notice, SoloState
from cogs.core import picture
from cogs.core.faces import TEXT_FACES, Faces
from cogs.core.handles import edit_by_handle
from cogs.core.message import File, Message
from cogs.core.request import Request
from cogs.solo.messages import moved, table_message

log = logging.getLogger(__name__)

_PICTURE_TIMEOUT = 3


async def show(request: Request, state: SoloState) -> None:
    """In the message that was pressed, or as a command's reply. The copy that this leaves is retired."""
    caller = request.caller
    if caller.message_id and (table := await _draw_for(caller.handle, request, state)):
        await request.edit(table)
    else:
        if caller.message_id:
            await request.edit(moved(request.say, state))
        await request.send(await _draw(request, state))
    resumed = state.note and not caller.message_id
    if resumed or request.handle != message.first_handle(caller, state.private):
        await _note_new_message(request, state)
    await _retire_the_old_copy(request, state)


async def show_from_afar(request: Request, state: SoloState, *, repost: bool = True) -> bool:
    """True if the table was drawn in its own message. If it wasn't, it is posted again.

    Without `repost`, a message that can't be edited is left as it is.
    """
    old = state.elsewhere
    table = await _draw_for(old, request, state) if old else None
    if old and table and await edit_by_handle(request.bot, old, table):
        return True
    must_move = old and not table
    if repost or must_move:
        await request.send(table or await _draw(request, state))
        await _note_new_message(request, state)
    if must_move:
        await _retire_the_old_copy(request, state)
    return False


async def redraw_after_chips(request: Request, note: Notice | None = None) -> None:
    """Light the buttons of a table that said "out of chips"."""
    # The chips are paid and shown, so a failure here must not be reported as the payment's.
    with suppress(*STORE_ERRORS):
        if state := await request.read(message.table_after_chips, note):
            await show_from_afar(request, state, repost=False)


async def _draw_for(posted: Handle, request: Request, state: SoloState) -> Message | None:
    """The one place that decides who may see a table. None if it must not be drawn in this message.

    Who sees a message is fixed when it is posted, and the player may have asked for privacy since.
    A new message needs no such check, as it is posted by the same `state.private`.
    """
    return await _draw(request, state) if posted.private or not state.private else None


async def _retire_the_old_copy(request: Request, state: SoloState) -> None:
    if state.elsewhere and request.handle:
        await edit_by_handle(request.bot, state.elsewhere, moved(request.say, state))


async def _note_new_message(request: Request, state: SoloState) -> None:
    if request.handle:
        # The move is made and shown, so a failure here must not be reported as its own.
        with suppress(*STORE_ERRORS):
            await request.bot.store.write(
                message.note_new_message, request.caller, state.round_id, request.handle
            )


async def _draw(request: Request, state: SoloState) -> Message:
    look = await faces_and_picture(request, state.style, None if state.void else state.view)
    return table_message(request.say, state, *look)


async def faces_and_picture(request: Request, style: Style, view: View | None) -> tuple[Faces, File | None]:
    """How to show one player's hand in their style."""
    if view and style is Style.PICTURE:
        # The move is already made, so a table without its picture beats no table at all.
        try:
            async with asyncio.timeout(_PICTURE_TIMEOUT):
                image = await request.bot.workers.quick.run(draw_table, view, request.say.group_mark)
            return TEXT_FACES, picture.table_picture(request.say, view, image)
        except (Busy, TimeoutError):
            log.debug("Too busy to draw a table for interaction %s", request.interaction.id)
        except Exception:
            log.exception("Couldn't draw a table for interaction %s", request.interaction.id)
    return request.bot.faces(style), None

"""A solo table: one short embed, so that a phone has room for its buttons."""

from discord import ButtonStyle

from blackjack.model import Kind
from blackjack.refusals import Refusal
from blackjack.solo.state import Notice, SoloState
from cogs.core import badges, words
from cogs.core.buttons import Button
from cogs.core.faces import Faces
from cogs.core.message import GREY, File, Message
from cogs.core.voice import Label, Voice
from cogs.solo import controls
from cogs.solo.buttons import buttons
from cogs.solo.hand import hand_embed, hand_status
from cogs.solo.tips import tip_line
from cogs.wallet.messages import more_chips
from cogs.wallet.refusals import about_a_bet

_NOTES = {
    Notice.RESUMED: Label("note", "You already have a round open, so here it is."),
    Notice.RESUMED_WITHOUT_BET: Label(
        "note", "You already have a round open, so here it is. Your new bet was not placed."
    ),
    Notice.BET_TOO_LATE: Label("note", "Another round had already started, so your new bet was not placed."),
    Notice.DAILY_CLAIMED: Label("note", "You've claimed your daily chips."),
}


def table_message(say: Voice, state: SoloState, faces: Faces, picture: File | None = None) -> Message:
    view = state.view
    embed = hand_embed(say, view, faces, picture, _status(say, state))
    if state.void:
        embed.colour = GREY
    name, table = words.visible(say, state.name), words.kind(say, Kind.of(view))
    embed.set_author(name=say("{name}'s game · {table}", name=name, table=table))
    note = say.label(*_NOTES[state.note]) if state.note else None
    return Message(note, embed, buttons(say, state), picture, private=state.private)


def moved(say: Voice, state: SoloState) -> Message:
    """What is left of a table's old copy."""
    # Translators: it is now in a newer message.
    return Message(say("{name}'s table has moved.", name=words.plain(say, state.name)))


def bad_bet(say: Voice, refusal: Refusal, ask: controls.AskBetAgain) -> Message:
    """A box can't be answered with another, so this has a button that opens one."""
    again = Button(say.label("button", "Change bet"), ask, style=ButtonStyle.success)
    return Message(about_a_bet(say, refusal), rows=[[again]])


def dealt_at_table(say: Voice) -> Message:
    return Message(say("Your bet is placed, and the cards are on your table."))


def _status(say: Voice, state: SoloState) -> list[str]:
    view = state.view
    if state.void:
        closed = say("This round was closed when your chips were reset or restored, so it doesn't count.")
        return [" ".join([closed, words.way_to_play(say, seated=state.seated)])]
    status = hand_status(say, view, state.move_number, state.balance, say.label("amount", "Balance"))
    if not view.is_over:
        return status
    lines = [*status, *badges.news(say, state.new_badges)]
    if way_on := _way_on(say, state):
        lines.append(way_on)
    return [*lines, tip_line(say, state.tip)] if state.tip else lines


def _way_on(say: Voice, state: SoloState) -> str | None:
    """Nothing here tells of a break, which is no business of the channel's."""
    if state.seated:
        return words.way_to_play(say, seated=True)
    if state.is_broke and state.can_claim:
        return say("You're out of chips. Claim your daily chips below, or play for free with `/deal`.")
    if state.is_broke or (state.balance < state.settings.min_bet and state.next_daily):
        more = more_chips(say, state.daily_chips, state.next_daily, state.earnable)
        return " ".join([say("You're out of chips."), more])
    if state.must_change_bet:
        return say("Press **Change bet** to keep playing.")
    if not state.view.bet and state.suggested_bet:
        return say("Play for chips with `/deal bet:{bet}`.", bet=str(state.suggested_bet))
    return None

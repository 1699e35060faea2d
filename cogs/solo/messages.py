"""A solo table: one short embed, so that a phone has room for its buttons."""

import discord
from discord import ButtonStyle

from blackjack.game.view import Action, Insurance, Verdict, View
from blackjack.model import Kind
from blackjack.refusals import Refusal
from blackjack.solo.state import Notice, SoloState
from cogs.core import results, words
from cogs.core.buttons import Button
from cogs.core.cards import MARKS, card_lines, rules_line
from cogs.core.faces import Faces
from cogs.core.message import BLUE, GREEN, GREY, RED, File, Message
from cogs.core.voice import Label, Voice
from cogs.solo import controls
from cogs.solo.buttons import buttons
from cogs.wallet.messages import more_chips
from cogs.wallet.refusals import about_a_bet

_COLOURS = {Verdict.WIN: GREEN, Verdict.PUSH: GREY, Verdict.LOSS: RED}
_NOTES = {
    Notice.RESUMED: Label("note", "You already have a round open, so here it is."),
    Notice.RESUMED_WITHOUT_BET: Label(
        "note", "You already have a round open, so here it is. Your new bet was not taken."
    ),
    Notice.BET_TOO_LATE: Label("note", "The table had moved on, so your new bet was not taken."),
    Notice.DAILY_CLAIMED: Label("note", "You've claimed today's chips."),
}


def table_message(say: Voice, state: SoloState, faces: Faces, picture: File | None = None) -> Message:
    view = state.view
    cards = _cards_above_picture(say, view, faces) if picture else card_lines(say, view, faces)
    embed = discord.Embed(
        description="\n".join([*cards, *_status(say, state)]),
        colour=GREY if state.void else _COLOURS[view.verdict] if view.is_over else BLUE,
    )
    name, table = words.visible(say, state.name), words.kind(say, Kind.of(view))
    embed.set_author(name=say("{name}'s game · {table}", name=name, table=table))
    embed.set_footer(text=rules_line(say, view))
    if picture:
        embed.set_image(url=picture.url)
    note = say.label(*_NOTES[state.note]) if state.note else None
    return Message(note, embed, buttons(say, state), picture, private=state.private)


def moved(say: Voice, state: SoloState) -> Message:
    """What is left of a table's old copy."""
    return Message(say("{name}'s table has moved.", name=words.plain(say, state.name)))


def bad_bet(say: Voice, refusal: Refusal, ask: controls.AskBetAgain) -> Message:
    """A box can't be answered with another, so this has a button that opens one."""
    again = Button(say.label("button", "Change bet"), ask, style=ButtonStyle.success)
    return Message(about_a_bet(say, refusal), rows=[[again]])


def dealt_at_table(say: Voice) -> Message:
    return Message(say("Your bet is placed, and the cards are on your table."))


def _cards_above_picture(say: Voice, view: View, faces: Faces) -> list[str]:
    """Of split hands, only the one in play. The picture and its alt text have them all."""
    dealer, *hands = card_lines(say, view, faces, large=False)
    return [dealer, *(line for index, line in enumerate(hands) if len(hands) == 1 or index == view.active)]


def _status(say: Voice, state: SoloState) -> list[str]:
    view = state.view
    if state.void:
        closed = say("This round was closed when your chips were reset or restored, so it doesn't count.")
        return [" ".join([closed, words.way_to_play(say, seated=state.seated)])]
    money = [_money(say, view, state.balance)] if view.bet else []
    if view.insurance is Insurance.OFFERED:
        return [*money, _insurance_offer(say, view, state.balance)]
    if not view.is_over:
        return [*money, *_asides(say, state)]
    way_on = _way_on(say, state)
    return [
        f"### {MARKS[view.verdict]} {results.headline(say, view)}",
        *money,
        *([way_on] if way_on else []),
    ]


def _insurance_offer(say: Voice, view: View, balance: int) -> str:
    cost = view.cost(Action.INSURE)
    if not view.bet and results.is_even_money(view):
        return say("**Even money?** Insurance makes your blackjack a sure win, but a smaller one.")
    if not view.bet:
        return say("**Insurance?** It is a side bet that the dealer has blackjack.")
    if cost > balance:
        return say.plural(
            "Insurance would cost {n} chip, more than you have. Press **No insurance** to play on.",
            "Insurance would cost {n} chips, more than you have. Press **No insurance** to play on.",
            cost,
        )
    if results.is_even_money(view):
        return say.plural(
            "**Even money?** Insure your blackjack, and you are sure to win {n} chip.",
            "**Even money?** Insure your blackjack, and you are sure to win {n} chips.",
            2 * cost,
        )
    return say.plural(
        "**Insurance?** It costs {n} chip, and wins twice that if the dealer has blackjack.",
        "**Insurance?** It costs {n} chips, and wins twice that if the dealer has blackjack.",
        cost,
    )


def _way_on(say: Voice, state: SoloState) -> str | None:
    """Nothing here tells of a break, which is no business of the channel's."""
    if state.seated:
        return words.way_to_play(say, seated=True)
    if state.is_broke and state.can_claim:
        return say("You're out of chips. Claim your daily chips below, or play for free with `/deal`.")
    if state.is_broke:
        return " ".join([say("You're out of chips."), more_chips(say, state.daily_chips, state.next_daily)])
    if state.must_change_bet:
        return say("Press **Change bet** to play on.")
    if not state.view.bet and state.suggested_bet:
        return say("Play for chips with `/deal bet:{bet}`.", bet=str(state.suggested_bet))
    return None


def _asides(say: Voice, state: SoloState) -> list[str]:
    view, asides = state.view, []
    if view.insurance is not Insurance.NOT_OFFERED and state.move_number == 1:
        asides.append(say("The dealer checked: no blackjack."))
    if state.balance < view.bet and (out := view.legal_actions - view.affordable_actions(state.balance)):
        asides.append(
            say.plural(
                "{moves} would take {n} chip, more than you have.",
                "{moves} would take {n} chips, more than you have.",
                view.bet,
                moves=words.either(say, out),
            )
        )
    return asides


def _money(say: Voice, view: View, balance: int) -> str:
    stakes = " + ".join([say.number(hand.stake(view.bet)) for hand in view.hands])
    amounts = [(say.label("amount", "Bet"), stakes)]
    if view.insurance is Insurance.TAKEN:
        amounts.append((say.label("amount", "Insurance"), say.signed(view.insurance_net)))
    if view.is_over:
        amounts.append((say.label("amount", "Net"), say.signed(view.net)))
    amounts.append((say.label("amount", "Balance"), say.number(balance)))
    return " · ".join([f"{name}\u00a0**{amount}**" for name, amount in amounts])

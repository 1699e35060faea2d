"""One player's hand against the dealer, as the solo table and an event's run both show it."""

import discord

from blackjack.game.view import Action, Insurance, Verdict, View
from cogs.core import results, words
from cogs.core.cards import MARKS, card_lines, rules_line
from cogs.core.faces import Faces
from cogs.core.message import BLUE, GREEN, GREY, RED, File
from cogs.core.voice import Voice

_COLOURS = {Verdict.WIN: GREEN, Verdict.PUSH: GREY, Verdict.LOSS: RED}


def hand_embed(say: Voice, view: View, faces: Faces, picture: File | None, below: list[str]) -> discord.Embed:
    cards = _cards_above_picture(say, view, faces) if picture else card_lines(say, view, faces)
    embed = discord.Embed(
        description="\n".join([*cards, *below]), colour=_COLOURS[view.verdict] if view.is_over else BLUE
    )
    embed.set_footer(text=rules_line(say, view))
    if picture:
        embed.set_image(url=picture.url)
    return embed


def hand_status(say: Voice, view: View, move_number: int, balance: int, balance_name: str) -> list[str]:
    """The result, the chips, and what the player needs to know for their next move."""
    money = [_money(say, view, balance, balance_name)] if view.bet else []
    if view.insurance is Insurance.OFFERED:
        return [*money, _insurance_offer(say, view, balance)]
    if not view.is_over:
        return [*money, *_asides(say, view, move_number, balance)]
    return [f"### {MARKS[view.verdict]} {results.headline(say, view)}", *money]


def _cards_above_picture(say: Voice, view: View, faces: Faces) -> list[str]:
    """Of split hands, only the one in play. The picture and its alt text have them all."""
    dealer, *hands = card_lines(say, view, faces, large=False)
    return [dealer, *(line for index, line in enumerate(hands) if len(hands) == 1 or index == view.active)]


def _insurance_offer(say: Voice, view: View, balance: int) -> str:
    cost = view.cost(Action.INSURE)
    if not view.bet and results.is_even_money(view):
        return say("**Even money?** Insurance makes your blackjack a sure win, but a smaller one.")
    if not view.bet:
        return say("**Insurance?** It is an extra bet that the dealer has blackjack.")
    if cost > balance:
        return say.plural(
            "Insurance would cost {n} chip, more than you have. Press **No insurance** to continue.",
            "Insurance would cost {n} chips, more than you have. Press **No insurance** to continue.",
            cost,
        )
    if results.is_even_money(view):
        return say.plural(
            "**Even money?** Insure your blackjack, and you are sure to win {n} chip.",
            "**Even money?** Insure your blackjack, and you are sure to win {n} chips.",
            2 * cost,
        )
    return say.plural(
        "**Insurance?** It costs {n} chip, and pays twice as much if the dealer has blackjack.",
        "**Insurance?** It costs {n} chips, and pays twice as much if the dealer has blackjack.",
        cost,
    )


def _asides(say: Voice, view: View, move_number: int, balance: int) -> list[str]:
    asides = []
    if view.insurance is not Insurance.NOT_OFFERED and move_number == 1:
        asides.append(say("The dealer checked: no blackjack."))
    if balance < view.bet and (out := view.legal_actions - view.affordable_actions(balance)):
        asides.append(
            say.plural(
                "{moves} would cost {n} chip, more than you have.",
                "{moves} would cost {n} chips, more than you have.",
                view.bet,
                moves=words.either(say, out),
            )
        )
    return asides


def _money(say: Voice, view: View, balance: int, balance_name: str) -> str:
    stakes = " + ".join([say.number(hand.stake(view.bet)) for hand in view.hands])
    amounts = [(say.label("amount", "Bet"), stakes)]
    if view.insurance is Insurance.TAKEN:
        amounts.append((say.label("amount", "Insurance"), say.signed(view.insurance_net)))
    if view.is_over:
        # Translators: chips won minus chips lost. It can be negative, so avoid the word for profit.
        amounts.append((say.label("amount", "Net"), say.signed(view.net)))
    amounts.append((balance_name, say.number(balance)))
    return " · ".join([f"{name}\u00a0**{amount}**" for name, amount in amounts])

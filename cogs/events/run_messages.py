"""An entrant's run, which is the solo table with an event's chips and buttons."""

import discord
from discord import ButtonStyle

from blackjack.events.bank import LIMITS
from blackjack.events.play import RunState
from blackjack.game.view import Action, Insurance
from cogs.core import words
from cogs.core.betting import bet_modal
from cogs.core.buttons import Button, Modal
from cogs.core.cards import casino_rules_line
from cogs.core.faces import Faces
from cogs.core.message import BLUE, GREY, File, Message
from cogs.core.voice import Voice
from cogs.events import controls
from cogs.events.messages import rank_line, standings_button, unplayed_cost
from cogs.solo.buttons import move_rows
from cogs.solo.hand import hand_embed, hand_status


def run_message(say: Voice, run: RunState, faces: Faces, picture: File | None = None) -> Message:
    if run.view:
        status = hand_status(say, run.view, run.move_number, run.chips, say.label("amount", "Event chips"))
        embed = hand_embed(say, run.view, faces, picture, [*status, *_way_on(say, run)])
    else:
        lines = [*_without_cards(say, run), *_way_on(say, run)]
        embed = discord.Embed(description="\n".join(lines), colour=GREY if run.finished else BLUE)
        embed.set_footer(text=casino_rules_line(say, run.rules))
    number = run.dealt if run.view else run.dealt + 1
    embed.set_author(name=say("Event · Hand {number} of {count}", number=number, count=run.hands))
    note = say("This message was out of date, so your new bet was not placed.") if run.bet_too_late else None
    return Message(note, embed, _buttons(say, run), picture)


def ask_bet(say: Voice, press: controls.AskBet) -> Modal:
    return bet_modal(
        say, controls.TypedBet(press.event, press.last_hand), limits=(LIMITS.min_bet, press.most)
    )


def _without_cards(say: Voice, run: RunState) -> list[str]:
    lines = []
    if run.void:
        lines.append(say("The bot's data was restored from a backup, so your last hand doesn't count."))
    if run.finished:
        return lines
    return [
        *lines,
        say.plural("### You have {n} event chip", "### You have {n} event chips", run.chips),
        # Translators: {when} is "in 2 days".
        say("You can stop and come back. The event ends {when}.", when=words.soon(run.ends)),
        unplayed_cost(say),
    ]


def _way_on(say: Voice, run: RunState) -> list[str]:
    if run.in_mid_hand:
        return []
    if not run.finished:
        return [say("Press **Deal** to bet **{amount}**.", amount=run.next_bet)]
    lines = [say("### The event is over") if run.event_is_over else say("### Your run is over")]
    if run.by_clock:
        lines.append(say("Time ran out, so I finished this hand for you."))
    if not run.dealt:
        lines.append(say("You didn't play a hand, so you aren't in the standings."))
    elif run.charged:
        lines.append(
            say.plural(
                "The hands that you didn't play cost you {n} chip.",
                "The hands that you didn't play cost you {n} chips.",
                run.charged,
            )
        )
    elif run.dealt < run.hands:
        lines.append(say("You don't have enough chips for the smallest bet."))
    if run.rank:
        lines.append(rank_line(say, run.rank, run.entrants, run.chips - run.charged))
    if not run.event_is_over:
        lines.append(
            say("The event ends {when}. Until then, your rank can change.", when=words.soon(run.ends))
        )
    return lines


def _buttons(say: Voice, run: RunState) -> list[list[Button]]:
    """They keep their places from before the first hand, so that a second tap never lands on a move."""
    view = run.view
    can_deal = not (run.in_mid_hand or run.finished)

    def control(action: Action) -> controls.Move:
        return controls.Move(action, run.event, run.hand_id, run.move_number)

    rows = move_rows(
        say,
        control,
        view.affordable_actions(run.chips) if view else frozenset(),
        casino=True,
        insurance=view is not None and view.insurance is not Insurance.NOT_OFFERED,
    )
    rows[0] += [
        Button(
            # Translators: a verb: give out the cards. Not a bargain, and not just "give".
            say.label("button", "Deal"),
            controls.Deal(run.event, run.hand_id),
            can_deal,
            ButtonStyle.success,
        ),
        Button(
            # Translators: check that the cards were shuffled and dealt fairly.
            say.label("button", "Check deal"),
            controls.CheckDeal(run.hand_id),
            bool(view and view.is_over),
        ),
    ]
    ask = controls.AskBet(run.event, run.hand_id, min(run.chips, LIMITS.max_bet))
    return [
        *rows,
        [Button(say.label("button", "Change bet"), ask, can_deal), standings_button(say, run.event)],
    ]

"""A shared table's buttons. Everyone sees the same ones, and each acts on the presser's own hand.

From the first deal on, each keeps its place and is only switched on or off, so that a second tap never
lands on another that stakes chips. Their ids stay the same for a whole round, as Discord refuses a
click on an id that the message no longer has.
"""

import discord
from discord import ButtonStyle

from blackjack.game.view import Action, Insurance
from blackjack.model import Phase
from blackjack.shared.state import SharedState
from cogs.core import words
from cogs.core.buttons import Button, parse_custom_id
from cogs.core.voice import Voice
from cogs.practice.controls import TableHint, TableReview
from cogs.shared import controls
from cogs.wallet.controls import CheckTableDeal


def rows(say: Voice, state: SharedState) -> list[list[Button]]:
    if state.closed:
        return []
    if state.phase is Phase.PODIUM:
        rematch = Button(
            # Translators: play another tournament.
            say.label("button", "Rematch"),
            controls.Rematch(state.id),
            style=ButtonStyle.success,
        )
        return [[_coach(say, state), rematch] if state.views else [rematch]]
    if not state.views:
        return [_betting(say, state)]
    this_round, first = (state.id, state.number), state.views[0]
    possible = {action for view in state.views for action in view.legal_actions}

    def move(action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(words.move(say, action), controls.Move(action, *this_round), action in possible, style)

    grid = [
        _betting(say, state),
        [move(Action.DOUBLE), move(Action.SPLIT), move(Action.SURRENDER)],
        [move(Action.HIT, ButtonStyle.primary), move(Action.STAND, ButtonStyle.primary), _coach(say, state)],
    ]
    if first.insurance is not Insurance.NOT_OFFERED:
        grid.append([move(Action.INSURE), move(Action.DECLINE_INSURANCE, ButtonStyle.primary)])
    return grid


def change_bet(say: Voice, table_id: int, *, enabled: bool = True) -> Button:
    return Button(say.label("button", "Change bet"), controls.AskBet(table_id), enabled)


def moves_shown(message: discord.Message | None) -> int:
    """How many moves are in Discord's copy of the table. Deal carries that, while it is switched off."""
    for row in message.components if message else ():
        for button in getattr(row, "children", ()):
            verb, numbers = parse_custom_id(button.custom_id or "")
            if verb == "table_deal":
                return numbers[-1]
    return 0


def _betting(say: Voice, state: SharedState) -> list[Button]:
    is_open, entering = state.phase is not Phase.PLAYING, state.phase is Phase.ENTRY
    if state.is_tournament:
        can_deal = entering and sum(map(state.lists, state.players)) > 1
    else:
        can_deal = is_open and any(player.has_bet for player in state.players)
    if entering:
        join = Button(say.label("button", "Join"), controls.Enter(state.id), style=ButtonStyle.success)
    else:
        # Translators: Bet is a verb here. It places the same bet as last time.
        bet = say.label("button", "Bet")
        label = bet if state.is_tournament else say.label("button", "Join")
        join = Button(label, controls.Join(state.id, state.number), is_open, ButtonStyle.success)
    return [
        join,
        change_bet(say, state.id, enabled=is_open and not entering),
        Button(say.label("button", "Leave"), controls.Leave(state.id), is_open),
        Button(
            say.label("button", "Deal"),
            controls.Deal(state.id, state.number, state.move_count),
            can_deal,
            ButtonStyle.primary,
        ),
    ]


def _coach(say: Voice, state: SharedState) -> Button:
    this_round, playing = (state.id, state.number), state.phase is Phase.PLAYING
    if state.is_tournament:
        # Its hands aren't graded, as the right play depends on the standings.
        return Button(say.label("button", "Check deal"), CheckTableDeal(*this_round), not playing)
    if playing:
        return Button(say.label("button", "Hint"), TableHint(*this_round), state.hints)
    return Button(say.label("button", "Review"), TableReview(*this_round))

"""A solo table's buttons. They keep their places for the whole round, and only those that work are lit."""

from collections.abc import Callable

from discord import ButtonStyle

from blackjack.game.view import Action, Insurance
from blackjack.model import Kind
from blackjack.solo.state import Notice, SoloState
from cogs.core import words
from cogs.core.buttons import Button, Control
from cogs.core.voice import Voice
from cogs.practice.controls import Hint, Review
from cogs.solo import controls
from cogs.wallet.messages import earn_button


def buttons(say: Voice, state: SoloState) -> list[list[Button]]:
    view, this_round = state.view, (state.round_id, state.move_number)
    open_moves = frozenset() if state.void else view.affordable_actions(state.balance)
    if view.is_over:
        coach = Button(say.label("button", "Review"), Review(*this_round))
    else:
        coach = Button(say.label("button", "Hint"), Hint(*this_round), state.hints and not state.void)
    rows = move_rows(
        say,
        lambda action: controls.Move(action, *this_round),
        open_moves,
        casino=Kind.of(view) is not Kind.CLASSIC,
        insurance=view.insurance is not Insurance.NOT_OFFERED,
    )
    rows[0] += [_deal(say, state), coach]
    if _offers_daily(state):
        # In place of moves that are over. A row of its own would move a bet under a second tap on Stand.
        claim = controls.ClaimDaily(*this_round)
        rows[1] = [Button(say.label("button", "Daily chips"), claim, state.can_claim, ButtonStyle.success)]
        rows[1] += [earn_button(say)] if state.earnable else []
    if view.bet:
        # There from the deal: a row added at the end would put a bet under a second tap.
        rows.append([*_ways_to_bet(say, state), _change_bet(say, state)])
    elif view.is_over:
        # A fifth button takes a second line of a phone. A stray tap on this one only opens a box.
        rows[0].append(earn_button(say) if state.earnable else _change_bet(say, state))
    return rows


def move_rows(
    say: Voice, control: Callable[[Action], Control], lit: frozenset[Action], *, casino: bool, insurance: bool
) -> list[list[Button]]:
    """The first row has room for two more buttons."""

    def move(action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(words.move(say, action), control(action), action in lit, style)

    rows = [[move(Action.HIT, ButtonStyle.primary), move(Action.STAND, ButtonStyle.primary)]]
    if casino:
        rows.append([move(Action.DOUBLE), move(Action.SPLIT), move(Action.SURRENDER)])
    if insurance:
        rows.append([move(Action.INSURE), move(Action.DECLINE_INSURANCE, ButtonStyle.primary)])
    return rows


def bet_numbers(state: SoloState) -> tuple[int, int, int, int]:
    return state.round_id, state.user_id, state.settings.min_bet, state.settings.max_bet


def _change_bet(say: Voice, state: SoloState) -> Button:
    style = ButtonStyle.success if state.must_change_bet else ButtonStyle.secondary
    enabled = state.view.is_over and state.suggested_bet is not None
    return Button(say.label("button", "Change bet"), controls.AskBet(*bet_numbers(state)), enabled, style)


def _deal(say: Voice, state: SoloState) -> Button:
    view, this_round = state.view, (state.round_id, state.move_number)
    if state.seated:
        # Nothing redraws this table when they leave the other, so one button has to stay lit.
        return Button(say.label("button", "Refresh"), controls.Fetch(state.round_id))
    claim_first = state.is_broke and state.can_claim
    if view.is_over and view.bet and state.suggested_bet is None and not claim_first:
        return Button(
            # Translators: play a round with no bet.
            say.label("button", "Play free"),
            controls.DealFree(*this_round),
            style=ButtonStyle.success,
        )
    enabled = view.is_over and (not view.bet or state.can_stake(view.bet))
    return Button(say.label("button", "Deal"), controls.Deal(*this_round), enabled, ButtonStyle.success)


def _offers_daily(state: SoloState) -> bool:
    """Once pressed, the button stays where it is, unlit."""
    if not (state.view.bet and state.view.is_over and state.daily_chips):
        return False
    return state.can_claim or state.is_broke or state.note is Notice.DAILY_CLAIMED


def _ways_to_bet(say: Voice, state: SoloState) -> list[Button]:
    view, this_round = state.view, (state.round_id, state.move_number)
    # A claim changes the message's height, which could slide one of these under a second tap.
    if state.is_broke or (view.is_over and state.note is Notice.DAILY_CLAIMED):
        return []
    return [
        Button(f"{times} ({say.number(stake)})", deal(*this_round), view.is_over and state.can_stake(stake))
        for times, deal, stake in (
            ("½", controls.DealHalf, view.bet // 2),
            ("2×", controls.DealTwice, view.bet * 2),
        )
    ]

"""What /train and /challenge share: the move buttons, in the places that they have at a table."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from blackjack.game.view import Action, Insurance, View
from blackjack.model import Kind
from cogs.core import words
from cogs.core.buttons import Button, Control
from cogs.core.voice import Voice

_FIRST_ROW, _SECOND_ROW = (Action.HIT, Action.STAND), (Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_INSURANCE = (Action.INSURE, Action.DECLINE_INSURANCE)
MOVES = _FIRST_ROW + _SECOND_ROW


def buttons(
    say: Voice,
    view: View,
    answer: Callable[[Action], Control],
    extras: Sequence[Button] = (),
    *,
    answered: bool = False,
) -> list[list[Button]]:
    def move(action: Action, style: ButtonStyle) -> Button:
        enabled = action in view.legal_actions and not answered
        return Button(words.move(say, action), answer(action), enabled, style)

    if view.insurance is Insurance.OFFERED:
        return [[move(action, ButtonStyle.primary) for action in _INSURANCE], list(extras)]
    rows = [[*(move(action, ButtonStyle.primary) for action in _FIRST_ROW), *extras]]
    if Kind.of(view) is not Kind.CLASSIC:
        rows.append([move(action, ButtonStyle.secondary) for action in _SECOND_ROW])
    return rows

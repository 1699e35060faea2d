"""The Hi-Lo count, the average shoe behind a true count, and the count at which two moves are worth the same.

docs/coach.md says which shoe that is.
"""

from collections.abc import Callable
from dataclasses import replace

from blackjack.coach.position import ACE, CARDS, TEN, Position, full_shoe
from blackjack.coach.values import insurance_value, values_in
from blackjack.game.cards import DECK
from blackjack.game.round import Round
from blackjack.game.view import Action, Insurance, View

HI_LO = {card: -1 if card in (ACE, TEN) else 1 if card <= 6 else 0 for card in CARDS}
"""By a card's points: what seeing it adds to the running count."""
FURTHEST = 10
"""No index is sought beyond this true count, on either side."""

_SHOE_LEFT = 2 / 3
"""About the average over a shoe that is dealt to its usual depth."""
_CLOSE_ENOUGH = 0.001


def true_count_index(round_: Round | View, move: Action, other: Action) -> float | None:
    """The Hi-Lo true count at which two moves are worth the same, or None if that is beyond ±10.

    It is for the hand in play, or for the insurance choice. The count includes every card on the table.
    """
    view = round_.view if isinstance(round_, Round) else round_
    for action in (move, other):
        if action not in view.legal_actions:
            legal = ", ".join(sorted(view.legal_actions)) or "none"
            raise ValueError(f"{action} is not a legal move now. The legal moves are: {legal}.")
    if move == other:
        raise ValueError(f"An index compares two different moves, but both are {move}.")

    def lead(count: float) -> float:
        values = values_at(view, count)
        return values[move] - values[other]

    return crossing(lead)


def values_at(view: View, true_count: float) -> dict[Action, float]:
    """Each legal move's value at this count. Those of the insurance choice are for the side bet alone."""
    position = at_count(Position.of(view), true_count)
    if view.insurance is Insurance.OFFERED:
        return {Action.INSURE: insurance_value(position), Action.DECLINE_INSURANCE: 0.0}
    return values_in(view, position)


def at_count(position: Position, true_count: float) -> Position:
    """The same hand, later in the shoe. Cards that count alike have left it in proportion."""
    unseen = dict(zip(CARDS, position.unseen, strict=True))
    before = {tag: sum(unseen[card] for card in CARDS if HI_LO[card] == tag) for tag in (-1, 0, 1)}
    size = min(_SHOE_LEFT * sum(full_shoe(position.rules.decks)), sum(position.unseen))
    neutral = before[0] * size / sum(position.unseen)
    # A whole shoe counts 0, so the running count is how many more high cards than low ones are left.
    running = true_count * size / len(DECK)
    after = {-1: (size - neutral + running) / 2, 0: neutral, 1: (size - neutral - running) / 2}
    left = (n and n * after[HI_LO[card]] / before[HI_LO[card]] for card, n in unseen.items())
    return replace(position, unseen=tuple(left))


def crossing(lead: Callable[[float], float]) -> float | None:
    """The count at which `lead` is 0. It is nearly a straight line, so each chord lands close to that."""
    kept, newest = (-FURTHEST * 1.0, lead(-FURTHEST)), (FURTHEST * 1.0, lead(FURTHEST))
    if kept[1] * newest[1] >= 0:
        return None
    while True:
        (a, at_a), (b, at_b) = kept, newest
        count = b - at_b * (b - a) / (at_b - at_a)
        if abs(count - b) < _CLOSE_ENOUGH:
            return count
        found = lead(count)
        # Halving an end that stays keeps a curve from being approached from one side only.
        kept, newest = newest if found * at_b < 0 else (a, at_a / 2), (count, found)

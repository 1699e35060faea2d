"""The players at a shared table: a few lines for each seat, and the lists of who has bet or left."""

from collections.abc import Iterable

import discord

from blackjack.game.rules import MAX_SEATS
from blackjack.game.view import Hand, Insurance, Outcome, View
from blackjack.model import Phase
from blackjack.shared.state import Player, SharedState
from cogs.core import results, words
from cogs.core.cards import MARKS
from cogs.core.faces import Faces, write
from cogs.core.voice import Label, Voice

_NAME_LENGTH = 20
_WAITED_FOR, _READY, _TIMED_OUT, _AWAY, _GONE = "⏳", "✅", "⏰", "💤", "🚪"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_OUTCOMES = {
    Outcome.BLACKJACK: Label("one hand's result", "blackjack"),
    Outcome.BUST: Label("one hand's result", "bust"),
    Outcome.SURRENDERED: Label("one hand's result", "surrendered"),
}


def name_of(say: Voice, player: Player) -> str:
    name = player.name
    return words.plain(say, name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…")


def lines(say: Voice, state: SharedState, faces: Faces) -> Iterable[str]:
    for player in sorted(filter(state.lists, state.players), key=lambda player: player.place.rank):
        view = state.views[player.position] if player.position is not None else None
        if state.is_tournament:
            yield _standing(say, state, player, view)
        if not view:
            continue
        hands = [_hand(say, view, index, hand, faces) for index, hand in enumerate(view.hands)]
        if player.timed_out and view.is_over:  # Its heading's mark has become the result.
            hands[-1] += f" {_TIMED_OUT}"
        if not state.is_tournament:
            yield _heading(say, state, player, view)
        elif len(hands) > 1:
            yield _stake(say, view)
        else:  # Its heading is taken up by the rank and the chips.
            hands[0] += f" · {_stake(say, view)}"
        yield from hands


def _heading(say: Voice, state: SharedState, player: Player, view: View) -> str:
    heading = f"{_mark(player, view)} **{name_of(say, player)}** · {_stake(say, view)}"
    if not view.is_over or state.closed or player.turned_away:
        return heading
    # The result has taken the first mark's place. A list of these below would push seven seats off a phone.
    if player.gone:
        # Translators: this player has left the table.
        return f"{heading} · {_GONE}\u00a0{say.label('after a player and their result', 'left')}"
    if player.away:
        return f"{heading} {_AWAY}"
    return f"{heading} {_WAITED_FOR}" if player.is_awaited else heading


def _standing(say: Voice, state: SharedState, player: Player, view: View | None) -> str:
    name, place = f"**{name_of(say, player)}**", player.place
    if state.phase is Phase.ENTRY:
        return f"{_READY} {name}"
    line = f"{name} · {say.number(player.stack)}"
    if state.phase is Phase.PODIUM:
        start = _MEDALS[place.rank] if place.has_medal else f"{place.rank}\\."
        return f"{start} {line} {_AWAY}" if place.missed_hands else f"{start} {line}"
    if player.gone:
        mark = _GONE
    elif view and not view.is_over:
        mark = _mark(player, view)
    else:
        mark = _AWAY if player.away else _READY if player.has_bet else _WAITED_FOR
    return f"{mark} {place.rank}. {line}"


def _mark(player: Player, view: View) -> str:
    if view.is_over:
        return MARKS[view.verdict]
    return _AWAY if player.away else _WAITED_FOR if view.legal_actions else _READY


def _stake(say: Voice, view: View) -> str:
    stakes = "\u00a0+\u00a0".join([say.number(hand.stake(view.bet)) for hand in view.hands])
    parts = [say.label("at a shared table", "bet\u00a0{amount}", amount=stakes)]
    if view.insurance is Insurance.TAKEN:
        parts.append(say.label("at a shared table", "insured"))
    if view.is_over:
        parts.append(f"**{say.signed(view.net)}**")
    return " · ".join(parts)


def _hand(say: Voice, view: View, index: int, hand: Hand, faces: Faces) -> str:
    parts, is_split = [f"{write(hand.cards, faces)} **{words.total(say, hand.cards)}**"], len(view.hands) > 1
    if hand.doubled:
        parts.append(say.label("hand", "doubled"))
    if is_split and (result := results.in_a_word(say, hand)):
        parts.append(result)
    elif hand.outcome in _OUTCOMES:
        parts.append(say.label(*_OUTCOMES[hand.outcome]))
    return " · ".join(parts) + (" 👈" if is_split and index == view.active else "")


def add_lists(say: Voice, state: SharedState, embed: discord.Embed) -> None:
    def add(title: str, players: list[Player], *, with_bets: bool = True) -> None:
        names = [name_of(say, p) + (f" **{say.number(p.amount)}**" if with_bets else "") for p in players]
        # Last round's seven and seven who sat it out could overrun one field.
        for start in range(0, len(names), MAX_SEATS):
            unbroken = [name.replace(" ", "\u00a0") for name in names[start : start + MAX_SEATS]]
            embed.add_field(name=title, value=" · ".join(unbroken), inline=False)

    add(
        say.label("heading over players and their bets", "🚫 Too few chips, or a bet outside the limits"),
        [player for player in state.players if player.turned_away],
    )
    if state.closed or state.phase in (Phase.PLAYING, Phase.PODIUM):
        return
    # Every player's amount is on show, so that Join never bets a surprise.
    others = [p for p in state.players if not (p.gone or p.has_bet) and _needs_amount(state, p)]
    if not state.is_tournament:
        placed = [player for player in state.players if player.has_bet]
        add(say.label("heading over players and their bets", "✅ In the next round"), placed)
        add(say.label("heading over players and their bets", "Their bet if they join"), others)
    elif state.views:
        add(say.label("heading over players and their bets", "Their bet if they press Bet"), others)
    leavers = [
        player for player in state.players if player.gone and not (player.turned_away or state.lists(player))
    ]
    add(say.label("heading over players", "🚪 Left the table"), leavers, with_bets=False)


def _needs_amount(state: SharedState, player: Player) -> bool:
    """Unless their last hand shows it."""
    if player.position is None:
        return True
    view = state.views[player.position]
    return view.hands[0].stake(view.bet) != player.amount

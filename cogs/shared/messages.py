"""A shared table's one message: the dealer, each seat, and what the table is waiting for."""

from collections.abc import Iterable

import discord

from blackjack.game.rules import MAX_SEATS
from blackjack.game.view import Hand, Insurance, Outcome, View
from blackjack.model import Phase
from blackjack.shared.banks import SMALLEST_BET, STACK
from blackjack.shared.state import Player, SharedState
from cogs.core import words
from cogs.core.cards import MARKS, casino_rules_line
from cogs.core.faces import TEXT_FACES, Faces, write
from cogs.core.message import BLUE, GOLD, GREEN, GREY, Message
from cogs.core.voice import Label, Voice
from cogs.shared import buttons

_NAME_LENGTH = 20
# A little under Discord's limits, which count some characters twice.
_DESCRIPTION_ROOM, _EMBED_ROOM = 3_900, 5_700
_WAITED_FOR, _READY, _TIMED_OUT, _GONE = "⏳", "✅", "⏰", "🚪"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_OUTCOMES = {
    Outcome.BLACKJACK: Label("one hand's result", "blackjack"),
    Outcome.BUST: Label("one hand's result", "bust"),
    Outcome.SURRENDERED: Label("one hand's result", "surrendered"),
}


def table_message(say: Voice, state: SharedState, faces: Faces) -> Message:
    embed = _embed(say, state, faces)
    if len(embed.description or "") > _DESCRIPTION_ROOM or len(embed) > _EMBED_ROOM:
        embed = _embed(say, state, TEXT_FACES)  # An emoji takes up to forty characters.
    return Message(embed=embed, rows=buttons.rows(say, state), private=False)


def _embed(say: Voice, state: SharedState, faces: Faces) -> discord.Embed:
    lines = [*_dealer(say, state, faces), *_seats(say, state, faces), "", *_prompt(say, state)]
    colour = {Phase.PLAYING: BLUE, Phase.PODIUM: GOLD}.get(state.phase, GREY if state.closed else GREEN)
    embed = discord.Embed(title=_title(say, state), description="\n".join(lines).strip(), colour=colour)
    footer = [casino_rules_line(say, state.rules)]
    if turned_away := [player for player in state.players if player.turned_away]:
        why = say.label(
            "heading over players and their bets", "🚫 Not dealt in: short of chips, or outside the limits"
        )
        _add_group(say, embed, why, turned_away)
    if state.phase is Phase.BETTING and not state.closed:
        _add_bets(say, state, embed)
        # Under a result it takes the rules' place, so that seven seats still fit a phone.
        footer = [*([] if state.views else footer), say("Next round's hash: {hash}", hash=state.next_hash)]
    return embed.set_footer(text="\n".join(footer))


def _title(say: Voice, state: SharedState) -> str:
    if not state.hands:
        return say("Blackjack · Shared table")
    if state.phase is Phase.ENTRY:
        # Translators: a tournament's hands are its rounds.
        return say.plural("Tournament · {n} hand", "Tournament · {n} hands", state.hands)
    if state.phase is Phase.PODIUM:
        return say("Tournament · Final standings")
    if state.phase is Phase.PLAYING:
        return say("Tournament · Hand {number} of {count}", number=state.number, count=state.hands)
    left = state.hands - state.number
    return say.plural("Tournament · {n} hand left", "Tournament · {n} hands left", left)


def _name(say: Voice, player: Player) -> str:
    name = player.name
    return words.plain(say, name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…")


def _dealer(say: Voice, state: SharedState, faces: Faces) -> list[str]:
    if not state.views:
        return []
    view = state.views[0]
    return [f"### {words.dealer(say, view)} · {write(view.dealer, faces)}"]


def _seats(say: Voice, state: SharedState, faces: Faces) -> Iterable[str]:
    if state.hands:
        players = sorted(state.players, key=lambda player: player.rank)
    else:
        players = [player for player in state.players if player.position is not None]
    for player in players:
        view = state.views[player.position] if player.position is not None else None
        yield _standing(say, state, player, view) if state.hands else _heading(say, player, view)
        if view:
            hands = [_hand(say, view, index, hand, faces) for index, hand in enumerate(view.hands)]
            if state.hands:  # Its heading is taken up by the rank and the stack.
                hands[0] = " · ".join([hands[0], *_stake(say, view)])
            if player.timed_out and view.is_over:  # Its heading's mark has become the result.
                hands[-1] += f" {_TIMED_OUT}"
            yield from hands


def _heading(say: Voice, player: Player, view: View | None) -> str:
    assert view
    return " · ".join([f"{_mark(player, view)} **{_name(say, player)}**", *_stake(say, view)])


def _standing(say: Voice, state: SharedState, player: Player, view: View | None) -> str:
    name = f"**{_name(say, player)}**"
    if state.phase is Phase.ENTRY:
        return f"{_READY} {name}"
    if state.phase is Phase.PODIUM:
        is_won = any(each.has_won for each in state.players)
        medal = _MEDALS.get(player.rank) if is_won and (player.stack or player.has_won) else None
        start = medal or f"{player.rank}\\."
    elif player.gone:
        start = f"{_GONE} {player.rank}."
    elif view and not view.is_over:
        start = f"{_mark(player, view)} {player.rank}."
    else:
        start = f"{_READY if player.has_bet else _WAITED_FOR} {player.rank}."
    return f"{start} {name} · {say.number(player.stack)}"


def _mark(player: Player, view: View) -> str:
    if view.is_over:
        return MARKS[view.verdict]
    return _WAITED_FOR if view.legal_actions else _TIMED_OUT if player.timed_out else _READY


def _stake(say: Voice, view: View) -> list[str]:
    bet = say.label("at a shared table", "bet\u00a0{amount}", amount=view.bet)
    parts = [bet, say.label("at a shared table", "insured")] if view.insurance is Insurance.TAKEN else [bet]
    return [*parts, f"**{say.signed(view.net)}**"] if view.is_over else parts


def _hand(say: Voice, view: View, index: int, hand: Hand, faces: Faces) -> str:
    parts = [f"{write(hand.cards, faces)} **{words.total(say, hand.cards)}**"]
    if hand.doubled:
        parts.append(say.label("hand", "doubled"))
    if hand.outcome in _OUTCOMES:
        parts.append(say.label(*_OUTCOMES[hand.outcome]))
    return " · ".join(parts) + (" 👈" if index == view.active and len(view.hands) > 1 else "")


def _prompt(say: Voice, state: SharedState) -> list[str]:
    when = words.soon(state.deadline)
    if state.phase is Phase.PODIUM:
        return [_winners(say, state)]
    if state.closed:
        return [say("This table has closed. `/table` or `/tournament` opens another.")]
    if state.phase is Phase.ENTRY:
        return [
            say.plural(
                "Everyone gets {n} tournament chip, and the biggest stack at the end wins. "
                "Your own chips are safe.",
                "Everyone gets {n} tournament chips, and the biggest stack at the end wins. "
                "Your own chips are safe.",
                STACK,
            ),
            say.plural(
                "**Join** enters, up to {n} player. **Deal** starts it once there are two.",
                "**Join** enters, up to {n} players. **Deal** starts it once there are two.",
                MAX_SEATS,
            ),
        ]
    if state.phase is Phase.PLAYING:
        if any(view.insurance is Insurance.OFFERED for view in state.views):
            ask = say(
                "**Insurance?** It costs half your bet, and wins twice that if the dealer has blackjack."
            )
        else:
            ask = say("Everyone plays at the same time.")
        return [ask, _clock(say, state, when)]
    if state.hands:
        if state.views:
            ask = say(
                "**Join** repeats your bet, or **Change bet** in secret. If time runs out, you bet {amount}.",
                amount=SMALLEST_BET,
            )
        else:
            ask = say(
                "Bet in secret with **Join** or **Change bet**. If time runs out, you bet {amount}.",
                amount=SMALLEST_BET,
            )
        return [ask, _clock(say, state, when)]
    lines = [say("The last round was closed by a reset, so it doesn't count.")] * bool(
        state.number and not state.views
    )
    if state.views:
        lines.append(say("**Join** repeats your bet. Newcomers: **{amount}**.", amount=state.opening_bet))
    else:
        lines.append(
            say.plural(
                "**Join** bets **{amount}**. Up to {n} can play.",
                "**Join** bets **{amount}**. Up to {n} can play.",
                MAX_SEATS,
                amount=state.opening_bet,
            )
        )
    if state.is_idle:
        return [*lines, "-# " + say("With no bet, the table closes {when}.", when=when)]
    return [*lines, _clock(say, state, when)]


def _clock(say: Voice, state: SharedState, when: str) -> str:
    # The seconds are written out too, because a phone may not count the time down.
    if state.phase is Phase.PLAYING:
        # Translators: when time is up, the bot moves for whoever hasn't.
        text = say.plural(
            "{n} second a move: time's up {when}",
            "{n} seconds a move: time's up {when}",
            state.wait,
            when=when,
        )
    else:
        text = say.plural(
            "{n} second to bet: time's up {when}",
            "{n} seconds to bet: time's up {when}",
            state.wait,
            when=when,
        )
    return f"-# {text}"


def _winners(say: Voice, state: SharedState) -> str:
    names = [f"**{_name(say, player)}**" for player in state.players if player.has_won]
    if not names:
        return say("It ended before it could be won.")
    if len(names) == 1:
        return say("🏆 {name} wins the tournament!", name=names[0])
    return say("🏆 {names} share the win!", names=", ".join(names))


def _add_bets(say: Voice, state: SharedState, embed: discord.Embed) -> None:
    """Every player's amount is on show, so that Join never bets a surprise."""
    present = [player for player in state.players if not player.gone]
    if not state.hands:
        placed = [p for p in present if p.has_bet]
        _add_group(
            say, embed, say.label("heading over players and their bets", "✅ In the next deal"), placed
        )
    unshown = [p for p in present if not p.has_bet and not _shows_amount(state, p)]
    _add_group(say, embed, say.label("heading over players and their bets", "⏳ Join would bet"), unshown)


def _add_group(say: Voice, embed: discord.Embed, title: str, players: list[Player]) -> None:
    bets = [f"{_name(say, p)} **{say.number(p.amount)}**".replace(" ", "\u00a0") for p in players]
    # Last round's seven and seven who sat it out could overrun one field.
    for start in range(0, len(bets), MAX_SEATS):
        embed.add_field(name=title, value=" · ".join(bets[start : start + MAX_SEATS]), inline=False)


def _shows_amount(state: SharedState, player: Player) -> bool:
    return player.position is not None and state.views[player.position].bet == player.amount


def moved(say: Voice) -> Message:
    return Message(say("This table has moved to a newer message."), private=False)


def without_buttons(message: discord.Message) -> Message:
    return Message(message.content or None, message.embeds[0] if message.embeds else None, private=False)


def brought_back(say: Voice) -> Message:
    return Message(
        say(
            "You already have a table here, so I brought it back. Its bets and clock are unchanged. "
            "To open another, first press **Leave** between rounds."
        )
    )


def in_the_rematch(say: Voice) -> Message:
    return Message(say("You're in the rematch. It has a message of its own, further down."))


def forfeited(say: Voice) -> Message:
    return Message(say("You've left the tournament."))


def bet_placed(say: Voice, amount: int) -> Message:
    return Message(say.plural("Your bet is **{n} chip**.", "Your bet is **{n} chips**.", amount))

"""The lines under a shared table's seats: what to press, how long there is, and how it ended."""

from blackjack.game.rules import MAX_SEATS
from blackjack.game.view import Insurance
from blackjack.model import Phase
from blackjack.shared.banks import SMALLEST_BET, STACK
from blackjack.shared.standings import Ending
from blackjack.shared.state import SharedState
from cogs.core import words
from cogs.core.voice import Voice
from cogs.shared.refusals import table_closed
from cogs.shared.seats import name_of


def lines(say: Voice, state: SharedState) -> list[str]:
    if state.phase is Phase.PODIUM:
        return _ending(say, state)
    if state.closed:
        return [table_closed(say)]
    if state.phase is Phase.ENTRY:
        return _entry(say)
    if state.phase is Phase.PLAYING:
        asked = [_playing(say, state)]
    else:
        asked = _tournament_betting(say, state) if state.is_tournament else _betting(say, state)
    if any(player.away and not player.gone and state.lists(player) for player in state.players):
        # Translators: said to players marked 💤, who let their time run out.
        asked.append(_small(say("💤 Away? Press any button to come back.")))
    return [*asked, _small(_clock(say, state))]


def _entry(say: Voice) -> list[str]:
    return [
        say.plural(
            "Everyone gets {n} tournament chip. Whoever has the most at the end wins. "
            "Your own chips are safe.",
            "Everyone gets {n} tournament chips. Whoever has the most at the end wins. "
            "Your own chips are safe.",
            STACK,
        ),
        say.plural(
            "Press **Join** to enter (up to {n} player). "
            "When two players have joined, press **Deal** to start.",
            "Press **Join** to enter (up to {n} players). "
            "When two players have joined, press **Deal** to start.",
            MAX_SEATS,
        ),
    ]


def _playing(say: Voice, state: SharedState) -> str:
    if any(view.insurance is Insurance.OFFERED for view in state.views):
        return say("**Insurance?** It costs half your bet, and pays 2:1 if the dealer has blackjack.")
    return say("Everyone plays at the same time.")


def _tournament_betting(say: Voice, state: SharedState) -> list[str]:
    if state.views:
        ask = say("Press **Bet** to repeat your bet, or press **Change bet**. Bets are secret.")
    else:
        ask = say(
            "Press **Bet** to bet **{amount}**, or press **Change bet**. Bets are secret.",
            amount=state.opening_bet,
        )
    if any(player.has_bet for player in state.players):
        return [ask, _small(say("If you don't bet in time, your bet is {amount}.", amount=SMALLEST_BET))]
    return [ask, _small(say("If nobody bets in time, the tournament ends."))]


def _betting(say: Voice, state: SharedState) -> list[str]:
    amount, asked = state.opening_bet, []
    if state.views:
        asked.append(say("Press **Join** to repeat your bet. New players bet **{amount}**.", amount=amount))
    else:
        if state.number:
            asked.append(say("Chips were reset during the last round, so that round doesn't count."))
        asked.append(
            say.plural(
                "Press **Join** to bet **{amount}** (up to {n} player).",
                "Press **Join** to bet **{amount}** (up to {n} players).",
                MAX_SEATS,
                amount=amount,
            )
        )
    if any(player.is_awaited for player in state.players):
        asked.append(say("Waiting for the players marked ⏳."))
    if not state.is_idle:
        # Translators: said to those who have placed a bet. Deal gives out the cards at once.
        asked.append(say("If you have joined, press **Deal** to start now."))
    return asked


def _clock(say: Voice, state: SharedState) -> str:
    # The seconds are written out too, because a phone may not count the time down.
    when = words.soon(state.deadline)
    if state.is_idle:
        return say("If nobody bets, the table closes {when}.", when=when)
    if state.phase is Phase.PLAYING:
        # Translators: {when} reads like "in 20 seconds". The bot then moves for whoever hasn't.
        return say.plural(
            "{n} second to move. Time is up {when}.",
            "{n} seconds to move. Time is up {when}.",
            state.wait,
            when=when,
        )
    return say.plural(
        "{n} second to bet. Time is up {when}.",
        "{n} seconds to bet. Time is up {when}.",
        state.wait,
        when=when,
    )


def _ending(say: Voice, state: SharedState) -> list[str]:
    # Translators: a ranked tournament counts for the players' stats, the leaderboard and medals.
    unranked = say("This tournament isn't ranked.")
    if state.ending is Ending.ABANDONED:
        return [say("Nobody bet in time, so the tournament ended early."), unranked]
    names = [f"**{name_of(say, player)}**" for player in state.players if player.place.has_won]
    if not names:
        return [say("The tournament ended without a winner."), unranked]
    if len(names) == 1:
        told = [say("🏆 {name} wins the tournament!", name=names[0])]
    else:
        told = [say("🏆 {names} share the win!", names=", ".join(names))]
    if state.ending is not Ending.RANKED:
        why = say(
            "A tournament is ranked only if the winner and one other player each play at least half of the "
            "hands."
        )
        told += [unranked, _small(why)]
    if any(player.place.missed_hands for player in state.players):
        told.append(
            _small(say("💤 These players missed more than half of the hands, so they rank below the others."))
        )
    return told


def _small(line: str) -> str:
    return f"-# {line}"

"""A stored round, dealt and played again. Play, the coach and the audit all see it through this."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from blackjack.coach.advice import Decision
from blackjack.db.records import Move, SeatMove, StoredRound
from blackjack.game.deal import Deal
from blackjack.game.round import Round
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds, Shoe
from blackjack.game.view import View
from blackjack.model import Status


def live_deal(rules: Rules, seeds: Seeds, bets: tuple[int, ...], moves: tuple[SeatMove, ...]) -> Deal:
    """A table's deal after these moves. Every press asks, so it goes on from its last answer."""
    reached = _reached(rules, seeds, bets)
    made, deal = reached[-1]
    if moves[: len(made)] != made:  # An older snapshot, or a move that was rolled back.
        made, deal = reached[0]
    deal = _play(deal, moves[len(made) :])[-1]
    reached[-1] = moves, deal
    return deal


@lru_cache(maxsize=256)
def _reached(rules: Rules, seeds: Seeds, bets: tuple[int, ...]) -> list[tuple[tuple[SeatMove, ...], Deal]]:
    """The deal as it began, and as last asked for. Threads share it, so its shoe is shuffled whole."""
    return [((), Deal.start(rules, Shoe(rules.decks, seeds)[:], bets))] * 2


def _play(deal: Deal, moves: Iterable[tuple[int, Move]]) -> list[Deal]:
    states = [deal]
    for seat, move in moves:
        states.append(states[-1].play(seat, move.action))
    return states


def replay(stored: StoredRound) -> list[Round]:
    """The state before each of this player's own moves, and last the state that the round is in now."""
    seat, bets, moves = stored.share or (0, (stored.bet,), [(0, move) for move in stored.moves])
    *earlier, last = _play(Deal.start(stored.rules, Shoe(stored.rules.decks, stored.seeds), bets), moves)
    own = [state for state, (mover, _) in zip(earlier, moves, strict=True) if mover == seat]
    return [Round.at(state, seat) for state in (*own, last)]


def view_of(stored: StoredRound) -> View:
    return stored.final or replay(stored)[-1].view


def decisions_of(stored: StoredRound) -> dict[int, Decision]:
    """By the number of each move. One that a table's clock made was no decision of the player's."""
    views = [state.view for state in replay(stored)]
    return {
        number: Decision(view, view.affordable_actions(0) if move.short else view.legal_actions, move.action)
        for number, (view, move) in enumerate(zip(views, stored.moves, strict=False))
        if not move.by_clock
    }


def note_view(stored: StoredRound, view: View) -> None:
    """Keep what the round's new state has staked and, once it is over, its result."""
    stored.staked = view.staked
    if view.is_over:
        stored.status, stored.final, stored.net = Status.FINISHED, view, view.net


def mismatches(stored: StoredRound, round_: Round) -> Iterator[str]:
    """For an audit: each way in which what is stored isn't what the round replays to."""
    view = round_.view
    if view.is_over != (stored.status is Status.FINISHED):
        yield f"is stored as {stored.status}, but replays as {'over' if view.is_over else 'in play'}"
    elif stored.final != (view if view.is_over else None):
        yield "replays to other cards or outcomes than those stored"
    if (stored.staked, stored.net) != (view.staked, round_.net):
        yield f"has stake {stored.staked} and net {stored.net}, but replays to {view.staked} and {round_.net}"

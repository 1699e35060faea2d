"""Gathers what the coach needs to see. The thinking is done elsewhere, outside any transaction."""

from dataclasses import dataclass

from blackjack.coach.advice import PlayedRound
from blackjack.db.queries import accounts, grading, rounds, servers, stats
from blackjack.db.records import StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.deal import shared_rules
from blackjack.game.rules import CLASSIC, Rules
from blackjack.game.view import Action, View
from blackjack.model import Kind, Status
from blackjack.practice.refusals import HintsOff, NothingToReview
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_round
from blackjack.wallet.fairness import Proof, proof
from blackjack.wallet.refusals import RoundNotOver, RoundOver, RoundVoided
from blackjack.wallet.replay import decisions_of, view_of

REVIEWED_ROUNDS = 50


@dataclass(frozen=True, slots=True)
class HandInPlay:
    view: View
    affordable: frozenset[Action]


@dataclass(frozen=True, slots=True)
class Review:
    played: PlayedRound
    proof: Proof
    timed_out: bool = False


@locks.player
def position(tx: Transaction, caller: Caller, round_id: int) -> HandInPlay:
    """For a Hint, after which the next move is not graded."""
    stored = own_round(tx, caller, round_id)
    if stored.status is not Status.OPEN:
        raise RoundVoided if stored.status is Status.VOID else RoundOver
    if not stored.hints:
        raise HintsOff
    view, balance = view_of(stored), accounts.load(tx, stored.wallet, caller.now).balance
    grading.note_hint(tx, stored.wallet, stored.id, len(stored.moves))
    return HandInPlay(view, view.affordable_actions(balance))


def review(tx: Transaction, caller: Caller, round_id: int) -> Review:
    stored = own_round(tx, caller, round_id)
    if stored.status is not Status.FINISHED:
        raise RoundVoided if stored.status is Status.VOID else RoundNotOver
    account = accounts.load(tx, stored.wallet, caller.now)
    return Review(played(stored), proof(stored, account), any(move.by_clock for move in stored.moves))


def recent_rounds(tx: Transaction, caller: Caller) -> dict[Kind, list[PlayedRound]]:
    accounts.load(tx, caller.wallet, caller.now)  # Ends a season that is over.
    # One extra, as the newest may still be open.
    finished = [stored for stored in rounds.recent(tx, caller.wallet, REVIEWED_ROUNDS + 1) if stored.final]
    by_kind: dict[Kind, list[PlayedRound]] = {}
    for stored in finished[:REVIEWED_ROUNDS]:
        by_kind.setdefault(stored.kind, []).append(played(stored))
    if Kind.CASINO in by_kind:
        # Only those that /stats still counts: a reset starts both again.
        del by_kind[Kind.CASINO][stats.get(tx, caller.wallet, Kind.CASINO).rounds :]
    if not any(by_kind.values()):
        raise NothingToReview
    return {kind: found for kind, found in by_kind.items() if found}


def table_rules(tx: Transaction, caller: Caller, kind: Kind | None) -> tuple[Kind, Rules]:
    """With no table named, the one that the player last sat at, under an open round's own rules."""
    rules = servers.load(tx, caller.wallet.guild_id)[0].rules
    if kind is None and (last := rounds.recent(tx, caller.wallet, 1)):
        kind = Kind.CLASSIC if last[0].kind is Kind.CLASSIC else Kind.CASINO
        if last[0].status is Status.OPEN:
            return kind, last[0].rules
        if last[0].share:
            return kind, shared_rules(rules)
    return (kind, CLASSIC) if kind is Kind.CLASSIC else (Kind.CASINO, rules)


def played(stored: StoredRound) -> PlayedRound:
    return PlayedRound(view_of(stored), tuple(decisions_of(stored).values()))

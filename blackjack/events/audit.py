"""Replays every run's hands against its stack, and counts every event's runs against its tallies."""

from collections.abc import Iterator

from blackjack.db.queries import runs, standings
from blackjack.db.queries.events import Stage
from blackjack.db.queries.runs import Run
from blackjack.db.records import StoredRound
from blackjack.db.transaction import Transaction
from blackjack.events import bank
from blackjack.model import Status, WalletId
from blackjack.wallet.replay import mismatches, replay

_EVERY_HAND = 2**31


def check_events(tx: Transaction) -> Iterator[str]:
    for wallet in runs.entrants(tx):
        try:
            problems = list(_check_entrant(tx, wallet))
        except (ValueError, KeyError, ArithmeticError) as error:
            problems = [f"an event's hand doesn't replay ({error})"]
        yield from (f"Player {wallet.user_id}, server {wallet.guild_id}: {problem}." for problem in problems)
    for guild_id, number in sorted(standings.miscounted(tx)):
        yield f"Server {guild_id}: the ranks of event {number} don't agree with its runs."


def _check_entrant(tx: Transaction, wallet: WalletId) -> Iterator[str]:
    hands = runs.hands_after(tx, wallet, 0, _EVERY_HAND)
    for run in runs.all_of(tx, wallet):
        own = [hand for number, hand in hands if number == run.event.number]
        yield from (f"in event {run.event.number}, {problem}" for problem in _check_run(run, own))


def _check_run(run: Run, hands: list[StoredRound]) -> Iterator[str]:
    for hand in hands:
        yield from (f"hand {hand.id} {problem}" for problem in mismatches(hand, replay(hand)[-1]))
        if not bank.LIMITS.allows(hand.bet):
            yield f"hand {hand.id} has a bet of {hand.bet}"
    dealt = sum(hand.status is not Status.VOID for hand in hands)
    if dealt != run.dealt or dealt > run.event.hands:
        yield f"the run counts {run.dealt} of {run.event.hands} hands, and has {dealt}"
    if [hand for hand in hands if hand.status is Status.OPEN] != ([run.hand] if run.open_hand else []):
        yield "a hand is open, and isn't the run's latest"
    if (run.open_hand and run.finished) or (run.event.stage is Stage.OVER and not run.finished):
        yield "the run was left unfinished"
    won = bank.STACK + sum(hand.net or 0 for hand in hands)
    due = won - (bank.charge_for(run.event.hands - dealt, won) if run.finished else 0)
    if (run.stack, run.stack + run.charged) != (due, won):
        yield f"the stack is {run.stack} after a charge of {run.charged}, but its hands leave {due}"

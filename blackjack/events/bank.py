"""Event chips: the third bank, beside the wallet and the tournament. It never touches the ledger."""

from blackjack.db.queries import runs
from blackjack.db.queries.runs import Run
from blackjack.db.records import Move
from blackjack.db.transaction import Transaction
from blackjack.game.deal import clock_move
from blackjack.game.view import View
from blackjack.model import ServerSettings, Status
from blackjack.wallet.replay import note_view, replay

STACK = 1_000
LIMITS = ServerSettings(min_bet=10, max_bet=500)
UNPLAYED_COST = 10


def spare_chips(run: Run) -> int:
    return run.stack - (run.open_hand.staked if run.open_hand else 0)


def next_bet(run: Run) -> int:
    """What Deal bets: the same as last time, or all that is left."""
    return min(run.hand.bet if run.hand else LIMITS.usual_bet, run.stack)


def settle(tx: Transaction, run: Run, view: View) -> None:
    """Bring the run and its latest hand in line with that hand's new state. The caller stores the hand."""
    assert run.hand
    note_view(run.hand, view)
    if view.is_over:
        stack = run.stack + view.net
        run.finished = run.dealt == run.event.hands or stack < LIMITS.min_bet
        runs.save(tx, run, stack=stack)


def finish(tx: Transaction, run: Run) -> None:
    """At the deadline: the clock plays out an open hand, and the hands that were never dealt are paid for."""
    if hand := run.open_hand:
        round_ = replay(hand)[-1]
        while not round_.is_over:
            action = clock_move(round_.view)
            hand.moves += (Move(action, by_clock=True),)
            round_ = round_.play(action)
        settle(tx, run, round_.view)
        runs.save_hand(tx, hand)
    if not run.finished:
        run.finished, run.charged = True, charge_for(run.event.hands - run.dealt, run.stack)
        runs.save(tx, run, stack=run.stack - run.charged)
    if not run.dealt:  # Pressing Play is no way to finish ahead of those who played and lost.
        runs.relist(tx, run, listed=False)


def charge_for(unplayed: int, stack: int) -> int:
    """A run that ran out of chips had no hands left to play, so it owes nothing."""
    return 0 if stack < LIMITS.min_bet else min(unplayed * UNPLAYED_COST, stack)


def void_open_hands(tx: Transaction) -> int:
    """After a restore, as their seeds may have been revealed. Each costs no chip, and is dealt afresh."""
    found = runs.in_mid_hand(tx)
    for run in found:
        assert run.hand
        run.hand.status, run.dealt = Status.VOID, run.dealt - 1
        runs.save_hand(tx, run.hand)
        runs.save(tx, run)
    return len(found)

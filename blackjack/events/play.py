"""An entrant's run: entering, dealing and moving.

A press holds its player's lock. Ending the event takes the server's, so a press counts wholly or not at all.
"""

from dataclasses import dataclass

from blackjack.db.queries import accounts, events, runs, standings
from blackjack.db.queries.events import Stage
from blackjack.db.queries.runs import Run
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.events import bank
from blackjack.events.ending import check_in_step, current
from blackjack.events.refusals import HandNotFinished, NoEventRunning, RunGone
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View
from blackjack.model import Kind, Status, Style
from blackjack.wallet import bets, fairness, locks
from blackjack.wallet.caller import Caller, check_may_bet, own_account
from blackjack.wallet.replay import replay, view_of
from blackjack.wallet.settling import checked_move


@dataclass(slots=True)
class RunState:
    """All that the cogs get of a run. It holds no seed, no shoe and no face-down card."""

    event: int
    rules: Rules
    hands: int
    ends: int
    event_is_over: bool
    style: Style
    dealt: int
    chips: int
    """Less what is on the table, and before the charge for hands that were never dealt."""
    charged: int
    next_bet: int
    finished: bool
    hand_id: int = 0
    """Of the latest hand, or 0 before the first."""
    move_number: int = 0
    view: View | None = None
    """None before the first hand, and for a void one."""
    void: bool = False
    by_clock: bool = False
    rank: int | None = None
    """Only of a finished run that is in the standings."""
    entrants: int = 0
    bet_too_late: bool = False

    @property
    def in_mid_hand(self) -> bool:
        return self.view is not None and not self.view.is_over


@locks.player
def enter(tx: Transaction, caller: Caller) -> RunState:
    """Open the caller's run in the server's latest event, or bring it back."""
    account, event = own_account(tx, caller), current(tx, caller)
    if event and (run := runs.get(tx, caller.wallet, event.number)):
        return _state(tx, run, account)
    if not event or not event.is_running(caller.now):
        raise NoEventRunning(event.next_start if event else None)
    check_may_bet(account, caller.now)
    if events.has_left(tx, caller.wallet, event.number):
        raise RunGone
    fairness.commit_to_a_seed(tx, account)
    run = Run(caller.wallet, event, bank.STACK)
    runs.add(tx, run)
    return _state(tx, run, account)


@locks.player
def deal(tx: Transaction, caller: Caller, number: int, last_hand: int, bet: str | None = None) -> RunState:
    """The hand after `last_hand`, once. With no `bet`, it is for the amount that the run shows."""
    account, run = _load(tx, caller, number)
    if run.finished or run.open_hand or last_hand != (run.hand.id if run.hand else 0):
        state = _state(tx, run, account)
        state.bet_too_late = bet is not None
        return state
    check_may_bet(account, caller.now)
    stake = bank.next_bet(run) if bet is None else bets.read_bet(bet, run.stack, bank.LIMITS, caller.locale)
    run.hand = fairness.new_round(tx, caller, account, Kind.CASINO, run.event.rules, stake, hints=False)
    run.dealt += 1
    view = replay(run.hand)[-1].view
    bank.settle(tx, run, view)
    runs.add_hand(tx, run, run.hand)
    if not view.is_over:
        runs.save(tx, run)
    return _state(tx, run, account, view)


@locks.player
def move(
    tx: Transaction, caller: Caller, number: int, hand_id: int, move_number: int, action: Action
) -> RunState:
    """A second tap changes nothing, and gets the run as it now is."""
    account, run = _load(tx, caller, number)
    if not (hand := run.open_hand) or (hand_id, move_number) != (hand.id, len(hand.moves)):
        return _state(tx, run, account)
    round_ = replay(hand)[-1]
    hand.moves += (checked_move(round_.view, action, bank.spare_chips(run)),)
    view = round_.play(action).view
    bank.settle(tx, run, view)
    runs.save_hand(tx, hand)
    return _state(tx, run, account, view)


def look(tx: Transaction, caller: Caller, number: int) -> RunState:
    return _state(tx, _own_run(tx, caller, number), accounts.load(tx, caller.wallet, caller.now))


def proof(tx: Transaction, caller: Caller, hand_id: int) -> fairness.Proof:
    hand = runs.hand(tx, caller.wallet, hand_id)
    if not hand or not hand.final:
        raise HandNotFinished
    return fairness.proof(hand, accounts.load(tx, caller.wallet, caller.now))


def _load(tx: Transaction, caller: Caller, number: int) -> tuple[Account, Run]:
    run = _own_run(tx, caller, number)
    return own_account(tx, caller), run


def _own_run(tx: Transaction, caller: Caller, number: int) -> Run:
    if not (run := runs.get(tx, caller.wallet, number)):
        raise RunGone
    check_in_step(run.event, caller.now)
    return run


def _state(tx: Transaction, run: Run, account: Account, view: View | None = None) -> RunState:
    event = run.event
    state = RunState(
        event.number,
        event.rules,
        event.hands,
        event.ends,
        event.stage is Stage.OVER,
        account.style,
        run.dealt,
        bank.spare_chips(run) + run.charged,
        run.charged,
        bank.next_bet(run),
        run.finished,
    )
    if hand := run.hand:
        state.hand_id, state.move_number, state.void = hand.id, len(hand.moves), hand.status is Status.VOID
        state.view = None if state.void else view or view_of(hand)
        state.by_clock = any(move.by_clock for move in hand.moves)
    if run.finished and run.listed:
        state.rank, state.entrants = standings.rank_of(tx, event, run.stack), standings.entrants(tx, event)
    return state

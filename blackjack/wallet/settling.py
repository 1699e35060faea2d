"""A round and its chips change together here, and nowhere else, alone or at a shared table."""

from blackjack.career import is_blackjack
from blackjack.db.queries import careers, ledger, stats
from blackjack.db.records import Account, Move, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action, Verdict, View
from blackjack.model import Reason, Stats
from blackjack.wallet.refusals import CannotAffordMove, MoveNotAllowed
from blackjack.wallet.replay import note_view

STAKE_REASONS = {Action.DOUBLE: Reason.DOUBLE, Action.SPLIT: Reason.SPLIT, Action.INSURE: Reason.INSURE}


def checked_move(view: View, action: Action, chips: int) -> Move:
    legal, affordable = view.legal_actions, view.affordable_actions(chips)
    if action not in legal:
        raise MoveNotAllowed(action, affordable)
    if action not in affordable:
        raise CannotAffordMove(action, view.cost(action), chips)
    return Move(action, short=affordable != legal)


def settle_up(tx: Transaction, account: Account, stored: StoredRound, view: View, now: int) -> None:
    """Bring the chips, the statistics, the career and `stored` in line with the round's new state."""
    if added := view.staked - stored.staked:
        reason = STAKE_REASONS[stored.moves[-1].action] if stored.moves else Reason.BET
        ledger.post(tx, account, -added, reason, now, round_id=stored.id)
    note_view(stored, view)
    if not view.is_over:
        return
    net = view.net
    totals = _tally(stats.of_account(tx, account, stored.kind), view, net)
    ledger.pay_out(tx, account, stored.staked + net, now, stored.id)
    stats.save(tx, account, stored.kind, totals)
    account.career.count_round(stored.id, view, totals.streak, has_moves=bool(stored.moves))
    careers.save(tx, stored.wallet, account.career)


def _tally(old: Stats, view: View, net: int) -> Stats:
    verdict = view.verdict
    streak = 0 if verdict is Verdict.LOSS else old.streak + (verdict is Verdict.WIN)
    return Stats(
        rounds=old.rounds + 1,
        wins=old.wins + (verdict is Verdict.WIN),
        pushes=old.pushes + (verdict is Verdict.PUSH),
        blackjacks=old.blackjacks + is_blackjack(view),
        streak=streak,
        best_streak=max(old.best_streak, streak),
        biggest_win=max(old.biggest_win, net),
        net=old.net + net,
    )

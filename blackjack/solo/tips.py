"""Now and then a result points to something that its player may not have found."""

from blackjack.career import GOALS, Badge, Tip
from blackjack.db.queries import careers
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.game.view import Outcome, Verdict, View
from blackjack.model import PERSONAL

EVERY = 4
"""Rounds from one tip to the next, at the least. The first comes no sooner, either."""
_A_FEW = 3


def offer(tx: Transaction, account: Account, view: View, now: int) -> None:
    """Put one on the round that has just been settled, if one is due and fits. None is shown twice."""
    career = account.career
    if not view.is_over or career.rounds % EVERY:
        return
    # A new badge, or running out of chips, is news enough for one result.
    if career.last_badges or (view.bet and account.balance < account.settings.min_bet):
        return
    if tip := next((tip for tip in _fitting(account, view, now) if not account.tips & tip), None):
        career.last_tip, account.tips = tip.value, account.tips | tip
        careers.save(tx, account.wallet, career)
        careers.save_tips(tx, account.wallet, account.tips)


def _fitting(account: Account, view: View, now: int) -> list[Tip]:
    """The most timely first."""
    career, won = account.career, view.verdict is Verdict.WIN
    # Nobody is pointed to what would turn them away.
    may_compete = account.wallet.guild_id != PERSONAL and account.may_bet(now)
    fits = {
        Tip.EVENT: may_compete and account.event_is_running(now),
        Tip.TRAIN: career.mistakes >= _A_FEW and not career.chart_percent,
        Tip.STRATEGY: any(hand.outcome is Outcome.BUST for hand in view.hands),
        Tip.FAIR: view.verdict is Verdict.LOSS and view.dealer_score == 21,
        Tip.SKILL_BOARD: may_compete and career.right_moves >= GOALS[Badge.SHARP][1],
        Tip.CHALLENGE: not career.best_challenge_streak,
        Tip.TABLE: may_compete and bool(view.bet),
        Tip.LEADERBOARD: may_compete and bool(view.bet) and won,
        Tip.SHARE: career.badges.bit_count() >= _A_FEW and not career.shared,
    }
    return [tip for tip, fit in fits.items() if fit]

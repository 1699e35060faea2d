"""A way back from broke: right answers in the trainer earn chips."""

from typing import NamedTuple

from blackjack.coach.advice import Judgement
from blackjack.coach.syllabus import Syllabus
from blackjack.db.queries import accounts, ledger, rounds
from blackjack.db.records import Account
from blackjack.db.transaction import Transaction
from blackjack.model import ANSWERS_TO_EARN, Reason
from blackjack.practice import training
from blackjack.practice.desk import Course
from blackjack.solo.refusals import ClaimFirst, EarnedEnough, EarningOff, FinishRoundFirst, NotBroke
from blackjack.wallet import chips, locks
from blackjack.wallet.caller import Caller, check_may_bet, own_account
from blackjack.wallet.refusals import SeatedAtTable


class Goal(NamedTuple):
    right: int
    """Answers so far, of the `ANSWERS_TO_EARN` that are paid together."""
    chips: int


class Payment(NamedTuple):
    chips: int
    balance: int
    suggested_bet: int | None
    earnable: int
    """Where the smallest bet is high, one payment may not be enough."""


def goal(tx: Transaction, caller: Caller) -> Goal:
    return _goal(tx, accounts.load(tx, caller.wallet, caller.now), caller.now)


@locks.player
def answer(
    tx: Transaction, caller: Caller, course: Course, syllabus: Syllabus, answers_seen: int, given: Judgement
) -> tuple[training.Marked, Goal | Payment]:
    """The trainer counts each question once, so a second tap earns nothing."""
    account = own_account(tx, caller)
    before = _goal(tx, account, caller.now)
    marked = training.answer(tx, caller, course, syllabus, answers_seen, given)
    if not marked.is_new or given.cost:
        return marked, before
    account.right_answers += 1
    accounts.save_wallet(tx, account)
    if right := account.right_answers % ANSWERS_TO_EARN:
        return marked, Goal(right, before.chips)
    ledger.post(tx, account, before.chips, Reason.EARN, caller.now)
    bet, more = chips.suggested_bet(account, caller.now), chips.earnable(account, caller.now)
    return marked, Payment(before.chips, account.balance, bet, more)


def _goal(tx: Transaction, account: Account, now: int) -> Goal:
    """Refuses a player who can't earn now, with the reason."""
    check_may_bet(account, now)
    if not account.settings.earning:
        raise EarningOff
    if account.table_id:
        raise SeatedAtTable
    if rounds.open_at(tx, account.wallet):
        raise FinishRoundFirst
    if account.balance >= account.settings.min_bet:
        raise NotBroke(account.balance)
    if not (next_daily := chips.next_daily(account, now)):
        raise ClaimFirst
    if not (pay := chips.earnable(account, now)):
        raise EarnedEnough(next_daily)
    return Goal(account.right_answers % ANSWERS_TO_EARN, pay)

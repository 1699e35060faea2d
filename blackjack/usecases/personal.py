"""A player's choices that span every server: their style, a break, and erasure."""

from blackjack.refusals import OutOfRange, StakeInPlay
from blackjack.storage import accounts, ledger, rounds
from blackjack.storage.records import Style
from blackjack.storage.transaction import Transaction
from blackjack.usecases.caller import DAY, Caller

LONGEST_BREAK_DAYS = 365
ERASURE_MARK_DAYS = 30
ABANDONED_DAYS = 30


def set_style(tx: Transaction, caller: Caller, style: Style) -> None:
    account = accounts.load(tx, caller.seat, caller.now)
    account.style = style
    accounts.save_player(tx, account)


def break_end(tx: Transaction, caller: Caller, days: int) -> int:
    """When a break taken now would end. One already running is never shortened."""
    if not 1 <= days <= LONGEST_BREAK_DAYS:
        raise OutOfRange("days", 1, LONGEST_BREAK_DAYS)
    return max(caller.now + days * DAY, accounts.load(tx, caller.seat, caller.now).break_until)


def take_break(tx: Transaction, caller: Caller, days: int) -> int:
    until = break_end(tx, caller, days)
    accounts.set_break(tx, caller.seat.user_id, until)
    return until


def check_erasable(tx: Transaction, caller: Caller) -> None:
    for seat in accounts.seats_of(tx, caller.seat.user_id):
        stored = rounds.open_at(tx, seat)
        # A round in a server that the player has left can never be finished, and must not bar them for ever.
        if (
            stored
            and stored.bet
            and (seat == caller.seat or caller.now < stored.dealt_at + ABANDONED_DAYS * DAY)
        ):
            raise StakeInPlay(here=seat == caller.seat, days=ABANDONED_DAYS)


def erase(tx: Transaction, caller: Caller) -> None:
    check_erasable(tx, caller)
    for seat in accounts.seats_of(tx, caller.seat.user_id):
        account = accounts.load(tx, seat, caller.now)
        start = account.house.starting_chips
        # Only where coming back as a newcomer would gain chips is anything kept.
        if account.balance < start or account.daily_day >= caller.now // DAY:
            until = caller.now + ERASURE_MARK_DAYS * DAY
            accounts.add_erasure_mark(tx, seat, min(account.balance, start), account.daily_day, until)
    accounts.delete_player(tx, caller.seat.user_id)
    ledger.forget_admin(tx, caller.seat.user_id)

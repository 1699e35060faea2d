"""Playing alone: dealing and moving."""

from dataclasses import dataclass
from fractions import Fraction

from blackjack.db.queries import rounds
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.game.rules import CLASSIC
from blackjack.game.view import Action, View
from blackjack.model import Kind, Status
from blackjack.solo import message, tips
from blackjack.solo.refusals import BetOnClassic, NoOpenRound, OldCopy
from blackjack.solo.state import Notice, SoloState, state_of
from blackjack.wallet import bets, chips, locks
from blackjack.wallet.caller import Caller, own_account, own_round
from blackjack.wallet.fairness import new_round
from blackjack.wallet.refusals import SeatedAtTable
from blackjack.wallet.replay import replay
from blackjack.wallet.settling import checked_move, settle_up


@dataclass(slots=True)
class TypedMove:
    before: View
    state: SoloState


@locks.player
def deal(tx: Transaction, caller: Caller, bet: str | None = None, casino: bool | None = None) -> SoloState:
    """`casino` is None when the player named no table, which leaves it to the bet."""
    account = own_account(tx, caller)
    _check_alone(account)
    if stored := rounds.open_at(tx, account.wallet):
        return _resume(tx, caller, account, stored, betting=bet is not None)
    return _deal(tx, caller, account, bet, casino)


@locks.player
def deal_again(tx: Transaction, caller: Caller, round_id: int, scale: Fraction | int = 1) -> SoloState:
    """A finished round's Deal, at `scale` times its bet."""
    last = own_round(tx, caller, round_id)
    account = own_account(tx, caller, last.wallet)
    if instead := _follow(tx, caller, account, last, betting=bool(last.bet)):
        return instead
    stake = int(last.bet * scale)
    if last.bet:
        chips.check_can_bet(account, caller.now)
        bets.check_stake(stake, account.balance, account.settings)
    return _start(tx, caller, account, last.kind, stake)


@locks.player
def change_bet(tx: Transaction, caller: Caller, round_id: int, bet: str | None) -> SoloState:
    """As `deal`, in a finished round's message."""
    last = own_round(tx, caller, round_id)
    account = own_account(tx, caller, last.wallet)
    if last.followed and bet is not None:
        return state_of(_shown(tx, caller, last), account, caller.now, note=Notice.BET_TOO_LATE)
    return _follow(tx, caller, account, last, betting=bet is not None) or _deal(tx, caller, account, bet)


@locks.player
def retry_bet(tx: Transaction, caller: Caller, round_id: int, bet: str) -> SoloState:
    """As `change_bet`, from the private answer to a bad one. The table stays where it is."""
    last = own_round(tx, caller, round_id)
    if last.followed or rounds.open_at(tx, last.wallet):
        raise OldCopy(round_id)
    dealt = change_bet(tx, caller, round_id, bet)
    stored = own_round(tx, caller, dealt.round_id)
    stored.handle = last.handle
    stored.message_id, stored.drawn_by = last.message_id, last.drawn_by
    rounds.save_place(tx, stored)
    dealt.elsewhere = message.handle_of(last, caller.now)
    return dealt


@locks.player
def press(tx: Transaction, caller: Caller, round_id: int, move_number: int, action: Action) -> SoloState:
    """A move by button. A second tap changes nothing, and gets the table as it now is."""
    stored = _shown(tx, caller, own_round(tx, caller, round_id))
    account = own_account(tx, caller, stored.wallet)
    if stored.status is not Status.OPEN or (round_id, move_number) != (stored.id, len(stored.moves)):
        return state_of(stored, account, caller.now)
    message.place(stored, caller)
    return _move(tx, caller, account, stored, action)[1]


@locks.player
def type_move(tx: Transaction, caller: Caller, action: Action) -> TypedMove:
    """A move by slash command, on whichever round is open here."""
    stored = rounds.open_at(tx, caller.wallet)
    if not stored:
        raise NoOpenRound
    if stored.share:
        raise SeatedAtTable
    handle = message.handle_of(stored, caller.now)
    move = TypedMove(*_move(tx, caller, own_account(tx, caller), stored, action))
    move.state.elsewhere = handle
    return move


@locks.player
def claim_daily_at_table(tx: Transaction, caller: Caller, round_id: int) -> SoloState:
    """If they were claimed some other way, the table only catches up."""
    stored = _shown(tx, caller, own_round(tx, caller, round_id))
    account = own_account(tx, caller, stored.wallet)
    if not chips.next_daily(account, caller.now):
        chips.pay_daily(tx, account, caller.now)
    return state_of(stored, account, caller.now, note=Notice.DAILY_CLAIMED)


def _check_alone(account: Account) -> None:
    if account.table_id:
        raise SeatedAtTable


def _deal(
    tx: Transaction, caller: Caller, account: Account, bet: str | None, casino: bool | None = None
) -> SoloState:
    if bet is None:
        return _start(tx, caller, account, Kind.PRACTICE if casino else Kind.CLASSIC, 0)
    chips.check_can_bet(account, caller.now)
    if casino is False:
        raise BetOnClassic
    stake = bets.read_bet(bet, account.balance, account.settings, caller.locale)
    return _start(tx, caller, account, Kind.CASINO, stake)


def _follow(
    tx: Transaction, caller: Caller, account: Account, last: StoredRound, *, betting: bool
) -> SoloState | None:
    """A finished round leads to one more. Returns what to show instead, if that can't be a new one."""
    if last.followed or last.share or last.status is not Status.FINISHED:
        return state_of(_shown(tx, caller, last), account, caller.now)
    _check_alone(account)
    stored = rounds.open_at(tx, account.wallet)
    rounds.mark_followed(tx, last.id)
    return _resume(tx, caller, account, stored, betting=betting) if stored else None


def _resume(
    tx: Transaction, caller: Caller, account: Account, stored: StoredRound, *, betting: bool
) -> SoloState:
    left = message.handle_of(stored, caller.now)
    # A command's reply may never be shown, so it becomes the table only once it has been.
    if caller.message_id:
        message.place(stored, caller)
        rounds.save_place(tx, stored)
    note = Notice.RESUMED_WITHOUT_BET if betting else Notice.RESUMED
    return state_of(stored, account, caller.now, note=note, elsewhere=left)


def _shown(tx: Transaction, caller: Caller, stored: StoredRound) -> StoredRound:
    """The round that belongs in the pressed message, which has moved on once its Deal is used."""
    if stored.followed:
        stored = rounds.open_at(tx, stored.wallet) or rounds.recent(tx, stored.wallet, 1)[0]
    if stored.share or not message.is_here(stored, caller):
        raise OldCopy(stored.id)
    return stored


def _start(tx: Transaction, caller: Caller, account: Account, kind: Kind, stake: int) -> SoloState:
    rules = CLASSIC if kind is Kind.CLASSIC else account.settings.rules
    stored = new_round(tx, caller, account, kind, rules, stake, hints=account.settings.hints or not stake)
    message.place(stored, caller)
    stored.handle = message.first_handle(caller, account.plays_in_private)
    view = replay(stored)[-1].view
    settle_up(tx, account, stored, view, caller.now)
    tips.offer(tx, account, view, caller.now)
    message.drop_needless_handle(stored, account)
    rounds.add(tx, stored)
    return state_of(stored, account, caller.now, view)


def _move(
    tx: Transaction, caller: Caller, account: Account, stored: StoredRound, action: Action
) -> tuple[View, SoloState]:
    round_ = replay(stored)[-1]
    before = round_.view
    stored.moves += (checked_move(before, action, account.balance),)
    after = round_.play(action).view
    settle_up(tx, account, stored, after, caller.now)
    tips.offer(tx, account, after, caller.now)
    message.drop_needless_handle(stored, account)
    rounds.save(tx, stored)
    return before, state_of(stored, account, caller.now, after)

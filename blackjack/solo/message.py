"""Where a solo table is. A round has one live message, and every earlier one is an old copy."""

from dataclasses import replace

from blackjack.db.queries import accounts, rounds
from blackjack.db.records import Account, StoredRound
from blackjack.db.transaction import Transaction
from blackjack.model import Handle, Status
from blackjack.solo.refusals import NoOpenRound
from blackjack.solo.state import Notice, SoloState, state_of
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_account, own_round


def place(stored: StoredRound, caller: Caller) -> None:
    """The table is now the message that the caller pressed, or else the reply to their command."""
    stored.handle = caller.handle
    stored.message_id, stored.drawn_by = caller.message_id, caller.interaction_id


def first_handle(caller: Caller, private: bool) -> Handle:
    """Of the message that the caller pressed, or else of the reply to their command, which is `private`."""
    return caller.handle if caller.message_id else replace(caller.handle, private=private)


def is_here(stored: StoredRound, caller: Caller) -> bool:
    # Ids are in order of time, so a reply is known for the table before its own id is.
    pressed = caller.message_id
    return not pressed or pressed == stored.message_id or pressed >= stored.drawn_by


def handle_of(stored: StoredRound, now: int) -> Handle | None:
    return stored.handle if stored.handle and stored.handle.is_live(now) else None


def drop_needless_handle(stored: StoredRound, account: Account) -> None:
    """Of finished tables, only one that says "out of chips" is drawn again unasked."""
    if stored.status is not Status.OPEN and account.balance >= account.settings.min_bet:
        stored.handle = None


@locks.player
def note_new_message(tx: Transaction, caller: Caller, round_id: int, handle: Handle) -> None:
    """A new message has become this round's table, unless it has moved again since."""
    if (stored := rounds.get(tx, round_id)) and stored.drawn_by <= caller.interaction_id:
        place(stored, caller)
        stored.handle, stored.message_id = handle, None
        rounds.save_place(tx, stored)


@locks.player
def fetch(tx: Transaction, caller: Caller, round_id: int) -> SoloState:
    """The player's latest solo table, in the pressed message."""
    account = own_account(tx, caller, own_round(tx, caller, round_id).wallet)
    if not (stored := rounds.last_alone(tx, account.wallet)):
        raise NoOpenRound
    left = None if is_here(stored, caller) else handle_of(stored, caller.now)
    place(stored, caller)
    drop_needless_handle(stored, account)
    rounds.save_place(tx, stored)
    return state_of(stored, account, caller.now, elsewhere=left)


@locks.player
def keep_within_reach(tx: Transaction, caller: Caller, round_id: int) -> SoloState:
    """After a refused bet: the caller's token will let a second try deal in this message."""
    stored = own_round(tx, caller, round_id)
    account = own_account(tx, caller, stored.wallet)
    place(stored, caller)
    rounds.save_place(tx, stored)
    return state_of(stored, account, caller.now)


def table_after_chips(tx: Transaction, caller: Caller, note: Notice | None) -> SoloState | None:
    """The finished table that has been waiting for chips, if it can still be edited."""
    for last in rounds.recent(tx, caller.wallet, 1):
        if last.status is Status.FINISHED and (handle := handle_of(last, caller.now)):
            account = accounts.load(tx, caller.wallet, caller.now)
            return state_of(last, account, caller.now, note=note, elsewhere=handle)
    return None

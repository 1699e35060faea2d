"""The only code that changes a balance, and always together with an entry that says why."""

from sqlalchemy import bindparam, insert, select, text, update

from blackjack.db.records import Account, Entry
from blackjack.db.schema import IS_ADJUSTMENT, ledger, wallets
from blackjack.db.transaction import Transaction, bound, of_wallet
from blackjack.model import Reason, WalletId

SAMPLES = 128

# A wallet joins the leaderboard once its chips have moved from there.
_STARTS = (Reason.START, Reason.RESET, Reason.REMOVE)
_MOST_ADJUSTMENTS = 1_000

_ENTRY = ledger.c[Entry._fields]
_INSERT = insert(ledger).values(bound("user_id", "guild_id", *Entry._fields))
_MOVE = update(wallets).where(of_wallet(wallets)).values(bound("balance", "worth", "entries", "ranked"))
_ALL = select(*_ENTRY).where(of_wallet(ledger)).order_by(ledger.c.number)
_SAMPLE = _ALL.where(ledger.c.number.in_([bindparam(f"n{index}") for index in range(SAMPLES)]))
_AFTER = _ALL.where(ledger.c.number > bindparam("after")).limit(bindparam("count"))
_UP_TO = (
    select(*_ENTRY)
    .where(of_wallet(ledger), ledger.c.number <= bindparam("last"))
    .order_by(ledger.c.number.desc())
    .limit(bindparam("count"))
)
_OF_ROUNDS_AFTER, _OF_ROUNDS_UP_TO = (each.where(ledger.c.round_id.is_not(None)) for each in (_AFTER, _UP_TO))
_IS_RANKED = select(wallets.c.ranked).where(of_wallet(wallets))
_ADJUSTMENTS = (
    select(*_ENTRY)
    .where(of_wallet(ledger), text(IS_ADJUSTMENT))
    .order_by(ledger.c.at.desc(), ledger.c.number.desc())
    .limit(bindparam("count"))
)


def post(
    tx: Transaction,
    account: Account,
    amount: int,
    reason: Reason,
    at: int,
    *,
    round_id: int | None = None,
    act_id: int | None = None,
) -> None:
    # Entries are numbered, so a write based on a stale balance collides here and can't make or lose chips.
    account.balance += amount
    account.entries += 1
    tx.run(
        _INSERT,
        account.wallet,
        number=account.entries,
        amount=amount,
        balance=account.balance,
        reason=reason.value,
        at=at,
        round_id=round_id,
        act_id=act_id,
    )
    if round_id is not None:
        # A round either takes a stake or, by paying, ends.
        account.in_play = account.in_play - amount if amount < 0 else 0
    _move(tx, account, ranked=reason not in _STARTS)


def pay_out(tx: Transaction, account: Account, amount: int, at: int, round_id: int) -> None:
    """End a round. A lost one makes no entry, but its stake does leave the table."""
    if amount:
        post(tx, account, amount, Reason.PAYOUT, at, round_id=round_id)
    elif account.in_play:
        account.in_play = 0
        _move(tx, account, ranked=True)


def is_ranked(tx: Transaction, wallet: WalletId) -> bool:
    return bool(tx.value(_IS_RANKED, wallet))


def unrank_if_only_adjusted(tx: Transaction, account: Account) -> None:
    """One who hasn't played this season is on the board only while admins have left them ahead."""
    for entry in up_to(tx, account.wallet, account.entries, _MOST_ADJUSTMENTS):
        if entry.reason not in (Reason.GRANT, Reason.TAKE):
            if entry.reason in _STARTS and account.balance <= entry.balance:
                _move(tx, account, ranked=False)
            return


def _move(tx: Transaction, account: Account, *, ranked: bool) -> None:
    worth = account.balance + account.in_play
    tx.run(
        _MOVE, account.wallet, balance=account.balance, worth=worth, entries=account.entries, ranked=ranked
    )


def entries(tx: Transaction, wallet: WalletId) -> list[Entry]:
    return [Entry(*row) for row in tx.all(_ALL, wallet)]


def after(
    tx: Transaction, wallet: WalletId, number: int, count: int, *, of_rounds: bool = False
) -> list[Entry]:
    query = _OF_ROUNDS_AFTER if of_rounds else _AFTER
    return [Entry(*row) for row in tx.all(query, wallet, after=number, count=count)]


def up_to(
    tx: Transaction, wallet: WalletId, number: int, count: int, *, of_rounds: bool = False
) -> list[Entry]:
    """Newest first."""
    query = _OF_ROUNDS_UP_TO if of_rounds else _UP_TO
    return [Entry(*row) for row in tx.all(query, wallet, last=number, count=count)]


def adjustments(tx: Transaction, wallet: WalletId, count: int) -> list[Entry]:
    """The newest entries that an admin or a season's end made."""
    return [Entry(*row) for row in tx.all(_ADJUSTMENTS, wallet, count=count)]


def sample(tx: Transaction, account: Account) -> list[Entry]:
    """Evenly spread entries, found by key, so that a long history costs no more than a short one."""
    numbers = {f"n{index}": 1 + index * (account.entries - 1) // (SAMPLES - 1) for index in range(SAMPLES)}
    return [Entry(*row) for row in tx.all(_SAMPLE, account.wallet, **numbers)]

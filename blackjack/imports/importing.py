"""Bringing a server's balances in: a stored preview, then small batches that any process may carry on."""

import time

from blackjack.admin.log import log_act
from blackjack.db.queries import accounts, boards, erasures, imports, ledger
from blackjack.db.transaction import Transaction
from blackjack.imports.refusals import ImportGone, ImportRunning, TooManyWallets
from blackjack.imports.sheets.reading import unpack
from blackjack.model import Act, Board, Import, ImportStage, Reason, Standing, WalletId
from blackjack.wallet import locks, seasons
from blackjack.wallet.caller import Caller, open_account

KEPT = 60 * 60
"""Seconds that a preview waits for its answer, and that an ended import can still be asked about."""
MOST_WALLETS = 250_000
"""An import adds none to a server that would then have more. Made-up ids could otherwise fill the disk."""
BATCH_ROWS = 100
BATCH_SECONDS = 0.02
"""On SQLite, every other write waits for a batch."""


def erased_players(tx: Transaction, caller: Caller) -> set[int]:
    """Those whom a file must not bring back. Asked before the file is read, so it refuses early too."""
    _check_none_running(tx, caller)
    return erasures.in_server(tx, caller.wallet.guild_id, caller.now)


@locks.server
def open_preview(tx: Transaction, caller: Caller, players: int, chips: int) -> int:
    """A server has one at a time, which bounds what is stored."""
    guild_id = caller.wallet.guild_id
    imports.expire_previews(tx, guild_id)
    job = Import(caller.interaction_id, guild_id, ImportStage.PREVIEW, players, chips, caller.now + KEPT)
    imports.add(tx, job)
    return job.id


@locks.server
def add_to_preview(tx: Transaction, caller: Caller, import_id: int, portion: bytes) -> None:
    imports.add_rows(tx, _find(tx, caller, import_id).id, unpack(portion))


def check_preview(tx: Transaction, caller: Caller, import_id: int) -> int | None:
    """Once its rows are stored. Returns when the season will end and undo it, if that is set."""
    # Opening it expired every other preview. So if none is running now, no import can spoil the count.
    _check_none_running(tx, caller)
    job = _find(tx, caller, import_id)
    wallets = imports.count_wallets(tx, job.guild_id)
    if wallets + job.players > MOST_WALLETS:
        newcomers = imports.count_newcomers(tx, job)
        if newcomers and wallets + newcomers > MOST_WALLETS:
            raise TooManyWallets(wallets + newcomers, MOST_WALLETS)
    return accounts.load(tx, caller.wallet, caller.now).season.ends


@locks.server
def cancel(tx: Transaction, caller: Caller, import_id: int) -> Import | None:
    """Returns the import if it is too late for that."""
    job = _find(tx, caller, import_id)
    if job.stage is not ImportStage.PREVIEW:
        return _watched(tx, caller, job)
    imports.expire_previews(tx, job.guild_id)
    return None


@locks.server
def confirm(tx: Transaction, caller: Caller, import_id: int) -> Import:
    """Pressed again, it only says how far the import is."""
    job = _find(tx, caller, import_id)
    if job.stage is not ImportStage.PREVIEW:
        return _watched(tx, caller, job)
    _check_none_running(tx, caller)
    if not imports.keep(tx, job.id):
        raise ImportGone
    imports.drop_erased_players(tx, job, caller.now)
    job.stage, job.until, job.season = ImportStage.RUNNING, None, _season(tx, job, caller.now)
    job.act_id = log_act(tx, caller, Act.IMPORT, players=job.players, chips=job.chips)
    # A small file is over by the time that the press is answered.
    _apply_batch(tx, job, caller.now)
    return _watched(tx, caller, job)


@locks.server
def watch(tx: Transaction, caller: Caller, import_id: int) -> Import:
    return _watched(tx, caller, _find(tx, caller, import_id))


@locks.server_by_id
def carry_on(tx: Transaction, guild_id: int, import_id: int, now: int) -> Import | None:
    """One batch. A row is deleted as it is applied, so none is applied twice, whoever calls this."""
    job = imports.get(tx, import_id)
    if job and job.guild_id == guild_id and job.stage is ImportStage.RUNNING:
        if _season(tx, job, now) == job.season:
            _apply_batch(tx, job, now)
        else:
            job.stage, job.until = ImportStage.OVERTAKEN, now + KEPT
        imports.save(tx, job)
    return job


def running(tx: Transaction) -> list[Import]:
    return imports.running(tx)


def leaders(tx: Transaction, guild_id: int) -> list[Standing]:
    return boards.standings(tx, guild_id, Board.CHIPS, 10)


@locks.housekeeping
def sweep(tx: Transaction, now: int) -> bool:
    return imports.sweep(tx, now)


def _apply_batch(tx: Transaction, job: Import, now: int) -> None:
    due = time.perf_counter() + BATCH_SECONDS
    rows = imports.next_rows(tx, job, BATCH_ROWS)
    applied = 0
    for user_id, name, balance in rows:
        account = open_account(tx, WalletId(user_id, job.guild_id), name, now)
        change = balance - account.balance
        # An entry puts its player on the board, so one at exactly the starting chips gets an entry of 0.
        if change or not ledger.is_ranked(tx, account.wallet):
            ledger.post(tx, account, change, Reason.IMPORT, now, act_id=job.act_id)
            job.changed += 1
        applied += 1
        if time.perf_counter() > due:
            break
    job.done += applied
    if rows:
        imports.drop_rows(tx, job.id, rows[applied - 1][0])
    if applied == len(rows) < BATCH_ROWS:
        job.stage, job.until = ImportStage.DONE, now + KEPT


def _season(tx: Transaction, job: Import, now: int) -> int:
    _, season = seasons.end_if_due(tx, job.guild_id, now)
    return season.number


def _find(tx: Transaction, caller: Caller, import_id: int) -> Import:
    job = imports.get(tx, import_id)
    if (
        not job
        or job.guild_id != caller.wallet.guild_id
        or (job.until is not None and job.until <= caller.now)
    ):
        raise ImportGone
    return job


def _check_none_running(tx: Transaction, caller: Caller) -> None:
    for job in imports.running(tx):
        if job.guild_id == caller.wallet.guild_id:
            raise ImportRunning(job)


def _watched(tx: Transaction, caller: Caller, job: Import) -> Import:
    """From now on its progress goes to the message that was pressed."""
    job.handle, job.locale = caller.handle, caller.locale
    imports.save(tx, job)
    return job

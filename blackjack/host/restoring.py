"""Putting a backup back, so that it deals from no revealed seed and undoes nobody's erasure or break."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from blackjack.db import files, migrating, whole_database
from blackjack.db.backends import Backend, SQLite
from blackjack.db.opening import is_outdated, locate
from blackjack.db.queries import accounts, carrying, departures, erasures, history, rounds, tables
from blackjack.db.transaction import Transaction
from blackjack.errors import SetupError
from blackjack.events.bank import void_open_hands
from blackjack.game.shuffle import new_server_seed
from blackjack.host import swaps
from blackjack.host.backups import refuse_if_in_use, require_sqlite
from blackjack.host.progress import progress_bar
from blackjack.privacy import erasure
from blackjack.wallet.caller import open_account, refund_open_round

_BEFORE_RESTORE = "before-restore-"
_NOT_CARRIED = "so any erasure, break or ban made since the backup is undone: tell your players."


def restore(url: str, source: Path) -> str:
    live = require_sqlite(url, "use pg_restore, then `python bot.py restore --in-place`")
    if not os.access(source, os.R_OK):
        raise SetupError(f"There is no file {source} that this user can read: give the path of a backup.")
    if source.resolve() == live.path.resolve():
        raise SetupError(f"{source} is the live database: give a backup, or use `restore --in-place`.")
    with live.explaining():
        live.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _set_aside_a_stale_log(live)
    refuse_if_in_use(live)
    # The copy is made safe before it takes the database's place, so a crash can't leave old seeds live.
    with _upgraded_copy(source, live.path) as restored:
        with restored.transaction(restored.begin_alone) as tx, _if_readable(live) as old:
            summary = _start_afresh(tx)
            summary += _carry_over(old, tx) if old else f" No earlier database could be read, {_NOT_CARRIED}"
        restored.tune()
        restored.close()
        refuse_if_in_use(live)  # Again, as a service manager may have started the bot meanwhile.
        if live.path.exists():
            files.keep_as(live.path, kept := _new_folder(live) / live.path.name)
            summary += f" The database that it replaced is now {kept}."
        files.move_file(restored.path, live.path)
        swaps.forget_progress(live.path)
    return f"Restored {source}. {summary}"


def restore_in_place(url: str, backup_dir: Path | None = None) -> str:
    """For a database that has been put back by hand, or by another tool."""
    with closing(locate(url)) as backend, backend.explaining():
        if isinstance(backend, SQLite):
            _set_aside_a_stale_log(backend)
        whole_database.check(backend)
        migrating.migrate(backend, backup_dir)
        with backend.transaction(backend.begin_alone) as tx:
            summary = _start_afresh(tx)
        # Only now does the file stop looking like a backup, so a crash before this has it restored again.
        backend.tune()
        if isinstance(backend, SQLite):
            swaps.forget_progress(backend.path)
    return f"{summary} The database that it replaced was overwritten, {_NOT_CARRIED}"


def replaced_databases(backend: Backend) -> list[Path]:
    """The folders that restores have left beside it."""
    if not isinstance(backend, SQLite):
        return []
    folders = (path for path in backend.path.parent.glob(f"{_BEFORE_RESTORE}*") if path.is_dir())
    return [
        each for each in folders if {path.name for path in each.iterdir()} <= files.names_of(backend.path)
    ]


def _start_afresh(tx: Transaction) -> str:
    """Any seed in a backup may have been revealed since, so none of them may deal another card."""
    for user_id in history.erasing_players(tx):
        erasure.delete_all(tx, user_id)
    closed = _refund_open_rounds(tx)
    closed += void_open_hands(tx)
    tables.drop_all(tx)
    departures.unmark_all(tx)  # They may have used the bot since. Those still gone are marked anew.
    players = accounts.players_with_seeds(tx)
    with progress_bar("Drawing seeds", "players") as progress:
        for done, user_id in enumerate(players, start=1):
            accounts.set_next_seed(tx, user_id, new_server_seed())
            progress(done, len(players))
    return f"Open rounds closed and refunded: {closed:,}. New seeds drawn: {len(players):,}."


def _refund_open_rounds(tx: Transaction) -> int:
    in_play = rounds.wallets_in_play(tx)
    for wallet in in_play:
        # As of time 0, so that a month which has run out is left for the running bot to end.
        refund_open_round(tx, open_account(tx, wallet, None, now=0), int(time.time()))
    return len(in_play)


def _carry_over(old: Transaction, new: Transaction) -> str:
    now = int(time.time())
    known = {(each.user_id, each.guild_id): each.until for each in erasures.current(new, now)}
    since = [each for each in erasures.current(old, now) if each.until > known.get(each[:2], 0)]
    for user_id in (erased := {each.user_id for each in since}):
        erasure.delete_all(new, user_id)
        carrying.carry_marks(old, new, user_id, now)
    for each in since:
        erasures.note(new, each)
    breaks, bans = carrying.carry_breaks(old, new, now), carrying.carry_bans(old, new)
    carrying.carry_privacy(old, new, now)
    summary = f" Carried over: erasures {len(erased):,}, breaks {breaks:,}, bans and unbans {bans:,}."
    # They erased their data too long ago to be on record, or the database was lost. Nothing tells which.
    if unknown := carrying.count_unknown_players(old, new):
        summary += (
            f" Players who are back, and whom the replaced database didn't know: {unknown:,}. "
            "If any of them had erased their data, that is undone: tell your players."
        )
    return summary


@contextmanager
def _upgraded_copy(source: Path, beside: Path) -> Iterator[SQLite]:
    with progress_bar("Copying", "pages") as progress, files.copy_beside(source, beside, progress) as copy:
        copy.name = str(source)
        if not whole_database.has_schema(copy):
            raise SetupError(
                f"{source} isn't a backup of this bot: give a file made by `python bot.py backup`."
            )
        with copy.explaining():
            whole_database.check(copy)
            migrating.migrate(copy, None, back_up=False)
            yield copy


@contextmanager
def _if_readable(live: SQLite) -> Iterator[Transaction | None]:
    """A read of it in this version's schema, or None if it is missing, damaged or from a newer version."""
    with ExitStack() as stack:
        stack.callback(live.close)
        tx = None
        with suppress(SetupError, OSError):
            whole_database.check(live)
            old = stack.enter_context(_upgraded_copy(live.path, live.path)) if is_outdated(live) else live
            tx = stack.enter_context(old.transaction(old.begin_read))
        yield tx


def _set_aside_a_stale_log(live: SQLite) -> None:
    """It belongs to the file that was there before, and SQLite would mix it into this one."""
    if swaps.has_stale_log(live.path):
        files.move_log(live.path, _new_folder(live) / live.path.name)


def _new_folder(live: SQLite) -> Path:
    prefix = time.strftime(f"{_BEFORE_RESTORE}%Y-%m-%d-", time.gmtime())
    return Path(tempfile.mkdtemp(prefix=prefix, dir=live.path.parent))

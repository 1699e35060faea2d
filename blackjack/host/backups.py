"""Backing up, restoring, and moving to PostgreSQL. Each returns the sentence to print."""

import os
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from blackjack.admin.settings import void_open_rounds
from blackjack.db import files, whole_database
from blackjack.db.backends import Backend, SQLite
from blackjack.db.opening import locate, open_database, prepare
from blackjack.db.queries import accounts, departures, rounds, tables
from blackjack.errors import SetupError
from blackjack.game.shuffle import new_server_seed
from blackjack.host.audit import Audit, audit
from blackjack.host.progress import progress_bar


def backup(url: str, file_or_folder: str) -> str:
    source, target = _sqlite(url, "back it up with pg_dump"), Path(file_or_folder)
    if target.is_dir() or file_or_folder.endswith(("/", os.sep)):
        with suppress(OSError):  # Writing the copy will name the cause.
            target.mkdir(mode=0o700, parents=True)
        target /= time.strftime("blackjack-%Y-%m-%d-%H%M%S.db", time.gmtime())
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists: give the name of a new file.")
    with progress_bar("Copying", "pages") as progress:
        files.back_up(source.path, target, progress)
    return f"Backed up {source.name} to {target}."


def restore(url: str, source: Path) -> str:
    live = _sqlite(url, "use pg_restore, then `python bot.py restore --in-place`")
    if not os.access(source, os.R_OK):
        raise SetupError(f"There is no file {source} that this user can read: give the path of a backup.")
    if source.resolve() == live.path.resolve():
        raise SetupError(f"{source} is the live database: give a backup, or use `restore --in-place`.")
    _refuse_if_in_use(live)
    with live.explaining():
        live.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The copy is made safe before it takes the database's place, so a crash can't leave old seeds live.
    with (
        progress_bar("Copying", "pages") as progress,
        files.copy_beside(source, live.path, progress) as restored,
    ):
        if not whole_database.has_schema(restored):
            raise SetupError(
                f"{source} isn't a backup of this bot: give a file made by `python bot.py backup`."
            )
        restored.name = str(source)
        prepare(restored)
        summary = _start_afresh(restored)
        restored.close()
        if live.path.exists():
            kept = Path(tempfile.mkdtemp(prefix="before-restore-", dir=live.path.parent)) / live.path.name
            files.move_file(live.path, kept)
            summary += f" The database that it replaced is now {kept}."
        files.move_file(restored.path, live.path)
    return f"Restored {source}. {summary}"


def restore_in_place(url: str, backup_dir: Path | None = None) -> str:
    """For a database that another tool has put back."""
    with closing(open_database(url, create=False, backup_dir=backup_dir)) as backend:
        return _start_afresh(backend)


def copy(url: str, target_url: str) -> Audit:
    if isinstance(locate(target_url), SQLite):
        raise SetupError(
            "copy moves the data to PostgreSQL: give a postgresql:// URL, or use backup for a file."
        )
    source = _sqlite(url, "move it with pg_dump")
    # Play after the snapshot would be lost, and would reveal seeds that the copy still counts as secret.
    _refuse_if_in_use(source)
    prepare(source, create=False)
    with closing(source), closing(open_database(target_url)) as target:
        with progress_bar("Copying", "rows") as progress:
            whole_database.copy_rows(source, target, progress)
        return audit(target)


def _start_afresh(backend: Backend) -> str:
    """Any seed in a backup may have been revealed since, so none of them may deal another card."""
    with backend.transaction(backend.begin_alone) as tx, progress_bar("Drawing seeds", "players") as progress:
        closed = sum(void_open_rounds(tx, server, int(time.time())) for server in rounds.servers_in_play(tx))
        tables.drop_all(tx)
        departures.unmark_all(tx)  # They may have used the bot since. Those still gone are marked anew.
        players = accounts.players_with_seeds(tx)
        for done, user_id in enumerate(players, start=1):
            accounts.set_next_seed(tx, user_id, new_server_seed())
            progress(done, len(players))
    return f"Open rounds closed and refunded: {closed:,}. New seeds drawn: {len(players):,}."


def _sqlite(url: str, cure: str) -> SQLite:
    backend = locate(url)
    if not isinstance(backend, SQLite):
        raise SetupError(f"DATABASE_URL names a PostgreSQL database: {cure}.")
    return backend


def _refuse_if_in_use(backend: SQLite) -> None:
    with backend.explaining():
        in_use = files.is_in_use(backend)
    if in_use:
        raise SetupError(f"The database {backend.name} is in use: stop the bot, then run this again.")

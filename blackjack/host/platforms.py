"""Hosting services that wipe their disk at each restart or deploy, as their own variables reveal."""

import os
import tempfile
from pathlib import Path

from blackjack.errors import SetupError

_WIPED_DISKS = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run", "RAILWAY_DEPLOYMENT_ID": "Railway"}
USUAL_DATABASE = Path("data/blackjack.db")


def default_database() -> Path:
    """On Railway's volume if there is one, unless a database is already in the usual place."""
    volume = _railway_volume()
    return volume / USUAL_DATABASE.name if volume and not USUAL_DATABASE.exists() else USUAL_DATABASE


def default_backup_folder(database: Path) -> Path:
    volume = _railway_volume()
    return (volume if volume and not _is_within(database, volume) else database.parent) / "backups"


def refuse_wiped_disk(database: Path) -> None:
    if volume := _railway_volume():
        if not _is_within(database, volume) and not database.exists():
            raise SetupError(
                f"Railway wipes everything outside its volume at each deploy, so {database} would lose "
                f"every chip: remove DATABASE_URL, or point it at a file in {volume}."
            )
    elif not _is_a_volume(database.parent):
        for variable, service in _WIPED_DISKS.items():
            if os.environ.get(variable):
                other = "attach a volume to the service, or " if service == "Railway" else ""
                raise SetupError(
                    f"{service} wipes its disk whenever it replaces the bot's machine ({variable} is set), "
                    f"so an SQLite database would lose every chip: {other}add a PostgreSQL database and "
                    "set DATABASE_URL to its URL."
                )


def _railway_volume() -> Path | None:
    folder = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")
    return Path(folder) if folder else None


def _is_within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _is_a_volume(folder: Path) -> bool:
    """Services that imitate Heroku set its variable too, but can mount lasting storage as the folder."""
    scratch = (Path.cwd(), Path(tempfile.gettempdir()))
    return os.path.ismount(folder.resolve()) and not any(_is_within(each, folder) for each in scratch)

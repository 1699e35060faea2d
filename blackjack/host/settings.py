"""The host's settings, from the environment or the working folder's `.env`."""

import io
import json
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from dotenv import dotenv_values

from blackjack.errors import SetupError
from blackjack.host import platforms

NAMES = (
    *("DISCORD_TOKEN", "DATABASE_URL", "DEV_GUILD_ID", "LOG_LEVEL", "SHARD_COUNT", "SHARD_IDS"),
    *("BACKUP_DIR", "BACKUP_KEEP", "HEALTH_PORT", "HEALTH_HOST", "VERIFY_URL"),
)
DEFAULT_DATABASE = f"sqlite:///{platforms.USUAL_DATABASE.as_posix()}"
MAX_SHARDS = 4096
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_PLACEHOLDER = re.compile(r"your|paste|here|change|replace|example|placeholder|xxx|\.\.\.|^<|^token$", re.I)
_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}", re.ASCII)
_WHERE_TO_GET_ONE = "copy it from the Bot page at https://discord.com/developers/applications"
_PATHS = ("DATABASE_URL", "BACKUP_DIR")
_UNDECODED = "\ufffd"
# What word processors and chat apps leave around a value. Nothing inside one is ever changed.
_PADDING = " \t\r\n\u00a0\ufeff\u200b\u200e\u200f\u2060\x1a"
_QUOTED = re.compile(r"[\"“”].*[\"“”]|['‘’].*['‘’]")
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    dev_guild_id: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    backup_dir: Path | None = None
    backup_keep: int = 7
    health_port: int | None = None
    health_host: str = "127.0.0.1"
    verify_url: str | None = None

    @property
    def has_token(self) -> bool:
        # A real token is random, and may well spell "here" somewhere.
        return bool(
            _TOKEN_SHAPE.fullmatch(self.token) or (self.token and not _PLACEHOLDER.search(self.token))
        )

    def require_token(self) -> None:
        if not self.token and Path(".env.txt").exists():
            raise SetupError("DISCORD_TOKEN is not set, but there is a .env.txt here: rename it to .env.")
        if not self.token:
            raise SetupError(
                f"DISCORD_TOKEN is not set: {_WHERE_TO_GET_ONE} into a .env file here, "
                "or try the game without one with `python bot.py demo`."
            )
        if not self.has_token:
            raise SetupError(f"DISCORD_TOKEN is still a placeholder: for the real one, {_WHERE_TO_GET_ONE}.")
        if not re.fullmatch(r"[\w.=-]+", self.token, re.ASCII):
            raise SetupError(f"DISCORD_TOKEN holds characters that no token has: {_WHERE_TO_GET_ONE} again.")


def load_config() -> Config:
    """The environment wins over the file. An empty value counts as unset."""
    values = _read_file(Path(".env"))
    values |= {name: value for name in NAMES if (value := _from_environment(name))}
    return _parse(values)


def _from_environment(name: str) -> str:
    """Docker's env file passes on a line's quotes and its comment."""
    value = os.environ.get(name, "").strip(_PADDING)
    if name not in _PATHS:
        return _unquote(_COMMENT.sub("", value))
    if _COMMENT.search(value) and not _QUOTED.fullmatch(value):
        raise SetupError(
            f"{name} seems to end in a # comment: move that to a line of its own, "
            "or put the value in quotes if the # is part of it."
        )
    return _unquote(value)


def _read_file(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SetupError(f"Can't read {path} ({error.strerror}): fix its permissions.") from None
    # Which kind of Unicode a file is in can be told for certain. Which legacy code page can't.
    decoded = raw.decode(json.detect_encoding(raw), "replace")
    # cmd's `echo "NAME=value" > .env` keeps the quotes.
    lines = [_unquote(line) for line in decoded.splitlines()]
    values = _dotenv("\n".join(lines))
    if "\0" in decoded or not "".join(values).isascii():
        raise SetupError(f"{path} is garbled, or mixes text encodings: write it again, and save it as UTF-8.")
    for number, line in enumerate(lines, start=1):
        if problem := _problem(line, values):
            raise SetupError(f"Line {number} of {path} {problem}.")
    settings = {name.upper(): value for name, text in values.items() if (value := _unquote(text or ""))}
    for name in NAMES:
        if _UNDECODED in settings.get(name, "") and not _from_environment(name):
            raise SetupError(
                f"{name} has characters that could be misread, because {path} isn't saved as Unicode: "
                "save the file as UTF-8 (in Notepad, choose Save as, then Encoding)."
            )
    return settings


def _problem(line: str, values: Mapping[str, str | None]) -> str | None:
    """python-dotenv skips a line that it can't read, and expands an unknown name to nothing."""
    line_itself = _COMMENT.sub("", line)
    ours = any(name in line_itself.upper().partition("=")[0] for name in NAMES)
    if values.get(line, "") is None or (ours and set(_dotenv(line).values()) <= {None}):
        return "can't be read: write it as NAME=value"
    for name in re.findall(r"\$\{(\w+)}", line_itself) if ours else ():
        if name not in values and name not in os.environ:
            return f"uses ${{{name}}}, which isn't set: set it above that line, or write its value there"
    return None


def _dotenv(text: str) -> dict[str, str | None]:
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    return dotenv_values(stream=io.StringIO(text))


def _unquote(text: str) -> str:
    text = text.strip(_PADDING)
    return text[1:-1].strip(_PADDING) if _QUOTED.fullmatch(text) else text


def _parse(values: Mapping[str, str]) -> Config:
    log_level = values.get("LOG_LEVEL", "INFO").upper()
    log_level = "WARNING" if log_level == "WARN" else log_level
    if log_level not in _LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL isn't a level: set it to one of {', '.join(_LOG_LEVELS)}.")
    for name in _PATHS:
        if re.search(r"[\x00-\x1f]", values.get(name, "")):
            raise SetupError(f"{name} has a backslash escape in it: write the path with forward slashes.")
    defaults = Config()
    shard_count = _number(values, "SHARD_COUNT", MAX_SHARDS, f"a whole number from 1 to {MAX_SHARDS}")
    keep = _number(
        values, "BACKUP_KEEP", 9999, "a number of days up to 9999, or to 0 for no backups", least=0
    )
    return Config(
        token=re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")),
        database_url=values.get("DATABASE_URL") or f"sqlite:///{platforms.default_database().as_posix()}",
        dev_guild_id=_number(
            values, "DEV_GUILD_ID", 2**63 - 1, "the digits from right-clicking your server, Copy Server ID"
        ),
        log_level=log_level,
        shard_count=shard_count,
        shard_ids=_shard_ids(values["SHARD_IDS"], shard_count) if "SHARD_IDS" in values else None,
        backup_dir=Path(values["BACKUP_DIR"]).expanduser() if "BACKUP_DIR" in values else None,
        backup_keep=defaults.backup_keep if keep is None else keep,
        health_port=_number(values, "HEALTH_PORT", 65535, "a port from 1 to 65535"),
        health_host=values.get("HEALTH_HOST", defaults.health_host),
        verify_url=_verify_url(values["VERIFY_URL"]) if "VERIFY_URL" in values else None,
    )


def _verify_url(text: str) -> str:
    """Browsers give a page their SHA-256 only over https, and Discord takes a link of 512 characters."""
    url = quote(text.partition("#")[0], safe="%/:?=&@+,;")
    if len(url) > 200 or not re.fullmatch(r"(?i)https://[\w-]+(\.[\w-]+)+(:[0-9]+)?([/?].*)?", url):
        raise SetupError(
            "VERIFY_URL isn't valid: set it to where you published docs/verify.html, "
            "starting with https:// and in 200 characters at most, or leave it out."
        )
    return url


def _number(values: Mapping[str, str], name: str, most: int, cure: str, least: int = 1) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch("[0-9]{1,19}", values[name]) or not least <= int(values[name]) <= most:
        raise SetupError(f"{name} isn't valid: set it to {cure}, or leave it out.")
    return int(values[name])


def _shard_ids(text: str, shard_count: int | None) -> tuple[int, ...]:
    if shard_count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT: set that to the number of shards over all processes.")
    ids: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*-\s*", "-", text).strip("[], ")):
        match = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span[-1] >= shard_count:
            raise SetupError(
                f"SHARD_IDS isn't valid: list shards from 0 to {shard_count - 1}, like 0,1 or 0-3."
            )
        ids.update(span)
    return tuple(sorted(ids))

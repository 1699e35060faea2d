"""The host's settings, from the environment or the working folder's `.env`."""

import codecs
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from blackjack.errors import SetupError

NAMES = ("DISCORD_TOKEN", "DATABASE_URL", "DEV_GUILD_ID", "LOG_LEVEL", "SHARD_COUNT", "SHARD_IDS")
DEFAULT_DATABASE = "sqlite:///data/blackjack.db"
MAX_SHARDS = 4096
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_PLACEHOLDER = re.compile(r"your|paste|here|change|replace|example|placeholder|xxx|\.\.\.|^<|^token$", re.I)
_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}", re.ASCII)
_WHERE_TO_GET_ONE = "copy it from the Bot page at https://discord.com/developers/applications"
# What word processors, chat apps and a UTF-16 line appended to a UTF-8 file leave behind.
_CLEAN_UP = str.maketrans("“”‘’\u00a0", "\"\"'' ", "\0\ufeff\ufffd\u200b\u200e\u200f\u2060\x1a")


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    dev_guild_id: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None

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
    values = read_env_file(Path(".env"))
    values |= {name: value for name in NAMES if (value := _unquote(os.environ.get(name, "")))}
    return _parse(values)


def read_env_file(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SetupError(f"Can't read {path} ({error.strerror}): fix its permissions.") from None
    # cmd's `echo "NAME=value" > .env` keeps the quotes.
    lines = [_unquote(line) for line in _decode(raw).splitlines()]
    values = {}
    for binding in parse_stream(io.StringIO("\n".join(lines))):
        if binding.error or (binding.key and binding.value is None):
            text = binding.original.string
            line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise SetupError(f"Line {line} of {path} can't be read: write it as NAME=value.")
        if binding.key and (value := _unquote(binding.value or "")):
            values[binding.key.upper()] = value
    return values


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.replace(codecs.BOM_UTF16_LE, b"").decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _unquote(text: str) -> str:
    text = text.translate(_CLEAN_UP).strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _parse(values: Mapping[str, str]) -> Config:
    log_level = values.get("LOG_LEVEL", "INFO").upper()
    log_level = "WARNING" if log_level == "WARN" else log_level
    if log_level not in _LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL isn't a level: set it to one of {', '.join(_LOG_LEVELS)}.")
    database_url = values.get("DATABASE_URL", DEFAULT_DATABASE)
    if not database_url.isprintable():
        raise SetupError("DATABASE_URL has a backslash escape in it: write the path with forward slashes.")
    shard_count = _number(values, "SHARD_COUNT", MAX_SHARDS, f"a whole number from 1 to {MAX_SHARDS}")
    return Config(
        token=re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")),
        database_url=database_url,
        dev_guild_id=_number(
            values, "DEV_GUILD_ID", 2**63 - 1, "the digits from right-clicking your server, Copy Server ID"
        ),
        log_level=log_level,
        shard_count=shard_count,
        shard_ids=_shard_ids(values["SHARD_IDS"], shard_count) if "SHARD_IDS" in values else None,
    )


def _number(values: Mapping[str, str], name: str, most: int, cure: str) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch("[0-9]{1,19}", values[name]) or not 1 <= int(values[name]) <= most:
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

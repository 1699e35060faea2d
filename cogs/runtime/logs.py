"""Logging, with a last line of defence against secrets in other libraries' error texts."""

import logging
import re

from blackjack.host.settings import Config
from cogs.core.failures import SEND_ERRORS, describe

_SECRETS = (
    r"(?<=[0-9]/)[\w.-]+(?=/callback|/messages/@original)",
    r"(?<=[0-9]/)[\w.-]{60,}",  # an interaction token, in any other URL
    r"\b[0-9a-f]{64}\b",  # a server seed
    r"(?<=Failing row contains ).*",  # PostgreSQL quotes the whole row, seeds and tokens included
    r"(?<=://)[^/\s@]*:[^\s@]*(?=@)",  # a URL's password
)


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile("|".join([*_SECRETS, re.escape(token)] if token else _SECRETS))

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))


def _without_network_traceback(record: logging.LogRecord) -> bool:
    """discord.py reconnects by itself, so an outage is worth a line and not a page."""
    if record.exc_info and isinstance(error := record.exc_info[1], SEND_ERRORS):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({describe(error)})", None, None
    return True


def set_up_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(config.token))
    level = logging.getLevelNamesMapping()[config.log_level]
    # Libraries stay at INFO or above: at DEBUG, discord.py prints whole payloads, tokens and all.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_without_network_traceback)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    for ours in ("blackjack", "cogs"):
        logging.getLogger(ours).setLevel(level)

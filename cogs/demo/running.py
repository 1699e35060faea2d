"""Starting the demo, whose package may not be installed."""

import logging
import sys
from importlib.util import find_spec

from blackjack.errors import SetupError
from blackjack.host.settings import Config
from cogs.runtime.logs import set_up_logging
from cogs.runtime.running import run_until_signalled

LANGUAGES = ("en-US", "pt-BR", "es-ES", "es-419", "fr", "de", "ru")


def demo_language(typed: str) -> str:
    """Discord's spelling of `pt_br`, `PT` or `de-DE`. Anything else is left for argparse to refuse."""
    name = typed.lower().replace("_", "-")
    exact = [language for language in LANGUAGES if language.lower() == name]
    alike = [language for language in LANGUAGES if language[:2] == name.partition("-")[0]]
    return matches[0] if len(matches := exact or alike) == 1 else typed


def run_demo(port: int, language: str, *, open_browser: bool) -> None:
    if not find_spec("simcord") or (sys.platform == "win32" and not find_spec("tzdata")):
        raise SetupError(
            "The demo needs packages that aren't installed: "
            'run `pip install "simcord[preview]~=3.2.1" tzdata`.'
        )
    from cogs.demo.server import serve_demo

    set_up_logging(Config(log_level="WARNING"))
    # A new, empty database is worth a host's notice, and is what the demo is made of.
    logging.getLogger("blackjack.db.migrating").setLevel(logging.ERROR)
    run_until_signalled(lambda stop: serve_demo(port, language, open_browser, stop))

"""`python -m blackjack.host.health_probe` asks a running bot's `/healthz`, for Docker's health check.

It reads the settings as the bot does. It is no subcommand, as those load all of the bot's libraries.
"""

import sys
from http.client import HTTPConnection, HTTPException

from blackjack.errors import SetupError
from blackjack.host.settings import load_config

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def main() -> None:
    config = load_config()
    if not config.health_port:
        print("HEALTH_PORT isn't set, so there is nothing to ask.")
        return
    host = _LOOPBACK.get(config.health_host, config.health_host)
    connection = HTTPConnection(host, config.health_port, timeout=10)
    connection.request("GET", "/healthz")
    answer = connection.getresponse()
    print(answer.read().decode(), end="")
    sys.exit(answer.status != 200)


if __name__ == "__main__":
    try:
        main()
    except (SetupError, OSError, HTTPException) as error:
        sys.exit(f"Can't ask the bot: {error}")

"""`launcher.py PORT SCRIPT [ARGUMENT...]` runs a bot with discord.py pointed at the stand-in."""

import os
import runpy
import signal
import sys
from pathlib import Path

import discord
import yarl


def main():
    _, port, *sys.argv = sys.argv
    address = f"127.0.0.1:{port}/{os.getpid()}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.asset.Asset.BASE = f"http://{address}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

    # A shell's background jobs inherit an ignored Ctrl-C, and then so would the bot.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.path.insert(0, str(Path(sys.argv[0]).parent))  # as `python SCRIPT` would
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()

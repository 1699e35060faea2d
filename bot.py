"""Blackjack for Discord. With no subcommand, connects and plays."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

try:
    from blackjack import __version__
    from blackjack.errors import SetupError
    from blackjack.game.shuffle import Seeds
    from blackjack.host import backups, restoring, starting
    from blackjack.host.audit import Audit
    from blackjack.host.settings import Config, load_config
    from blackjack.host.verify import verify
    from blackjack.host.worker_check import check_worker
    from cogs.demo.running import LANGUAGES, demo_language, run_demo
    from cogs.runtime.online_check import OnlineCheck, check_online
    from cogs.runtime.running import run_bot
except ModuleNotFoundError as missing:
    first = "enter the project's .venv, or " if Path(__file__).with_name(".venv").exists() else ""
    sys.exit(f"The package {missing.name} isn't installed: {first}run `pip install -r requirements.txt`.")
except KeyboardInterrupt:
    sys.exit(130)


def main(argv: Sequence[str] | None = None) -> None:
    # Suits and paths must print on a Windows console or pipe too.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    # As an exception, so that a half-made backup is cleared away.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        result = _dispatch(_parser().parse_args(_shield_seed(sys.argv[1:] if argv is None else argv)))
    except SetupError as error:
        installed = Path(sys.argv[0]).stem == "blackjack-bot"
        sys.exit(str(error).replace("python bot.py", "blackjack-bot") if installed else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    if result:
        print(result)
    if isinstance(result, Audit | OnlineCheck) and result.problems:
        sys.exit(1)


def _dispatch(args: argparse.Namespace) -> str | Audit | OnlineCheck | None:
    match args.command:
        case "demo":
            run_demo(args.port, args.language, open_browser=not args.no_browser)
        case "verify":
            seeds = Seeds(args.seed.lower(), args.player_seed, args.deal)
            return verify(args.hash.lower(), seeds, args.decks, args.seats, args.shown)
        case "check" if args.online:
            return check_online(load_config())
        case "check":
            return _check(load_config())
        case "audit":
            return backups.audit_unchanged(load_config().database_url)
        case "backup":
            return backups.backup(load_config().database_url, args.file)
        case "restore" if args.in_place:
            config = load_config()
            return restoring.restore_in_place(config.database_url, config.backup_dir)
        case "restore":
            return restoring.restore(load_config().database_url, args.file)
        case "copy":
            return backups.copy(load_config().database_url, args.url)
        case _:
            run_bot(load_config())
    return None


def _check(config: Config) -> str:
    name, notes = starting.check_database(config)
    config.require_token()
    check_worker()
    doubt = "" if config.token.count(".") == 2 else " It lacks the three dotted parts of a bot token, though."
    verdict = f"The settings, the worker and the database ({name}) are fine. The token was not tried.{doubt}"
    return "\n".join([verdict, *notes])


def _shield_seed(argv: Sequence[str]) -> list[str]:
    """A shared round's seed can be `-a` or `--`, which argparse reads as a value only after a space."""
    words: list[str] = []
    for word in argv:
        is_seed = words[-1:] == ["--player-seed"]
        words.append(f" {word}" if is_seed else word.replace("--player-seed=", "--player-seed= "))
    return words


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", action="version", version=f"Blackjack {__version__}")
    add = parser.add_subparsers(dest="command", metavar="SUBCOMMAND").add_parser

    demo = add("demo", help="play in your browser, with no token and no Discord")
    demo.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    demo.add_argument(
        "--language", type=demo_language, choices=LANGUAGES, default=LANGUAGES[0], help="of the game"
    )
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    add("check", help="test the settings, the database and the worker, without connecting").add_argument(
        "--online", action="store_true", help="instead log in, change nothing, and report what Discord has"
    )
    add("audit", help="replay every round, and check every ledger entry and balance")
    add("backup", help="copy the SQLite database, even while in use").add_argument(
        "file", help="a new file, or a folder"
    )
    restore = add("restore", help="put a backup back").add_mutually_exclusive_group(required=True)
    restore.add_argument("file", type=Path, nargs="?")
    restore.add_argument("--in-place", action="store_true", help="after another tool has put one back")
    add("copy", help="move everything to an empty PostgreSQL database").add_argument("url")

    check = add("verify", help="check a deal, with the line that Check deal shows")
    check.add_argument("--hash", required=True, help="the server seed's SHA-256, as shown before the deal")
    check.add_argument("--seed", required=True, help="the server seed, as revealed after it")
    check.add_argument(
        "--player-seed", default="", type=str.strip, help="your own seed if you had one, or the seats' seeds"
    )
    check.add_argument("--deal", required=True, type=int, help="Discord's id for the deal")
    check.add_argument("--decks", required=True, type=int)
    check.add_argument("--seats", default=1, type=int, help="how many played at a shared table")
    check.add_argument("--shown", required=True, nargs="+", metavar="CARD", help="as dealt: 10S QD 4C 7H")
    return parser


if __name__ == "__main__":
    main()

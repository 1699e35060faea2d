"""Measures what the bot needs of a small host's memory: `python -m benchmarks.footprint`. Linux only."""

import argparse
import asyncio
import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import replies
from benchmarks.harness import command_line, positive, print_columns, run, verdict
from benchmarks.heavy import DELIVERED, FEATURES, Fortunes, HeavyPlayer
from benchmarks.load import FLOOR
from benchmarks.memory import CHIPS
from benchmarks.neighbours import holdings, importing
from benchmarks.population import generous, member, populate
from benchmarks.rig import BOT, Rig, running, scratch_folder
from blackjack.game.rules import MAX_SEATS
from blackjack.imports.sheets.writing import HEADER, write_rows
from cogs.core.voice import Voices
from tests.wire import Crowd, until
from tests.wire.users import Upload

MIB = 2**20
TIMES_THE_FLOOR, EVERYTHING, EXPORT = 1.5, 115, 20
HEAVY_PLAYERS, DRILLS, IMPORTED = 4, 10, 1_000


async def peak(measure: Callable[[], float], work: asyncio.Future, every: float) -> float:
    most = measure()
    while not (await asyncio.wait([work], timeout=every))[0]:
        most = max(most, measure())
    return max(most, measure())


def proportional(rig: Rig) -> float:
    """MiB of the bot and its workers, with each page that they share counted once."""
    total = 0
    for process in (psutil.Process(rig.bot.pid), *rig.bot.workers):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / MIB


async def play(rig: Rig, options: argparse.Namespace) -> None:
    """By count, not by time: caches fill with presses, so a busy machine would flatter the figure."""
    async with Crowd(rig.discord, options.players).playing() as tally:
        await until(lambda: tally.interactions >= options.presses or not rig.bot.running, options.time_limit)
    rig.require(not tally.refused, "the players were refused")


async def train_in_every_language(rig: Rig) -> None:
    for locale in Voices().languages():
        learner = rig.discord.user(locale, locale=locale)
        drill = await learner.slash("train")
        for _ in range(DRILLS):
            drill = await learner.press(drill.reply, next(iter(drill.reply.enabled)))
            rig.require(replies.has_embed(drill), f"the trainer said {replies.text(drill)!r}")


async def plain_play(script: str, database: Path, options: argparse.Namespace) -> float:
    async with running(script, copy_of=database) as rig:
        await rig.bot.restart()  # as on any day but the first, with no emojis to draw
        await play(rig, options)
        return rig.bot.rss / MIB


async def every_feature(database: Path, options: argparse.Namespace) -> float:
    async with running(copy_of=database) as rig:
        rig.discord.patience, fortunes = 60, Fortunes()
        users = [rig.discord.user(f"heavy {number}") for number in range(HEAVY_PLAYERS)]
        heavy = asyncio.gather(*(HeavyPlayer(user, fortunes).play() for user in users))

        friends, file = Crowd(rig.discord, 0), Upload("balances.csv", HEADER + write_rows(holdings(IMPORTED)))
        for command in ("table", "tournament"):
            friends.add_party(MAX_SEATS, command)

        async def use_everything() -> None:
            await train_in_every_language(rig)
            await importing(file, IMPORTED)(rig, rig.discord.user("owner", admin=True))
            async with friends.playing():
                await play(rig, options)
            await until(lambda: all(fortunes.outcomes[name, DELIVERED] for name in FEATURES), seconds=120)

        most = await peak(lambda: proportional(rig), using := asyncio.create_task(use_everything()), 0.5)
        heavy.cancel()
        await asyncio.gather(heavy, return_exceptions=True)
        await using
        return most


async def exporting(rounds: int) -> float:
    with scratch_folder() as folder:
        async with running(copy_of=await populate(folder / "veteran.db", [rounds])) as rig:
            rig.discord.patience, user, bot = 600, member(rig.discord, 0), psutil.Process(rig.bot.pid)
            policy, before = await user.slash("privacy"), bot.memory_info().rss
            export = asyncio.create_task(user.press(policy.reply, "Export my data"))
            most = await peak(lambda: bot.memory_info().rss, export, 0.01)
            rig.require(replies.has_file(await export), f"the export got {replies.text(await export)!r}")
            [file] = (await export).reply.files.values()
            with zipfile.ZipFile(io.BytesIO(file)) as archive:
                exported = len(json.loads(archive.read("blackjack-data.json"))["rounds"])
            rig.require(exported == rounds, f"the export has {exported:,} rounds")
            return (most - before) / MIB


async def measure(options: argparse.Namespace) -> None:
    with scratch_folder() as folder:
        database = generous(folder / "empty.db", CHIPS)
        floor, plain = [await plain_play(script, database, options) for script in (FLOOR, BOT)]
        everything = await every_feature(database, options)
    rows = {
        f"Plain play, resident (floor: {floor:.1f})": (plain, TIMES_THE_FLOOR * floor),
        "Every feature, proportional": (everything, EVERYTHING),
        f"Growth, exporting {options.rounds:,} rounds": (await exporting(options.rounds), EXPORT),
    }
    print_columns(
        {
            "MiB": {name: f"{used:.1f}" for name, (used, _) in rows.items()},
            "target": {name: f"{most:.1f}, {verdict(used <= most)}" for name, (used, most) in rows.items()},
        }
    )


def main() -> None:
    parser = command_line(
        "footprint", "Measure the bot's memory in plain play, with every feature, and exporting."
    )
    parser.add_argument("--players", type=positive, default=20, help="players betting at once")
    parser.add_argument("--presses", type=positive, default=10_000, help="to play, in each part")
    parser.add_argument(
        "--rounds", type=positive, default=50_000, help="of the player who exports (5,000 or more)"
    )
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

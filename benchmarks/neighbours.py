"""Measures whether a large server's admin holds up another server: `python -m benchmarks.neighbours`.

Each task has a fresh bot, so that memory which an earlier one left behind can't hide its growth. Its worker
is already running, since it has just drawn the emojis.
"""

import argparse
import asyncio
import json
import random
import shutil
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import replies
from benchmarks.harness import command_line, positive, print_columns, run, verdict
from benchmarks.population import FIRST_ID, generous
from benchmarks.rig import Rig, describe_disk, running, scratch_folder
from blackjack.admin import settings as admin
from blackjack.db.opening import open_database
from blackjack.imports.sheets.writing import HEADER, write_rows
from blackjack.model import Target, WalletId
from blackjack.wallet.caller import Caller
from tests.wire import StandIn, until
from tests.wire.crowd import Player
from tests.wire.payloads import EPOCH_MS
from tests.wire.users import Upload, User

WORST_PRESS = 0.25
MOST_GROWTH = 50
WARM_UP, IDLE, PAUSE = 2, 5, 0.1
LOG_PAGES = 5

Task = Callable[[Rig, User], Awaitable[None]]


def holdings(wallets: int) -> list[tuple[int, str, int]]:
    """In no order, and with emoji, which make Python hold the whole file at four bytes a character."""
    rng = random.Random(0)
    return [
        (FIRST_ID + n, f"player {n}{'🔥' * (n % 20 == 0)}", rng.randrange(10**6))
        for n in rng.sample(range(wallets), wallets)
    ]


def large_server(path: Path, wallets: int) -> Path:
    """The stand-in's second. A grant to each player makes their wallet, and a line of the log."""
    backend, guild_id = open_database(f"sqlite:///{path}"), StandIn(guilds=2).guilds[1].guild_id
    now = int(time.time()) - 3600
    with backend.transaction(backend.begin_write) as tx:
        for n, (user_id, name, _) in enumerate(holdings(wallets)):
            caller = Caller((now * 1000 - EPOCH_MS << 22) + n, WalletId(1, guild_id), "admin", now)
            admin.adjust(tx, caller, Target(user_id, name), 1 + n, take=False)
    backend.close()
    return path


def importing(file: Upload, wallets: int) -> Task:
    async def task(rig: Rig, owner: User) -> None:
        asked = await owner.slash("casino import", file=file)
        rig.require(asked.reply and "Import" in asked.reply.buttons, "there was no preview")
        pressed = await owner.press(asked.reply, "Import")
        # The stand-in forgets a token after its deadline, and this one shows the progress.
        asyncio.get_running_loop().call_later(
            rig.discord.deadline, rig.discord.interactions.setdefault, pressed.token, pressed
        )
        progress = pressed.reply.message
        await until(lambda: f"of {wallets:,} players" in progress.latest.text or not rig.bot.running, 900)

    return task


async def resetting(rig: Rig, owner: User) -> None:
    asked = (await owner.slash("casino reset")).reply
    await owner.press(asked, next(label for label in asked.buttons if label != "Cancel"))
    rig.require(rig.column("SELECT max(current_season) FROM servers") == [1], "there was no reset")


async def exporting(rig: Rig, owner: User) -> None:
    rig.require(replies.has_file(await owner.slash("casino export")), "there was no file")


async def paging(rig: Rig, owner: User) -> None:
    page = await owner.slash("casino log")
    for _ in range(LOG_PAGES - 1):
        page = await owner.press(page.reply, "Older")
        rig.require(replies.has_embed(page), "there was no page")


async def idling(_rig: Rig, _owner: User) -> None:
    await asyncio.sleep(IDLE)


async def beside(task: Task, database: Path, players: int) -> dict[str, float]:
    async with running(guilds=2, copy_of=database) as rig:
        discord, process = rig.discord, psutil.Process(rig.bot.pid)
        discord.patience = 120
        presses: list[tuple[float, float]] = []
        memory: list[tuple[int, int]] = []

        async def play(player: Player) -> None:
            while True:
                began = time.perf_counter()
                (press,) = await player.act()
                presses.append((began, time.perf_counter()))
                rig.require(replies.has_embed(press), f"a press got {replies.text(press)!r}")
                await asyncio.sleep(PAUSE)

        async def watch() -> None:
            while True:
                with suppress(psutil.NoSuchProcess):
                    memory.append((process.memory_info().rss, rig.bot.rss))
                await asyncio.sleep(0.02)

        async with asyncio.TaskGroup() as group:
            users = [discord.user(f"neighbour {n}") for n in range(players)]
            others = [
                group.create_task(play(Player(u, random.Random(u.name), "10", mischief=0, think=0)))
                for u in users
            ]
            await asyncio.sleep(WARM_UP)
            others.append(group.create_task(watch()))
            await asyncio.sleep(0)
            began = time.perf_counter()
            await task(rig, discord.user("owner", admin=True).at(discord.guilds[1]))
            took = time.perf_counter() - began
            await asyncio.sleep(1)  # for the presses under way, and for what the task has left to do
            for other in others:
                other.cancel()
        waits = [end - start for start, end in presses if end > began]
        alone, with_workers = ((max(sizes) - sizes[0]) / 2**20 for sizes in zip(*memory, strict=True))
    return {
        "takes (ms)": took * 1000,
        "presses": len(waits),
        "median press (ms)": statistics.median(waits) * 1000,
        "worst press (ms)": max(waits) * 1000,
        "the bot grows (MiB)": alone,
        "with its workers (MiB)": with_workers,
    }


async def measure(options: argparse.Namespace) -> None:
    print(describe_disk())
    players = holdings(options.wallets)
    users = [{"user_id": str(n), "cash": chips, "bank": 0, "total": chips} for n, _, chips in players]
    table = Upload("balances.csv", HEADER + write_rows(players))
    listing = Upload("users.json", json.dumps(users).encode())
    with scratch_folder() as folder:
        empty = generous(folder / "empty.db", 1_000_000)
        full = large_server(shutil.copyfile(empty, folder / "full.db"), options.wallets)
        tasks = {
            "nothing": (idling, full),
            "CSV": (importing(table, options.wallets), empty),
            "JSON": (importing(listing, options.wallets), full),
            "reset": (resetting, full),
            "export": (exporting, full),
            "log": (paging, full),
        }
        results = {name: await beside(*tasks[name], options.players) for name in options.only or tasks}
    print_columns({name: {row: f"{n:,.0f}" for row, n in rows.items()} for name, rows in results.items()})
    for row, limit in (
        ("worst press (ms)", WORST_PRESS * 1000),
        ("the bot grows (MiB)", MOST_GROWTH),
        ("with its workers (MiB)", MOST_GROWTH),
    ):
        print(f"{row} under {limit:.0f}: {verdict(max(rows[row] for rows in results.values()) < limit)}")


def main() -> None:
    parser = command_line("neighbours", "Time one server's presses while a large one's admin works.")
    parser.add_argument("--wallets", type=positive, default=100_000, help="of the large server")
    parser.add_argument("--players", type=positive, default=10, help="who pause for 0.1 s between presses")
    parser.add_argument("--only", nargs="+", metavar="TASK", help="some of the tasks, by their headings")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

"""Measures whether one server can stall another: `python -m benchmarks.stalls`.

Players in a quiet server keep pressing, and small servers export their balances, while a loud server does one
of three things. Each has a fresh bot.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing

from sqlalchemy import insert, literal, select, true

from benchmarks import replies
from benchmarks.harness import command_line, positive, print_columns, run
from benchmarks.neighbours import holdings
from benchmarks.population import FIRST_ID, member
from benchmarks.rig import Rig, describe_disk, running, scratch_folder, scratch_postgres
from blackjack.db import schema
from blackjack.db.opening import open_database
from blackjack.game.rules import MAX_SEATS
from blackjack.imports.sheets.writing import HEADER, write_rows
from blackjack.model import WalletId
from blackjack.solo import play
from blackjack.wallet.caller import Caller
from tests.faults.proxy import DistantProxy
from tests.wire import Crowd, StandIn
from tests.wire.crowd import Player
from tests.wire.users import Upload

LOUD, QUIET, FIRST_SMALL, SERVERS = 0, 1, 2, 10
NEIGHBOURS, PAUSE, WARM_UP = 5, 0.1, 2
FAR = 0.02
"""Seconds for a round trip to PostgreSQL, beside the busy tables."""

Noise = Callable[[Rig, argparse.Namespace], Awaitable[None]]


async def busy_tables(rig: Rig, options: argparse.Namespace) -> None:
    loud, quiet = rig.discord.guilds[LOUD], rig.discord.guilds[QUIET]
    crowd = Crowd(rig.discord, 0, places=[loud], think=1)
    for _ in range(options.tables):
        crowd.add_party(MAX_SEATS)

    async def keep_opening() -> None:
        """One of the crowd plays in the quiet server too, where a table needs the whole server's lock."""
        while True:
            await crowd.parties[0].users[-1].at(quiet).slash("daily")
            await rig.discord.user("host", quiet).slash("table")
            await asyncio.sleep(1)

    async with asyncio.TaskGroup() as group:
        opening = group.create_task(keep_opening())
        await crowd.play(options.seconds)
        opening.cancel()


async def long_erasure(rig: Rig, _options: argparse.Namespace) -> None:
    veteran = member(rig.discord, 0)
    question = await veteran.press((await veteran.slash("privacy")).reply, "Erase my data")
    done = await veteran.press(question.reply, "Erase everything")
    rig.require("erased" in replies.text(done), f"the erasure ended with {replies.text(done)!r}")


async def full_queues(rig: Rig, options: argparse.Namespace) -> None:
    """Everything that an admin can ask for at once, as often as the cooldowns allow."""
    admins = [rig.discord.user(f"admin {number}", admin=True) for number in range(3)]
    rules = itertools.product(range(1, 9), (False, True), (False, True))
    await asyncio.gather(
        *(admin.slash("casino import", file=options.sheet) for admin in admins * 2),
        *(admin.slash("casino export") for admin in admins),
        *(
            admins[0].slash("casino set", decks=decks, hits_soft_17=hits, surrender=surrender)
            for decks, hits, surrender in itertools.islice(rules, 20)
        ),
    )


def with_a_veteran(url: str, rounds: int) -> None:
    """One real deal, and copies of its rows. They wouldn't pass the audit, but cost as much to delete."""
    caller = Caller(rounds + 1, WalletId(FIRST_ID, StandIn().guilds[LOUD].guild_id), "veteran", 0)
    numbers = select(literal(2).label("n")).cte(recursive=True, nesting=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < rounds))
    with closing(open_database(url)) as backend:
        with backend.transaction(backend.begin_write) as tx:
            play.deal(tx, caller)
        with backend.connect(backend.begin_write) as connection:
            connection.execute(schema.rounds.update().values(status="finished"))
            for key in (schema.rounds.c.id, schema.ledger.c.number):
                columns = [numbers.c.n if column is key else column for column in key.table.c]
                copies = select(*columns).join_from(key.table, numbers, true())
                connection.execute(insert(key.table).from_select(list(key.table.c), copies))


@asynccontextmanager
async def database_for(noise: Noise, options: argparse.Namespace) -> AsyncIterator[str]:
    async with AsyncExitStack() as stack:
        if options.postgres or noise is busy_tables:
            url = stack.enter_context(scratch_postgres()).new_database()
        else:
            url = f"sqlite:///{stack.enter_context(scratch_folder()) / 'blackjack.db'}"
        if noise is long_erasure:
            with_a_veteran(url, options.rounds)
        if options.postgres or noise is busy_tables:
            url = (await stack.enter_async_context(DistantProxy(url, FAR))).url
        yield url


async def beside(noise: Noise, options: argparse.Namespace) -> dict[str, float]:
    async with database_for(noise, options) as url, running(guilds=SERVERS, url=url) as rig:
        discord = rig.discord
        discord.patience = 900
        presses: list[float] = []
        exports: list[float] = []

        async def keep_pressing(player: Player) -> None:
            while True:
                began = time.perf_counter()
                (press,) = await player.act()
                presses.append(time.perf_counter() - began)
                rig.require(replies.has_embed(press), f"a press got {replies.text(press)!r}")
                await asyncio.sleep(PAUSE)

        async def keep_exporting() -> None:
            for place in discord.guilds[FIRST_SMALL:]:
                await asyncio.sleep(0.5)
                owner = discord.user("owner", place, admin=True)
                await owner.slash("daily")
                began = time.perf_counter()
                export = await owner.slash("casino export")
                exports.append(time.perf_counter() - began)
                rig.require(replies.has_file(export), f"an export got {replies.text(export)!r}")

        async with asyncio.TaskGroup() as group:
            users = [discord.user(f"neighbour {n}", discord.guilds[QUIET]) for n in range(NEIGHBOURS)]
            players = [Player(user, random.Random(user.name), "10", mischief=0, think=0) for user in users]
            pressing = [group.create_task(keep_pressing(player)) for player in players]
            await asyncio.sleep(WARM_UP)
            presses.clear()
            exporting, began = group.create_task(keep_exporting()), time.perf_counter()
            await noise(rig, options)
            took = time.perf_counter() - began
            await exporting
            for task in pressing:
                task.cancel()
    return {
        "lasts (ms)": took * 1000,
        "another server's presses": len(presses),
        "its median press (ms)": statistics.median(presses) * 1000,
        "its worst press (ms)": max(presses) * 1000,
        "the worst small export (ms)": max(exports) * 1000,
    }


NOISES = {"tables": busy_tables, "erasure": long_erasure, "queues": full_queues}


async def measure(options: argparse.Namespace) -> None:
    print(describe_disk())
    options.sheet = Upload("balances.csv", HEADER + write_rows(holdings(options.wallets)))
    results = {name: await beside(NOISES[name], options) for name in options.only}
    print_columns({name: {row: f"{n:,.0f}" for row, n in rows.items()} for name, rows in results.items()})


def main() -> None:
    parser = command_line("stalls", "Time one server's presses and exports while another does its worst.")
    parser.add_argument("--tables", type=positive, default=20, help="full ones, on PostgreSQL 20 ms away")
    parser.add_argument("--seconds", type=positive, default=20, help="for which they play")
    parser.add_argument("--rounds", type=positive, default=1_000_000, help="of the player who is erased")
    parser.add_argument("--wallets", type=positive, default=100_000, help="in each file that is imported")
    parser.add_argument("--postgres", action="store_true", help="all three on PostgreSQL, 20 ms away")
    parser.add_argument("--only", nargs="+", choices=NOISES, default=list(NOISES), help="some of the three")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

"""Measures the bot with PostgreSQL far away, behind a delaying proxy: `python -m benchmarks.distance`."""

import argparse
import asyncio
import statistics
import time
from pathlib import Path

from benchmarks import replies
from benchmarks.harness import command_line, positive, print_columns, run, verdict
from benchmarks.rig import BOT, Rig, bots, running, scratch_postgres
from blackjack.game.rules import MAX_SEATS
from tests.faults.proxy import DistantProxy
from tests.wire import Crowd
from tests.wire.interactions import CLICK

GUILDS = 10
NEWCOMERS = 60
TARGETS_AT_MS = 20
TRIPS = "round trips for a lone press, median"
LONE = "a lone press, median (ms)"
RATE = "presses a second"
RUSH = f"{NEWCOMERS} newcomers at once, all answered in (ms)"
RUSH_FAILED = "newcomers who got no table"
SEATS = f"{MAX_SEATS} seats at once, all answered in, median (ms)"
CONNECTIONS = "most connections at once"
AT_MOST = {TRIPS: 4, LONE: 110, RUSH: 1500, RUSH_FAILED: 0, SEATS: 1000, CONNECTIONS: 12}
AT_LEAST = {RATE: 100}


async def rush(rig: Rig) -> dict[str, float]:
    """First of all, so that it also pays for opening the connections."""
    newcomers = [rig.discord.user(f"newcomer{number}") for number in range(NEWCOMERS)]
    began = time.perf_counter()
    deals = await asyncio.gather(*(user.slash("deal", bet="10") for user in newcomers))
    seconds = time.perf_counter() - began
    return {RUSH: seconds * 1000, RUSH_FAILED: sum(not replies.is_table(deal) for deal in deals)}


async def alone(rig: Rig, proxy: DistantProxy, presses: int) -> dict[str, float]:
    [player], trips, seconds = Crowd(rig.discord, 1).players, [], []
    while len(trips) < presses:
        before = proxy.trips
        [act] = await player.act()
        rig.require(replies.is_table(act), f"a lone player was told {replies.text(act)!r}")
        if act.kind == CLICK:
            trips.append(proxy.trips - before)
            seconds.append(act.latency)
    return {
        TRIPS: statistics.median(trips),
        "round trips for a lone press, mean": statistics.mean(trips),
        LONE: statistics.median(seconds) * 1000,
    }


async def full_table(rig: Rig, bursts: int) -> dict[str, float]:
    crowd, seconds = Crowd(rig.discord, 0), []
    crowd.add_party(MAX_SEATS)
    while len(seconds) < bursts:
        presses = await crowd.parties[0].act()
        if len(presses) == MAX_SEATS:
            seconds.append(max(press.latency for press in presses))
    return {SEATS: statistics.median(seconds) * 1000}


async def crowded(rig: Rig, proxy: DistantProxy, options: argparse.Namespace) -> dict[str, float]:
    crowd = Crowd(rig.discord, options.players)
    await crowd.play(1)  # so that they are no longer newcomers
    began, trips = time.perf_counter(), proxy.trips
    tally = await crowd.play(options.seconds)
    return {
        RATE: tally.tables / (time.perf_counter() - began),
        "round trips for each of them": (proxy.trips - trips) / tally.interactions,
        "presses unanswered or refused": tally.unanswered + tally.refused,
    }


async def measure(options: argparse.Namespace) -> None:
    figures = {}
    with scratch_postgres() as server:
        for name, script in bots(options.against).items():
            async with (
                DistantProxy(server.new_database(), options.ms / 1000) as proxy,
                running(script, guilds=GUILDS, url=proxy.url) as rig,
            ):
                figures[name] = await rush(rig)
                figures[name] |= await alone(rig, proxy, options.presses)
                figures[name] |= await crowded(rig, proxy, options)
                if script == BOT:  # An older checkout may have no tables.
                    figures[name] |= await full_table(rig, options.bursts)
                figures[name][CONNECTIONS] = proxy.most_connections
    columns = {name: {row: f"{round(n, 1):,g}" for row, n in each.items()} for name, each in figures.items()}
    if options.ms == TARGETS_AT_MS:
        ours = figures["ours"]
        columns["target"] = {row: f"{n:,}: {verdict(ours[row] <= n)}" for row, n in AT_MOST.items()}
        columns["target"] |= {row: f"{n:,}: {verdict(ours[row] >= n)}" for row, n in AT_LEAST.items()}
    print_columns(columns)


def main() -> None:
    parser = command_line("distance", "Measure the bot on a PostgreSQL server that is far away.")
    parser.add_argument("--ms", type=positive, default=TARGETS_AT_MS, help="what a round trip takes")
    parser.add_argument("--presses", type=positive, default=60, help="of the lone player")
    parser.add_argument("--bursts", type=positive, default=10, help="in which a full table presses at once")
    parser.add_argument("--players", type=positive, default=100, help="players in the closed loop")
    parser.add_argument("--seconds", type=positive, default=10, help="for which they play")
    parser.add_argument("--against", type=Path, help="another checkout, to measure afterwards")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

"""Measures the bot under load, against a floor bot that only answers: `python -m benchmarks.load`.

Both stay up and take turns in short slices, so that whatever else the machine is doing falls on both.
Throughput and latency include the stand-in's own work; the CPU figure is the bot's alone.
"""

import argparse
import statistics
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.harness import command_line, in_turns, positive, print_columns, run
from benchmarks.rig import Rig, bots, describe_disk, running, scratch_postgres
from tests.wire import Crowd, Tally

FLOOR = "benchmarks/floor_bot.py"
GUILDS = 10


@dataclass(frozen=True)
class Slice:
    tally: Tally
    seconds: float
    cpu_seconds: float


@dataclass
class Side:
    name: str
    rig: Rig
    crowd: Crowd
    slices: list[Slice] = field(default_factory=list)

    async def play(self, seconds: float) -> Slice:
        began, cpu_before = time.perf_counter(), self.rig.bot.cpu_seconds
        tally = await self.crowd.play(seconds)
        self.rig.require(
            tally.interactions > tally.unanswered + tally.refused, f"{self.name} showed no tables"
        )
        return Slice(tally, time.perf_counter() - began, self.rig.bot.cpu_seconds - cpu_before)


def cpu_per_interaction(*slices: Slice) -> float:
    return sum(each.cpu_seconds for each in slices) / sum(each.tally.interactions for each in slices)


def figures(side: Side) -> dict[str, str]:
    tallies = [each.tally for each in side.slices]
    interactions = sum(tally.interactions for tally in tallies)
    percentiles = statistics.quantiles([each for tally in tallies for each in tally.latencies], n=100)
    return {
        "CPU per interaction (ms)": f"{cpu_per_interaction(*side.slices) * 1000:.3f}",
        "interactions a second": f"{interactions / sum(each.seconds for each in side.slices):,.0f}",
        "median latency (ms)": f"{percentiles[49] * 1000:,.0f}",
        "p99 latency (ms)": f"{percentiles[98] * 1000:,.0f}",
        "requests per press": f"{sum(tally.requests for tally in tallies) / interactions:.3f}",
        "interactions": f"{interactions:,}",
        "unanswered": f"{sum(tally.unanswered for tally in tallies):,}",
        "refused": f"{sum(tally.refused for tally in tallies):,}",
        "memory (MiB)": f"{side.rig.bot.rss / 2**20:,.0f}",
    }


def report(side: Side, floor: Side) -> None:
    ratio = cpu_per_interaction(*side.slices) / cpu_per_interaction(*floor.slices)
    pairs = zip(side.slices, floor.slices, strict=True)
    ratios = [cpu_per_interaction(mine) / cpu_per_interaction(theirs) for mine, theirs in pairs]
    print(
        f"\n{side.name}: CPU ratio {ratio:.2f} (from {min(ratios):.2f} to {max(ratios):.2f} over "
        f"{len(ratios)} slices)"
    )


async def compare(options: argparse.Namespace) -> None:
    on_sqlite = not (options.postgres or options.database_url)
    if on_sqlite:
        print(describe_disk())
    scripts = {"control": FLOOR} if options.control else bots(options.against)
    async with AsyncExitStack() as stack:
        server = stack.enter_context(scratch_postgres()) if options.postgres else None
        sides = []
        for name, script in (scripts | {"floor": FLOOR}).items():
            url = server.new_database() if server else options.database_url
            rig = await stack.enter_async_context(running(script, guilds=GUILDS, url=url))
            sides.append(Side(name, rig, Crowd(rig.discord, options.players, seed=options.seed)))
        for side in sides:
            await side.play(options.warm_up)
        for side in in_turns(sides, options.slices):
            side.slices.append(await side.play(options.seconds))
        print_columns({side.name: figures(side) for side in sides})
        for side in sides[:-1]:
            report(side, sides[-1])


def main() -> None:
    parser = command_line("load", "Compare the bot under load with one that only answers.")
    parser.add_argument("--players", type=positive, default=200, help="players in each closed loop")
    parser.add_argument("--slices", type=positive, default=8, help="measured turns for each bot")
    parser.add_argument("--seconds", type=positive, default=3, help="length of a turn")
    parser.add_argument("--warm-up", type=positive, default=3, help="unmeasured seconds for each bot")
    parser.add_argument("--seed", type=int, default=0, help="seed of the players' choices")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--postgres", action="store_true", help="play on a scratch PostgreSQL server")
    where.add_argument("--database-url", help="a scratch database to play in, in place of a new SQLite file")
    parser.add_argument("--against", type=Path, help="another checkout, to measure in the same turns")
    parser.add_argument(
        "--control", action="store_true", help="run the floor on both sides, to see the noise"
    )
    options = parser.parse_args()
    if options.against and options.database_url:
        parser.error("two versions can't share a database: use --postgres with --against")
    run(compare, options)


if __name__ == "__main__":
    main()

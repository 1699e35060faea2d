"""Measures the bot under load, against a floor bot that only answers: `python -m benchmarks.load`.

Both stay up and take turns in short slices, so that whatever else the machine is doing falls on both.
Throughput and latency include the stand-in's own work; the CPU figure is the bot's alone.
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from tests.wire import BotProcess, Crowd, StandIn, Tally, until

FLOOR = "benchmarks/floor_bot.py"
TARGET = 2.0
GUILDS = 10
# Not the system's temporary folder: that is often in memory, where syncing a commit is free.
SCRATCH = Path(__file__).resolve().parent.parent / "build"


@dataclass(frozen=True)
class Slice:
    tally: Tally
    seconds: float
    cpu_seconds: float


@dataclass
class Side:
    name: str
    bot: BotProcess
    crowd: Crowd
    slices: list[Slice] = field(default_factory=list)

    async def play(self, seconds: float) -> Slice:
        began, cpu_before = time.perf_counter(), self.bot.cpu_seconds
        tally = await self.crowd.play(seconds)
        if not self.bot.running or tally.interactions == tally.unanswered + tally.refused:
            raise RuntimeError(f"{self.name} stopped showing tables:\n{self.bot.log[-4000:]}")
        return Slice(tally, time.perf_counter() - began, self.bot.cpu_seconds - cpu_before)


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
        "memory (MiB)": f"{side.bot.rss / 2**20:,.0f}",
    }


def report(ours: Side, floor: Side) -> None:
    left, right = figures(ours), figures(floor)
    print(f"{'':26}{ours.name:>10}{floor.name:>10}")
    for name in left:
        print(f"{name:26}{left[name]:>10}{right[name]:>10}")

    ratio = cpu_per_interaction(*ours.slices) / cpu_per_interaction(*floor.slices)
    pairs = zip(ours.slices, floor.slices, strict=True)
    ratios = [cpu_per_interaction(mine) / cpu_per_interaction(theirs) for mine, theirs in pairs]
    print(
        f"\nCPU ratio {ratio:.2f} (from {min(ratios):.2f} to {max(ratios):.2f} over {len(ratios)} slices); "
        f"the target is at most {TARGET}"
    )


@contextmanager
def scratch_folder() -> Iterator[str]:
    SCRATCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="load-", dir=SCRATCH) as folder:
        # Without one here, a search upward could find the repository's .env, and its real database.
        Path(folder, ".env").touch()
        yield folder


async def start(stack: AsyncExitStack, name: str, script: str, options: argparse.Namespace) -> Side:
    folder = stack.enter_context(scratch_folder())
    env = {"DATABASE_URL": options.database_url} if options.database_url else {}
    discord = await stack.enter_async_context(StandIn(guilds=GUILDS, history=False))
    bot = await stack.enter_async_context(BotProcess(discord, script, folder=folder, env=env))
    if script != FLOOR:
        try:
            await until(lambda: len(discord.emojis) >= options.emojis)
        except TimeoutError:
            raise RuntimeError(f"{name} uploaded only {len(discord.emojis)} emojis:\n{bot.log}") from None
    return Side(name, bot, Crowd(discord, options.players, seed=options.seed))


async def compare(options: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack:
        ours = await start(stack, *(("control", FLOOR) if options.control else ("ours", "bot.py")), options)
        floor = await start(stack, "floor", FLOOR, options)
        for side in (ours, floor):
            await side.play(options.warm_up)
        for number in tqdm(range(options.slices), unit="slice", leave=False, disable=None):
            # Swapping who goes first cancels a steady drift in the machine's speed.
            for side in (floor, ours) if number % 2 else (ours, floor):
                side.slices.append(await side.play(options.seconds))
        report(ours, floor)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load",
        description="Compare the bot under load with one that only answers.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--players", type=positive, default=200, help="players in each closed loop")
    parser.add_argument("--slices", type=positive, default=8, help="measured turns for each bot")
    parser.add_argument("--seconds", type=positive, default=3, help="length of a turn")
    parser.add_argument("--warm-up", type=positive, default=3, help="unmeasured seconds for each bot")
    parser.add_argument("--seed", type=int, default=0, help="seed of the players' choices")
    parser.add_argument("--emojis", type=int, default=53, help="emoji uploads to wait for at the start")
    parser.add_argument("--database-url", help="a scratch database to play in, in place of a new SQLite file")
    parser.add_argument(
        "--control", action="store_true", help="run the floor on both sides, to see the noise"
    )
    gc.set_threshold(50_000)  # in this process only: the stand-in's pauses would count as latency
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()

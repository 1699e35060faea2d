"""Measures whether drawing and computing for some players holds up the rest: `python -m benchmarks.mixed`.

The same crowd plays alone, and beside heavy players who all start at once. Every turn has a fresh bot, so
no backlog spills into the next one, and the heavy players begin with cold caches and full allowances.
"""

import argparse
import asyncio
import statistics
import time
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.harness import Invalid, command_line, in_turns, positive, print_columns, run, verdict
from benchmarks.heavy import DELIVERED, FEATURES, OUTCOMES, Fortunes, HeavyPlayer
from benchmarks.population import member, populate
from benchmarks.rig import describe_disk, running, scratch_folder
from tests.wire import Crowd, Tally
from tests.wire.crowd import Player

WARM_UP = 2


@dataclass
class Side:
    name: str
    heavy: int
    tally: Tally = field(default_factory=Tally)
    waits: list[float] = field(default_factory=list)
    """Seconds to the end of each move: a deferral meets the deadline, but shows no cards."""
    fortunes: Fortunes = field(default_factory=Fortunes)

    async def keep_playing(self, player: Player, end: float) -> None:
        while (began := time.perf_counter()) < end:
            (interaction,) = await player.act()
            self.waits.append(time.perf_counter() - began)
            self.tally.count(interaction)


async def take_turn(side: Side, database: Path, options: argparse.Namespace) -> None:
    async with running(copy_of=database) as rig:
        crowd = Crowd(rig.discord, options.players)
        warm_up = await crowd.play(WARM_UP)
        rig.require(not (warm_up.unanswered or warm_up.refused), f"the warm-up went badly: {warm_up}")
        heavy = [HeavyPlayer(member(rig.discord, number), side.fortunes) for number in range(side.heavy)]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.play()) for player in heavy]
            end = time.perf_counter() + options.seconds
            await asyncio.gather(*(side.keep_playing(player, end) for player in crowd.players))
            for task in tasks:
                task.cancel()
        rig.require(len(side.tally.latencies) > 1, "the ordinary players got no answers")


def spread(name: str, seconds: list[float]) -> dict[str, str]:
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    points = {"median": percentiles[49], "p99": percentiles[98], "worst": max(seconds)}
    return {f"{point} {name} (ms)": f"{value * 1000:,.0f}" for point, value in points.items()}


def figures(side: Side) -> dict[str, str]:
    return {
        "ordinary presses": f"{side.tally.interactions:,}",
        **spread("first response", side.tally.latencies),
        **spread("wait for the table", side.waits),
        "unanswered": f"{side.tally.unanswered:,}",
        "refused": f"{side.tally.refused:,}",
    }


def report(alone: Side, mixed: Side) -> None:
    print_columns({side.name: figures(side) for side in (alone, mixed)})
    failed = mixed.tally.unanswered + mixed.tally.refused
    print(f"Every ordinary press answered in Discord's 3 s, and none refused: {verdict(not failed)}")

    outcomes, seconds = mixed.fortunes.outcomes, mixed.fortunes.seconds
    columns = {outcome: {name: f"{outcomes[name, outcome]:,}" for name in FEATURES} for outcome in OUTCOMES}
    medians = {name: f"{statistics.median(each) * 1000:,.0f}" for name, each in seconds.items()}
    print_columns(columns | {f"median ms, if {DELIVERED}": medians})
    for refusal, times in mixed.fortunes.refusals.most_common():
        print(f"Refused {times:,} times: {refusal}")


async def measure(options: argparse.Namespace) -> None:
    print(describe_disk())
    sides = Side("alone", 0), Side(f"beside {options.heavy} heavy players", options.heavy)
    with scratch_folder() as folder:
        database = await populate(folder / "heavy.db", [options.history] * options.heavy)
        for side in in_turns(sides, options.turns):
            await take_turn(side, database, options)
    report(*sides)
    # A feature that was only ever turned down is a finding, but one never asked for is a gap.
    if unasked := set(FEATURES) - {name for name, _ in sides[1].fortunes.outcomes}:
        raise Invalid(f"nobody got to ask for {', '.join(sorted(unasked))}: raise --seconds or --heavy")


def main() -> None:
    parser = command_line("mixed", "Time ordinary presses while other players draw and compute all they may.")
    parser.add_argument("--players", type=positive, default=200, help="ordinary players in a closed loop")
    parser.add_argument("--heavy", type=positive, default=40, help="heavy players")
    parser.add_argument("--history", type=positive, default=1_000, help="past rounds of each, to export")
    parser.add_argument("--turns", type=positive, default=2, help="turns with them, and turns without")
    parser.add_argument("--seconds", type=positive, default=25, help="length of a turn")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

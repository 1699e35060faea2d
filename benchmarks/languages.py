"""Measures the catalogues' memory, and a press in another language: `python -m benchmarks.languages`."""

import argparse
import gc
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.harness import Invalid, command_line, in_turns, positive, run, verdict
from benchmarks.rig import running
from blackjack.game.view import Action
from cogs.core import catalogue, words
from cogs.core.voice import ENGLISH, Voices

TARGET_MIB = 5


@dataclass
class Side:
    locale: str
    cpu_seconds: float = 0
    presses: int = 0


def mebibytes_kept_by(load: Callable[[], object]) -> float:
    tracemalloc.start()
    load()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 2**20


async def measure(options: argparse.Namespace) -> None:
    voices = Voices()
    if not voices.file_of(options.locale):
        raise Invalid(f"there is no catalogue for {options.locale}")
    at_start = mebibytes_kept_by(voices.languages)
    in_all = at_start + mebibytes_kept_by(lambda: [catalogue.whole(path) for path in voices.files.values()])
    print(
        f"{len(voices.files)} catalogues keep {at_start:.2f} MiB from the start, and {in_all:.2f} MiB once "
        f"all are spoken; the target of at most {TARGET_MIB} is {verdict(in_all <= TARGET_MIB)}"
    )

    sides = [Side(ENGLISH), Side(options.locale)]
    async with running() as rig:
        for turn, side in enumerate(in_turns(sides, options.turns + 1)):
            say, user = voices.of(side.locale), rig.discord.user("player", locale=side.locale)
            stand, deal = words.move(say, Action.STAND), say.label("button", "Deal")
            table = (await user.slash("deal")).reply
            before = rig.bot.cpu_seconds
            for _ in range(options.presses):
                table = (await user.press(table, stand if stand in table.enabled else deal)).reply
            if turn >= len(sides):  # Each one's first turn warms it up.
                side.cpu_seconds += rig.bot.cpu_seconds - before
                side.presses += options.presses
    for side in sides:
        print(f"CPU per press in {side.locale}: {1000 * side.cpu_seconds / side.presses:.3f} ms")


def main() -> None:
    parser = command_line("languages", "Measure what the catalogues cost.")
    parser.add_argument("--locale", default="ru", help="the one to compare with English")
    parser.add_argument("--turns", type=positive, default=10, help="measured turns for each language")
    parser.add_argument("--presses", type=positive, default=200, help="presses in a turn")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

"""The command line, turn-taking and output shared by the benchmarks that run the bot.

They exit with 1 when a measurement is invalid. A missed target is a valid measurement, and is printed.
"""

import argparse
import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


class Invalid(Exception):
    """The figures would not mean what they claim to."""


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def command_line(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python -m benchmarks.{name}",
        description=description,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--time-limit", type=positive, default=3600, help="seconds after which it gives up")
    return parser


def run(measure: Callable[[argparse.Namespace], Awaitable[None]], options: argparse.Namespace) -> None:
    async def bounded() -> None:
        try:
            async with asyncio.timeout(options.time_limit) as limit:
                await measure(options)
        except TimeoutError:
            if limit.expired():
                raise Invalid(f"not done after {options.time_limit} s: raise --time-limit") from None
            raise

    gc.set_threshold(50_000)  # in this process only: the stand-in's pauses would count as latency
    try:
        asyncio.run(bounded())
    except Invalid as error:
        sys.exit(f"Invalid measurement: {error}")


def in_turns(sides: Sequence[T], turns: int, title: str | None = None) -> Iterator[T]:
    """Swapping who goes first cancels a steady drift in the machine's speed."""
    for number in tqdm(range(turns), title, unit="turn", leave=False, disable=None):
        yield from reversed(sides) if number % 2 else sides


def print_columns(columns: Mapping[str, Mapping[str, str]]) -> None:
    """`columns` holds each heading's cells, by the name of their row."""
    rows = list(dict.fromkeys(row for cells in columns.values() for row in cells))
    lines = [[name] for name in ("", *rows)]
    for heading, cells in columns.items():
        texts = [heading, *(cells.get(row, "") for row in rows)]
        for line, text in zip(lines, texts, strict=True):
            line.append(text.rjust(max(map(len, texts)) + 3))
    print()
    for name, *texts in lines:
        print((name.ljust(max(map(len, rows))) + "".join(texts)).rstrip(), flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"

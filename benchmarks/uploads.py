"""Measures the memory and time that the largest uploads take: `python -m benchmarks.uploads`. Linux only.

Each file goes to a fresh bot, whose worker has already loaded the coach and the art.
"""

import argparse
import asyncio
import json
import resource
import time
from collections.abc import Callable, Iterable
from itertools import count

import psutil

from benchmarks import replies
from benchmarks.harness import command_line, positive, print_columns, run
from benchmarks.rig import Rig, running
from blackjack.imports.sheets.flaws import MOST_BYTES, MOST_ROWS
from tests.wire.users import Upload

MIB = 2**20
DOWNLOAD = 2 * MOST_BYTES + MIB  # its pieces, and then the whole
FIRST_ID = 412345678901234561
SERVER = 712345678901234567


def filled(pieces: Iterable[str], start: str = "", between: str = "\n", end: str = "") -> bytes:
    """With as many as the largest upload has room for."""
    data = bytearray(start.encode())
    for piece in pieces:
        if len(data) + len(more := (piece + between).encode()) + len(end) > MOST_BYTES:
            break
        data += more
    return bytes(data.removesuffix(between.encode()) + end.encode())


def each_id(piece: Callable[[int], str]) -> Iterable[str]:
    return (piece(FIRST_ID + n * 7919 % MOST_ROWS) for n in range(MOST_ROWS))


RECORD = json.dumps({"name": "🔥 a player", "wallet": 1234.5, "bank": 99999, "xp": 7}, ensure_ascii=False)
READ = {
    "A sheet of long names": lambda: filled(each_id(lambda n: f'{n},{"🔥" * 17},"{n % 999 + 1},000.5"')),
    "Records by id": lambda: filled(each_id(lambda n: f'"{n}":{RECORD}'), "{", ",", "}"),
    "A store's keys": lambda: filled(
        each_id(lambda n: f'"money_{SERVER}_{n}":1e-300,"bank_{SERVER}_{n}":789.01'), "{", ",", "}"
    ),
}
REFUSED = {
    "One long row": lambda: filled(("ab" for _ in count()), f"{FIRST_ID},🔥,", ","),
    "Short strings": lambda: filled(('"ab"' for _ in count()), '["🔥",', ",", "]"),
    "An id, then empty lists": lambda: filled(("[]" for _ in count()), f'[{{"{FIRST_ID}":1}},', ",", "]"),
    "A new word in each key": lambda: filled((f'"w{n}_{FIRST_ID}":1' for n in count()), "{", ",", "}"),
    "Too many ids": lambda: filled((f'"{FIRST_ID + n}":1' for n in count()), "{", ",", "}"),
}


def status(process: psutil.Process, field: str) -> int:
    with open(f"/proc/{process.pid}/status", encoding="ascii") as lines:  # noqa: PTH123
        return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(f"{field}:"))


def cap(processes: list[psutil.Process], most: int) -> None:
    """The bot may allocate what a download takes, and its worker the rest. Past that, the kernel refuses."""
    spare = most - sum(status(process, "VmRSS") for process in processes)
    for process, share in zip(processes, (DOWNLOAD, spare - DOWNLOAD), strict=True):
        limit = status(process, "VmData") + share
        process.rlimit(resource.RLIMIT_DATA, (limit, limit))


async def upload(rig: Rig, name: str, most: int | None) -> dict[str, str]:
    rig.discord.patience, admin = 300, rig.discord.user("owner", admin=True)
    rig.require(replies.has_file(await admin.slash("strategy")), "there was no chart")
    await admin.slash("casino import", file=Upload("first", f"{FIRST_ID},1".encode()))
    processes = [psutil.Process(rig.bot.pid), *rig.bot.workers]
    file, before = Upload("file", (READ | REFUSED)[name]()), rig.bot.rss
    if most:
        cap(processes, most * MIB)

    began, peak = time.perf_counter(), before
    asking = asyncio.create_task(admin.slash("casino import", file=file))
    while not (await asyncio.wait([asking], timeout=0.005))[0]:
        peak = max(peak, sum(status(process, "VmRSS") for process in processes))
    took, answer = time.perf_counter() - began, await asking
    is_right = replies.has_embed(answer) if name in READ else "Nothing has changed." in replies.text(answer)
    rig.require(is_right, f"{name} got {replies.text(answer)!r}")
    return {"MiB before": f"{before / MIB:.0f}", "peak": f"{peak / MIB:.0f}", "seconds": f"{took:.1f}"}


async def measure(options: argparse.Namespace) -> None:
    rows = {}
    for name in options.only or READ | REFUSED:
        async with running() as rig:
            rows[name] = await upload(rig, name, options.cap)
    headings = next(iter(rows.values()))
    print_columns({heading: {name: row[heading] for name, row in rows.items()} for heading in headings})


def main() -> None:
    parser = command_line("uploads", "Measure the bot and its worker as they read the largest files.")
    parser.add_argument("--only", nargs="+", choices=[*READ, *REFUSED], help="the files to upload")
    parser.add_argument("--cap", type=positive, help="MiB in all, for the kernel to hold them to")
    run(measure, parser.parse_args())


if __name__ == "__main__":
    main()

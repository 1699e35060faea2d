"""A newcomer in the demo: two windows of Chromium, the coach and a shared table, with pauses between.

It times each press until its window shows the answer, and until the other window shows a shared one.
"""

import argparse
import asyncio
import re
import statistics
import sys
import time
from collections import defaultdict
from itertools import cycle

from playwright.async_api import expect

from tests.browser.chromium import chromium
from tests.browser.window import DESKTOP, PHONE, Window
from tests.support import ROOT

# Two of them straddle the worker's idle limit.
PAUSES = (5, 61, 5, 125)
_SHOWN = """([before]) => window.simcordPreview.ready && !document.querySelector(".message-loading")
    && document.querySelector("#channel-message-list").innerHTML != before"""


class Newcomer:
    def __init__(self, first, second):
        self.first, self.second, self.waits = first, second, defaultdict(list)

    async def time(self, name, act, *windows):
        before = [await window.page.inner_html("#channel-message-list") for window in windows]
        began = time.perf_counter()
        await act()
        for window, html, where in zip(windows, before, ("", ", in the other window"), strict=False):
            await window.page.wait_for_function(_SHOWN, arg=[html], polling=50, timeout=120_000)
            self.waits[name + where].append(time.perf_counter() - began)
        await asyncio.sleep(1)

    async def type(self, window, line, *others):
        await window.box.fill(line)
        await self.time(line, lambda: window.page.keyboard.press("Enter"), window, *others)

    async def press(self, window, label, *others):
        if await window.button(label).count() and await window.button(label).is_enabled():
            await self.time(label, window.button(label).click, window, *others)

    async def alone(self):
        await self.type(self.first, "/deal 10", self.second)
        for label in ("No insurance", "Hint", "Stand", "Review"):
            await self.press(self.first, label)
        for line in ("/strategy casino", "/train hard", "/stats review:no"):
            await self.type(self.first, line)

    async def together(self):
        first, second = self.first, self.second
        await self.type(first, "/table 10", second)
        await self.press(second, "Join", first)
        await self.press(first, "Deal", second)
        for label in ("No insurance", "Hint", "Stand", "Review", "Leave"):
            for window in (first, second):
                await self.press(window, label)


async def play(url, minutes, pauses):
    expect.set_options(timeout=60_000)
    async with chromium() as browser:
        newcomer = Newcomer(*[await Window.open(browser, url, width) for width in (PHONE, DESKTOP)])
        await newcomer.second.become("Player Two")
        await newcomer.press(newcomer.first, "Stand")
        end = time.monotonic() + 60 * minutes
        for spell, pause in zip(cycle((newcomer.alone, newcomer.together)), cycle(pauses)):
            await spell()
            await asyncio.sleep(min(pause, end - time.monotonic()))
            if time.monotonic() >= end:
                break
    return newcomer.waits


async def main(minutes, pauses):
    command = [sys.executable, ROOT / "bot.py", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        url = re.search(r"http://\S+", (await demo.stdout.readline()).decode())[0]
        waits = await play(url, minutes, pauses)
    finally:
        demo.terminate()
        await demo.wait()
    print(f"{'seconds to':<40}{'times':>6}{'median':>8}{'worst':>8}")
    for name, times in waits.items():
        print(f"{name:<40}{len(times):>6}{statistics.median(times):>8.2f}{max(times):>8.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--pauses", type=float, nargs="+", default=PAUSES, help="seconds between spells")
    asyncio.run(main(**vars(parser.parse_args())))

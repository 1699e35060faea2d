import asyncio
import re
import signal
import sys

import pytest
from playwright.async_api import expect

from tests.browser.chromium import CHROMIUM, chromium
from tests.support import ROOT


@pytest.mark.skipif(not CHROMIUM, reason="install Chromium to play the demo in a real browser")
async def test_a_hand_in_the_demo(tmp_path):
    expect.set_options(timeout=30_000)
    command = [sys.executable, ROOT / "bot.py", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=asyncio.subprocess.PIPE)
    try:
        greeting = await asyncio.wait_for(demo.stdout.readline(), 120)
        async with chromium() as browser:
            page = await browser.new_page()
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0])
            chat = page.locator("#channel-message-list")
            stand, deal = (chat.get_by_role("button", name=label, exact=True) for label in ("Stand", "Deal"))
            hidden_card = chat.get_by_role("img", name="face_down_card")
            await expect(hidden_card).to_have_js_property("naturalWidth", 128)
            await expect(deal).to_be_disabled()

            await page.get_by_label("Viewing as").select_option(label="Player Two")
            await stand.click()
            await expect(chat).to_contain_text("someone else's game")

            await page.get_by_label("Viewing as").select_option(label="Player One")
            await expect(chat).not_to_contain_text("someone else's game")
            await stand.click()
            await expect(chat).to_contain_text(re.compile("you win|dealer wins"))
            await expect(hidden_card).to_have_count(0)
            await expect(deal).to_be_enabled()

            await page.locator("#channel-composer-input").press_sequentially("/deal bet:100\n")
            await expect(chat).to_contain_text(re.compile(r"Bet\s100"))

            demo.send_signal(signal.SIGINT)
            assert await asyncio.wait_for(demo.wait(), 30) == 0
            await expect(page.get_by_text("The demo isn't answering")).to_be_visible()
        assert list(tmp_path.iterdir()) == []
    finally:
        if demo.returncode is None:
            demo.kill()

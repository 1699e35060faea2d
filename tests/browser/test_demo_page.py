"""The demo's page, served in this process so that a test can set the cards and the time."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect
from simcord.preview._media import MediaWorker

from blackjack.art.cards import card_emojis
from blackjack.game.cards import DECK
from cogs.demo.server import demo_server
from tests.browser.chromium import CHROMIUM, chromium
from tests.harness.bot import BotHarness
from tests.harness.friends import stack

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="install Chromium to play the demo in a real browser")


class Visitor:
    def __init__(self, demo, page):
        self.demo, self.page = demo, page
        self.messages = page.locator("#channel-message-list > [data-message-id]")

    async def type(self, line):
        before = await self.messages.count()
        await self.page.locator("#channel-composer-input").fill(line)
        await self.page.keyboard.press("Enter")
        await expect(self.messages).to_have_count(before + 1)
        await self.page.wait_for_function("() => window.simcordPreview.ready")
        return self.messages.last

    async def become(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        [viewer] = [str(player.id) for player in self.demo.players if player.name == name]
        await self.page.wait_for_function(
            "id => simcordPreview.viewerId == id && simcordPreview.ready", arg=viewer
        )

    def button(self, label):
        return self.messages.last.get_by_role("button", name=label, exact=True)


@asynccontextmanager
async def visit():
    expect.set_options(timeout=30_000)
    async with demo_server() as demo, chromium() as browser:
        live = demo.page()

        async def tick():
            while True:
                await live.tick()
                await asyncio.sleep(0.01)

        async with live.preview as preview, asyncio.TaskGroup() as tasks:
            ticking = tasks.create_task(tick())
            page = await browser.new_page(viewport={"width": 390, "height": 700})
            await page.goto(preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready")
            yield Visitor(demo, page)
            ticking.cancel()


async def test_replies_land_on_screen_and_no_card_waits_for_a_process(monkeypatch):
    vetted, vet = [], MediaWorker._decode
    monkeypatch.setattr(MediaWorker, "_decode", lambda *job: vetted.append(job[2]) or vet(*job))
    async with visit() as visitor:
        for line in ("/Deal 100", "/fair clear:False", "/rules casino", "/style nonsense", "/deal bet:5"):
            await expect(await visitor.type(line)).to_be_in_viewport(ratio=0.5)
        await expect(visitor.page.locator(".embed-card .command-mention").first).to_be_visible()
        await expect(visitor.page.locator("#channel-message-list")).not_to_contain_text("</")
        deck = await visitor.type(" ".join(visitor.demo.bot.emoji_faces[card.face] for card in DECK))
        widths = await deck.locator(".custom-emoji").evaluate_all("all => all.map(img => img.naturalWidth)")
        assert widths == [128] * len(DECK)
        assert not set(vetted) & set(card_emojis(list(DECK)))


async def test_a_lone_visitor_fills_a_table_and_its_clock_runs_with_nobody_clicking():
    async with visit() as visitor:
        harness = BotHarness(visitor.demo.env, visitor.demo.bot.config.database_url)
        await visitor.type("/fair seed:a")
        await visitor.type("/fair clear:True")
        table = await visitor.type("/table 100")
        for name in ("Player Two", "Player Three"):
            await visitor.become(name)
            await visitor.button("Join").click()
            await expect(table).to_contain_text(name)
        stack(harness, "89T T 234 * 234 * 234", seats=3)
        await visitor.button("Deal").click()
        await expect(visitor.button("Hit")).to_be_enabled()

        visitor.demo.env.backend.advance_clock(40)
        await expect(visitor.button("Review")).to_be_in_viewport(timeout=20_000)
        await expect(table).not_to_contain_text("-#")
        assert await table.locator(".embed-card").evaluate("card => card.scrollWidth <= card.clientWidth")

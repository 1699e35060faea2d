"""The demo's page, served in this process so that a test can set the cards and shorten the timers."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from blackjack.game.cards import DECK
from blackjack.host import worker
from cogs.demo.server import demo_server
from tests.browser.chromium import CHROMIUM, chromium
from tests.browser.window import DESKTOP, PHONE, Window
from tests.harness.admins import LOSS, WIN
from tests.harness.bot import BotHarness
from tests.harness.friends import stack
from tests.wire import until

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="install Chromium to play the demo in a real browser"),
    pytest.mark.cold_worker,
]


@asynccontextmanager
async def visit(*widths, language="en-US"):
    expect.set_options(timeout=30_000)
    async with demo_server(language) as demo, demo.preview() as preview, chromium() as browser:
        windows = [await Window.open(browser, preview.url, width) for width in widths]
        yield demo, *windows
        assert [error for window in windows for error in window.errors] == demo.env.errors == []


async def test_replies_land_on_screen_with_their_cards_and_pictures():
    async with visit(PHONE) as (demo, window):
        await window.pick("/stats")
        await window.page.keyboard.press("Enter")
        await expect(window.messages).to_have_count(1)
        for line in ("/Deal 100", "/fair clear:False", "/rules casino", "/style nonsense", "/deal", "/help"):
            await expect(await window.type(line)).to_be_in_viewport(ratio=0.5)
        await expect(window.page.locator(".embed-card .command-mention").first).to_be_visible()
        await expect(window.page.locator("#channel-message-list")).not_to_contain_text("</")
        deck = await window.type(" ".join(demo.bot.emoji_faces[card.face] for card in DECK))
        widths = await deck.locator(".custom-emoji").evaluate_all("all => all.map(img => img.naturalWidth)")
        assert widths == [128] * len(DECK)
        chart = (await window.type("/strategy classic")).locator(".embed-card img").first
        await expect(chart).not_to_have_js_property("naturalWidth", 0)


async def test_friends_in_two_windows_play_on_past_the_bots_timers(monkeypatch):
    monkeypatch.setattr(worker, "IDLE_LIMIT", 1)
    async with visit(PHONE, DESKTOP) as (demo, first, second):
        await second.become("Player Two")
        await second.page.reload()
        await second.ready()
        await expect(second.player.locator(":checked")).to_have_text("Player Two")

        table = await first.type("/table 100 seconds:10")
        await second.button("Join").click()
        await expect(table).to_contain_text("Player Two")
        stack(BotHarness(demo.env, demo.bot.config.database_url), "89T T 234 * 234", seats=2)
        await first.button("Deal").click()
        await second.button("Hint").click()
        await expect(second.messages).to_have_count(2)
        await until(lambda: not demo.bot.workers.running)

        # Nobody presses, so the table's clock ends the round.
        for window in (first, second):
            await expect(window.button("Review")).to_be_visible()
        await expect(first.messages).to_have_count(1)  # The hint was private.
        await expect(table).not_to_contain_text("-#")
        assert await table.locator(".embed-card").evaluate("card => card.scrollWidth <= card.clientWidth")
        await first.button("Review").click()
        await expect(first.messages).to_have_count(2)


async def test_a_press_from_a_window_that_is_behind_counts_unless_its_button_has_changed():
    async with visit(PHONE) as (demo, window):
        await window.become("Player Two")
        one, _, three = demo.players
        table = await one.send(demo.channel, "/table 100 seconds:60")
        harness, caught_up = BotHarness(demo.env, demo.bot.config.database_url), asyncio.Event()

        async def hold_back(route):
            await caught_up.wait()
            await route.continue_()

        async def press_late(label, meanwhile):
            await expect(window.button(label)).to_be_enabled()
            caught_up.clear()
            await meanwhile()
            async with window.page.expect_response("**/api/action") as answer:
                await window.button(label).click()
            caught_up.set()
            await window.ready()
            return await (await answer.value).json()

        async def deal():
            stack(harness, "89T T 234 * 234 * 234", seats=3)
            await one.click(table.message, label="Deal")

        caught_up.set()
        await window.page.route("**/api/state", hold_back)
        assert not (await press_late("Join", lambda: three.click(table.message, label="Join")))["rejected"]
        assert harness.sql("SELECT count(*) FROM seats") == [(3,)]
        # Hit takes Join's place.
        assert (await press_late("Join", deal))["rejected"]


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
async def test_it_looks_like_a_chat_and_a_picked_command_can_be_sent_or_left(width):
    async with visit(width, language="de") as (_, window):
        page = window.page
        shown = page.locator("button:visible, select:visible, input:visible, summary:visible")
        assert await shown.evaluate_all("all => all.map(each => each.id)") == [
            "viewer-picker",
            "send-message",
        ]

        await window.pick("/privacy")
        for control in (page.locator("#send-message"), page.locator(".command-context-close")):
            await expect(control).to_be_in_viewport(ratio=1)
        await page.locator(".command-context-close").click()

        await window.pick("/casino import")
        file = {
            "name": "chips.csv",
            "mimeType": "text/csv",
            "buffer": b"user_id,chips\n123456789012345678,5\n",
        }
        await page.locator(".command-file-input").set_input_files(file)
        await expect(page.locator("#send-message")).to_be_in_viewport(ratio=1)
        await page.locator("#send-message").click()
        await expect(window.messages.locator("button:visible").first).to_be_enabled()


async def test_an_event_runs_from_its_start_to_its_podium():
    async with visit(PHONE, DESKTOP) as (demo, admin, member):
        harness = BotHarness(demo.env, demo.bot.config.database_url)
        await member.become("Player Two")
        await admin.type("/casino event hands 5")
        # Equal stacks would win no medal.
        for window, player, cards in ((member, demo.players[1], WIN), (admin, demo.players[0], LOSS)):
            await window.button("Play").click()
            await expect(window.button("Deal")).to_be_visible()
            harness.stacked = player.id, cards, 6
            await window.button("Deal").click()
            await expect(window.messages.last.locator(".custom-emoji").first).to_be_visible()

        await admin.type("/casino event")
        await admin.button("End now").click()
        await admin.button("End event").click()
        for window in (member, admin):
            podium = window.messages.filter(has_text="The event's winners")
            await expect(podium).to_contain_text("🥇 Player Two · 1,110")


async def test_a_suggested_bet_a_box_and_a_download_work():
    async with visit(PHONE) as (demo, window):
        page, harness = window.page, BotHarness(demo.env, demo.bot.config.database_url)
        await window.pick("/deal")
        await page.get_by_role("button", name="+ Options").click()
        await page.get_by_role("option").filter(has_text="bet").click()
        await page.keyboard.type("100")
        await page.get_by_role("option", name="100 chips", exact=True).click()
        harness.stacked = demo.players[0].id, "* 5 A T", 6
        await page.locator("#send-message").click()

        await window.button("Change bet").click()
        await page.get_by_role("dialog").get_by_role("textbox").fill("25")
        await page.get_by_role("dialog").get_by_role("button", name="Submit").click()
        await expect(window.messages.first).to_contain_text(re.compile(r"Bet\s25"))

        await window.type("/privacy")
        await window.button("Export my data").click()
        async with page.expect_download() as download:
            await window.messages.get_by_label(re.compile("^Download")).first.dispatch_event("click")
        assert b"Player One" in (await (await download.value).path()).read_bytes()

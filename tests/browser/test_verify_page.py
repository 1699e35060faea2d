import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

import bot
from tests.browser.chromium import CHROMIUM, chromium
from tests.fairness import VECTORS, VERDICTS, check_deal, line_of, vector_line
from tests.harness import friends
from tests.harness.bot import open_harness
from tests.support import ROOT

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="install Chromium to test docs/verify.html")
PAGE = (ROOT / "docs" / "verify.html").as_uri()
PUBLISHED = "https://bot.example/verify.html"


@asynccontextmanager
async def verify_page():
    async with chromium() as browser:
        page, requests = await browser.new_page(offline=True), set()
        page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
        await page.goto(PAGE)
        yield page
        assert requests == {PAGE}


async def paste(page, line, verdict):
    box, status = page.get_by_label("The line from Check deal"), page.get_by_role("status")
    await box.clear()
    await expect(status).to_contain_text("paste its line")
    await box.fill(line)
    await expect(status, line).to_contain_text(re.compile(verdict))


async def cards_on(page):
    return [card.rstrip("\ufe0e") for card in await page.locator(".card").all_text_contents()]


async def test_the_page_agrees_with_the_vectors_and_with_the_command():
    async with verify_page() as page:
        for vector in VECTORS:
            await paste(page, vector_line(vector), "^OK")
            shoe = await cards_on(page)
            assert (shoe[:12], shoe[-4:]) == (vector["first cards"].split(), vector["last cards"].split())
        for line, verdict in VERDICTS.values():
            await paste(page, f"`python bot.py {line}`\n", verdict)
            assert bool(await cards_on(page)) == verdict.startswith("OK")


async def test_a_noted_hash_is_compared_too():
    async with verify_page() as page:
        for vector, verdict in (
            (VECTORS[1], "^OK: .* that you noted"),
            (VECTORS[0], "^FAILED: .* you noted"),
        ):
            await page.get_by_label("The hash that you noted").fill(f" {vector['hash'].upper()}\n")
            await paste(page, VERDICTS["as given"][0], verdict)


async def follow(page, proof):
    """The cards that the page deals from a proof's link, which must be those from its line too."""
    address, _, fragment = proof.buttons["Check in browser"]["url"].partition("#")
    assert address == PUBLISHED
    await page.goto("about:blank")
    await page.goto(f"{PAGE}#{fragment}")
    await expect(page.get_by_role("status")).to_contain_text("deals the cards shown")
    linked = await cards_on(page)
    await paste(page, line_of(proof), "^OK: .* deals the cards shown")
    assert await cards_on(page) == linked
    return linked


async def test_a_real_rounds_link_checks_it(sqlite_url):
    async with open_harness(sqlite_url) as harness, verify_page() as page:
        await harness.restart(verify_url=PUBLISHED)
        player = harness.join(harness.server())
        for cards, options, moves in [
            ("* 5 T 2", {}, ["Stand"]),
            ("T 6 8 8 T T", {"bet": "10"}, ["Split", "Stand", "Stand"]),
        ]:
            table = await player.deal(cards, **options)
            for move in moves:
                await player.press(table, move)
            dealt = await follow(page, await check_deal(player, table))
            assert sorted(dealt) == sorted(re.findall(r"\w+[♣♦♥♠]", table.text))
            await player.slash("fair", seed="Lucky_7")


@pytest.mark.parametrize(
    ("command", "seeds"),
    [("table", "--"), ("table", f"-Lucky_7--{'x' * 32}"), ("table", "a"), ("tournament", "a-")],
)
async def test_a_real_shared_round_checks_out_against_its_tables_hash(sqlite_url, command, seeds, capsys):
    async with open_harness(sqlite_url) as harness, verify_page() as page:
        await harness.restart(verify_url=PUBLISHED)
        channel, people = harness.server(), []
        for seed in seeds.split("-"):
            people.append(harness.join(channel))
            await people[-1].slash("fair", **{"seed": seed} if seed else {})
        table = await (people[0].slash("table") if command == "table" else friends.started(people))
        noted = re.search("[0-9a-f]{64}", table.text)[0]
        for person in people:
            await person.press(table, "Join")
        if command == "table":
            await people[0].press(table, "Deal")
        # The last seat draws first, and the clock does the rest.
        if "Hit" in table.enabled:
            await people[-1].press(table, "Hit")
        while table.enabled & {"Hit", "No insurance"}:
            await harness.env.advance_time(16)

        opened = await people[-1].press(table, "Review") if command == "table" else table
        proof = await people[-1].press(opened, "Check deal")
        line = line_of(proof)
        assert f"--hash {noted} " in line
        assert re.findall(r"--player-seed.(\S+)", line) == ([] if seeds == "--" else [seeds])
        assert sorted(await follow(page, proof)) == sorted(friends.CARD.findall(table.text))
        bot.main(line.split())
        assert friends.CARD.findall(capsys.readouterr().out) == friends.CARD.findall(proof.text)

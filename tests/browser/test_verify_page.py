import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

import bot
from cogs.core.voice import Voices
from tests.browser.chromium import CHROMIUM, chromium
from tests.fairness import VECTORS, VERDICTS, check_deal, line_of, vector_line
from tests.harness import friends
from tests.harness.bot import open_harness
from tests.support import ROOT
from tests.test_docs import shuffle_from_the_page

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="install Chromium to test verify.html")
PAGE = (ROOT / "docs/verify.html").as_uri()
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
    box, status = page.get_by_label("The message from Check deal"), page.get_by_role("status")
    await box.clear()
    await expect(status).to_contain_text("paste it below")
    await box.fill(line)
    await expect(status, line).to_contain_text(re.compile(verdict))


async def cards_on(page):
    return [card.rstrip("\ufe0e") for card in await page.locator(".card").all_text_contents()]


async def test_the_page_agrees_with_the_vectors_and_with_the_command():
    async with verify_page() as page:
        for vector in VECTORS:
            seed = vector["player seed"].replace("(none)", "")
            shoe = shuffle_from_the_page(vector["server seed"], seed, vector["deal id"], int(vector["decks"]))
            await paste(page, f"{vector_line(vector)} --shown {' '.join(shoe)}", "^OK")
            assert await cards_on(page) == shoe
        for line, verdict in VERDICTS.values():
            await paste(page, f"`python bot.py {line}`\n", verdict)
            assert bool(await cards_on(page)) == verdict.startswith("OK")


async def test_a_line_without_cards_and_text_without_a_line_are_slips():
    async with verify_page() as page:
        await paste(page, f"{vector_line(VECTORS[1])} --cards 6", "^NOT CHECKED: .* no cards to check")
        await paste(page, "A deal you can check", "^NOT CHECKED: this text has no line")


async def test_a_noted_hash_is_compared_and_a_slip_in_it_does_not_look_like_a_cheat():
    right, another, next_rounds = (VECTORS[n]["hash"] for n in (1, 0, 2))
    message = f"`python bot.py {VERDICTS['as given'][0]}`\nNext round's hash\n`{next_rounds}`"
    async with verify_page() as page:
        for noted, colour, verdict in (
            (f" {right.upper()}\n", "ok", "^OK: .* It is the hash that you noted"),
            (f"Next round's hash (SHA-256)\n`{right}`\nYour seed", "ok", "It is the hash that you noted"),
            (f"Next round's hash: {right[:32]}", "ok", "the 32 digits that you noted"),
            (f"{right[:8]} {right[8:16]}…", "ok", "the 16 digits that you noted"),
            (right[:6], "ok", "it takes 16 digits to be sure"),
            (right[:9] + right[10:32], "slip", "^NOT CHECKED: look for a typing mistake"),
            ("f" + right[1:], "slip", "typing mistake"),
            ("lucky_7", "slip", "only the digits"),
            (next_rounds, "slip", "the next round's hash"),
            (VECTORS[1]["server seed"], "slip", "you entered the seed"),
            (another, "failed", "^FAILED: .* not the one that you noted"),
            (another[:12], "failed", "^FAILED: .* not the one that you noted"),
        ):
            await page.get_by_label("The hash that you noted").fill(noted)
            await paste(page, message, verdict)
            await expect(page.get_by_role("status")).to_have_class(colour)


async def test_a_whole_message_checks_out_in_every_language_and_so_does_its_file(sqlite_url, tmp_path):
    async with open_harness(sqlite_url) as harness:
        player = harness.join(harness.server())
        table = await player.deal("* 5 T 2")
        await player.press(table, "Stand")
        proof = await check_deal(player, table)
        (tmp_path / "verify.html").write_bytes(await proof.file())
    async with verify_page() as page:
        for locale in Voices().languages():
            text = proof.text.replace("Next round's hash", Voices().of(locale)("Next round's hash"))
            for copied in (text, text.replace("`", ""), " ".join(text.replace("`", "").split())):
                await paste(page, copied, "^OK")
        attached = await page.context.browser.new_page(offline=True)
        await attached.goto((tmp_path / "verify.html").as_uri())
        await expect(attached.get_by_role("status")).to_contain_text("OK: ")
        assert await cards_on(attached) == await cards_on(page) != []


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
        noted = re.search("[0-9a-f]{32}", table.text)[0]
        for person in people:
            await person.press(table, "Join" if command == "table" else "Bet")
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
        assert re.findall(r"--player-seed.(\S+)", line) == ([] if seeds == "--" else [seeds])
        assert sorted(await follow(page, proof)) == sorted(friends.CARD.findall(table.text))
        await page.get_by_label("The hash that you noted").fill(noted)
        await expect(page.get_by_role("status")).to_contain_text("the 32 digits that you noted")
        bot.main(line.split())
        assert friends.CARD.findall(capsys.readouterr().out) == friends.CARD.findall(proof.text)

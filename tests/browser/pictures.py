"""Plays scenes in the demo and photographs them in Chromium.

`python -m tests.browser.pictures` renews the pictures in docs/. With a folder as its argument, it puts every
scene there instead, at desktop and phone width, to be looked over. A locale may follow the folder, and then
the names of the only scenes wanted.
"""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from blackjack.career import Skill
from cogs.core.cooldowns import Cooldowns
from cogs.demo.server import demo_server
from tests.browser.chromium import chromium
from tests.harness.admins import LOSS, OPEN, WIN
from tests.harness.bot import BotHarness, Person
from tests.harness.drills import ranked_moves
from tests.harness.entrants import enter
from tests.harness.friends import stack
from tests.harness.stepped import stepped
from tests.support import ROOT
from tests.words.tour import answer, click, finish, is_lit, press

WIDTHS = {"desktop": 1000, "phone": 390}
IN_THE_DOCS = {
    "table": ("soft-hand", "picture-split", "table-playing"),
    "coach": ("review", "train-miss", "challenge-result"),
    "career": ("career", "skill"),
}
CASINO = {"bet": "100"}
FOUR_HANDS = ("T 6 T T T T 2345", CASINO, "split", "split", "split", "stand")
LONG_HAND = ("* 789 23 23 23 23A 23A 23A", CASINO, *["hit"] * 4)
ROUNDS = {
    "deal": ("* T 9 5", {}),
    "soft-hand": ("* 9 A 2 4", {}, "hit"),
    "win": ("6 T T 8 T", CASINO, "stand"),
    "loss": ("T T T 8", CASINO, "stand"),
    "tie": ("9 T T 9", {}, "stand"),
    "bust": ("* T T 6 T", {}, "hit"),
    "blackjack": ("* 5 A T", CASINO),
    "insurance": ("5 A T 9", CASINO),
    "four-hands": FOUR_HANDS,
    "long-hand": LONG_HAND,
    "picture-split": ("T 6 8 8 T", CASINO, "split"),
    "picture-four-hands": FOUR_HANDS,
    "picture-blackjack": ("* 5 A T", CASINO),
    "text-split": ("T 8 T T T 5", CASINO, "split", "stand", "stand"),
}


async def scenes(harness, player, other):
    """Each scene's name, once its message is the newest in the channel."""
    for name, (cards, options, *moves) in ROUNDS.items():
        style = name.partition("-")[0]
        await player.slash("style", style=style if style in ("picture", "text") else "emoji")
        table = await player.deal(cards, **options)
        for move in moves:
            if is_lit(table, move):  # A long hand may reach 21 early.
                await press(player, table, move)
        yield name
        await finish([player], table)

    await player.slash("style", style="emoji")
    await player.slash("fair", seed="lucky_7")
    table = await player.deal("T 6 8 3 3", **CASINO)
    await press(player, table, "hit")
    await press(player, table, "hint")
    yield "hint"
    await press(player, table, "hit")
    await finish([player], table)
    await press(player, table, "decisions")
    yield "review"
    await player.slash("stats", review=True)
    yield "appraisal"
    await player.slash("style", style="text")
    trainer = await player.slash("train")
    yield "train"
    for choice in (0,) * 12 + (-1,):
        await press(player, trainer, f"train_{ranked_moves(trainer)[choice].lower()}")
    yield "train-miss"
    await player.slash("style", style="emoji")
    trainer = await player.slash("train", focus="counting")
    yield "counting"
    await press(player, trainer, "count_more")
    yield "counting-question"
    await press(player, trainer, "count_answer")
    while not is_lit(trainer, "train_next"):
        harness.sql("UPDATE trainees SET score = 20")
        await press(player, trainer, "count_more" if is_lit(trainer, "count_more") else "count_answer")
    yield "counting-miss"
    trainer = await player.slash("train", focus="deviations")
    yield "deviation"
    while not is_lit(trainer, "train_next"):
        await press(
            player, trainer, "deviation_hit" if is_lit(trainer, "deviation_hit") else "deviation_insure"
        )
    yield "deviation-miss"
    await press(player, trainer, "deviations")
    yield "deviations"
    await player.slash("style", style="text")
    challenge = await player.slash("challenge")
    yield "challenge"
    for choice in (0, 0, 1) * 3 + (0,):
        await press(player, challenge, f"challenge_{ranked_moves(challenge)[choice].lower()}")
    yield "challenge-result"
    await press(player, challenge, "challenge_share")
    yield "challenge-share"
    await player.slash("style", style="emoji")
    await other.slash("daily")
    for command in (
        "leaderboard",
        "stats",
        "history",
        "strategy",
        "casino settings",
        "rules",
        "help",
        "fair",
    ):
        harness.env.backend.advance_clock(30)
        await player.slash(command)
        yield command.split()[-1]
    await player.slash("privacy")
    yield "privacy"
    await player.deal("A T T 5", bet="all")
    yield "out-of-chips"
    await player.slash("daily")
    table = await player.deal(LOSS, bet="all")
    yield "earn-offer"
    await press(player, table, "earn")
    yield "earn"
    await player.slash("fair", clear=True)  # A seed of their own would undo the stacking.
    async for name in a_career(harness, player):
        yield name
    async for name in an_event(harness, player):
        yield name
    async for name in together(harness, player):
        yield name


async def a_career(harness, player):
    """In a server of many months' standing, which the database is made to look like."""
    await player.slash("casino grant", player=player.actor, amount=1000)
    table = await player.deal("T T 7 7 7", bet="100")
    await press(player, table, "hit")
    yield "new-badge"
    rivals = [harness.join(player.channel, name) for name in ("Player Two", "Player Three")]
    harness.sql("DELETE FROM skills")
    for person, skill in zip(
        (player, *rivals), (Skill(412, 190_000), Skill(236, 0), Skill(1_530, 9_400_000)), strict=True
    ):
        await person.slash("challenge")  # Opens a wallet.
        harness.sql(
            f"INSERT INTO skills (user_id, guild_id, season, decisions, lost, score) "
            f"SELECT user_id, guild_id, 0, {skill.decisions}, {skill.lost}, {skill.score} "
            f"FROM wallets WHERE user_id = {person.id}"
        )
    own = f"WHERE user_id = {player.id}"
    harness.sql(f"UPDATE careers SET rounds = 1284, blackjacks = 61, badges = badges | 317519 {own}")
    for medal in ("'season', 1, 2", "'season', 3, 1", "'event', 2, 1"):
        harness.sql(
            "INSERT INTO medals (user_id, guild_id, contest, place, won) "
            f"SELECT user_id, guild_id, {medal} FROM wallets {own}"
        )
    harness.env.bot.cooldowns = Cooldowns()
    stats = await player.slash("stats")
    yield "career-stats"
    await press(player, stats, "badges")
    yield "badges"
    await press(player, stats, "career_share")
    yield "career-shared"
    harness.env.bot.cooldowns = Cooldowns()
    await press(player, stats, "career_share")
    yield "career"
    await player.slash("leaderboard", by="skill")
    yield "skill"


async def an_event(harness, player):
    event = await player.slash("casino event", hands=5, weekly=True)
    for number in range(1, 12):
        rival = harness.join(player.channel, f"Entrant {number}")
        run = await enter(rival, event)
        for _ in range(5 if number % 3 else 2):
            opened = await click(rival, run, "run_change_bet")
            rival.stack(WIN if number % 2 else LOSS)
            await rival.submit(opened, str(10 * number))
    await player.slash("event")
    yield "event"
    run = await enter(player, event)
    yield "event-start"
    player.stack(OPEN)
    await press(player, run, "run_deal")
    yield "event-hand"
    await press(player, run, "run_stand")
    yield "event-result"
    for _ in range(4):
        player.stack(WIN)
        await press(player, run, "run_deal")
    yield "event-run-over"
    await press(player, run, "event_standings_of")
    yield "event-standings"
    question = await player.slash("casino event")
    yield "event-admin"
    await press(player, await press(player, question, "event_ask_end"), "event_end")
    yield "event-podium"


async def together(harness, player):
    await player.slash("daily")
    names = ("Two", "Three", "Four", "Five", "Six", "Seven")
    friends = [player, *(harness.join(player.channel, f"Player {name}") for name in names)]
    table = await player.slash("table", bet="100")
    for friend, bet in zip(friends[1:6], ("100", "250", "50", "100", "25"), strict=True):
        await answer(friend, table, "table_ask", bet)
    yield "table-lobby"
    stack(harness, "789 789 23456 23456 A T * * T T", 7, by_next_bet=True)
    await press(friends[6], table, "table_join")
    for friend, move in ((3, "table_stand"), (0, "table_hit"), (4, "table_stand"), (5, "table_hit")):
        await press(friends[friend], table, move)
    yield "table-playing"
    for friend in (friends[0], friends[2]):  # The sixth has walked away.
        await press(friend, table, "table_stand")
    await harness.env.advance_time(32)
    await press(friends[4], table, "table_leave")
    await press(friends[2], table, "table_join")
    yield "table-result"
    stack(harness, "5 A", 1)
    await press(friends[2], table, "table_deal")
    yield "table-insurance"
    for _ in range(2):
        await harness.env.advance_time(32)
    await harness.env.advance_time(602)

    table = await player.slash("tournament", hands=3)
    for friend in friends[1:5]:
        await press(friend, table, "table_enter")
    yield "tournament-entry"
    await press(player, table, "table_deal")
    for hand in range(3):
        for friend, bet in zip(friends, ("100", "all", "250", "half"), strict=False):
            if hand == 1 and friend is friends[1]:
                yield "tournament-betting"
            if is_lit(table, "table_ask"):
                await answer(friend, table, "table_ask", bet)
        if not hand:
            await harness.env.advance_time(32)  # The fifth has walked away.
        if hand == 1:
            yield "tournament-playing"
        await finish(friends[:4], table, "table_")
    yield "tournament-podium"


async def photograph(wanted=None, language="en-US"):
    shots = {}
    async with demo_server(language, stepped) as demo, demo.preview() as preview, chromium() as browser:
        harness = BotHarness(demo.env, demo.bot.config.database_url)
        players = [Person(harness, actor, demo.channel) for actor in demo.players]
        page = await browser.new_page(device_scale_factor=1.5)
        async for name in scenes(harness, *players[:2]):
            if wanted and name not in wanted:
                continue
            history = demo.channel.history(
                viewer=demo.players[0] if not name.startswith(("table-", "tournament-")) else None
            )
            newest = history[-1]
            await preview.refresh()
            await page.goto(preview.url)
            for device, width in WIDTHS.items():
                await page.set_viewport_size({"width": width, "height": 1700})
                shots[name, device] = await shoot(page, newest.id)
            await page.goto("about:blank")
            if wanted and len(shots) == len(wanted) * len(WIDTHS):
                break
    return shots


async def shoot(page, message_id):
    message = page.locator(f'#channel-message-list > [data-message-id="{message_id}"]')
    await message.wait_for()
    await page.wait_for_function("() => window.simcordPreview.ready")
    return Image.open(io.BytesIO(await message.screenshot())).convert("RGB")


def side_by_side(images):
    size = sum(image.width for image in images), max(image.height for image in images)
    sheet, left = Image.new("RGB", size, images[0].getpixel((2, images[0].height - 2))), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width
    return sheet


def main(folder=None, language="en-US", *wanted):
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for (name, device), image in asyncio.run(photograph(wanted, language)).items():
            image.save(Path(folder) / f"{name}-{device}.png")
        return
    shots = asyncio.run(photograph({scene for names in IN_THE_DOCS.values() for scene in names}))
    for picture, names in IN_THE_DOCS.items():
        side_by_side([shots[name, "phone"] for name in names]).save(
            ROOT / "docs" / f"{picture}.png", optimize=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

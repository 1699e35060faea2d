"""Several processes that share one PostgreSQL database."""

import asyncio
import itertools

import pytest

from blackjack.db.runner import PATIENCE
from cogs.core.faces import EMOJI_NAMES
from tests.faults.screens import is_table, open_table, read, shows_emojis
from tests.faults.stored import StoredData, on
from tests.faults.storm import PLAYERS
from tests.wire import until


@on("postgres")
async def test_processes_that_start_together_share_out_the_work(new_bot, discord, records):
    discord.emojis.clear()
    discord.gateway.max_concurrency = 2
    bots = [new_bot(shards=2, SHARD_COUNT="4", SHARD_IDS=ids) for ids in ("0-1", "2-3")]
    await asyncio.gather(*(bot.start() for bot in bots))

    async with asyncio.timeout(90):
        for place in discord.guilds:  # one on each shard
            player = discord.user("player", place)
            while not await shows_emojis(player):  # noqa: ASYNC110 - only the screen can tell
                await asyncio.sleep(0.5)
    # A second migration would have failed on the first one's tables, and stopped its process.
    assert len(records.rows("SELECT * FROM alembic_version")) == 1
    assert len(discord.served("put_commands")) == 1
    assert len(discord.served("post_emoji")) == len(EMOJI_NAMES)
    for bucket in (0, 1):
        first, second = (login for login in discord.gateway.identifies if login.shard % 2 == bucket)
        assert second.time - first.time >= 5


@pytest.mark.long
async def test_a_slow_database_does_not_bring_identifies_closer_together(new_bot, discord, records):
    stall = discord.faults.add("get_gateway", "stall", seconds=1)
    starting = asyncio.create_task(new_bot(shards=2, SHARD_COUNT="2").start())
    await until(lambda: stall.fired, seconds=60)
    with records.locked():
        await asyncio.sleep(4)
    await starting
    assert all(b.time - a.time >= 5 for a, b in itertools.pairwise(discord.gateway.identifies))


async def test_the_days_last_identifies_are_never_spent(new_bot, discord):
    discord.gateway.session_starts, discord.gateway.reset_after = 1, 1
    bot = new_bot()
    bot.spawn()
    await until(lambda: bot.log.count("nearly used up") >= 2 or discord.gateway.identifies, seconds=60)
    assert not discord.gateway.identifies
    discord.gateway.session_starts = 1000
    await until(lambda: bot.ready)


@pytest.mark.parametrize("when", ["starting", "reconnecting"])
async def test_a_shard_that_waits_to_identify_lets_another_resume(new_bot, discord, when):
    gateway, bot = discord.gateway, new_bot(shards=2, SHARD_COUNT="2")
    gateway.max_concurrency = 2
    gateway.session_starts = 6 if when == "starting" else 7  # the bot keeps five in hand
    if when == "starting":
        bot.spawn()
    else:
        await bot.start()
        await gateway.close(4009, shard=1)
    await until(lambda: "nearly used up" in bot.log, seconds=60)
    gateway.drop(shard=0)
    await until(lambda: gateway.connected(0), seconds=20)
    assert is_table((await discord.user("player").slash("deal")).reply)
    assert not gateway.connected(1)
    assert await bot.stop() == 0


@on("postgres")
async def test_two_processes_serve_the_same_players_at_once(storm, new_bot, discord, records, rng, long):
    bots = [new_bot(), new_bot()]
    await asyncio.gather(*(bot.start() for bot in bots))
    admin, grants = discord.user("admin", admin=True), []
    regulars = [each.user for each in storm.crowd.players if each.user.place == admin.place]

    async with storm.raging() as tally:
        for resets in range(10 if long else 2):
            discord.gateway.broadcast = resets % 2 == 1
            lucky = rng.sample(regulars, 10)
            grants += await asyncio.gather(*(admin.slash("casino grant", player=u, amount=7) for u in lucky))
            async with asyncio.timeout(120):  # A busy machine may tell the admin to try again.
                while records.column("SELECT current_season FROM servers") in ([], [resets]):
                    question = (await admin.slash("casino reset")).reply
                    if "Reset economy" in question.buttons:
                        await asyncio.gather(*(admin.press(question, "Reset economy") for _ in range(2)))
            assert records.column("SELECT current_season FROM servers") == [resets + 1]
            storm.faults += 1
            await storm.tables(PLAYERS * (5 if long else 1))
    assert tally.unanswered == 0
    made = {each.id for each in grants}.intersection(records.column("SELECT id FROM receipts"))
    paid = records.rows("SELECT act_id, amount FROM ledger WHERE reason = 'grant' ORDER BY act_id")
    assert paid == [(act_id, 7) for act_id in sorted(made)] != []
    assert {request.pid for request in discord.served("callback")} == {bot.pid for bot in bots}


@on("postgres")
async def test_the_process_that_loses_a_deferred_event_leaves_the_table_alone(new_bot, discord, records):
    bots = [new_bot(), new_bot()]
    await asyncio.gather(*(bot.start() for bot in bots))
    discord.gateway.broadcast = True
    with records.locked():
        # For each of these, chance decides which process defers and which one deals.
        deals = [asyncio.create_task(discord.user("player").slash("deal")) for _ in range(20)]
        await until(lambda: len(discord.served("callback")) == 40)
    deals = await asyncio.gather(*deals)
    await until(lambda: all(any(map(is_table, deal.shown)) for deal in deals))
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]  # so all has been said
    for deal in deals:
        [table] = {shown.message for shown in deal.shown if is_table(shown)}
        assert is_table(table.latest)
        assert not table.deleted
        assert not table.latest.ephemeral


@pytest.mark.long
async def test_a_process_that_is_stuck_keeps_quiet_about_what_another_has_answered(
    bot, new_bot, discord, player, tmp_path
):
    table = await open_table(player)
    elsewhere = f"sqlite:///{tmp_path / 'stuck.db'}"  # so that only one of the two is shut out
    stuck = new_bot(DATABASE_URL=elsewhere)
    await stuck.start()
    discord.gateway.broadcast = True
    with StoredData(elsewhere).locked():
        press = await player.press(table, "Hit")
        await until(lambda: press.requests == 2)
        await asyncio.sleep(PATIENCE + 1)  # long enough for it to give up
    assert [read(snapshot).move for snapshot in press.shown] == [1]

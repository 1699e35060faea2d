"""One player, and a database that is slow, away or overrun."""

import asyncio

import pytest

from blackjack.db.waiting import LINE_LIMIT
from tests.faults.checks import assert_refusals_were_true, assert_what_was_shown_is_stored
from tests.faults.proxy import LossyProxy, MuteProxy
from tests.faults.screens import deferred, is_table, open_table, read, says_try_again
from tests.faults.stored import on
from tests.wire import Crowd, until
from tests.wire.interactions import THINK


async def test_it_defers_and_then_plays_the_move(bot, discord, player, records):
    table = await open_table(player)
    with records.locked():
        press = await deferred(discord, player.press(table, "Hit"))
    await press.wait()
    assert press.reply.message is table.message
    assert read(press.reply).move == records.moves(read(table).round_id) == 1


async def test_it_defers_within_discords_three_seconds(bot, discord, player, records):
    # A busy machine can only make it later, so once is proof.
    for _ in range(10):
        with records.locked():
            deal = await deferred(discord, player.slash("deal"))
        if deal.latency < 3:
            break
    assert deal.latency < 3


async def test_an_event_that_arrives_late_is_deferred_sooner(bot, discord, player, records):
    async def late(act):
        discord.lag = 2
        return await act

    discord.lag = -10  # The first is new, however long the bot takes to hear it.
    with records.locked():
        acts = asyncio.gather(player.slash("deal"), late(player.slash("deal")))
        await until(lambda: len(discord.served("callback")) == 2)
        placeholders = [each.original().id for each in discord.interactions.values()]
    fresh, old = await acts
    assert fresh.callback == old.callback == THINK
    assert placeholders[1] < placeholders[0]  # though it was sent second
    assert is_table(old.reply)


@pytest.mark.parametrize(("private", "bet"), [(True, "10"), (False, "plenty")], ids=["table", "refusal"])
async def test_what_is_private_stays_so_through_a_deferral(bot, discord, player, records, private, bet):
    await player.slash("style", private=private)
    with records.locked():
        deal = await deferred(discord, player.slash("deal", bet=bet))
        assert deal.original().latest.ephemeral
    await deal.wait()
    assert is_table(deal.reply) == private
    assert deal.reply.ephemeral


async def test_a_public_table_replaces_its_private_placeholder(bot, discord, player, records):
    await open_table(player)
    with records.locked():
        deal = await deferred(discord, player.slash("deal"))
    placeholder = deal.original()
    await deal.wait()
    await until(lambda: placeholder.deleted)
    assert not deal.reply.ephemeral
    await until(lambda: records.column("SELECT id FROM rounds WHERE token LIKE '% %'"))
    await player.slash("stand")
    assert "Deal" in deal.reply.message.latest.enabled


async def test_a_deleted_placeholder_does_not_lose_the_table(bot, discord, player, records):
    with records.locked():
        deal = await deferred(discord, player.slash("deal"))
        deal.original().deleted = True
    await deal.wait()
    assert is_table(deal.reply)


async def test_a_deferral_that_landed_unheard_is_followed_by_the_answer(bot, discord, player, records):
    resets = discord.faults.add("callback", "reset", after=True, times=2)
    with records.locked():
        deal = await deferred(discord, player.slash("deal"))
        await until(lambda: resets.fired == 2)
    await deal.wait()
    assert is_table(deal.reply)


async def test_a_late_copy_does_not_do_what_the_player_was_told_to_try_again(bot, discord, player, records):
    with records.locked():
        daily = await player.slash("daily")
    assert says_try_again(daily.reply)
    await discord.deliver(daily)
    await player.slash("deal")  # writes keep their order, so the copy is through
    assert_refusals_were_true(discord, records)


async def test_a_flood_is_turned_away_and_the_bot_does_not_grow(bot, player, records, long):
    memory = []
    with records.locked():
        for _ in range(6 if long else 2):
            flood = await asyncio.gather(*(player.slash("daily") for _ in range(LINE_LIMIT * 3 // 2)))
            memory.append(bot.rss)
            assert all(each.answered and says_try_again(each.reply) for each in flood)
            assert all(each.requests == 1 for each in flood if "very busy" in each.reply.text)
    assert memory[-1] < memory[0] * 1.25
    assert is_table((await player.slash("deal")).reply)


@on("postgres")
class TestACommitThatIsNeverAcknowledged:
    @pytest.fixture
    async def proxy(self, new_bot, url):
        async with LossyProxy(url) as proxy:
            await new_bot(DATABASE_URL=proxy.url).start()
            yield proxy

    @pytest.mark.parametrize("afterwards", ["cut", pytest.param("silent", marks=pytest.mark.long)])
    async def test_is_found_to_have_landed(self, proxy, discord, player, records, afterwards):
        table = await open_table(player, bet="10")
        proxy.lose_next_commit(afterwards)
        hit = await player.slash("hit")
        assert proxy.lost == 1
        assert "You drew" in hit.reply.text
        assert records.moves(read(table).round_id) == read(table).move + 1
        assert_what_was_shown_is_stored(discord, records)

    async def test_is_called_uncertain_if_that_cannot_be_found_out(self, proxy, player, records):
        table = await open_table(player)
        proxy.lose_next_commit("down")
        press = await player.press(table, "Hit")
        assert press.answered
        assert "don't know if your last action was saved" in press.reply.text
        proxy.recover()
        assert read((await player.press(table, "Hit")).reply).move == 1
        assert records.moves(read(table).round_id) == 1


@on("postgres")
@pytest.mark.long
class TestAProxyThatLeavesItsConnectionsOpenAndMute:
    @pytest.fixture
    async def proxy(self, url):
        async with MuteProxy(url) as proxy:
            yield proxy

    @pytest.fixture
    async def bot(self, new_bot, proxy):
        bot = new_bot(DATABASE_URL=proxy.url)
        await bot.start()
        return bot

    async def test_play_goes_on_once_new_connections_work(self, bot, proxy, discord, records):
        async with Crowd(discord, 30).playing():
            await until(lambda: len(records.column("SELECT id FROM rounds")) > 100)
            proxy.swallow()
            await asyncio.sleep(15)
            proxy.carry_new_connections()
            newest = records.column("SELECT max(id) FROM rounds")[0]
            dealt_since = f"SELECT DISTINCT user_id FROM rounds WHERE id > {newest}"
            await until(lambda: len(records.column(dealt_since)) == 30, seconds=30)
        assert bot.log.count("The database is away") == bot.log.count("The database is back") == 1
        assert_what_was_shown_is_stored(discord, records)

    async def test_it_can_be_stopped_meanwhile(self, bot, proxy, discord, player):
        await open_table(player)
        proxy.swallow()
        press = await deferred(discord, player.slash("hit"))
        assert await bot.stop() == 0
        await press.wait()
        assert says_try_again(press.reply)


@on("sqlite", "postgres")
async def test_it_stops_and_says_why_once_a_newer_version_has_upgraded_its_database(bot, player, records):
    table = await open_table(player)
    records.change("UPDATE alembic_version SET version_num = '9999'")
    press = await player.press(table, "Hit")
    assert says_try_again(press.reply)
    assert await bot.wait() == 1
    assert "Another version of this bot has upgraded the database" in bot.log
    assert records.moves(read(table).round_id) == 0

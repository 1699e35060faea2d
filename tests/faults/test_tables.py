"""Friends who press in the same instant: on SQLite, and on two processes over PostgreSQL."""

import asyncio
import math
import time

import pytest

from cogs.core.discord_time import time_of
from tests.faults.checks import assert_audit_is_clean
from tests.faults.screens import open_table, read_shared
from tests.faults.stored import on
from tests.support import seed_that_deals
from tests.wire import until
from tests.wire.party import press_shared, waited_for

pytestmark = on("sqlite", "postgres")
ONWARD = "Join", "No insurance", "Stand"


@pytest.fixture
async def bots(new_bot, url):
    bots = [new_bot() for _ in range(1 if url.startswith("sqlite") else 2)]
    await asyncio.gather(*(bot.start() for bot in bots))
    yield bots
    await assert_audit_is_clean(new_bot("audit"))


@pytest.fixture
def friends(discord):
    return [discord.user(f"friend{number}") for number in range(9)]


async def offering(message, *labels):
    """Another process's late edit may show an older state for a moment, until it is drawn over."""
    await until(lambda: set(labels) & set(message.latest.enabled))
    return message.latest


async def press(records, user, message, label, shown=None):
    done = await press_shared(user, shown or await offering(message, label), label)
    if not done.shown:  # On a busy machine the acknowledgement may be a deferral, with the write yet to come.
        await until(lambda: records.rows(f"SELECT 1 FROM receipts WHERE id = {done.id}"))
    return done


async def together(records, users, message, *labels):
    """All press the first of these that is offered."""
    shown = await offering(message, *labels)
    label = next(each for each in labels if each in shown.enabled)
    return await asyncio.gather(*(press(records, user, message, label, shown) for user in users))


async def dealt(records, users, seconds=300):
    """No ace for the dealer, and nobody with more than 10, so that each has two moves to make."""
    message = (await users[0].slash("table", seconds=seconds)).reply.message
    await until(lambda: records.column(f"SELECT 1 FROM tables WHERE message_id = {message.id}"))
    for user in users:
        if user is users[-1] and len(users) == 7:
            # The last seat deals at once, with an id that nobody knows yet: so draw until the deal suits.
            return await _until_all_have_a_move(records, users, message)
        await press(records, user, message, "Join")
    [(table_id, deal_id)] = records.rows(
        f"SELECT id, max(bet_id) FROM tables JOIN seats ON id = table_id "
        f"WHERE message_id = {message.id} GROUP BY id"
    )
    seed = seed_that_deals(
        " ".join(["*", "2345678", *["2345"] * 2 * len(users)]), deal_id, 6, "-" * (len(users) - 1)
    )
    records.rows(f"UPDATE tables SET next_seed = '{seed}' WHERE id = {table_id} RETURNING id")
    await press(records, users[0], message, "Deal")
    await until(lambda: len(waited_for(message.latest)) == len(users) and "Hit" in message.latest.enabled)
    return message


async def _until_all_have_a_move(records, users, message):
    while not ("Hit" in message.latest.enabled and len(waited_for(message.latest)) == 7):
        await together(records, users, message, *ONWARD)
    return message


async def ends_on_the_newest_state(records, message):
    [moves] = records.column(f"SELECT moves FROM tables WHERE message_id = {message.id}")
    await until(lambda: message.latest.buttons["Deal"]["custom_id"].endswith(f":{len(moves) // 2}"))


def is_told(join):
    return any(shown.ephemeral and "your bet was not placed" in shown.text for shown in join.shown)


def is_dealt_in_or_told(records, join):
    """One or the other, never both."""
    return is_told(join) != (
        join.user.id in records.column("SELECT user_id FROM ledger WHERE reason = 'bet'")
    )


async def test_nine_join_at_once_and_one_of_them_twice(bots, records, friends):
    message = (await friends[0].slash("table")).reply.message
    presses = await together(records, [friends[0], *friends], message, "Join")
    await until(lambda: all(is_dealt_in_or_told(records, each) for each in presses))
    assert len({each.user.id for each in presses if is_told(each)}) == 2
    await until(lambda: "Hit" in message.latest.buttons and len(read_shared(message.latest)[1]) == 7)
    assert len(records.column("SELECT user_id FROM ledger WHERE reason = 'bet'")) == 7


async def test_a_join_that_lands_as_the_lobby_closes_is_dealt_in_or_not_charged(bots, discord, records):
    async def race(number):
        opener, late = discord.user(f"opener{number}"), discord.user(f"late{number}")
        message = (await opener.slash("table", bet="10")).reply.message
        lobby = message.latest
        presses = [
            press(records, opener, message, "Deal", lobby),
            press(records, late, message, "Join", lobby),
        ]
        joining = asyncio.create_task(presses[1]) if number % 2 else presses[1]
        return (await asyncio.gather(presses[0], joining))[1]

    joins = await asyncio.gather(*map(race, range(20)))
    await until(lambda: all(is_dealt_in_or_told(records, join) for join in joins))
    assert {is_told(join) for join in joins} == {True, False}
    assert records.column("SELECT bet FROM seats WHERE bet IS NOT NULL") == []


async def test_seven_press_at_once_and_one_taps_twice_while_edits_land_out_of_order(
    bots, discord, records, friends
):
    message = await dealt(records, friends[:7])
    before = read_shared(message.latest)[1]
    discord.faults.add("callback", "stall", chance=0.5, seconds=0.3)
    presses = await together(records, [friends[0], *friends[:7]], message, "Hit")
    assert all(each.answered and not any(shown.ephemeral for shown in each.shown) for each in presses)
    await ends_on_the_newest_state(records, message)
    after = read_shared(message.latest)[1]
    assert [after[name][0][0][:-1] for name in before] == [hands[0] for hands, _ in before.values()]


async def test_two_taps_a_quarter_of_a_second_apart_draw_one_card(bots, discord, records, friends):
    """Discord's copy has the first tap's card by then, and the player's screen doesn't yet."""
    shared, solo = (await dealt(records, friends[:1])).latest, await open_table(friends[1], table="casino")
    for user, seen in ((friends[0], shared), (friends[1], solo)):
        first = await user.press(seen, "Hit")
        await until(lambda seen=seen: seen.message.latest is not seen)
        discord.lag = time.time() - time_of(first.id) - 0.25  # However slow this machine is.
        await user.press(seen, "Hit", raced=True, shared=seen is shared)
        discord.lag = 0
    assert [
        moves.lstrip("N") for moves in records.column("SELECT moves FROM rounds WHERE moves LIKE '%H'")
    ] == ["H"] * 2


async def test_nobody_is_timed_out_while_the_gateway_is_down(bots, discord, records, friends):
    message = await dealt(records, friends[:2], seconds=10)
    [deadline] = records.column("SELECT deadline FROM tables")
    discord.gateway.outages = math.inf
    discord.gateway.drop()
    await until(lambda: time.time() > deadline + 3, seconds=30)
    discord.gateway.outages = 0
    await until(lambda: records.column("SELECT deadline FROM tables") != [deadline], seconds=90)
    assert records.column("SELECT moves FROM tables") == [""]
    await together(records, friends[:2], message, "Stand")
    assert records.column("SELECT moves FROM rounds") == ["S", "S"]


async def test_an_edit_that_lands_after_a_newer_one_is_drawn_over(bots, discord, records):
    """Between two processes, it is chance that sends a pair of presses different ways: hence several."""
    for number in range(6):
        pair = [discord.user(f"pair{number}{seat}") for seat in "ab"]
        message = await dealt(records, pair)
        slow = discord.faults.add("callback", "stall", seconds=0.4)
        first = asyncio.create_task(press(records, pair[0], message, "Hit"))
        await until(lambda slow=slow: slow.fired)
        await asyncio.gather(first, press(records, pair[1], message, "Hit"))
        await ends_on_the_newest_state(records, message)


async def test_a_hit_races_the_clock_and_exactly_one_acts(bots, discord, records):
    async def race(number):
        user = discord.user(f"racer{number}")
        message = await dealt(records, [user], seconds=10)
        [deadline] = records.column(f"SELECT deadline FROM tables WHERE message_id = {message.id}")
        shown = message.latest
        await asyncio.sleep(deadline + 1 + (number - 4) * 0.05 - time.time())
        hit = await press(records, user, message, "Hit", shown)
        [moves] = records.column(f"SELECT moves FROM rounds WHERE user_id = {user.id}")
        assert moves == "H" or (moves.endswith(("X", "Y")) and "H" not in moves)
        if moves != "H":
            await until(lambda: any("Time ran out" in shown.text for shown in hit.shown))
            await until(lambda: "Review" in message.latest.enabled)
        return moves == "H"

    assert False in await asyncio.gather(*map(race, range(8)))


async def test_after_kill_9_the_buttons_carry_on_and_the_clock_runs_again(bots, discord, records, friends):
    lobby = (await friends[0].slash("table", bet="10", seconds=10)).reply.message
    playing = await dealt(records, friends[1:3])
    tournament = (await friends[3].slash("tournament", seconds=10)).reply.message
    await press(records, friends[4], tournament, "Join")
    await press(records, friends[3], tournament, "Deal")
    await press(records, friends[3], tournament, "Bet")
    await asyncio.gather(*(bot.kill() for bot in bots))
    records.rows("UPDATE tables SET deadline = 1 RETURNING id")  # As if it had been down for long.
    await asyncio.gather(*(bot.start() for bot in bots))

    await together(records, friends[1:3], playing, "Stand")
    await until(lambda: "Review" in playing.latest.enabled)
    theirs = f"user_id IN ({friends[1].id}, {friends[2].id})"
    assert records.column(f"SELECT moves FROM rounds WHERE {theirs}") == ["S", "S"]
    await until(lambda: "Hit" in lobby.latest.buttons and "Hit" in tournament.latest.buttons, seconds=60)


async def test_two_tables_pay_the_same_players_at_once(bots, discord, records, friends):
    """A player has one game in a server, so the tables are in two, and seat them in opposite orders."""
    here, there = friends[:3], [user.at(discord.guilds[1]) for user in reversed(friends[:3])]
    messages = [await dealt(records, users) for users in (here, there)]
    for _ in range(10):
        presses = []
        for users, message in zip((here, there), messages, strict=True):
            presses += [together(records, users, message, *ONWARD), *(user.slash("daily") for user in users)]
        await asyncio.gather(*presses)
    assert len(records.column("SELECT id FROM rounds WHERE status = 'finished'")) >= 12
    assert not any("database is away" in bot.log for bot in bots)


async def test_one_player_opens_tables_in_two_servers_at_once(bots, discord, records, friends):
    for user in friends:
        await user.slash("daily")  # A newcomer's first write would make the other wait for it.
        both = await asyncio.gather(*(user.at(guild).slash("table") for guild in discord.guilds[:2]))
        answers = [each.shown[0] for each in both]  # The quicker table may since have made way.
        assert all("Join" in answer.buttons or "one table at a time" in answer.text for answer in answers)
    assert sorted(records.column("SELECT opener_id FROM tables")) == sorted(user.id for user in friends)


async def test_a_table_that_makes_way_loses_its_buttons_though_the_connection_is_reset(
    bots, discord, records, friends
):
    old = (await friends[0].slash("table")).reply.message
    await until(lambda: records.column(f"SELECT 1 FROM tables WHERE message_id = {old.id}"))
    reset = discord.faults.add("edit_response", "reset")
    await friends[0].at(discord.guilds[1]).slash("tournament")
    await until(lambda: not old.latest.buttons)
    assert reset.fired


async def test_with_every_token_expired_the_round_settles_and_table_brings_it_back(
    bots, discord, records, friends
):
    old = await dealt(records, friends[:2], seconds=10)
    discord.expire_tokens()
    await until(lambda: records.column("SELECT status FROM rounds") == ["finished"] * 2)
    assert "Review" not in old.latest.buttons
    assert "Review" in (await friends[1].slash("table")).reply.enabled


async def test_a_rematch_shows_whoever_joined_while_it_was_being_posted(bots, discord, records, friends):
    first, second = friends[:2]
    podium = (await first.slash("tournament")).reply.message
    for user, label in ((second, "Join"), (first, "Deal")):
        await press(records, user, podium, label)
    asked = await second.press(podium.latest, "Leave")
    await until(lambda: asked.reply and "Leave tournament" in asked.reply.buttons)
    await second.press(asked.reply, "Leave tournament")
    shown = await offering(podium, "Rematch")
    slow = discord.faults.add("callback", "stall", seconds=0.5)
    opening = asyncio.create_task(first.press(shown, "Rematch", raced=True))
    await until(lambda: slow.fired)
    await second.press(shown, "Rematch", raced=True)
    rematch = (await opening).reply.message
    await until(lambda: "Deal" in rematch.latest.enabled)

import pytest

from blackjack.model import DAY
from tests.harness.admins import OPEN, WIN, board, erase, export, now, remove, reset, rows


@pytest.fixture
def harness_url(database_url):
    return database_url


async def test_a_removal_undoes_a_million_and_what_it_won(harness, channel, player, other, admin):
    await other.deal(WIN, bet="10")
    await player.deal(WIN, bet="100")
    await reset(admin)
    await other.deal(WIN, bet="10")
    await admin.slash("casino grant", player=player.actor, amount=10**6)
    await player.deal(WIN, bet="100k")
    table = await player.deal(OPEN, bet="500")

    done = await remove(admin, player.actor)
    assert "player had 1,151,000, and now has 1,000 chips" in done.text
    assert (await board(other), await board(other, "net")) == (["🥇 other · 1,015"], ["🥇 other · +15"])
    assert rows(await other.press(await other.slash("leaderboard"), "Past seasons")) == ["🥈 other · 1,015"]
    await player.press(table, "Stand")
    assert "closed" in table.text
    assert await player.balance() == 1000
    assert "An admin reset your chips and stats" in (await player.slash("history")).text


async def test_someone_who_has_left_can_be_removed(harness, channel, player, admin):
    await player.deal(WIN, bet="100")
    channel.guild.remove_member(player.actor)
    assert "now has 1,000" in (await remove(admin, player.actor.user)).text
    assert await board(admin, "net") == []


async def test_a_removal_asks_first_and_keeps_its_reason_across_a_restart(harness, player, admin):
    await player.deal(WIN, bet="100")
    reason = r"**not** \*a* <@1> [link](https://a.example)"
    cancelled, question = [
        await admin.slash("casino remove", player=player.actor, reason=reason) for _ in "12"
    ]
    assert all(words in question.text for words in ("to 1,000 chips?", "player\nBalance 1,150"))
    await admin.press(cancelled, "Cancel")
    assert await player.balance() == 1150
    assert harness.sql("SELECT * FROM admin_log") == []
    await player.slash("daily")
    await harness.restart()
    await admin.press(question, "Reset player")
    assert question.text.startswith("player had 1,650, and now has 1,000")
    assert harness.sql("SELECT player_name, reason FROM admin_log") == [("player", reason)]


async def test_a_removal_acts_once(harness, player, other, admin):
    for person in (player, other):
        await person.slash("daily")
    first, second, of_another = [
        await admin.slash("casino remove", player=person.actor) for person in (player, player, other)
    ]
    again = first.id_of("Reset player")
    await admin.press(first, "Reset player")
    await player.deal(WIN, bet="100")
    for reply in (await admin.press_id(first, again), await admin.press(second, "Reset player")):
        assert "has already been reset" in reply.text
    await admin.press(of_another, "Reset player")
    assert (await player.balance(), await other.balance()) == (1150, 1000)


async def test_a_removal_gives_what_it_promised_or_asks_again(harness, channel, player, admin):
    await player.slash("daily")
    question = await admin.slash("casino remove", player=player.actor, reason="why")
    await admin.slash("casino set", starting_chips=50)
    await admin.press(question, "Reset player")
    assert all(words in question.text for words in ("out of date", "to 50 chips?", "why"))
    roles = harness.env.backend.guilds[channel.guild.id].members[admin.id].role_ids
    role = roles.pop()
    assert "Manage Server" in (await admin.press(question, "Reset player")).text
    assert await player.balance() == 1500
    roles.append(role)
    await admin.press(question, "Reset player")
    assert await player.balance() == 50


async def test_a_ban_stops_bets_and_claims_here_and_outlives_an_erase_and_a_reset(harness, player, admin):
    table = await player.deal("8 T T T", bet="100")
    assert "can no longer bet" in (await admin.slash("casino ban", player=player.actor, reason="spam")).text
    assert "already banned" in (await admin.slash("casino ban", player=player.actor)).text
    deal_again = table.id_of("Stand").replace("stand", "deal")
    await player.press(table, "Stand")
    assert "Balance 1,100" in table.text
    assert "has banned you" in (await player.press_id(table, deal_again)).text
    await erase(player)
    await reset(admin)

    for command, options in {"deal": {"bet": "10"}, "daily": {}, "balance": {}}.items():
        assert "has banned you" in (await player.slash(command, **options)).text
    assert (
        f"To end the ban, use `/casino unban`.\nBy admin `{admin.id}`\nReason: spam"
        in (await admin.slash("casino player", player=player.actor)).text
    )
    assert f"player `{player.id}`" in (await admin.slash("casino log")).text
    assert len((await export(player))["bans"]) == 1
    assert "you win" in (await player.deal("* * A T")).text
    assert "Bet 10" in (await harness.in_dm(player).deal(WIN, bet="10")).text

    assert "no longer banned" in (await admin.slash("casino unban", player=player.actor)).text
    assert "spam" not in (await admin.slash("casino player", player=player.actor)).text
    assert "isn't banned" in (await admin.slash("casino unban", player=player.actor)).text
    assert "Bet 10" in (await player.deal(WIN, bet="10")).text


async def test_a_reset_gives_what_it_promised_or_asks_again(player, admin):
    await player.slash("daily")
    question = await admin.slash("casino reset")
    await admin.slash("casino set", starting_chips=50)
    await admin.press(question, "Reset economy")
    assert all(words in question.text for words in ("out of date", "will have 50 chips"))
    assert await player.balance() == 1500
    await admin.press(question, "Reset economy")
    await admin.slash("casino set", starting_chips=7000)
    assert await player.balance() == 50
    await player.slash("daily")
    assert await player.balance() == 550


async def test_a_break_ends_on_the_date_shown_or_asks_again(harness, player):
    ends = f"<t:{now(harness) + 7 * DAY}:f>"
    question, lapsed = [await player.slash("break", days=7) for _ in range(2)]
    assert ends in question.text
    harness.env.backend.advance_clock(3 * DAY)
    assert f"on a break from betting until {ends}" in (await player.press(question, "Start my break")).text

    harness.env.backend.advance_clock(4 * DAY)
    await player.press(lapsed, "Start my break")
    assert all(words in lapsed.text for words in ("out of date", f"<t:{now(harness) + 7 * DAY}:f>"))
    assert "Bet 10" in (await player.deal(WIN, bet="10")).text


async def test_a_round_out_of_reach_is_finished_from_the_erase_prompt(harness, channel, player):
    in_dm = harness.in_dm(player)
    await player.deal("7 A T 5 4", bet="100")
    channel.guild.remove_member(player.actor)
    prompt = await in_dm.press(await in_dm.slash("privacy"), "Erase my data")
    assert all(words in prompt.text for words in ("100 chips on a table", "Dealer ?? A"))
    assert (prompt.private, prompt.rows) == (True, [["No insurance"]])
    await in_dm.press(prompt, "No insurance")
    hit = prompt.id_of("Hit")
    for _ in range(2):
        await in_dm.press_id(prompt, hit)
    await in_dm.press(prompt, "Stand")
    assert all(words in prompt.text for words in ("Your 19 beats 18", "Net +100"))
    assert harness.audit().problems == []
    question = await in_dm.press(prompt, "Erase my data")
    assert "your balance (at most the starting chips)" in question.text
    assert "erased" in (await in_dm.press(question, "Erase everything")).text


async def test_a_round_that_is_closed_under_the_erase_prompt_no_longer_bars_it(player, admin):
    question = await player.press(await player.slash("privacy"), "Erase my data")
    await player.deal(OPEN, bet="100")
    await player.press(question, "Erase everything")
    await reset(admin)
    assert "already closed" in (await player.press(question, "Hit")).text
    assert "erased" in (await erase(player)).text

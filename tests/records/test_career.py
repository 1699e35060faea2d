"""A career, its badges and its card, as players see them."""

import pytest

from blackjack import CASINO
from blackjack.coach.chart import Block, Cell
from cogs.core.cooldowns import Cooldowns
from tests.art.pictures import decoded
from tests.harness.admins import LOSS, WIN, erase, export, remove, reset, tables_naming
from tests.harness.bot import Shown
from tests.harness.drills import learn_chart, ranked_moves
from tests.harness.friends import dealt

SEVENS = "T T 7 7 7"


async def stats(harness, person, **options):
    harness.env.bot.cooldowns = Cooldowns()
    return await person.slash("stats", **options)


async def share(harness, person):
    """The public card, and whatever followed it."""
    pressed = await person.actor.click((await stats(harness, person)).message, label="Share")
    return Shown(pressed.response), [Shown(message) for message in pressed.followups]


async def test_rounds_blackjacks_and_medals_outlive_seasons(harness, player, other, admin):
    await player.deal(WIN)
    for _ in range(2):
        await player.deal(WIN, bet="100")
        await other.deal(LOSS, bet="100")
        await reset(admin)
    mine, theirs = await stats(harness, player), await stats(harness, other)
    assert "Casino\nNo rounds yet" in mine.text
    assert "Career\nRounds 3 · Blackjacks 3\nSeasons: 🥇 4\n" in mine.text
    assert "Career\nRounds 2 · Blackjacks 0\nSeasons: 🥈 4\n" in theirs.text
    elsewhere = harness.join(harness.server(), like=player)
    assert "Career\nRounds 0 · Blackjacks 0\nBadges still" in (await stats(harness, elsewhere)).text


async def test_a_badge_takes_one_line_on_its_result_once_and_a_second_tap_keeps_it(harness, player):
    table = await player.deal(SEVENS)
    hit, before = table.id_of("Hit"), len(harness.requests())
    await player.press(table, "Hit")
    assert len(harness.requests()) == before + 1
    assert "\nNew badge in `/stats`: 🍀 Three sevens\n" in table.text
    await harness.restart()
    await player.press_id(table, hit)
    assert table.text.count("Three sevens") == 1

    again = await player.deal(SEVENS)
    assert "badge" not in (await player.press(again, "Hit")).text


async def test_stats_list_the_badges_earned_and_those_to_earn_with_progress(harness, player):
    await player.press(await player.deal(SEVENS), "Hit")
    await player.press(await player.deal("8 T T T"), "Stand")
    shown = await stats(harness, player)
    earned, left = shown.text.split("Badges earned: 1 of 20\n")[1].split("\nBadges still to earn\n")
    assert earned == "🍀 Three sevens"
    assert left.startswith("Hot streak (2/7) · Sharp mind (0/25) · No mistakes (0/100) · Chart learned (0%)")
    assert (len(left.split(" · ")), "Three sevens" in left) == (19, False)
    listed = await player.press(shown, "Badges")
    assert listed.private
    assert "Three sevens\nGet 21 with three 7s.\n### Badges still to earn" in listed.text
    assert "Hot streak (2/7)\nWin 7 rounds in a row" in listed.text


async def test_a_shared_table_names_a_badge_until_the_next_deal(harness, player, other):
    table = await dealt(harness, [player, other], "9 9 A T T T")
    assert "badge" not in table.text
    await other.press(table, "Stand")
    assert "New badges\nplayer · 🃏 First blackjack" in table.text
    await other.press(table, "Join")
    assert "First blackjack" in table.text
    await other.press(table, "Deal")
    assert "player · 🃏" not in table.text


async def test_challenges_earn_their_badges_on_their_own_result(harness, player):
    await player.slash("style", style="text")
    results = []
    for day in range(7):
        shown = await player.slash("challenge")
        for hand in range(10):
            await player.press(shown, ranked_moves(shown)[(day, hand) == (0, 0)])
        results.append(shown.text.partition("New badge in `/stats`: ")[2].partition("\n")[0])
        harness.env.backend.advance_clock(24 * 3600)
    assert results == ["", "⭐ Perfect challenge", "", "", "", "", "📅 Challenge week"]


async def test_the_learned_chart_is_a_badge_even_for_one_who_has_only_trained(harness, player):
    await learn_chart(harness, player, CASINO, but=[Cell(Block.SOFT, 18, 9)])
    await player.press(await player.slash("train"), "Hit")
    assert "Badges earned: 1 of 20\n🎓 Chart learned" in (await stats(harness, player)).text
    assert "New badge in `/stats`: 🎓 Chart learned" in (await player.deal(LOSS, bet="10")).text


async def test_others_see_a_career_only_from_share_until_stop_sharing(harness, player, other):
    await player.deal(WIN, bet="100")
    await player.press(await player.slash("break", days=30), "Start my break")
    stranger = harness.join(player.channel)
    hidden = await stats(harness, other, player=player.actor)
    assert "hasn't shared" in hidden.text
    assert hidden.text == (await stats(harness, other, player=stranger.actor)).text

    card, [note] = await share(harness, player)
    assert (card.private, note.private) == (False, True)
    assert card.text.startswith("player's career\nRounds 1 · Blackjacks 1\nBadges earned: ")
    assert len(card.text.splitlines()) == 4
    assert decoded(await card.file()).width == 800
    seen = await stats(harness, other, player=player.actor)
    assert (seen.private, seen.text, await seen.file()) == (True, card.text, await card.file())
    assert (await share(harness, player))[1] == []

    channel = harness.server()
    there, other_there = harness.join(channel, like=player), harness.join(channel, like=other)
    assert (await stats(harness, other_there, player=there.actor)).text == hidden.text
    await player.press(await stats(harness, player), "Stop sharing")
    assert (await stats(harness, other, player=player.actor)).text == hidden.text
    assert "Stop sharing" not in (await stats(harness, player)).buttons


async def test_sharing_a_personal_career_says_that_anyone_can_look_it_up(harness, player, other):
    alone, stranger = harness.in_dm(player), harness.in_dm(other)
    await alone.deal(WIN)
    notice = await alone.press(await alone.slash("stats"), "Share")
    assert "Anyone can now see this career" in notice.text
    assert "First blackjack" in (await stranger.slash("stats", player=alone.actor)).text


async def test_share_needs_a_career_and_cannot_flood_a_channel(harness, channel, player, other):
    blank = await stats(harness, player)
    assert "Share" not in blank.enabled
    assert "no career here" in (await player.press_id(blank, blank.id_of("Share"))).text
    await player.deal(WIN)
    shown = await stats(harness, player, player=player.actor)
    for _ in range(2):
        await player.press(shown, "Share")
    assert sum("'s career" in (e.author.name or "") for m in channel.history() for e in m.embeds) == 1
    assert "only your own rounds" in (await stats(harness, other, player=player.actor, review=True)).text


@pytest.mark.parametrize("how", ["erase", "remove"])
async def test_a_career_is_exported_and_then_gone(harness, player, other, admin, how):
    await player.deal(WIN, bet="100")
    await reset(admin)
    table = await player.deal(SEVENS)
    await player.press(table, "Hint")
    await player.press(table, "Hit")
    await share(harness, player)
    career = (await export(player))["wallets"][0]["career"]
    assert (career["rounds"], career["blackjacks"], career["shared"]) == (2, 1, True)
    assert {"blackjack", "three_sevens"} <= set(career["badges"])
    assert career["medals"]["season"] == {"gold": 2, "silver": 0, "bronze": 0}
    assert [hint["move"] for hint in career["hints_awaiting_grades"]] == [1]
    assert {"careers", "medals", "hints"} <= tables_naming(harness, player.id)

    await (erase(player) if how == "erase" else remove(admin, player.actor))
    assert not {"careers", "medals", "hints"} & tables_naming(harness, player.id)
    assert "Career\nRounds 0 · Blackjacks 0\nBadges still" in (await stats(harness, player)).text
    assert "hasn't shared" in (await stats(harness, other, player=player.actor)).text

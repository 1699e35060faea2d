import re

import pytest

from blackjack.coach.advice import advise
from blackjack.model import DAY
from tests.harness.bot import open_harness
from tests.harness.drills import on_show, ranked_moves
from tests.practice.test_train import exported
from tests.privacy.test_rights import erase


@pytest.fixture
async def player(harness, player):
    """At noon, so that no test meets midnight by chance."""
    await player.slash("balance")
    now = (int(harness.last_event["id"]) >> 22) // 1000 + 1_420_070_400
    harness.env.backend.advance_clock((DAY // 2 - now) % DAY)
    return player


async def play(person, shown, count=10, slips=()):
    """Returns the hands. `slips` are those, counted from this call's first, that get the second best move."""
    hands = []
    for number in range(count):
        hands.append(on_show(shown))
        await person.press(shown, ranked_moves(shown)[number in slips])
    return hands


async def finish(person, slips=()):
    shown = await person.slash("challenge")
    return shown, await play(person, shown, slips=slips)


async def test_a_server_has_one_set_of_hands_and_equal_scores_tie(harness, player, other, admin):
    first, hands = await finish(player, slips={0, 7})
    await admin.slash("casino set", decks=1, surrender=False, max_hands=1)
    second, same_hands = await finish(other, slips={0, 7})
    perfect, _ = await finish(admin)

    assert same_hands == hands
    assert len(set(hands)) == 10
    advice = [advise(hands[number], hands[number].legal_actions) for number in (0, 7)]
    lost = sum(round(100 * each.cost(list(each.values)[1]), 1) for each in advice)
    assert f"Mistakes cost {lost:.1f} chips" in first.text
    assert "".join(re.findall("[✅❌]", first.text)) == "❌✅✅✅✅✅✅❌✅✅"
    assert "Rank 1 of 2 so far in this server\nTied with 1 other player\nStreak 1 day" in second.text
    assert "Perfect: no mistakes\nRank 1 of 3 so far in this server\nStreak" in perfect.text
    assert "Rank 2 of 3" in (await player.slash("challenge")).text
    assert [await person.balance() for person in (player, admin)] == [1000, 1000]


async def test_one_private_attempt_survives_a_restart_and_a_double_tap(harness, player):
    shown = await player.slash("challenge")
    assert shown.private
    await play(player, shown, 3)
    best, slip = map(shown.id_of, ranked_moves(shown)[:2])
    await player.press_id(shown, slip)
    await player.press_id(shown, best)
    assert "Hand 5 of 10" in shown.text
    await harness.restart()
    again = await player.slash("challenge")
    assert again.text == shown.text
    await play(player, again, 6)
    await player.press(shown, "Hit")
    assert shown.text == again.text
    assert shown.text.count("❌") == 1
    assert (await player.slash("challenge")).rows == [["Share"]]


async def test_nothing_tells_right_from_wrong_before_the_end(harness, player, other):
    right, wrong = await player.slash("challenge"), await other.slash("challenge")
    for _ in range(9):
        await play(player, right, 1)
        await play(other, wrong, 1, slips={0})
        assert (right.embed.to_dict(), right.buttons) == (wrong.embed.to_dict(), wrong.buttons)
    assert "Hint" not in right.buttons
    [attempt] = (await exported(player))["challenges"]
    assert (len(attempt["moves"].split()), attempt["bets_lost"]) == (9, None)
    assert attempt.keys() == {"server", "day", "began", "moves", "bets_lost", "streak_until"}
    day = right.id_of("Hit").split(":")[2]
    early = await player.press_id(right, f"bj:challenge_share:{day}")
    assert (early.private, early.text) == (True, right.text)


async def test_share_posts_a_grid_without_cards_or_moves(player):
    shown, _ = await finish(player, slips={6})
    post = await player.press(shown, "Share")
    assert not post.private
    assert post.text.startswith("player\nChallenge · ")
    assert "✅✅✅✅✅\n✅❌✅✅✅\nMistakes cost" in post.text
    assert not re.search("[♣♦♥♠]|against|Hit|Stand|Double|Split|Surrender", post.text)
    assert (await player.press(shown, "Share")).private


async def test_the_streak_counts_days_in_a_row_and_midnight_cuts_no_attempt_short(harness, player):
    _, monday = await finish(player)
    harness.env.backend.advance_clock(DAY)
    late = await player.slash("challenge")
    harness.env.backend.advance_clock(DAY)
    assert await play(player, late) != monday
    assert "Streak 2 days" in late.text
    abandoned = await player.slash("challenge")
    assert "Hand 1 of 10" in abandoned.text
    harness.env.backend.advance_clock(2 * DAY)
    assert "That challenge is over" in (await player.press(abandoned, "Hit")).text
    assert "Streak 1 day" in (await finish(player))[0].text


def move_to(harness, days, hours, minutes=0):
    """To a time of day in UTC, so many days after the last press."""
    now = (int(harness.last_event["id"]) >> 22) // 1000 + 1_420_070_400
    harness.env.backend.advance_clock(days * DAY + hours * 3600 + minutes * 60 - now % DAY)


async def test_an_attempt_that_midnight_interrupted_is_offered_first(harness, player):
    await finish(player)
    move_to(harness, 1, 23, 58)
    await play(player, await player.slash("challenge"), 9)
    move_to(harness, 1, 0, 1)
    late = await player.slash("challenge")
    assert all(words in late.text for words in ("yesterday's challenge", "Hand 10 of 10"))
    await play(player, late, 1)
    assert all(words in late.text for words in ("Streak 2 days", "Type `/challenge` to play today's"))
    today, _ = await finish(player)
    assert "Streak 3 days" in today.text
    assert "yesterday" not in today.text


async def test_an_attempt_with_no_answer_holds_nobody_up(harness, player):
    await player.slash("challenge")
    move_to(harness, 1, 12)
    assert "yesterday" not in (await player.slash("challenge")).text


@pytest.mark.parametrize(("hours", "minutes", "streak"), [(1, 0, 2), (22, 59, 2), (23, 1, 1)])
async def test_a_gap_of_under_48_hours_keeps_the_streak(harness, player, hours, minutes, streak):
    harness.env.backend.advance_clock(11 * 3600)  # 23:00 UTC, which is 18:00 in New York
    await finish(player)
    move_to(harness, 2, hours, minutes)
    assert f"Streak {streak} day" in (await finish(player))[0].text


@pytest.mark.parametrize(("before", "after", "streak"), [(1, 8, 2), (1, 10, 1), (3, 8, 1)])
async def test_a_break_keeps_a_streak_that_was_running(harness, player, before, after, streak):
    await finish(player)
    move_to(harness, before, 12)
    elsewhere = harness.in_dm(player)
    await elsewhere.press(await elsewhere.slash("break", days=7), "Start my break")
    move_to(harness, after, 12)
    assert f"Streak {streak} day" in (await finish(player))[0].text


async def test_a_challenge_played_during_a_break_waits_for_its_end_too(harness, player):
    await player.press(await player.slash("break", days=7), "Start my break")
    await finish(player)
    move_to(harness, 8, 12)
    assert "Streak 2 days" in (await finish(player))[0].text


async def test_outside_servers_it_has_its_own_hands_and_is_exported_and_erased(harness, player):
    (_, in_server), (shown, in_dm) = await finish(player), await finish(harness.in_dm(player), slips={2})
    assert in_dm != in_server
    assert "Rank 1 of 1 so far among players outside servers" in shown.text
    personal, server = (await exported(player))["challenges"]
    assert (personal["server"], server["bets_lost"]) == ("personal", 0)
    assert f"Mistakes cost {100 * personal['bets_lost']:.1f}" in shown.text
    await erase(player)
    assert harness.sql("SELECT * FROM attempts") == []
    assert "That challenge is over" in (await harness.in_dm(player).press(shown, "Share")).text


async def test_the_trainer_and_the_challenge_on_postgresql(postgres_url):
    async with open_harness(postgres_url) as harness:
        player = harness.join(harness.server())
        await player.press(await player.deal("T T 5 6", bet="100"), "Stand")
        trainer = await player.slash("train")
        for _ in range(2):
            await player.press(trainer, ranked_moves(trainer)[0])
        assert "Streak 2" in trainer.text
        assert "Rank 1 of 1" in (await finish(player, slips={0}))[0].text
        data = await exported(player)
        assert (data["training"]["casino"]["answers"], len(data["challenges"])) == (2, 1)

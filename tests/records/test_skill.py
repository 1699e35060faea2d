"""Grading in the background, and the boards."""

import subprocess
import sys

import pytest

from blackjack import Action
from blackjack.coach.advice import advise
from blackjack.host import worker
from blackjack.records import grading
from blackjack.records.grades import grade_all
from cogs.runtime import grader
from tests.harness.admins import LOSS, WIN, board, erase, export, remove, reset, rows
from tests.harness.friends import dealt
from tests.support import ROOT, played

TWENTY, ELEVEN = "9 T T T", "T 6 5 6"


async def ten_minutes(harness):
    await harness.env.advance_time(600)


async def stand(person, cards=TWENTY, *, hint=False, **options):
    table = await person.deal(cards, **(options or {"table": "casino"}))
    if hint:
        await person.press(table, "Hint")
    return await person.press(table, "Stand")


def skills(harness):
    return {user: tuple(rest) for user, *rest in harness.sql("SELECT user_id, decisions, lost FROM skills")}


def give_decisions(harness, decisions):
    """As if each graded player had made this many so far. The next grade puts them on the board."""
    harness.sql(f"UPDATE skills SET decisions = {decisions}")


@pytest.mark.parametrize("harness_url", ["sqlite", "postgres"], indirect=True)
async def test_the_least_loss_leads_from_100_decisions_and_more_decisions_break_a_tie(
    harness, player, other, admin
):
    for person in (player, other, admin):
        await stand(person)
    await ten_minutes(harness)
    give_decisions(harness, 98)
    await stand(player, ELEVEN, bet="500")
    await stand(other, bet="10")
    await ten_minutes(harness)
    shown = await player.slash("leaderboard", by="skill")
    assert (rows(shown), "make 1 more move at the Casino table" in shown.text) == ([], True)

    for person in (player, other, other, admin, admin):
        await stand(person)
    await ten_minutes(harness)
    view = played("Ks 6d 5h 6s").view
    cost = advise(view, view.legal_actions).cost(Action.STAND)
    assert await board(player, "skill") == [
        "🥇 other · 0.0 (101 moves)",
        "🥈 admin · 0.0 (100 moves)",
        f"🥉 player · {100 * cost + 0.05:.1f} (100 moves)",
    ]
    _, [podium] = await reset(admin)
    assert "Skill\n🥇 other · 0.0 (101 moves)" in podium.text
    assert await board(player, "skill") == []
    kept = (await export(other))["wallets"][0]["past_seasons"]
    assert {"bets_lost_in_100_decisions": 0, "decisions": 101} in [place["score"] for place in kept]


@pytest.fixture
def harness_url(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


async def test_only_a_players_own_unhinted_casino_decisions_count(harness, player, other):
    await stand(player, ELEVEN, hint=True)
    await player.press(await player.deal(TWENTY), "Stand")
    table = await player.deal("T T 2 3 4", bet="10")
    for label in ("Hint", "Hint", "Hit", "Stand"):
        await player.press(table, label)
    assert not harness.sql("SELECT * FROM skills")
    await ten_minutes(harness)
    [(decisions, lost)] = skills(harness).values()
    assert (decisions, lost > 0) == (1, True)
    assert harness.sql("SELECT * FROM hints") == []

    third = harness.join(player.channel)
    shared = await dealt(harness, [player, other, third], "T T 89T 89T 89T 89T 89T 89T")
    await player.press(shared, "Hint")
    for person in (player, other):
        await person.press(shared, "Stand")
    await ten_minutes(harness)
    assert {user: count for user, (count, _) in skills(harness).items()} == {player.id: 1, other.id: 1}


async def test_a_badge_that_needs_the_coach_comes_on_the_next_result(harness, player):
    table = await player.press(await player.deal("9 T T 6", table="casino"), "Surrender")
    assert "badge" not in table.text
    assert not harness.env.bot.workers.running
    await ten_minutes(harness)
    assert "New badge in `/stats`: 🏳️ Wise surrender" in (await stand(player)).text
    assert "badge" not in (await stand(player)).text


async def test_what_a_restart_leaves_is_graded_once_and_then_the_bot_rests(harness, player, monkeypatch):
    monkeypatch.setattr(grading, "PORTION", 2)
    for _ in range(5):
        await stand(player)
    await harness.restart()
    await harness.env.advance_time(90)
    assert skills(harness) == {player.id: (5, 0)}
    # With nobody playing, not even a round that is marked as waiting is looked for.
    harness.sql("UPDATE careers SET grade_from = 1")
    await harness.env.advance_time(3600)
    assert skills(harness) == {player.id: (5, 0)}


async def test_moves_from_before_a_reset_earn_badges_but_no_place_in_the_new_season(harness, player, admin):
    await stand(player, ELEVEN)
    await reset(admin)
    await stand(player)
    await ten_minutes(harness)
    assert skills(harness) == {player.id: (1, 0)}
    assert harness.sql("SELECT mistakes, right_moves FROM careers WHERE rounds > 0") == [(1, 1)]


@pytest.mark.parametrize("meanwhile", ["graded", "removed", "erased"])
async def test_grades_that_come_too_late_change_nothing(harness, player, admin, meanwhile):
    store = harness.env.bot.store
    await stand(player, ELEVEN)
    [late] = grade_all(await store.read(grading.next_portion, 2**63 - 1))
    if meanwhile == "graded":
        await store.write(grading.record, late)
    else:
        await (remove(admin, player.actor) if meanwhile == "removed" else erase(player))
    await stand(player)
    before = skills(harness), harness.sql("SELECT * FROM careers")
    await store.write(grading.record, late)
    assert (skills(harness), harness.sql("SELECT * FROM careers")) == before


async def test_a_pass_leaves_the_players_who_came_after_it_began(harness, player, other):
    await stand(player)
    began = int(harness.last_event["id"])
    await stand(other)
    portion = await harness.env.bot.store.read(grading.next_portion, began)
    assert [each.wallet.user_id for each in portion] == [player.id]
    assert worker.IDLE_LIMIT * 3 < grader.PAUSE < 600


async def test_a_damaged_round_holds_up_nobody(harness, player, other):
    await stand(player)
    await stand(other)
    harness.sql(f"UPDATE rounds SET moves = 'SS' WHERE user_id = {player.id}")
    await ten_minutes(harness)
    assert skills(harness) == {other.id: (1, 0)}
    harness.sql("UPDATE rounds SET moves = 'S'")


def test_grading_loads_no_database_in_the_worker():
    check = "import sys, blackjack.records.grades; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0


async def test_win_rate_needs_200_rounds(harness, player):
    await player.deal(WIN, bet="10")
    harness.sql("UPDATE stats SET rounds = 198, wins = 99")
    await player.deal(WIN, bet="10")
    shown = await player.slash("leaderboard", by="win_rate")
    assert (rows(shown), "Play 1 more round with a bet" in shown.text) == ([], True)
    await player.deal(WIN, bet="10")
    assert await board(player, "win_rate") == ["🥇 player · 50.5%"]


async def test_a_banned_player_is_off_the_boards_and_the_podium_while_banned(harness, player, other, admin):
    async def top():
        return [row.split(" · ")[0] for by in ("chips", "net") for row in await board(other, by)]

    async def past():
        return rows(await other.press(await other.slash("leaderboard"), "Past seasons"))

    async def season():
        await player.deal(WIN, bet="100")
        await other.deal(LOSS, bet="100")

    await season()
    await reset(admin)
    await season()
    await admin.slash("casino ban", player=player.actor)
    assert await top() == ["🥇 other"] * 2
    assert "other is #1" in (await other.slash("leaderboard")).text
    assert await past() == ["🥈 other · 900"]
    await admin.slash("casino unban", player=player.actor)
    assert await top() == ["🥇 player", "🥈 other"] * 2
    assert await past() == ["🥇 player · 1,150", "🥈 other · 900"]

    await admin.slash("casino ban", player=player.actor)
    _, [podium] = await reset(admin)
    assert ("🥇 other" in podium.text, "player" in podium.text) == (True, False)
    assert "Seasons: 🥇 2\n" in (await player.slash("stats")).text


async def test_the_choice_of_board_fits_a_phone(player):
    shown = await player.slash("leaderboard")
    assert shown.rows[:2] == [["Chips", "Net winnings", "Skill"], ["Win rate", "Tournaments"]]
    assert "Lower is better" in (await player.press(shown, "Skill")).text

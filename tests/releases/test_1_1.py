"""A database and buttons from version 1.1. Every later version must pass this, with both files unchanged."""

import json
import shutil
from pathlib import Path

import pytest

from tests.harness.bot import open_harness
from tests.releases.samples import load_into_postgresql, member

SAMPLE = json.loads(Path(__file__).with_name("1.1.json").read_text(encoding="utf-8"))
BUTTONS = SAMPLE["buttons"]


@pytest.fixture(params=["sqlite", "postgres"])
async def harness(request, tmp_path):
    sample = shutil.copy(Path(__file__).with_name("1.1.db"), tmp_path)
    url = f"sqlite:///{sample}"
    if request.param == "postgres":
        load_into_postgresql(sample, url := request.getfixturevalue("postgres_url"), "0002")
    async with open_harness(url) as harness:
        # A minute on, so that no new id repeats one in the sample, and no table's clock has run out.
        harness.env.backend.advance_clock(60)
        yield harness
        assert harness.audit().problems == []


@pytest.fixture
def person(harness):
    channel = harness.server(id=SAMPLE["server"])
    return lambda role: member(harness, channel, SAMPLE, role)


async def press(person, message, label):
    return await person.press_id(await person.slash("help"), BUTTONS[message][label])


async def test_the_shared_round_plays_on(person):
    first, second = person("first"), person("second")
    table = await first.slash("table")
    await second.press_id(table, BUTTONS["table"]["Stand"])
    assert [await each.balance() for each in (first, second)] == [1100, 900]
    assert "Your 20 beats 18" in (await first.slash("history")).text


async def test_the_tournament_has_kept_its_sealed_bet(person):
    fourth = person("fourth")
    table = await fourth.slash("table")
    await fourth.press_id(table, BUTTONS["tournament"]["Join"])
    assert "bet 300" in table.text


async def test_the_solo_round_plays_on(person):
    player = person("player")
    await press(player, "open", "Stand")
    assert await player.balance() == 1350
    assert (await player.slash("deal")).private


async def test_the_servers_past_is_all_there(person):
    admin = person("admin")
    assert "a prize" in (await admin.slash("casino log")).text
    assert "player · 1,150" in (await press(admin, "leaderboard", "Past seasons")).text
    assert "banned" in (await person("banned").slash("daily")).text
    await press(admin, "import", "Import")
    assert await admin.balance() == 7777


async def test_a_weak_square_is_still_weak_for_both_of_its_totals(harness, person):
    facts = harness.sql("SELECT topic, hand, upcard, answer, level, cost FROM facts ORDER BY hand")
    assert facts == [("hard", total, 10, "hit", 0, 71_911) for total in (13, 14)]
    assert "Weak spots: 1." in (await person("player").slash("strategy", table="casino")).text


async def test_the_coach_remembers(person):
    player = person("player")
    assert "4 of 10" in (await player.slash("challenge")).text
    assert (await press(player, "train", "Next")).enabled >= {"Hit", "Stand"}
    assert "bot.py verify" in (await press(player, "review", "Check deal")).text

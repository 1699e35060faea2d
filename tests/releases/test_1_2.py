"""A database and buttons from version 1.2. Every later version must pass this, with both files unchanged."""

import json
from pathlib import Path

import pytest

from tests.harness.bot import open_harness
from tests.releases.samples import copy_of, member

SAMPLE = json.loads(Path(__file__).with_name("1.2.json").read_text(encoding="utf-8"))


@pytest.fixture
async def harness(database_url, tmp_path):
    copy_of("1.2", "0003", database_url, tmp_path)
    async with open_harness(database_url, seconds_on=120) as harness:
        yield harness
        assert harness.audit().problems == []


@pytest.fixture
def person(harness):
    channel = harness.server(id=SAMPLE["server"])
    return lambda role: member(harness, channel, SAMPLE, role)


async def press(person, message, label):
    return await person.press_id(await person.slash("help"), SAMPLE["buttons"][message][label])


async def test_the_solo_round_and_the_fifth_answer_pay(person):
    assert "Balance 1,200" in (await press(person("player"), "open", "Stand")).text
    assert "You earned 200" in (await press(person("broke"), "earn", SAMPLE["best move to earn"])).text


async def test_the_shared_round_and_the_tournament_play_on(person):
    first, second, fourth = map(person, ("first", "second", "fourth"))
    await second.press_id(await first.slash("table"), SAMPLE["buttons"]["table"]["Stand"])
    assert [await each.balance() for each in (first, second)] == [1100, 900]
    tournament = await fourth.slash("table")
    await fourth.press_id(tournament, SAMPLE["buttons"]["tournament"]["Bet"])
    assert "bet 300" in tournament.text


async def test_the_events_open_hand_plays_on(person):
    entrant = person("entrant")
    assert "Your 20 beats 18" in (await press(entrant, "run", "Stand")).text
    event = await entrant.slash("event")
    assert all(row in event.text for row in ("admin · 1,150", "entrant · 1,100"))


async def test_the_career_and_the_training_are_all_there(person):
    player = person("player")
    card = await person("admin").slash("stats", player=player.actor)
    assert all(words in card.text for words in ("🥇", "First blackjack"))
    assert "4 of 10" in (await player.slash("challenge")).text
    trainer = await press(player, "train", "Next")
    assert all(words in trainer.text for words in ("Streak 1", "1 deck"))

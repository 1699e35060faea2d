"""Tables and tournaments that version 1.1 left open at each step, with the buttons that it had posted."""

import json
from pathlib import Path

import pytest

from tests.harness.bot import open_harness
from tests.harness.friends import FIRST_WINS, play_hand
from tests.releases.samples import copy_of, member

SAMPLE = json.loads(Path(__file__).with_name("1.1-tables.json").read_text(encoding="utf-8"))
BUTTONS = SAMPLE["buttons"]


@pytest.fixture
async def harness(database_url, tmp_path):
    """After an upgrade that took an hour, in which every table's time ran out."""
    copy_of("1.1-tables", "0002", database_url, tmp_path)
    async with open_harness(database_url, seconds_on=3600) as harness:
        yield harness
        harness.env.raise_errors()
        assert harness.audit().problems == []


@pytest.fixture
def people(harness):
    channel = harness.server(id=SAMPLE["server"])
    return lambda *roles: (member(harness, channel, SAMPLE, role) for role in roles)


def wins_of(harness, *people):
    wins = dict(harness.sql("SELECT user_id, won FROM tournament_stats"))
    return [wins.get(person.id) for person in people]


async def test_a_lobby_takes_an_entry_and_starts(people):
    opener, entrant = people("opener", "entrant")
    table = await opener.slash("table")
    await entrant.press_id(table, BUTTONS["lobby"]["Join"])
    await entrant.press(table, "Deal")
    assert "entrant · 1,000" in table.text
    assert "Bet" in table.enabled


async def test_hands_played_before_the_upgrade_count_towards_a_ranked_win(harness, people):
    leader, rival, quitter = people("leader", "rival", "quitter")
    table = await rival.slash("table")
    await rival.press_id(table, BUTTONS["third hand"]["Stand"])
    await play_hand(harness, table, {leader: 10, rival: 10}, FIRST_WINS)
    assert "🥇 leader · 1,310" in table.text
    assert "🥈 rival · 690" in table.text
    assert wins_of(harness, leader, rival, quitter) == [1, 0, 0]


async def test_an_open_question_is_answered_and_a_rival_who_went_broke_still_counts(harness, people):
    survivor, doubter = people("survivor", "doubter")
    table = await survivor.slash("table")
    await doubter.press_id(await doubter.slash("help"), BUTTONS["question"]["Leave tournament"])
    assert "survivor wins the tournament" in table.text
    assert wins_of(harness, survivor, doubter) == [1, 0]


async def test_a_podium_keeps_its_win_its_proof_and_its_rematch(harness, people):
    champion, runner_up = people("champion", "runner_up")
    old = await champion.slash("help")
    assert "bot.py verify" in (await champion.press_id(old, BUTTONS["podium"]["Check deal"])).text
    rematch = await champion.press_id(old, BUTTONS["podium"]["Rematch"])
    await runner_up.press_id(await runner_up.slash("help"), BUTTONS["podium"]["Rematch"])
    assert "✅ champion\n✅ runner" in rematch.text
    assert wins_of(harness, champion, runner_up) == [1, 0]


async def test_a_table_between_rounds_has_kept_its_bet_and_whom_it_waits_for(harness, people):
    regular, neighbour = people("regular", "neighbour")
    table = await regular.slash("table")
    assert "In the next round\nregular 100" in table.text
    assert "neighbour · bet 100 · -100 ⏳" in table.text
    assert "Stand" in (await neighbour.press_id(table, BUTTONS["between rounds"]["Review"])).text
    await neighbour.press_id(table, BUTTONS["between rounds"]["Join"])
    assert harness.sql("SELECT count(*) FROM rounds") == [(4,)]


async def test_a_hand_that_nobody_bet_on_plays_out_and_its_proof_says_what_it_cant_prove(people):
    sleeper, dreamer = people("sleeper", "dreamer")
    table = await sleeper.slash("table")
    for person in (sleeper, dreamer):
        await person.press_id(table, BUTTONS["hand with no bet"]["Stand"])
    proof = (await sleeper.press(table, "Check deal")).text
    assert "--deal 0 " in proof
    assert "could have picked" in proof


async def test_left_alone_every_table_finishes_and_closes(harness):
    await harness.env.advance_time(9)
    assert harness.sql("SELECT count(*) FROM tables WHERE phase = 'playing'") == [(2,)]
    for _ in range(4):
        await harness.env.advance_time(610)
    assert harness.sql("SELECT * FROM tables") == []
    assert harness.sql("SELECT DISTINCT status FROM rounds") == [("finished",)]

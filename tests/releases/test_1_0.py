"""A database and buttons from version 1.0. Every later version must pass this, with both files unchanged."""

import json
import shutil
from pathlib import Path

import pytest
from simcord import UserHandle
from simcord.backend.models import User

from tests.harness.bot import Person, open_harness

SAMPLE = json.loads(Path(__file__).with_name("1.0.json").read_text(encoding="utf-8"))
BUTTONS = SAMPLE["buttons"]


@pytest.fixture
async def harness(tmp_path):
    shutil.copy(Path(__file__).with_name("1.0.db"), tmp_path)
    async with open_harness(f"sqlite:///{tmp_path / '1.0.db'}") as harness:
        # An hour on, so that no new id repeats one in the sample.
        harness.env.backend.advance_clock(3600)
        yield harness
        assert harness.audit().problems == []


def seat(harness, role):
    """The sample's player or admin, in the sample's server."""
    user = harness.env.backend.users[SAMPLE[role]] = User(id=SAMPLE[role], name=role)
    channel = harness.server(id=SAMPLE["server"])
    member = channel.guild.add_member(UserHandle(harness.env, user), roles=[channel.guild.roles["admins"]])
    return Person(harness, member, channel)


async def test_the_open_split_hand_plays_on(harness):
    player = seat(harness, "player")
    table = await player.slash("help")
    await player.press_id(table, BUTTONS["open split"]["Double"])
    assert "Hand 1: 18 · 8♦ 3♥ 7♥" in table.text
    await player.press(table, "Stand")
    assert "K♦ 8♥" in table.text
    assert "Bet 400 + 200 · Net 0 · Balance 2,050" in table.text


async def test_settings_history_and_chips_are_all_there(harness):
    player = seat(harness, "player")
    assert harness.audit().rounds == 4
    assert await player.balance() == 1650
    settings = (await player.slash("casino settings")).text
    assert all(line in settings for line in ("hits on soft 17", "up to 3", "to 5,000", "Daily chips 250"))
    history = (await player.slash("history")).text
    assert all(line in history for line in ("Tie at 19: you win", "Bet 150 · Net +50"))
    assert "already claimed" in (await player.slash("daily")).text
    assert "sample_1" in (await player.slash("fair")).text


@pytest.mark.parametrize(
    ("message", "label", "words"),
    [
        ("open split", "Hint", "Best move: Double"),
        ("insured", "2× bet (200)", "You already have a round open"),
        ("classic", "Hit", "Tie at 19: you win"),
        ("leaderboard", "Net winnings", "player · +50"),
        ("history", "Newer", "Your recent rounds"),
        ("stats", "Review last 50 rounds", "Your last 2 rounds"),
        ("privacy", "Export my data", "everything I store"),
    ],
)
async def test_an_old_button_does_what_it_did(harness, message, label, words):
    player = seat(harness, "player")
    assert words in (await player.press_id(await player.slash("help"), BUTTONS[message][label])).text


@pytest.mark.parametrize(
    ("message", "label"), [("insured", "Review"), ("break", "Start my break"), ("reset", "Reset economy")]
)
async def test_a_button_that_is_gone_says_so_and_changes_nothing(harness, message, label):
    player = seat(harness, "player")
    answer = await player.press_id(await player.slash("help"), BUTTONS[message][label])
    assert all(words in answer.text for words in ("out of date", "`/deal`"))
    balance = (await player.slash("balance")).text
    assert "1,650" in balance
    assert "break" not in balance


async def test_a_finished_rounds_deal_still_deals(harness):
    admin = seat(harness, "admin")
    admin.stack("* 5 T 2")
    table = await admin.press_id(await admin.slash("help"), BUTTONS["doubled"]["Deal"])
    assert "Bet 15 · Balance 1,015" in table.text

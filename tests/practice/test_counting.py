"""The counting drill, played by someone who counts the cards on the screen."""

import math
import random
import re
from collections import Counter

import pytest

from blackjack.coach.counting import STAGES, set_exercise
from tests.practice.test_train import exported, streak
from tests.privacy.test_rights import erase

VALUES = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys(["10", *"JQKA"], -1)


def label(count):
    return f"{count:+}" if count else "0"


async def count_along(player, trainer):
    """Presses on to the question. Returns the cards seen, and the right answer."""
    running, seen = int(re.search(r"Start counting from (\S+)\.", trainer.text)[1]), []
    while True:
        seen += re.search("^# (.*)", trainer.text, re.M)[1].split()
        if "More cards" not in trainer.enabled:
            break
        await player.press(trainer, "More cards")
    running += sum(VALUES[card[:-1]] for card in seen)
    decks = re.search(r"Decks left: ([\d.]+)\.", trainer.text)
    return seen, label(math.floor(running / float(decks[1])) if decks else running)


async def miss(player, trainer):
    seen, right = await count_along(player, trainer)
    await player.press(trainer, min(trainer.enabled - {right}))
    return seen, right


async def test_it_explains_hi_lo_and_grows_from_a_few_cards_to_true_counts(harness, player):
    trainer = await harness.in_dm(player).slash("train", focus="counting")
    first, second = trainer.embed.description.splitlines()[:2]
    assert (trainer.private, "Hi-Lo" in first, "running count" in second) == (True, True, True)
    lengths, true_counts, player = [], [], harness.in_dm(player)
    for answered in range(1, 25):
        assert "Learn deviations" not in trainer.enabled
        seen, right = await count_along(player, trainer)
        assert len(trainer.enabled) == 4
        lengths.append(len(seen))
        true_counts.append("true count?" in trainer.text)
        await player.press(trainer, right)
        assert streak(trainer) == (answered, answered)
    assert (lengths[0], lengths[-1]) == (4, 24)
    assert (any(true_counts[:12]), any(true_counts[12:])) == (False, True)
    assert harness.sql("SELECT * FROM facts") == []
    assert "True count:" in (await player.press(trainer, "Learn deviations")).text


async def test_a_miss_shows_each_cards_value_and_comes_back_until_it_is_learned(harness, player):
    trainer = await player.slash("train", focus="counting")
    missed, right = await miss(player, trainer)
    assert f"the running count was {right}." in trainer.text
    assert re.findall(r"(\S+) `(\S+)`", trainer.text) == [(card, label(VALUES[card[:-1]])) for card in missed]
    await harness.restart()
    await harness.env.advance_time(600)
    await player.press(trainer, "Next")
    again = []
    for _ in range(4):
        seen, right = await count_along(player, trainer)
        again.append(seen == missed)
        await player.press(trainer, right)
    assert again == [False, False, False, True]

    for _ in range(2):
        harness.env.backend.advance_clock(2 * 24 * 3600)
        trainer = await player.slash("train", focus="counting")
        seen, right = await count_along(player, trainer)
        assert seen == missed
        await player.press(trainer, right)
    assert harness.sql("SELECT * FROM facts") == []


async def test_misses_make_it_easier_and_a_true_count_is_worked_through(harness, player):
    trainer = await player.slash("train", focus="counting")
    await player.press(trainer, (await count_along(player, trainer))[1])
    while True:
        harness.sql("UPDATE trainees SET score = 20")
        _, right = await count_along(player, trainer)
        if "true count?" in trainer.text:
            break
        await player.press(trainer, right)
    await player.press(trainer, min(trainer.enabled - {right}))
    running, decks = re.search(
        rf"(\S+) ÷ (\S+), rounded down, is {re.escape(right)}\.", trainer.text
    ).groups()
    assert label(math.floor(int(running) / float(decks))) == right
    assert "Level 5 of 6" in trainer.text


async def test_a_double_tap_counts_once_and_old_cards_not_at_all(harness, player):
    trainer, old_copy = (
        await player.slash("train", focus="counting"),
        await player.slash("train", focus="counting"),
    )
    _, right = await count_along(player, trainer)
    good, bad = trainer.id_of(right), trainer.id_of(min(trainer.enabled - {right}))
    await player.press_id(trainer, bad)
    shown = trainer.text
    await player.press_id(trainer, good)
    assert trainer.text == shown
    assert "didn't count" in (await player.press(old_copy, "More cards")).text
    assert harness.sql("SELECT answers, streak FROM trainees") == [(1, 0)]


async def test_a_button_that_names_no_exercise_changes_nothing(harness, player):
    shown = await player.slash("help")
    for numbers in ("99:0:0:1:0", "1:0:99:1:0", f"1:0:0:{2**62}:0", "1:0:0:1:4"):
        assert not (await player.press_id(shown, f"bj:count_answer:{numbers}")).rows
    assert harness.sql("SELECT * FROM trainees") == []


async def test_every_drills_progress_is_exported_and_erased(harness, player):
    await miss(player, await player.slash("train", focus="counting", rules="2 S17"))
    trainer = await player.slash("train", focus="deviations")
    await player.press(trainer, min(trainer.enabled - {"List"}))

    data = await exported(player)

    assert data["training_rules"] == "2 S17"
    for subject in ("counting", "deviations"):
        assert (data["training"][subject]["answers"], len(data["training"][subject]["squares"])) == (1, 1)
    await erase(player)
    assert harness.sql("SELECT * FROM trainees") == harness.sql("SELECT * FROM facts") == []


@pytest.mark.parametrize("stage", STAGES)
def test_no_button_is_right_more_often_and_no_answer_depends_on_how_a_negative_is_rounded(stage):
    roll = random.Random(1).random
    exercises = [set_exercise(stage, roll) for _ in range(400)]
    places = Counter(each.choices.index(each.answer) for each in exercises)
    assert [70 < places[place] < 130 for place in range(4)] == [True] * 4
    assert all(each.answer == math.trunc(each.running_count / (each.decks_left or 1)) for each in exercises)

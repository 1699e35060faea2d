import random
import re
from dataclasses import replace

from blackjack import CASINO, Action, coach
from blackjack.coach.deviation_drills import count_learned, find_question, next_question
from blackjack.coach.games import Game
from blackjack.coach.indices import values_at
from blackjack.coach.repetition import Moment, after_answer
from blackjack.game.view import Insurance
from cogs.core.words import MOVES
from tests.coach.test_indices import deviations
from tests.harness.drills import on_show
from tests.practice.test_train import streak


def read(trainer):
    """The hand, the count, and the moves' values there by their labels, best first."""
    view, count = on_show(trainer), int(re.search(r"True count: (\S+)", trainer.text)[1])
    if "Insurance" in trainer.buttons:
        view = replace(view, insurance=Insurance.OFFERED)
    values = sorted(values_at(view, count).items(), key=lambda item: -item[1])
    return view, count, {MOVES[move].text: value for move, value in values}


async def test_the_list_has_twenty_short_lines_that_follow_the_rules(player):
    sheet = await player.slash("strategy", counting=True)
    lines = [line for line in sheet.text.splitlines() if line.startswith("`")]
    assert (sheet.private, len(lines)) == (True, 20)
    assert max(map(len, lines)) <= 42
    assert "Insurance at this count or higher:\n`+3` any hand against an ace" in sheet.text
    assert (
        "` 0` 16 against 10, with 3 or more cards"
        in sheet.text.partition("Stand at this count or higher:")[2]
    )
    assert "`-1` 12 against 6" in sheet.text.partition("Hit below this count:")[2]

    one_deck = await player.slash("strategy", counting=True, rules=Game.ONE_HITS.value)
    assert "`+1` any hand against an ace" in one_deck.text
    assert "Surrender" not in one_deck.text


async def test_right_answers_go_on_and_a_miss_shows_the_index_and_its_cost_and_comes_back(harness, player):
    trainer = await player.slash("train", focus="deviations")
    for _ in range(40):
        view, count, values = read(trainer)
        if "Insurance" in values:
            break
        await player.press(trainer, next(iter(values)))
        assert "✅" in trainer.text
    assert trainer.rows == [["Insurance", "No insurance"], ["Next", "List"]]
    best, worse = values

    await player.press(trainer, worse)

    index = round(coach.true_count_index(view, Action.INSURE, Action.DECLINE_INSURANCE))
    assert f"The index is +{index}. At a true count of +{index} or higher, choose Insurance." in trainer.text
    assert f" {100 * (values[best] - values[worse]):.1f} chips" in trainer.text
    assert (trainer.enabled, streak(trainer)[0]) == ({"Next", "List"}, 0)
    assert "Deviations for card counters" in (await player.press(trainer, "List")).text
    await player.press(trainer, "Next")
    for _ in range(3):
        await player.press(trainer, next(iter(read(trainer)[2])))
    again, count_again, values_again = read(trainer)
    assert (again.hands[0].score, count_again, values_again) == (view.hands[0].score, count, values)


async def test_a_double_tap_counts_once_and_a_question_that_the_rules_dropped_not_at_all(
    harness, player, admin
):
    trainer = await player.slash("train", focus="deviations")
    best, *_, worst = map(trainer.id_of, read(trainer)[2])
    await player.press_id(trainer, worst)
    miss = trainer.text
    await player.press_id(trainer, best)
    assert trainer.text == miss
    await player.press(trainer, "Next")
    while "Surrender" not in trainer.enabled:
        await player.press(trainer, next(iter(read(trainer)[2])))
    answers = harness.sql("SELECT answers FROM trainees")
    await admin.slash("casino set", surrender=False)
    assert "didn't count" in (await player.press(trainer, "Surrender")).text
    assert harness.sql("SELECT answers FROM trainees") == answers


def study(choose, answers):
    """The share of right answers, and the deviations learned, for a student who always chooses in one way."""
    taught, memory, roll, right = deviations(CASINO), {}, random.Random(1).random, 0
    for answered in range(answers):
        asked = next_question(CASINO, taught, memory, Moment(answered, 0), roll)
        assert find_question(CASINO, taught, asked.number) == asked
        cost = asked.judge(choose(asked)).cost
        memory[asked.fact] = after_answer(memory.get(asked.fact), cost, Moment(answered + 1, 0), asked.number)
        right += not cost
    return right / answers, count_learned(taught, memory)


def test_only_the_index_passes_and_neither_always_deviating_nor_never():
    def by_the_index(asked):
        return asked.deviation.moves[asked.case.true_count < asked.deviation.index]

    assert study(by_the_index, 40) == (1, 20)
    for habit in (lambda asked: asked.deviation.move, lambda asked: asked.deviation.usual):
        share, learned = study(habit, 100)
        assert (share < 0.5, learned) == (True, 0)

import re

import pytest

from blackjack import CASINO, coach
from blackjack.coach.chart import Block, Cell
from blackjack.coach.games import Game
from cogs.practice.courses import RULES
from tests.harness.drills import learn_chart, on_show, ranked_moves, syllabus

SURRENDER_HITS = Game.SIX_HITS_SURRENDER


@pytest.mark.parametrize("game", Game)
def test_each_choice_names_its_rules_and_their_house_edge(game):
    [name], rules = [choice.name for choice in RULES if choice.value == game], game.rules
    assert name.endswith(f"edge {coach.house_edge(rules):.2%}")
    assert name.startswith(f"{rules.decks} deck")
    assert ("hits soft 17" in name, "surrender" in name) == (rules.hits_soft_17, rules.surrender)


async def test_the_choice_is_remembered_everywhere_until_it_is_changed(harness, player, other):
    await player.slash("deal")
    chart = await harness.in_dm(player).slash("strategy", rules=Game.ONE_HITS.value)
    footer = "1 deck · Dealer hits soft 17 · No surrender · House edge 0.01%"
    assert footer in chart.text
    await harness.restart()

    trainer = await player.slash("train")

    assert footer in trainer.text
    assert "Surrender" not in trainer.enabled
    assert "rules that you chose" in (await player.press(trainer, "Chart")).text
    assert "Classic" in (await player.slash("train", table="classic")).text
    assert "6 decks" in (await other.slash("strategy")).text
    assert (
        "6 decks · Dealer stands on soft 17 · House edge 0.33%"
        in (await player.slash("train", rules="server")).text
    )
    assert "6 decks" in (await player.slash("strategy", table="casino")).text


async def test_an_open_question_keeps_its_rules(player):
    trainer = await player.slash("train", rules=Game.ONE_HITS.value)
    await player.slash("strategy", rules=Game.EIGHT_STANDS.value)
    await player.press(trainer, ranked_moves(trainer, Game.ONE_HITS.rules)[0])
    assert re.search("✅.*1 deck", trainer.text, re.S)


async def test_classic_has_no_other_rules_and_no_counting(harness, player):
    for command, options in (
        ("train", {"rules": Game.ONE_HITS.value}),
        ("train", {"focus": "counting"}),
        ("strategy", {"counting": True}),
    ):
        assert "only for the Casino table" in (await player.slash(command, table="classic", **options)).text
    assert harness.sql("SELECT * FROM trainees") == []


async def test_new_rules_drill_just_the_differences_and_the_old_stay_learned(harness, player):
    await learn_chart(harness, player, CASINO, days_ago=30)
    trainer = await player.slash("train", rules=SURRENDER_HITS.value)
    assert "change the best move for 6 hands" in trainer.text
    assert "whole chart" not in trainer.text

    asked = set()
    for _ in range(6):
        view = on_show(trainer, SURRENDER_HITS.rules)
        asked.add(Cell.of(view, view.legal_actions))
        await player.press(trainer, ranked_moves(trainer, SURRENDER_HITS.rules)[0])

    hard = {Cell(Block.HARD, total, 11) for total in (11, 15, 17)}
    assert asked == {*hard, Cell(Block.SOFT, 18, 2), Cell(Block.SOFT, 19, 6), Cell(Block.PAIRS, 8, 11)}
    squares = len(syllabus(SURRENDER_HITS.rules).lessons)
    assert f"Learned {squares} of {squares}" in trainer.text
    assert "Learned: 240 of 240" in (await player.slash("strategy", rules="server")).text


async def test_a_mistake_at_a_table_is_no_weak_spot_under_rules_where_it_is_right(player):
    for cards, move in (("6 A 5 6", "Double"), ("6 T 5 6", "Stand")):
        table = await player.deal(cards, bet="10")
        if "No insurance" in table.enabled:
            await player.press(table, "No insurance")
        await player.press(table, move)
    trainer = await player.slash("train", rules=SURRENDER_HITS.value)
    assert "showed 1 weak spot." in trainer.text
    assert on_show(trainer).upcard.score == 10

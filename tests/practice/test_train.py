import json
import re

import pytest

from blackjack import CASINO, CLASSIC
from blackjack.coach.advice import advise
from blackjack.coach.chart import Block, Cell
from blackjack.game.cards import is_soft
from blackjack.model import DAY
from tests.harness.drills import learn_chart, on_show, ranked_moves
from tests.harness.friends import dealt
from tests.privacy.test_rights import erase


def streak(shown):
    return tuple(map(int, re.search(r"Streak (\d+) \(best (\d+)\)", shown.text).groups()))


async def exported(person):
    return json.loads(await (await person.press(await person.slash("privacy"), "Export my data")).file())


async def test_right_answers_go_straight_on_and_grow_a_streak_without_chips(harness, player):
    trainer = await player.slash("train")
    assert trainer.private
    assert trainer.rows == [["Hit", "Stand", "Next", "Chart"], ["Double", "Split", "Surrender"]]
    hands = set()
    for count in range(1, 5):
        hands.add(on_show(trainer))
        assert trainer.enabled == {*ranked_moves(trainer), "Chart"}
        await player.press(trainer, ranked_moves(trainer)[0])
        assert "✅" in trainer.text
        assert streak(trainer) == (count, count)
    assert len(hands) == 4
    assert harness.sql("SELECT * FROM ledger") == harness.sql("SELECT * FROM rounds") == []


async def test_a_miss_shows_the_best_move_its_cost_and_why_and_comes_back(harness, player):
    trainer = await player.slash("train", focus="pairs")
    await player.press(trainer, ranked_moves(trainer)[0])
    missed, (best, *_, worst) = on_show(trainer), ranked_moves(trainer)
    cost = 100 * advise(missed, missed.legal_actions).cost(worst.lower())

    await player.press(trainer, worst)

    assert f"{worst}, but {best} was best. This mistake costs {cost:.1f} chips per 100" in trainer.text
    assert re.search(r"^💡 .{30,}\.$", trainer.text, re.M)
    assert (trainer.enabled, streak(trainer), on_show(trainer)) == ({"Next", "Chart"}, (0, 1), missed)
    await harness.restart()
    await player.press(trainer, "Next")
    squares = []
    for _ in range(4):
        squares.append((on_show(trainer).hands[0].cards[0].score, on_show(trainer).upcard.score))
        await player.press(trainer, ranked_moves(trainer)[0])
    assert squares.index((missed.hands[0].cards[0].score, missed.upcard.score)) == 3


async def test_a_focus_keeps_to_its_block(player):
    for focus in ("hard", "soft", "pairs"):
        trainer = await player.slash("train", focus=focus)
        for _ in range(4):
            soft = is_soft(on_show(trainer).hands[0].cards)
            assert focus == ("pairs" if "Split" in trainer.enabled else "soft" if soft else "hard")
            await player.press(trainer, ranked_moves(trainer)[0])


async def test_the_table_is_the_last_played_and_pairs_need_one_that_splits(player, admin):
    await player.slash("deal")
    trainer = await player.slash("train")
    assert (trainer.embed.title, trainer.rows) == ("Training · Classic", [["Hit", "Stand", "Next", "Chart"]])
    await player.press(trainer, ranked_moves(trainer, CLASSIC)[-1])
    assert "wins per 100 rounds" in trainer.text
    assert "no splitting" in (await player.slash("train", focus="pairs", table="classic")).text
    pairs = await player.slash("train", focus="pairs")
    assert pairs.embed.title == "Training · Casino"
    await admin.slash("casino set", max_hands=1)
    assert "no splitting" in (await player.press(pairs, "Split")).text


async def test_a_double_tap_counts_once_and_an_old_hand_not_at_all(harness, player):
    trainer, other_copy = await player.slash("train"), await player.slash("train", focus="soft")
    best, *_, worst = map(trainer.id_of, ranked_moves(trainer))
    await player.press_id(trainer, worst)
    miss = trainer.text
    await player.press_id(trainer, best)
    assert trainer.text == miss
    next_id = trainer.id_of("Next")
    await player.press_id(trainer, next_id)
    asked = trainer.text
    await player.press_id(trainer, next_id)
    assert trainer.text == asked

    await player.press(other_copy, "Hit")
    assert "didn't count" in other_copy.text
    assert harness.sql("SELECT answers, streak FROM trainees") == [(1, 0)]


async def test_a_move_that_the_rules_have_since_dropped_does_not_count(harness, player, admin):
    trainer = await player.slash("train", focus="pairs")
    await admin.slash("casino set", surrender=False)
    await player.press(trainer, "Surrender")
    assert "didn't count" in trainer.text
    assert "Surrender" not in trainer.enabled
    assert harness.sql("SELECT * FROM trainees") == []


async def test_a_button_that_names_no_hand_is_unknown(player):
    shown = await player.slash("help")
    for numbers in ("99:0:0:8534", "1:4:0:8534", "1:6:0:8534", "1:0:0:0", "1:0:0:2863", f"1:0:0:{2**62}"):
        assert "out of date. Type" in (await player.press_id(shown, f"bj:train_hit:{numbers}")).text


async def test_mistakes_at_any_real_table_are_asked_first_dearest_first_and_once(harness, player):
    for person, cards in ((player, "T 7 9 9"), (harness.in_dm(player), "T T 5 6"), (player, "T 6 T T")):
        await person.press(await person.deal(cards, bet="10"), "Stand" if cards != "T 7 9 9" else "Surrender")
    await player.press(await player.deal("T T 2 3"), "Stand")
    still_open = await player.deal("T 5 2 7", bet="10")
    assert harness.sql("SELECT * FROM facts") == []

    trainer = await player.slash("train")

    assert "showed 2 weak spots" in trainer.text
    for total, upcard in ((11, 10), (18, 7)):
        assert (on_show(trainer).hands[0].score, on_show(trainer).upcard.score) == (total, upcard)
        await player.press(trainer, ranked_moves(trainer)[0])
    assert "weak spot" not in (await player.slash("train")).text
    await player.press(still_open, "Stand")
    assert "showed 1 weak spot." in (await player.slash("train")).text
    assert "showed 1 weak spot." in (await player.slash("train", table="classic")).text


@pytest.mark.parametrize(
    ("cards", "moves", "missed"),
    [("T T T 7 T", ["Hit"], [7, 10]), ("T 7 2 3 T", ["Hit", "Stand"], [2, 3, 10])],
)
async def test_a_mistake_comes_back_as_the_hand_that_was_missed(harness, player, cards, moves, missed):
    await learn_chart(harness, player, CASINO)
    table = await player.deal(cards, table="casino")
    for move in moves:
        await player.press(table, move)

    trainer = await player.slash("train")

    assert sorted(card.score for card in on_show(trainer).hands[0].cards) == missed
    upcard = on_show(trainer).upcard.score
    for _ in range(2):
        await player.press(trainer, ranked_moves(trainer)[0])
        harness.env.backend.advance_clock(DAY)
        trainer = await player.slash("train")
        assert (on_show(trainer).upcard.score, on_show(trainer).hands[0].score) == (upcard, sum(missed))


async def test_the_last_square_learned_offers_the_next_step(harness, player):
    await learn_chart(harness, player, CASINO, but=[Cell(Block.SOFT, 18, 9)])
    trainer = await player.slash("train")
    assert ("Learned 239 of 240" in trainer.text, "whole chart" in trainer.text) == (True, False)
    assert "You have learned the whole chart" in (await player.press(trainer, "Hit")).text
    assert "running count" in (await player.press(await player.slash("train"), "Learn to count")).text

    await learn_chart(harness, player, CLASSIC)
    classic = await player.slash("train", table="classic")
    assert (await player.press(classic, "Learn Casino")).embed.title == "Training · Casino"


async def test_a_shared_tables_mistakes_count_but_not_the_clocks_moves(harness, player, other):
    table = await dealt(harness, [player, other], "T T 2345 2345 T 23")
    await player.press(table, "Stand")
    await harness.env.advance_time(32)
    assert "showed 1 weak spot." in (await player.slash("train")).text
    assert "weak spot" not in (await other.slash("train")).text


async def test_the_chart_is_for_a_shared_tables_larger_shoe(harness, player, admin):
    await admin.slash("casino set", decks=1)
    table = await player.slash("table", bet="10")
    await player.press(table, "Deal")
    while moves := table.enabled & {"Stand", "No insurance"}:
        await player.press(table, moves.pop())
    assert "3 decks" in (await player.slash("strategy")).text


async def test_progress_shows_on_the_players_own_chart(player, other):
    trainer = await player.slash("train")
    for choice in (0, 0, -1):
        await player.press(trainer, ranked_moves(trainer)[choice])
    own, plain = await player.press(trainer, "Chart"), await other.slash("strategy")
    assert own.private
    assert "Learned: 2 of 240" in own.text
    assert "Weak spots: 1" in own.text
    assert "Learned" not in plain.text
    assert own.text == (await player.slash("strategy")).text
    pictures = [[await file.read() for file in chart.message.attachments] for chart in (own, plain)]
    assert pictures[0] != pictures[1]


async def test_training_is_exported_and_erased(harness, player):
    await player.press(await player.deal("T T 5 6", table="casino"), "Stand")
    trainer = await player.slash("train")
    await player.press(trainer, ranked_moves(trainer)[0])

    data = await exported(player)

    training = data["training"]["casino"]
    assert (training["answers"], training["streak"]) == (1, 1)
    [square] = training["squares"]
    assert [square[key] for key in ("block", "row", "upcard", "level")] == ["hard", 11, 10, 1]
    assert square["cost"] == pytest.approx(0.72, abs=0.001)
    assert data["wallets"][0]["last_round_studied"]["casino"] == data["rounds"][0]["id"]
    await erase(player)
    assert [harness.sql(f"SELECT * FROM {name}") for name in ("trainees", "facts", "studied")] == [[]] * 3
    await player.press(trainer, "Hit")
    assert streak(trainer) == (0, 0)

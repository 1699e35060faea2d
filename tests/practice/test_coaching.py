import io
import re

import pytest
from PIL import Image


async def test_a_hint_gives_each_moves_worth_and_the_bust_chance(player):
    table = await player.deal("T T T 6", bet="100")
    hint = await player.press(table, "Hint")
    assert hint.private
    assert hint.embed.title == "Best move: Surrender"
    assert "bet of 100 chips:\nSurrender -50 · Hit -53 · Stand -54 · Double -107" in hint.text
    assert "if you hit: 61%" in hint.text
    assert len(hint.text.splitlines()) == 4, "any more would push the cards off a phone's screen"


async def test_a_classic_hint_speaks_of_rounds_won(player):
    hint = await player.press(await player.deal("* T T 9"), "Hint")
    assert "Your chance to win:\nStand 54%" in hint.text


async def test_the_hint_and_the_review_respect_what_was_affordable(player):
    table = await player.deal("* 6 5 6 T", bet="all")
    hint = await player.press(table, "Hint")
    assert hint.embed.title == "Best move: Hit"
    assert re.search(r"Double \S+ \(not enough chips\)", hint.text)
    await player.press(table, "Hit")
    assert "Hit was the best move that you could afford" in (await player.press(table, "Review")).text


async def test_an_insurance_hint(player):
    hint = await player.press(await player.deal("* A T 5", bet="100"), "Hint")
    assert hint.embed.title == "Best move: No insurance"
    assert "dealer has blackjack: 30.7%" in hint.text


async def test_hints_can_be_turned_off_for_stakes_only(player, other, admin):
    await admin.slash("casino set", hints=False)
    table = await player.deal("* 5 T 2", bet="100")
    assert "Hint" not in table.enabled
    assert "Hints are off" in (await player.press_id(table, table.id_of("Hint"))).text
    assert "Hint" in (await other.deal("* 5 T 2", table="casino")).enabled


async def test_review_and_stats_price_a_mistake(player):
    table = await player.deal("T T 5 6", bet="100")
    await player.press(table, "Stand")
    review = await player.press(table, "Review")
    assert "11 against 10: you chose Stand, but Double was best. This mistake costs 72.0 chips" in review.text
    appraisal = await player.press(await player.slash("stats"), "Review last 50 rounds")
    for line in ("Accuracy 0%", "In chips:\nBest moves -0.3\nMistakes -72.0\nLuck -27.6\nResult -100"):
        assert line in appraisal.text
    assert "Biggest mistakes\n❌ 11 against 10: you chose Stand, but Double was best." in appraisal.text
    assert (await player.slash("stats", review=True)).text == appraisal.text


@pytest.mark.parametrize(
    ("options", "unit", "best_play"),
    [({}, "In wins per 100 rounds", "53.8"), ({"table": "casino"}, "In chips per 100 chips bet", "-0.3")],
)
async def test_stats_speak_in_reviews_unit_at_a_free_table(player, options, unit, best_play):
    table = await player.deal("T T 5 6", **options)
    await player.press(table, "Stand")
    [cost] = re.findall(r"mistake costs ([\d.]+)", (await player.press(table, "Review")).text)
    appraisal = (await player.slash("stats", review=True)).text
    assert f"{unit}:\nBest moves {best_play}\nMistakes -{cost}\n" in appraisal
    best, mistakes, luck, result = map(float, re.findall(r"^[\w ]+ ([-+]?[\d.]+)$", appraisal, re.M))
    assert best + mistakes + luck == pytest.approx(result, abs=0.15)


@pytest.mark.parametrize("move", ["Stand", "Hit"])
async def test_hint_and_review_say_both_moves_where_the_cards_beat_the_chart(player, move):
    both = r"The chart says Stand, but Hit is better because the (10|[JQK]). is already dealt"
    table = await player.deal("* 4 T 2 T", bet="100")
    assert re.search(both, (await player.press(table, "Hint")).text)
    await player.press(table, move)
    review = (await player.press(table, "Review")).text
    assert re.search(both, review)
    assert f"✅ 12 against 4: {move}" in review
    assert "Accuracy 100%" in (await player.slash("stats", review=True)).text


async def test_the_review_of_rounds_starts_again_with_the_stats(player, admin):
    await player.press(await player.deal("T T 5 6", bet="100"), "Stand")
    await admin.press(await admin.slash("casino reset"), "Reset economy")
    assert "no finished rounds" in (await player.slash("stats", review=True)).text
    await player.press(await player.deal("T T T T", bet="100"), "Stand")
    appraisal = (await player.slash("stats", review=True)).text
    assert "Casino · 1 round\nAccuracy 100%" in appraisal


async def test_an_open_round_cant_be_reviewed(harness, player):
    table = await player.deal("* 5 T 2", bet="100")
    assert (
        "still in play"
        in (await player.press_id(table, table.id_of("Hint").replace("hint", "decisions"))).text
    )
    assert harness.last_seed not in harness.everything_sent()


async def test_strategy_follows_the_table_and_its_rules(player, admin):
    default = await player.slash("strategy")
    await admin.slash("casino set", surrender=False)
    changed = await player.slash("strategy")
    await player.slash("deal")
    classic = await player.slash("strategy")
    assert [embed.title.split()[0] for embed in default.message.embeds] == [
        "Strategy",
        "Hard",
        "Soft",
        "Pairs",
    ]
    assert "🟥 ⚑ Surrender, or else Hit" in default.text
    assert "🟨 ×2 🟩 − Double, or else Stand" in default.text
    assert "Surrender" not in changed.text
    assert classic.text.startswith("Strategy chart · Classic")
    assert [len(reply.message.attachments) for reply in (default, changed, classic)] == [3, 3, 2]
    images = {await reply.message.attachments[0].read() for reply in (default, changed, classic)}
    assert [Image.open(io.BytesIO(image)).format for image in images] == ["PNG"] * 3


async def test_rules_show_both_house_edges(player):
    rules = (await player.slash("rules")).text
    assert "House edge 0.33%" in rules
    assert "House edge -7.64%: these rules favour the player" in rules


async def test_computing_has_a_cooldown_for_each_player(harness, player, other):
    replies = [(await player.slash("stats")).text for _ in range(7)]
    assert ["That was too fast" in reply for reply in replies] == [False] * 6 + [True]
    assert "Your stats" in (await other.slash("stats")).text
    harness.env.backend.advance_clock(21)
    assert "Your stats" in (await player.slash("stats")).text


async def test_help_names_every_players_command(harness, player):
    text = (await player.slash("help")).text
    commands = {name for name, _ in harness.env.backend.commands[None]} - {"casino", "help", "hit", "stand"}
    assert set(re.findall(r"`/(\w+)", text)) == commands

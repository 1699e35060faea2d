import re

import pytest

import bot

HASH = re.compile(r"`([0-9a-f]{64})`")
CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


async def finish_and_review(player):
    table = await player.slash("deal")
    if "Stand" in table.enabled:
        await player.press(table, "Stand")
    review = await player.press(table, "Review")
    return table, review, re.search(r"python bot\.py (verify [^`]*)", review.text)[1].split()


async def test_the_hash_noted_before_the_deal_verifies_the_cards_after_it(player, capsys):
    [noted] = HASH.findall((await player.slash("fair")).text)
    assert HASH.findall((await player.slash("fair", seed="my_Seed_1")).text) == [noted]
    table, review, line = await finish_and_review(player)
    assert line[1:3] == ["--hash", noted]
    assert "my_Seed_1" in line
    assert "no earlier hash" not in review.text

    bot.main(line)
    down, up, first, second, *draws = CARD.findall(capsys.readouterr().out)
    assert CARD.findall(table.text) == [down, up, *draws, first, second]

    line[4] = ("0" if line[4][0] != "0" else "1") + line[4][1:]
    with pytest.raises(SystemExit, match="FAILED: the seed does not match the hash"):
        bot.main(line)


async def test_a_first_round_had_no_hash_and_its_review_commits_to_the_next(player):
    _, review, first = await finish_and_review(player)
    assert "no earlier hash" in review.text
    _, _, second = await finish_and_review(player)
    assert HASH.findall(review.text) == [second[2]]
    assert first[4] != second[4]


async def test_a_new_player_seed_leaves_the_open_round_alone(player):
    table = await player.deal("* 5 T 2")
    assert len(set(HASH.findall((await player.slash("fair", seed="later")).text))) == 2
    assert (await player.slash("deal")).embed == table.embed


@pytest.mark.parametrize("seed", ["a b", "$(x)", "-x", "é", "a\nb", "x" * 33, "`x`", " "])
async def test_a_seed_must_be_safe_on_a_command_line(player, seed):
    assert "letters (A to Z), digits or underscores" in (await player.slash("fair", seed=seed)).text

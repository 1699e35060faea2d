import re

import pytest

import bot
from tests.fairness import check_deal, line_of
from tests.support import ROOT

HASH = re.compile(r"`([0-9a-f]{64})`")
CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


async def finish_and_review(player):
    table = await player.slash("deal")
    if "Stand" in table.enabled:
        await player.press(table, "Stand")
    proof = await check_deal(player, table)
    return table, proof, line_of(proof).split()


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
    assert CARD.findall(review.text) == [down, up, first, second, *draws]

    for option, value in (("--player-seed", "my_Seed_2"), ("--deal", "1"), ("--decks", "6")):
        with pytest.raises(SystemExit, match="FAILED: these values don't deal the cards shown"):
            bot.main([*line, option, value])

    line[4] = ("0" if line[4][0] != "0" else "1") + line[4][1:]
    with pytest.raises(SystemExit, match="FAILED: the seed does not match the hash"):
        bot.main(line)


async def test_a_first_round_had_no_hash_and_its_review_commits_to_the_next(player):
    _, review, first = await finish_and_review(player)
    assert "no earlier hash" in review.text
    _, _, second = await finish_and_review(player)
    assert HASH.findall(review.text) == [second[2]]
    assert first[4] != second[4]


async def test_review_keeps_the_hex_behind_a_button_that_is_its_players_alone(harness, player):
    table = await player.deal("* 23456 T T 23456 * 23456", bet="100")
    refusal = await player.press_id(table, table.id_of("Hit").replace("hit", "proof").rpartition(":")[0])
    assert "still in play" in refusal.text
    for move in ("Split", "Double", "Stand"):
        await player.press(table, move)
    review = await player.press(table, "Review")
    assert not re.search("[0-9a-f]{64}", review.text)
    stranger = harness.join(player.channel, "stranger")
    assert harness.last_seed not in (await stranger.press_id(table, review.id_of("Check deal"))).text

    proof = await player.press(review, "Check deal")
    assert (proof.private, proof.rows) == (True, [])
    assert harness.last_seed in proof.text
    assert sorted(CARD.findall(proof.text)) == sorted(CARD.findall(table.text))


async def test_the_page_comes_as_a_file_with_the_line_in_it_unless_it_is_published(harness, player):
    _, proof, line = await finish_and_review(player)
    page = (await proof.file()).decode().replace(f">python bot.py {' '.join(line)}<", "><")
    assert page == (ROOT / "docs/verify.html").read_text("utf-8") != (await proof.file()).decode()
    assert "download the attached file" in proof.text
    await harness.restart(verify_url="https://bot.example/verify.html")
    _, proof, _ = await finish_and_review(player)
    assert (proof.rows, proof.message.attachments) == ([["Check in browser"]], [])


async def test_a_seed_can_be_cleared(player):
    [noted] = HASH.findall((await player.slash("fair", seed="lucky")).text)
    assert "is removed" in (await player.slash("fair", clear=True)).text
    _, _, line = await finish_and_review(player)
    assert "--player-seed" not in line
    assert noted in line


async def test_a_new_player_seed_leaves_the_open_round_alone(player):
    before = CARD.findall((await player.deal("* 5 T 2")).text)
    assert len(set(HASH.findall((await player.slash("fair", seed="later")).text))) == 2
    assert CARD.findall((await player.slash("deal")).text) == before


@pytest.mark.parametrize("seed", ["a b", "$(x)", "-x", "é", "a\nb", "x" * 33, "`x`", " "])
async def test_a_seed_must_be_safe_on_a_command_line(player, seed):
    assert "letters (A to Z), digits or underscores" in (await player.slash("fair", seed=seed)).text

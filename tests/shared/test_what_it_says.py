"""A table tells its players what is going on."""

import pytest

from tests.harness.friends import QUIET, bet_and_deal, dealt, forfeit, line_of, stack, started


async def between_rounds(harness, people, cards=QUIET):
    table = await dealt(harness, people, cards)
    for person in people:
        await person.press(table, "Stand")
    return table


async def test_the_hourglass_marks_only_whom_the_deal_waits_for(harness, player, other, third):
    table = await between_rounds(harness, [player, other, third], f"{QUIET} 2345 2345")
    await player.press(table, "Join")
    await other.press(table, "Join")
    stack(harness, QUIET, 2)
    await other.press(table, "Deal")
    for person in (player, other):
        await person.press(table, "Stand")
    assert "⏳" not in table.text
    assert "press Deal" not in table.text
    await player.press(table, "Join")
    assert [(field.name, field.value.split("\u00a0")[0]) for field in table.embed.fields] == [
        ("✅ In the next round", "player"),
        ("Their bet if they join", "third"),
    ]
    assert [name for name in ("player", "other") if "⏳" in line_of(table, name)[0]] == ["other"]
    assert "⏳" not in str(table.embed.fields)
    assert "press Deal to start now" in table.text


@pytest.mark.parametrize("where", ["lobby", "result", "tournament"])
async def test_leave_shows_to_the_player_and_to_the_others(harness, player, other, where):
    if where == "result":
        table = await between_rounds(harness, [player, other])
    else:
        table = await (player.slash("table", bet="100") if where == "lobby" else player.slash("tournament"))
        await other.press(table, "Join")
    told = await other.press(table, "Leave")
    assert (told.private, told.text) == (True, "You've left the table. Press Join to come back.")
    assert ("-100 · 🚪 left" if where == "result" else "🚪 Left the table\nother") in table.text
    assert not (await other.actor.click(table.message, label="Leave")).followups
    assert ("Deal" in table.enabled) == (where == "lobby")
    await other.press(table, "Join")
    assert "🚪" not in table.text


async def test_whoever_left_before_a_tournament_started_is_no_part_of_it(harness, channel, player):
    table = await player.slash("tournament")
    for number in range(8):
        passer = harness.join(channel, f"passer{number}")
        await passer.press(table, "Join")
        await passer.press(table, "Leave")
    assert table.text.count("passer") == 3
    assert "at least two" in (await player.press_id(table, table.id_of("Deal"))).text
    await harness.join(channel, "rival").press(table, "Join")
    await player.press(table, "Deal")
    assert "passer" not in table.text


async def test_a_typed_move_between_rounds_points_back_to_the_table(harness, player, other):
    await between_rounds(harness, [player, other])
    for command in ("hit", "stand"):
        told = (await player.slash(command)).text
        assert "Press Join" in told
        assert "/deal" not in told
    await other.deal("* 5 2 3")
    assert (await other.slash("hit")).text.startswith("You drew")


async def test_a_late_rematch_says_why_it_opens_another(harness, channel, player, other, third):
    table = await started([player, other])
    await forfeit(other, table)
    first = await player.press(table, "Rematch")
    await third.press(first, "Join")
    await third.press(first, "Deal")
    told = await other.press(table, "Rematch")
    assert told.private
    assert "The rematch has already started" in told.text
    assert len([message for message in channel.history() if message.embeds]) == 3


@pytest.mark.parametrize("in_a_tournament", [False, True])
async def test_split_hands_show_both_stakes_and_each_result(harness, player, other, in_a_tournament):
    cards = "8 T T T * * T 2345"
    if in_a_tournament:
        table = await started([player, other])
        await bet_and_deal(harness, table, {player: 100, other: 100}, cards.replace("* *", "2345 2345"))
    else:
        table = await dealt(harness, [player], cards.replace("* * ", ""))
    await player.press(table, "Split")
    assert "bet 100 + 100" in table.text
    for person in (player, player, *[other] * in_a_tournament):
        await person.press(table, "Stand")
    assert "bet 100 + 100 · 0\n" in table.text
    won, lost = table.text.partition("bet 100 + 100 · 0\n")[2].splitlines()[:2]
    assert (won.rpartition(" · ")[2], lost.rpartition(" · ")[2]) == ("won", "lost")

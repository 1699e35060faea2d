"""What a result points to: the daily chips, and tips."""

import re

import pytest

from tests.harness.admins import LOSS, export

STAKES = re.compile(r"Deal|Double|Split|Insurance|½.*|2×.*")


def places(table):
    return {(y, x): label for y, row in enumerate(table.rows) for x, label in enumerate(row)}


@pytest.mark.parametrize(("cards", "last_move"), [("8 T T T", "Stand"), ("T A 9 T", "No insurance")])
async def test_daily_chips_show_whenever_due_and_no_second_tap_lands_on_a_bet(
    harness, player, cards, last_move
):
    for _ in range(2):
        table = await player.deal(cards, bet="100")
        assert "Daily chips" not in table.buttons
        for label in (last_move, "Daily chips"):
            before = places(table)
            [tapped] = [place for place in before if before[place] == label]
            await player.press(table, label)
            assert len(table.rows) == max(before)[0] + 1
            assert (places(table)[tapped], label in table.enabled) == (label, False)
        assert not any(
            STAKES.fullmatch(label) for row in table.rows[1:] for label in table.enabled & set(row)
        )
        assert "Daily chips" not in (await player.deal(LOSS, bet="100")).buttons
        harness.env.backend.advance_clock(24 * 3600)
    assert harness.sql("SELECT amount FROM ledger WHERE reason = 'daily'") == [(500,), (500,)]


async def test_daily_chips_stay_off_a_free_round_and_a_server_without_them(player, admin):
    assert "Daily chips" not in (await player.deal(LOSS, table="casino")).buttons
    await admin.slash("casino set", daily_chips=0)
    assert "Daily chips" not in (await player.deal(LOSS, bet="100")).buttons


async def tips_of(person, rounds, cards="T T 9 9", move="Stand", **options):
    """The command that each result's tip names, by the number of its round."""
    found = {}
    for number in range(1, rounds + 1):
        table = await person.press(await person.deal(cards, **options), move)
        if tip := re.search(r"💡 .*?`(/\w+)`", table.text):
            found[number] = tip[1]
    return found


async def test_tips_come_now_and_then_fit_the_moment_and_never_repeat_in_any_server(harness, player):
    assert await tips_of(player, 12, bet="10") == {4: "/challenge", 8: "/table"}
    assert await tips_of(player, 4, "T T T T T", "Hit") == {4: "/strategy"}
    await harness.env.advance_time(600)
    assert await tips_of(player, 4) == {4: "/train"}
    assert await tips_of(harness.join(harness.server(), like=player), 4, bet="10") == {}
    assert (await export(player))["tips_seen"] == ["train", "strategy", "challenge", "table"]


async def test_a_running_event_is_pointed_out_but_not_to_one_who_cannot_enter(player, other, admin):
    await admin.slash("casino event")
    await admin.slash("casino ban", player=other.actor)
    assert await tips_of(player, 4) == {4: "/event"}
    assert await tips_of(other, 4) == {4: "/challenge"}

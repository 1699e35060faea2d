"""What a reply tells a player to do would work, and the command that it names can be tapped."""

import json
import re

import pytest

from tests.solo.test_change_bet import LOST, on_break

SAYS_HOW_TO_BET = ("help", "rules", "stats")


async def suggested_bets(player):
    replies = [await player.slash(command) for command in (*SAYS_HOW_TO_BET, "leaderboard")]
    replies += [await player.deal("* * A T"), await player.slash("deal", bet="1", table="classic")]
    return [bet for reply in replies for bet in re.findall(r"/deal bet:(\w+)", reply.text)]


@pytest.mark.parametrize(
    ("settings", "bet"),
    [({}, "100"), ({"min_bet": 1000}, "1000"), ({"max_bet": 50}, "50"), ({"starting_chips": 30}, "30")],
)
async def test_a_suggested_bet_is_one_that_deals(player, admin, settings, bet):
    await admin.slash("casino set", **settings)
    suggested = await suggested_bets(player)
    assert set(suggested) == {bet}
    assert len(suggested) > len(SAYS_HOW_TO_BET)
    assert not (await player.slash("deal", bet=bet)).private


async def test_no_bet_is_suggested_during_a_break(player, admin):
    await on_break(player, admin)
    assert await suggested_bets(player) == []


async def test_no_bet_is_suggested_to_a_player_who_cant_cover_one(player, admin):
    await admin.slash("casino set", min_bet=2000)
    assert await suggested_bets(player) == []


async def test_daily_is_suggested_only_while_it_would_pay(harness, player, admin):
    await player.deal(LOST, bet="all")
    assert "Claim more chips with `/daily`" in (await player.slash("deal", bet="10")).text
    await player.slash("daily")
    replies = [await player.deal(LOST, bet="all"), await player.slash("deal", bet="10")]
    assert all("Press Earn chips" in reply.text and "/daily" not in reply.text for reply in replies)
    assert "/daily" in (await player.slash("help")).text
    await admin.slash("casino set", daily_chips=0)
    assert "/daily" not in (await player.slash("help")).text
    assert "Ask an admin" in (await player.slash("deal", bet="10")).text


async def test_help_is_one_screen_of_what_works_here(harness, player):
    assert len((await player.slash("help")).text.splitlines()) <= 17
    in_dm = (await harness.in_dm(player).slash("help")).text
    assert "/stats" in in_dm
    assert "/leaderboard" not in in_dm


async def test_every_command_that_a_reply_names_can_be_tapped(harness, admin):
    commands = {name: command for (name, _), command in harness.env.backend.commands[None].items()}
    await admin.deal("* * A T")
    await admin.deal(LOST, bet="all")
    await admin.slash("deal", bet="10")
    await admin.slash("casino settings")
    for name, command in commands.items():
        if not any(option.get("required") or option["type"] == 1 for option in command.get("options", ())):
            harness.env.backend.advance_clock(30)
            await admin.slash(name)
    sent = "".join(json.dumps(request.json) for request in harness.requests("POST", "/callback"))
    assert re.findall(rf".{{40}}(?<![<\w/])/(?:{'|'.join(commands)})\b", sent) == []
    tapped = set(re.findall(r"</(\w+)[ \w]*:(\d+)>", sent))
    assert len(tapped) > 10
    assert tapped <= {(name, str(command["id"])) for name, command in commands.items()}

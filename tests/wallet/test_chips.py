import io
import re

import pytest
from PIL import Image

DAY = 24 * 3600


async def test_daily_pays_once_per_utc_day(harness, player):
    now = int(harness.env.now().timestamp())
    midnight = (now // DAY + 1) * DAY
    assert "now have 1,500" in (await player.slash("daily")).text
    harness.env.backend.advance_clock(midnight - now - 1)
    assert f"again <t:{midnight}:R>" in (await player.slash("daily")).text
    harness.env.backend.advance_clock(1)
    assert "now have 2,000" in (await player.slash("daily")).text


async def test_looking_at_a_balance_stores_nothing(harness, player):
    assert await player.balance() == 1000
    assert [harness.sql(f"SELECT * FROM {table}") for table in ("players", "receipts")] == [[], []]


async def test_wallets_are_per_server_and_one_is_personal(harness, player):
    await player.deal("* 5 T 2", bet="100")
    assert "You also have 100 chips in a bet" in (await player.slash("balance")).text
    assert await harness.join(harness.server(), like=player).balance() == 1000
    assert "1,000 chips in your personal wallet" in (await harness.in_dm(player).slash("balance")).text


async def test_stats_keep_the_tables_apart(player):
    for cards in ("* 5 A T", "* 5 A T", "A T T A", "A T T 5"):
        await player.deal(cards, bet="100")
    await player.deal("* * A T")
    stats = await player.slash("stats")
    classic, casino = (field.value.replace("**", "").split("\n") for field in stats.embed.fields[:2])
    assert classic == ["Rounds 1", "Wins 1 (100%)", "Losses 0", "Blackjacks 1", "Win streak 1 (best 1)"]
    assert casino == [
        "Rounds 4",
        "Wins 2 (50%)",
        "Losses 1",
        "Pushes (ties) 1",
        "Blackjacks 3",
        "Win streak 0 (best 2)",
        "Biggest win 150",
        "Net +200",
    ]
    assert Image.open(io.BytesIO(await stats.file())).format == "PNG"
    assert "1,000 at first, and 1,200 now" in stats.message.attachments[0].description


async def test_a_newcomers_reports_say_how_to_start(player):
    for command in ("stats", "history", "leaderboard"):
        assert "/deal" in (await player.slash(command)).text


async def test_history_pages_through_cards_and_chips(player):
    for bet in range(10, 70, 10):
        await player.deal("* 5 A T", bet=str(bet))
    history = await player.slash("history")
    assert re.findall(r"Bet (\d+) · Net \+(\d+)", history.text)[0] == ("60", "90")
    assert re.search(r"You A. (10|[JQK]). \(21\)\nDealer \S+ 5.", history.text)
    await player.press(history, "Older")
    assert "#6 · Blackjack: you win" in history.text
    assert history.enabled == {"Review #6", "Newer"}
    assert "Check deal" in (await player.press(history, "Review #6")).enabled


async def test_the_leaderboard_pages_and_shows_your_rank(harness, channel, admin, player, other):
    await player.slash("daily")
    for number in range(11):
        rival = harness.join(channel, f"rival{number}")
        await admin.slash("casino grant", player=rival.actor, amount=1000 + number)
    board = await player.slash("leaderboard")
    assert board.embed.description.startswith("🥇 rival10 · **2,010**")
    assert "#12, with 1,500" in board.text
    theirs = await other.press(board, "Next")
    assert theirs.private
    assert "not ranked yet" in theirs.text
    assert "Page 1" in board.text
    await player.press(board, "Next")
    assert "12. player · 1,500 👈" in board.text
    assert "Next" not in board.enabled


async def test_twenty_rounds_rank_by_net_winnings_but_not_yet_by_win_rate(player, other):
    await other.deal("* 5 A T", bet="100")
    for number in range(20):
        await player.deal("* 5 A T" if number % 4 else "A T T 5", bet="10")
    board = await other.slash("leaderboard", by="win_rate")
    assert board.embed.description == "Nobody is on this leaderboard yet."
    await other.press(board, "Net winnings")
    assert board.embed.description == "🥇 player · **+175**\n🥈 other · **+150** 👈"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**big** _x_ ||s||", r"\*\*big\*\* \_x\_ \|\|s\|\|"),
        ("[a](https://b.co)", r"\[a\](https\://b\.co)"),
        ("@everyone <@1>", "\\@\u200beveryone \\<\\@\u200b1\\>"),
        ("a\n# b\u202e", r"a\# b"),
        ("'); DROP TABLE wallets;--", "'); DROP TABLE wallets;--"),
    ],
)
async def test_names_stay_text(harness, channel, name, shown):
    player = harness.join(channel, name)
    await player.slash("daily")
    board = await player.slash("leaderboard")
    assert board.embed.description == f"🥇 {shown} · **1,500** 👈"
    assert harness.requests("POST", "callback")[-1].json["data"]["allowed_mentions"] == {"parse": []}

import pytest

from blackjack.db.schema import ledger, rounds, stats, wallets
from cogs.admin.settings import offer_languages, set_
from cogs.core.voice import Voices
from tests.harness.admins import LOSS, OPEN, WIN, board, export, go_to, headings, reset, rows, seconds
from tests.harness.bot import Shown

GERMAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nX-Language-Name: Deutsch\n"

msgid "🏆 Season {number} is over"
msgstr "🏆 Saison {number} ist vorbei"
"""


@pytest.fixture
def harness_url(database_url):
    return database_url


def podiums(harness):
    posted = [message for channel in harness.env.backend.messages.values() for message in channel.values()]
    return [message.embeds for message in posted if "is over" in str(message.embeds)]


async def test_equal_scores_share_a_rank_on_any_page(harness, channel, admin):
    people = [harness.join(channel, f"p{number}") for number in range(13)]
    for person, amount in zip(people, [9, 9, 8, 7, 6, 5, 4, 3, 2, 2, 2, 2, 1], strict=True):
        await admin.slash("casino grant", player=person.actor, amount=amount)
    shown = await people[8].slash("leaderboard")
    assert [row.split()[0] for row in rows(shown)] == [
        "🥇",
        "🥇",
        "🥉",
        "4.",
        "5.",
        "6.",
        "7.",
        "8.",
        "9.",
        "9.",
    ]
    assert "p8 is #9" in shown.text
    await people[8].press(shown, "Next")
    assert [row.split()[0] for row in rows(shown)] == ["9.", "9.", "13."]
    await reset(admin)
    assert len(rows(await people[8].press(shown, "Past seasons"))) == 12


async def test_chips_on_the_table_count_until_they_are_lost(player, other):
    await other.deal(LOSS, bet="10")
    table = await player.deal(OPEN, bet="all")
    assert await board(other) == ["🥇 player · 1,000", "🥈 other · 990"]
    await player.press(table, "Stand")
    assert await board(other) == ["🥇 other · 990", "🥈 player · 0"]


@pytest.mark.parametrize("name", ["\u3164\u3164", "\u2800 \u200d\ufe0f"])
async def test_a_board_has_the_readers_name_as_it_is_now(harness, channel, player, other, name):
    await player.slash("daily")
    harness.env.backend.guilds[channel.guild.id].members[player.id].nick = name
    shown = await player.slash("leaderboard")
    assert (rows(shown), "Player is #1" in shown.text) == (["🥇 Player · 1,500"], True)
    assert await board(other) == ["🥇 player · 1,500"]


async def test_a_reset_posts_the_podium_and_keeps_each_board(harness, player, other, admin):
    shown = await player.slash("leaderboard")
    assert "No season has ended" in (await player.press(shown, "Past seasons")).text
    await player.deal(WIN, bet="100")
    await other.slash("daily")
    answer, [podium] = await reset(admin)
    assert (answer.private, podium.private) == (True, False)
    assert "Season 1 is over" in podium.text
    assert "Chips\n🥇 other · 1,500\n🥈 player · 1,150\nNet winnings\n🥇 player · +150" in podium.text
    await other.deal(LOSS, bet="10")
    await reset(admin)

    await player.press(shown, "This season")
    assert (rows(shown), "Season 3 · Page 1" in shown.text) == ([], True)
    await player.press(shown, "Past seasons")
    assert (shown.embed.title, rows(shown)) == ("Season 2 · Chips", ["🥇 other · 990"])
    assert "Newer" not in shown.enabled
    await player.press(shown, "Older")
    await player.press(shown, "Net winnings")
    assert (shown.embed.title, rows(shown)) == ("Season 1 · Net winnings", ["🥇 player · +150"])
    assert "Older" not in shown.enabled
    copy = await other.press(podium, "Past seasons")
    assert (copy.private, copy.embed.title, "is over" in podium.text) == (True, "Season 1 · Chips", True)
    assert len(podiums(harness)) == 2


async def test_a_reset_writes_to_no_wallet(harness, player, admin):
    await player.deal(WIN, bet="100")
    await player.deal(OPEN, bet="100")

    def everything():
        return [harness.sql(f"SELECT * FROM {table.name}") for table in (wallets, ledger, rounds, stats)]

    before = everything()
    await reset(admin)
    assert everything() == before


async def read_balance(player, _):
    return await player.balance() == 1000


async def read_stats(player, _):
    return "Casino\nNo rounds yet" in (await player.slash("stats")).text


async def read_review(player, _):
    return "no finished rounds" in (await player.slash("stats", review=True)).text


async def read_boards(player, _):
    return await board(player) == await board(player, "net") == []


async def read_history(player, _):
    return headings(await player.slash("history"))[0] == "A new season began"


async def read_export(player, _):
    data = await export(player)
    [wallet] = data["wallets"]
    assert [entry["reason"] for entry in data["ledger"]][-2:] == ["refund", "reset"]
    assert {"season": 1, "board": "net", "rank": 1, "score": 1500} in wallet["past_seasons"]
    return (wallet["balance"], wallet["stats"]["casino"]["net"], data["rounds"][-1]["status"]) == (
        1000,
        0,
        "void",
    )


async def read_suggestions(player, _):
    choices = await player.actor.autocomplete(player.channel, "deal", "bet", "all")
    return choices[0]["value"] == "1000"


async def read_ledger(player, admin):
    shown = await admin.slash("casino player", player=player.actor)
    return headings(shown)[:2] == ["New season · -1,500 → 1,000", "Round closed and refunded · 0 → 2,500"]


async def type_a_move(player, _):
    return "no round open" in (await player.slash("stand")).text


async def deal_anew(player, _):
    return "Balance 1,015" in (await player.deal(WIN, bet="10")).text


async def test_whatever_comes_first_in_a_month_sees_the_new_season(harness):
    looks = [read_balance, read_stats, read_boards, read_history, read_export, read_suggestions, read_ledger]
    servers = {}
    for look in [*looks, read_review, type_a_move, deal_anew]:
        channel = harness.server()
        player, admin = servers[look] = harness.join(channel), harness.join(channel, admin=True)
        await admin.slash("casino set", season="monthly")
        await player.deal(WIN, bet="all")
        await player.deal(OPEN, bet="100")
    go_to(harness, 2026, 2, 1)
    assert [look.__name__ for look, people in servers.items() if not await look(*people)] == []


async def test_a_month_ends_once_and_its_podium_follows_the_next_public_answer(harness, player, other, admin):
    ends = f"Season 1 ends <t:{seconds(2026, 2, 1)}:R>"
    assert ends in (await admin.slash("casino set", season="monthly")).text
    go_to(harness, 2026, 1, 31, 23, 59, 59)
    await player.deal(WIN, bet="100")
    assert ends in (await player.slash("leaderboard")).text

    go_to(harness, 2026, 4, 15)
    await harness.restart()
    await player.slash("daily")
    claim = harness.last_event
    assert "small" in (await player.slash("deal", bet="1")).text
    await harness.restart()
    await harness.deliver_again(claim)
    assert (await player.balance(), podiums(harness)) == (1500, [])

    [podium] = map(Shown, (await other.actor.slash(other.channel, "deal")).followups)
    assert not podium.private
    assert all(w in podium.text for w in ("🥇 player · 1,150", f"Season 2 ends <t:{seconds(2026, 5, 1)}:R>"))
    await player.slash("leaderboard")
    assert len(podiums(harness)) == 1
    assert harness.sql("SELECT season, ended_at FROM seasons") == [(0, seconds(2026, 2, 1))]

    await admin.slash("casino set", season="manual")
    go_to(harness, 2026, 6, 1)
    assert await player.balance() == 1500


async def test_a_podium_that_discord_refuses_waits_for_the_next_chance(harness, player, admin):
    await admin.slash("casino set", season="monthly")
    await player.slash("daily")
    go_to(harness, 2026, 2, 1)
    harness.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    await player.slash("leaderboard")
    assert podiums(harness) == []
    go_to(harness, 2026, 3, 1)
    for _ in range(2):
        await player.slash("leaderboard")
    assert ["Season 1 is over" in str(podium) for podium in podiums(harness)] == [True]


async def test_a_podium_speaks_the_servers_language(harness, admin, tmp_path):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    harness.env.bot.voices = Voices(tmp_path)
    offer_languages(harness.env.bot.voices)
    choices = {choice.name: choice.value for choice in set_.get_parameter("language").choices}
    assert choices == {"automatic": "automatic", "English": "en-US", "Deutsch": "de"}
    await harness.env.bot.tree.sync()

    assert "Language Deutsch" in (await admin.slash("casino set", language="de")).text
    assert "Saison 1 ist vorbei" in (await reset(admin))[1][0].text
    await admin.slash("casino set", language="automatic")
    assert "Season 2 is over" in (await reset(admin))[1][0].text
    assert "`language` de → automatic" in (await admin.slash("casino log")).text

import re
from itertools import accumulate

import pytest

from blackjack.admin import trail
from blackjack.model import DAY
from tests.harness.admins import LOSS, OPEN, WIN, board, erase, export, headings, remove, reset, tables_naming

HOSTILE = "@everyone <@1> **x** [a](http://b.c) `/deal` {name}\n# big"


@pytest.fixture
def harness_url(database_url):
    return database_url


async def test_a_players_ledger_has_every_change_and_no_secret(harness, player, admin):
    await player.slash("daily")
    await player.press(await player.deal("T T 5 6 T", bet="100"), "Double")
    await player.deal(LOSS, bet="50")
    await admin.slash("casino grant", player=player.actor, amount=300, reason="won the quiz")
    await admin.slash("casino take", player=player.actor, amount=50)
    await player.deal(OPEN, bet="25")
    await player.press(await player.slash("break", days=9), "Start my break")

    shown = await admin.slash("casino player", player=player.actor)
    assert shown.private
    assert "Balance 1,875\nOn the table 25" in shown.text
    assert headings(shown) == [
        "Round in play · -25 → 1,875",
        "Chips taken · -50 → 1,900",
        "Chips given · +300 → 1,950",
        "Round · -50 → 1,650",
        "Round · +200 → 1,700",
        "Daily chips · +500 → 1,500",
    ]
    assert f"By admin `{admin.id}`\nReason: won the quiz" in shown.text
    assert "Bet -100 · Double -100 · Payout +400" in shown.text
    assert "Your 21 beats 20: you win\nPlayer 5" in shown.text
    assert not any(suit in shown.embed.fields[0].value for suit in "♠♥♦♣")
    assert harness.last_seed not in harness.everything_sent()
    assert "break" not in shown.text

    first_page = headings(shown)
    await admin.press(shown, "Older")
    assert (headings(shown), shown.enabled) == (["Starting chips · +1,000 → 1,000"], {"Newer"})
    await admin.press(shown, "Newer")
    assert (headings(shown), shown.enabled) == (first_page, {"Older"})


async def test_a_round_is_one_entry_whatever_came_between(player, admin):
    hand = await player.deal("T T 5 6 T", bet="100")
    await player.slash("daily")
    await admin.slash("casino grant", player=player.actor, amount=7)
    await player.press(hand, "Double")

    shown = await admin.slash("casino player", player=player.actor)
    assert headings(shown) == [
        "Round · +200 → 1,707",
        "Chips given · +7 → 1,507",
        "Daily chips · +500 → 1,500",
        "Starting chips · +1,000 → 1,000",
    ]
    assert shown.text.count("balance includes 100 chips that were on the table.") == 2


async def test_every_page_adds_up_though_a_round_spans_them_all(harness, player, admin, monkeypatch):
    monkeypatch.setattr(trail, "PAGE", 2)
    monkeypatch.setattr(trail, "_MOST_ENTRIES", 3)
    monkeypatch.setattr(trail, "_SPAN", (2 + 2) * 3)
    await player.deal(WIN, bet="10")
    hand = await player.deal("T T 5 6 T", bet="100")
    for _ in range(15):
        await admin.slash("casino grant", player=player.actor, amount=1)
    await player.press(hand, "Double")
    await player.deal(LOSS, bet="10")

    shown = await admin.slash("casino player", player=player.actor)
    pages = [headings(shown)]
    while "Older" in shown.enabled:
        pages.append(headings(await admin.press(shown, "Older")))
    lines = [re.fullmatch("(.*) · (.*) → (.*)", line.replace(",", "")) for page in pages for line in page]
    assert [line[1] for line in lines] == ["Round", "Round", *["Chips given"] * 15, "Round", "Starting chips"]
    lines.reverse()
    assert list(accumulate(int(line[2]) for line in lines)) == [int(line[3]) for line in lines]
    for page in reversed(pages[:-1]):
        assert headings(await admin.press(shown, "Newer")) == page
    assert "Newer" not in shown.enabled


async def test_a_round_says_how_it_ended_as_history_does(player, admin):
    await player.press(await player.deal("2 T T 6", bet="100"), "Surrender")
    result = "You surrendered: dealer wins half"
    assert result in (await player.slash("history")).text
    assert f"history says: {result}" in (await admin.slash("casino player", player=player.actor)).text


async def test_taking_nothing_is_refused_and_not_logged(harness, player, other, admin):
    await admin.slash("casino grant", player=player.actor, amount=1)
    await admin.slash("casino take", player=player.actor, amount=5_000)
    await other.deal(OPEN, bet="all")
    assert "nothing to take" in (await admin.slash("casino take", player=player.actor, amount=5)).text
    assert "on the table" in (await admin.slash("casino take", player=other.actor, amount=5)).text
    assert headings(await admin.slash("casino log")) == ["Chips taken", "Chips given"]


async def test_a_grant_that_is_taken_back_leaves_only_players_on_the_board(player, other, admin):
    await other.deal(LOSS, bet="10")
    for person in (player, other):
        await admin.slash("casino grant", player=person.actor, amount=500)
        await admin.slash("casino take", player=person.actor, amount=200)
    assert await board(admin) == ["🥇 player · 1,300", "🥈 other · 1,290"]
    for person in (player, other):
        await admin.slash("casino take", player=person.actor, amount=300)
    assert await board(admin) == ["🥇 other · 990"]


async def test_looking_at_a_stranger_or_taking_from_one_stores_nothing(harness, player, other, admin):
    await other.deal(WIN, bet="100")
    await erase(other)
    for person in (player, other):
        for command, options in {"player": {}, "take": {"amount": 5}, "remove": {}}.items():
            answer = await admin.slash(f"casino {command}", player=person.actor, **options)
            assert "no saved chips" in answer.text.lower()
        assert tables_naming(harness, person.id) == set()


async def test_the_log_has_every_act_of_this_server(harness, player, admin):
    assert "log is empty" in (await admin.slash("casino log")).text
    await harness.join(harness.server(), admin=True).slash("casino set", decks=8)
    await admin.slash("casino set", decks=2, blackjack_pays="6:5", hints=False, min_bet=10, season="monthly")
    await admin.slash("casino set", decks=2)
    await admin.slash("casino grant", player=player.actor, amount=10**6, reason="a slip")
    await admin.slash("casino take", player=player.actor, amount=1)
    await remove(admin, player.actor, reason="undoing it")
    await admin.slash("casino ban", player=player.actor, reason="spam")
    await admin.slash("casino unban", player=player.actor)
    await reset(admin)

    log = await admin.slash("casino log")
    newest = ["New season", "Player unbanned", "Player banned", "Player reset", "Chips taken", "Chips given"]
    assert (log.private, headings(log), log.enabled) == (True, newest, {"Older"})
    assert f"1,000,000 chips to player `{player.id}`\nBy admin `{admin.id}`\nReason: a slip" in log.text
    assert "1,000,999 → 1,000 chips" in log.text
    await admin.press(log, "Older")
    assert (headings(log), log.enabled) == (["Settings changed"], {"Newer"})
    changes = "`decks` 6 → 2\n`blackjack_pays` 3:2 → 6:5\n`hints` on → off\n`season` manual → monthly\nBy"
    assert changes in log.text
    await admin.press(log, "Newer")
    assert headings(log) == newest


async def test_a_reason_stays_text_and_the_longest_fit(harness, channel):
    admin = harness.join(channel, "@" * 32, admin=True)
    for reason in (*["@" * 200] * 5, HOSTILE):
        await admin.slash("casino grant", player=admin.actor, amount=10**9, reason=reason)
    tamed = r"\@​everyone \<\@​1\> \*\*x\*\* \[a\](http\://b\.c) \`/deal\` {name} \# big"
    for command, options in {
        "casino log": {},
        "casino player": {"player": admin.actor},
        "history": {},
    }.items():
        embed = (await admin.slash(command, **options)).embed
        assert f"Reason: {tamed}\n" in embed.fields[0].value
        assert len(embed) < 5_900


async def test_the_log_keeps_an_erased_admin_for_a_year_and_not_an_erased_player(
    harness, channel, player, admin
):
    owner = harness.join(channel, "owner", admin=True)
    await admin.slash("casino grant", player=owner.actor, amount=7)
    await admin.slash("casino grant", player=player.actor, amount=5, reason="lives in Leeds")
    assert [act["reason"] for act in (await export(player))["done_by_admins"]] == ["lives in Leeds"]
    assert "365 days" in (await admin.slash("privacy")).text
    await erase(admin)
    await erase(player)
    harness.env.backend.advance_clock(365 * DAY - 20)
    log = (await owner.slash("casino log")).text
    assert f"5 chips to (erased player)\nBy admin `{admin.id}`\n<t:" in log
    assert tables_naming(harness, player.id) == set()

    harness.env.backend.advance_clock(20)
    await owner.slash("help")
    assert tables_naming(harness, admin.id) == set()
    assert "Chips given · +7 → 1,007\n<t:" in (await owner.slash("casino player", player=owner.actor)).text


async def test_history_has_what_admins_did_between_the_rounds(harness, player, admin):
    await player.deal(WIN, bet="100")
    await admin.slash("casino grant", player=player.actor, amount=300, reason="a prize")
    await player.deal(LOSS, bet="10")
    await admin.slash("casino take", player=player.actor, amount=40)
    await player.deal(OPEN, bet="70")
    await reset(admin)

    history = await player.slash("history")
    assert [heading[:20] for heading in headings(history)] == [
        "A new season began",
        "#1 · Closed before i",
        "An admin took chips",
        "#2 · Dealer has blac",
        "An admin gave you ch",
    ]
    assert all(words in history.text for words in ("Bet 70 · Refunded 70", "-400 · Balance 1,000"))
    assert "Reason: a prize\n+300 · Balance 1,450" in history.text
    assert history.enabled == {"Review #2", "Older"}
    await player.press(history, "Older")
    assert (headings(history), history.enabled) == (["#3 · Blackjack: you win"], {"Review #3", "Newer"})


async def test_the_trail_and_its_buttons_are_for_admins(harness, channel, player, admin):
    for _ in range(7):
        await admin.slash("casino grant", player=player.actor, amount=1)
    pages = [await admin.slash("casino log"), await admin.slash("casino player", player=player.actor)]
    harness.env.backend.commands[None]["casino", 1]["default_member_permissions"] = None
    harness.env.backend.guilds[channel.guild.id].members[admin.id].role_ids.clear()
    for page in pages:
        assert "Manage Server" in (await admin.press(page, "Older")).text
    assert "Manage Server" in (await admin.slash("casino log")).text
    for command in ("player", "remove", "ban", "unban"):
        assert "Manage Server" in (await admin.slash(f"casino {command}", player=player.actor)).text

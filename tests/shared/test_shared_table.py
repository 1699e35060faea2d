"""A shared table as friends use it, one press at a time. In `tests/faults` they press at once."""

import json

import pytest

from blackjack.game.shuffle import seed_hash
from tests.harness.friends import CARD, QUIET, dealt, line_of, stack

BETTING = ["Join", "Change bet", "Leave", "Deal"]
TURNED_AWAY = "Too few chips, or a bet outside the limits"


async def test_a_round_from_the_lobby_to_the_next(harness, channel, player, other):
    table = await player.slash("table", bet="200")
    assert not table.private
    assert table.rows == [BETTING]
    assert "Press Join to bet 200" in table.text
    assert "60 seconds to bet" in table.text
    await other.answer_box(table, "Change bet", "5%")
    assert "player 200 · other 50" in table.text
    assert [await person.balance() for person in (player, other)] == [1000, 1000]

    stack(harness, "8 T T T T 7", 2)
    await other.press(table, "Deal")
    assert "Dealer shows 10 · ??" in table.text
    assert line_of(table, "player")[0] == "⏳ player · bet 200"
    assert "30 seconds to move" in table.text
    await other.press(table, "Stand")
    assert line_of(table, "other")[0] == "✅ other · bet 50"
    await player.press(table, "Stand")
    assert line_of(table, "player")[0] == "🏆 player · bet 200 · +200"
    assert line_of(table, "other")[0] == "❌ other · bet 50 · -50"
    assert [await person.balance() for person in (player, other)] == [1200, 950]
    assert table.enabled == {"Join", "Change bet", "Leave", "Review"}
    assert "Press Join to repeat your bet. New players bet 200" in table.text

    await player.press(table, "Join")
    stack(harness, QUIET, 2, by_next_bet=True)
    await other.press(table, "Join")
    assert line_of(table, "other")[0] == "⏳ other · bet 50"
    assert len(channel.history()) == 1


async def test_whoever_sat_out_is_shown_what_join_would_bet(harness, player, other):
    table = await player.slash("table", bet="100")
    await other.answer_box(table, "Change bet", "30")
    for people in ([player, other], [player]):
        await player.press(table, "Join")
        stack(harness, QUIET, len(people))
        await player.press(table, "Deal")
        for person in people:
            await person.press(table, "Stand")
    assert "Their bet if they join\nother 30" in table.text
    await other.press(table, "Join")
    assert "In the next round\nother 30" in table.text


async def test_with_no_bet_the_opener_has_no_seat(player, other):
    table = await player.slash("table")
    assert "Press Join to bet 100" in table.text
    assert "Deal" not in table.enabled
    await other.press(table, "Join")
    assert "You have no seat" in (await player.press(table, "Deal")).text


async def test_it_plays_on_when_the_opener_leaves(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    for person in (player, other):
        await person.press(table, "Stand")
    await other.press(table, "Join")
    harness.sql(f"UPDATE tables SET next_seed = '{'0' * 64}'")
    await player.press(table, "Leave")
    assert "player" not in table.text
    assert harness.sql("SELECT number FROM tables") == [(2,)]


async def test_no_button_that_stakes_chips_takes_anothers_place(harness, pair):
    table = await pair[0].slash("table", bet="10")
    await pair[1].press(table, "Join")
    layouts = [table.rows]
    stack(harness, "5 A 2345 2345 2345 2345", 2)
    for person, label in [
        (0, "Deal"),
        (0, "Insurance"),
        (1, "No insurance"),
        (0, "Stand"),
        (1, "Stand"),
        (0, "Join"),
    ]:
        await pair[person].press(table, label)
        layouts.append(table.rows)
    stack(harness, QUIET, 2, by_next_bet=True)
    await pair[1].press(table, "Join")
    held = {}
    for rows in [*layouts, table.rows]:
        for row, labels in enumerate(rows):
            for column, label in enumerate(labels):
                held.setdefault((row, column), set()).add(label)
    assert [labels for labels in held.values() if len(labels) > 1] == [{"Hint", "Review"}]


async def test_move_buttons_keep_their_ids_while_others_move(harness, pair):
    table = await dealt(harness, pair, QUIET)
    ids = {label: table.id_of(label) for label in table.enabled}
    await pair[0].press(table, "Hit")
    assert {label: table.id_of(label) for label in ids} == ids


async def test_everyone_settles_insurance_before_the_peek(harness, player, other):
    table = await dealt(harness, [player, other], "T A 2345 2345 A T")
    assert table.enabled == {"Insurance", "No insurance", "Hint"}
    await player.press(table, "Insurance")
    assert "??" in table.text
    assert "nothing to decide" in (await player.slash("hit")).text
    await other.press(table, "No insurance")
    assert line_of(table, "player")[0] == "🤝 player · bet 100 · insured · 0"
    assert [await person.balance() for person in (player, other)] == [1000, 1000]


async def test_doubles_and_splits_take_and_pay_chips(harness, player, other):
    table = await dealt(harness, [player, other], "789 T T T 56 56", bet="400")
    await player.press(table, "Split")
    await other.press(table, "Double")
    assert [await person.balance() for person in (player, other)] == [200, 200]
    while "Stand" in table.enabled:
        await player.press(table, "Stand")
    nets = harness.sql("SELECT net FROM rounds ORDER BY id")
    assert [(await person.balance() - 1000,) for person in (player, other)] == nets


async def test_a_move_that_is_not_allowed_or_affordable_is_refused_privately(harness, player, other, admin):
    table = await dealt(harness, [player, other], "* 5 T T 2 3", bet="600")
    assert "Split isn't allowed" in (await other.press(table, "Split")).text
    assert "costs 600 chips, and you have 400" in (await player.press(table, "Split")).text
    for label in ("Hit", "Hint"):
        refusal = await admin.press(table, label)
        assert refusal.private
        assert "no hand in this round" in refusal.text


@pytest.mark.parametrize(("cards", "move"), [("A T", None), ("T 6", "Hit"), ("T T", "Stand")])
async def test_a_seat_that_is_done_learns_nothing_early(harness, player, other, cards, move):
    table = await dealt(harness, [player, other], f"* 5 {cards} 234 234 T")
    if move:
        await player.press(table, move)
    assert "Hit" in table.enabled
    before = len(harness.requests())
    assert await player.balance() == 900
    assert "nothing to decide" in (await player.press(table, "Hint")).text
    [(round_id,)] = harness.sql(f"SELECT id FROM rounds WHERE user_id = {player.id}")
    for custom_id in (
        *(table.id_of("Hint").replace("hint", verb) for verb in ("review", "check")),
        f"bj:decisions:{round_id}:0",
    ):
        assert "still in play" in (await player.press_id(table, custom_id)).text
    assert "Still in play" in (await player.slash("history")).text
    assert "Rounds 0 · Blackjacks 0" in (await player.slash("stats")).text
    await player.slash("fair")
    export = await (await player.press(await player.slash("privacy"), "Export my data")).file()
    [stored] = json.loads(export)["rounds"]
    assert (stored["dealer"][:2], stored["net"], stored["server_seed"]) == ("??", None, None)
    told = json.dumps([request.json for request in harness.requests()[before:]], ensure_ascii=False)
    assert set(CARD.findall(told)) <= set(CARD.findall(table.text))
    assert harness.last_seed not in harness.everything_sent() + export.decode()


async def test_shared_rounds_count_like_any_other(harness, player, other):
    table = await dealt(harness, [player, other], "8 T T T 5 6")
    await player.press(table, "Stand")
    await other.press(table, "Stand")
    assert "Your 20 beats 18" in (await player.slash("history")).text
    assert "Net +100" in (await player.slash("stats")).text
    assert "🥇 player · +100" in (await player.slash("leaderboard", by="net")).text
    assert "Stand, but Double was best" in (await other.press(table, "Review")).text
    assert harness.audit().rounds == 2


async def test_a_hint_counts_the_other_seats_cards(harness, player, other, admin):
    await admin.slash("casino set", decks=1)
    table = await player.slash("table", bet="10")
    await other.press(table, "Join")
    stack(harness, "* 5 T 2 T T", 2, decks=3)
    await player.press(table, "Deal")
    # Of 156 cards 5 are on show, 3 of them among the 48 tens. Alone it would be 47 of 153, or 31%.
    assert "if you hit: 30%" in (await player.press(table, "Hint")).text


async def test_typed_moves_play_the_shared_hand(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    line = await player.slash("hit")
    assert line.private
    assert line.text.startswith("You drew")
    assert len(CARD.findall(line_of(table, "player")[1])) == 3
    await player.slash("stand")
    assert "dealer wins" in (await other.slash("stand")).text
    assert "Review" in table.enabled


async def test_one_game_at_a_time_with_the_way_back(harness, channel, player, other, admin):
    solo = await other.deal("* 5 T 2")
    finished = await player.deal("* * A T")
    table = await player.slash("table", bet="100")
    assert "Type `/deal` to bring the round back" in (await other.press(table, "Join")).text
    for refused in (await player.slash("deal"), await player.press(finished, "Deal")):
        assert refused.private
        assert "`/table` to see that table" in refused.text
    second = await admin.slash("table")
    assert "one game at a time" in (await player.press(second, "Join")).text
    await other.press(solo, "Stand")
    await other.press(table, "Join")
    await player.press(table, "Leave")
    assert not (await player.slash("deal")).private


async def test_solo_buttons_cant_reach_a_shared_round(harness, player, other):
    await dealt(harness, [player, other], QUIET)
    [(round_id,)] = harness.sql(f"SELECT id FROM rounds WHERE user_id = {player.id}")
    assert (
        "nothing has changed"
        in (await player.press_id(await player.slash("help"), f"bj:hit:{round_id}:0")).text
    )
    assert harness.sql("SELECT moves FROM rounds") == [("",), ("",)]


async def test_a_bad_bet_is_refused_with_a_way_to_try_again(player, other):
    table = await player.slash("table")
    refusal = await other.answer_box(table, "Change bet", "5000")
    assert refusal.private
    assert "you have only 1,000" in refusal.text
    await other.answer_box(refusal, "Change bet", "half")
    assert refusal.text == "Your bet is 500 chips."
    assert "other 500" in table.text


@pytest.mark.parametrize("cause", ["you have only 50", "from 10 to 150"])
async def test_whoever_cant_pay_sits_out_and_is_shown_until_the_next_deal(
    harness, player, other, admin, cause
):
    table = await player.slash("table", bet="100")
    await other.answer_box(table, "Change bet", "200")
    if cause == "you have only 50":
        await admin.slash("casino take", player=other.actor, amount=950)
    else:
        await admin.slash("casino set", max_bet=150)
    stack(harness, QUIET, 1, deal_id=harness.sql("SELECT min(bet_id) FROM seats")[0][0])
    await player.press(table, "Deal")
    assert harness.sql("SELECT user_id FROM rounds") == [(player.id,)]
    assert f"{TURNED_AWAY}\nother 200" in table.text
    await player.press(table, "Stand")
    assert f"{TURNED_AWAY}\nother 200" in table.text
    assert cause in (await other.press(table, "Join")).text
    await player.press(table, "Join")
    assert "other" not in table.text


async def test_a_table_says_why_it_dealt_to_nobody(harness, player, admin):
    table = await player.slash("table", bet="100")
    await admin.slash("casino take", player=player.actor, amount=950)
    await player.press(table, "Deal")
    assert f"{TURNED_AWAY}\nplayer 100" in table.text
    await player.answer_box(table, "Change bet", "50")
    assert TURNED_AWAY not in table.text


@pytest.mark.parametrize("secret", ["break", "ban"])
async def test_a_break_or_a_ban_looks_like_leaving(harness, player, other, admin, secret):
    table = await dealt(harness, [player, other], QUIET)
    for person in (player, other):
        await person.press(table, "Stand")
    await other.answer_box(table, "Change bet", "30")
    if secret == "break":
        await other.press(await other.slash("break", days=1), "Start my break")
    else:
        await admin.slash("casino ban", player=other.actor)
    await player.press(table, "Join")
    await harness.env.advance_time(64)
    assert "other" not in table.text


async def test_the_hash_is_on_show_before_the_first_bet(harness, player):
    table = await player.slash("table")
    [(seed,)] = harness.sql("SELECT next_seed FROM tables")
    assert table.embed.footer.text.endswith(f"Next round's hash: {seed_hash(seed)[:32]}")
    await player.press(table, "Join")
    await player.press(table, "Deal")
    assert harness.sql("SELECT server_seed, hash_shown FROM rounds") == [(seed, True)]


async def test_a_table_needs_a_server_install(harness, player):
    def as_user_install(event, payload):
        payload["authorizing_integration_owners"] = {"1": str(player.id)}

    harness.env.backend.subscribers.insert(0, as_user_install)
    for command in ("table", "tournament"):
        assert "in a server that has added this bot" in (await player.slash(command)).text

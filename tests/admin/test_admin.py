import pytest


async def test_settings_change_the_next_round_and_not_an_open_one(player, other, admin):
    open_table = await player.deal("5 A A T", bet="100")
    saved = await admin.slash("casino set", blackjack_pays="6:5", decks=1, surrender=False, hits_soft_17=True)
    assert "Blackjack pays 6:5" in saved.text
    assert "House edge 1.40%" in saved.text
    await player.press(open_table, "No insurance")
    assert "Net +150" in open_table.text
    other.stack("* 5 A T", decks=1)
    table = await other.slash("deal", bet="100")
    assert "Net +120" in table.text
    assert table.embed.footer.text == "Dealer hits soft 17 · Blackjack pays 6:5"
    assert "No surrender" in (await other.slash("rules")).text


async def test_chip_settings_apply(player, admin):
    await admin.slash("casino set", starting_chips=5000, daily_chips=0, min_bet=200, max_bet=300)
    assert await player.balance() == 5000
    assert "no daily chips" in (await player.slash("daily")).text
    assert "from 200 to 300" in (await player.slash("deal", bet="100")).text
    assert "Bet 300" in (await player.slash("deal", bet="all")).text


async def test_rules_that_favour_the_player_get_a_warning(admin):
    assert "House edge 0.33%: with the best moves, you lose" in (await admin.slash("casino settings")).text
    assert (
        "⚠️ House edge -0.21%: these rules favour the player"
        in (await admin.slash("casino set", decks=1)).text
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"min_bet": 200_000}, "can't be above the largest"),
        ({"max_bet": 2**53 - 1}, "from 2 to 1,000,000,000"),
        ({"daily_chips": -1}, "from 0 to 1,000,000,000"),
        ({"starting_chips": 5, "daily_chips": 0}, "could never bet"),
    ],
)
async def test_bad_settings_change_nothing(harness, admin, options, words):
    assert words in (await admin.slash("casino set", decks=2, **options)).text
    assert harness.sql("SELECT * FROM servers") == []


async def test_the_bot_checks_the_permission_itself(harness, channel, player, admin):
    # As when a server has opened the command to everyone.
    harness.env.backend.commands[None]["casino", 1]["default_member_permissions"] = None
    target = {"player": player.actor, "amount": 5}
    for command, options in {"settings": {}, "set": {}, "grant": target, "take": target, "reset": {}}.items():
        assert "Manage Server" in (await player.slash(f"casino {command}", **options)).text
    question = await admin.slash("casino reset")
    harness.env.backend.guilds[channel.guild.id].members[admin.id].role_ids.clear()
    assert "Manage Server" in (await admin.press(question, "Reset economy")).text


async def test_grant_and_take_in_the_middle_of_a_hand(harness, player, admin):
    table = await player.deal("T T 5 6 T", bet="100")
    taken = await admin.slash("casino take", player=player.actor, amount=5000)
    assert "Took 900 chips from player, who now has 0" in taken.text
    assert "you have 0" in (await player.press(table, "Double")).text
    await admin.slash("casino grant", player=player.actor, amount=100)
    await player.press(table, "Double")
    assert "Balance 400" in table.text
    recorded = harness.sql(
        "SELECT act, amount, admin_id FROM ledger JOIN admin_log ON id = act_id ORDER BY number"
    )
    assert recorded == [("take", -900, admin.id), ("grant", 100, admin.id)]


@pytest.mark.parametrize("amount", [0, -5, 10**9 + 1])
async def test_a_grant_has_bounds(player, admin, amount):
    assert (
        "from 1 to 1,000,000,000"
        in (await admin.slash("casino grant", player=player.actor, amount=amount)).text
    )
    assert await player.balance() == 1000


async def test_a_reset_asks_first_closes_rounds_and_works_once(harness, player, other, admin):
    elsewhere = harness.join(harness.server(), like=player)
    await elsewhere.slash("daily")
    await other.deal("* 5 A T", bet="100")
    table = await player.deal("* 5 T 2", bet="100")
    assert "Nothing has changed" in (await admin.press(await admin.slash("casino reset"), "Cancel")).text
    assert await other.balance() == 1150

    question = await admin.slash("casino reset")
    confirm = question.id_of("Reset economy")
    await admin.press(question, "Reset economy")
    assert "everyone has 1,000 chips. 1 open round was closed" in question.text
    assert [await person.balance() for person in (player, other, elsewhere)] == [1000, 1000, 1500]
    assert "Nobody is on this leaderboard yet" in (await player.slash("leaderboard", by="net")).text
    assert "was closed" in (await player.press(table, "Hint")).text
    await player.press(table, "Hit")
    assert "This round was closed" in table.text
    assert table.enabled == set()

    await other.slash("daily")
    assert "already ended" in (await admin.press_id(question, confirm)).text
    assert await other.balance() == 1500


async def test_server_commands_need_a_server_install(harness, channel, admin):
    def as_user_install(event, payload):
        payload["authorizing_integration_owners"] = {"1": str(admin.id)}

    harness.env.backend.subscribers.insert(0, as_user_install)
    for command in ("leaderboard", "casino reset"):
        assert "in a server that has added this bot" in (await admin.slash(command)).text
    await admin.slash("daily")
    assert await harness.in_dm(admin).balance() == 1500

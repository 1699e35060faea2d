"""The stand-in does what scenarios rely on, shown with the floor bot and with discord.py's own client."""

import asyncio
import io
import signal

import discord as library
import pytest
import yarl

from tests.wire import BotProcess, Crowd, Place, StandIn, Upload, until
from tests.wire.payloads import APPLICATION_ID, TOKEN

FLOOR = "benchmarks/floor_bot.py"


@pytest.fixture
async def discord():
    async with StandIn(guilds=2) as standin:
        standin.unhurry()
        yield standin


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, FLOOR, folder=tmp_path) as process:
        yield process


@pytest.fixture
async def client(discord, monkeypatch):
    """A two-shard client in this process, for the answers that the floor bot never gives."""
    monkeypatch.setattr(library.http.Route, "BASE", f"http://127.0.0.1:{discord.port}/0/api/v10")
    gateway = yarl.URL(f"ws://127.0.0.1:{discord.port}/0/gateway")
    monkeypatch.setattr(library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    discord.gateway.shards = 2
    async with library.AutoShardedClient(intents=library.Intents(guilds=True)) as client:
        client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
        await client.login(TOKEN)
        await client.http.bulk_upsert_global_commands(APPLICATION_ID, [{"name": "casino", "type": 1}])
        connection = asyncio.create_task(client.connect())
        await until(lambda: len(discord.gateway.connected()) == 2)
        yield client
    await connection


async def receive(client, act):
    """The task that a user's act runs in, and the interaction as the bot sees it."""
    task = asyncio.create_task(act)
    return task, await client.wait_for("interaction", timeout=30)


def buttons(**ids):
    view = library.ui.View()
    for label, custom_id in ids.items():
        view.add_item(library.ui.Button(label=label, custom_id=custom_id))
    return view


def form(label="Bet"):
    box = library.ui.Label(text=label, component=library.ui.TextInput(custom_id="bet", max_length=5))
    return library.ui.Modal(title="Change bet", custom_id="form").add_item(box)


@pytest.fixture
def player(discord):
    return discord.user("player")


@pytest.fixture
async def table(client, player):
    task, seen = await receive(client, player.slash("casino"))
    await seen.response.send_message("1", view=buttons(Hit="hit:1", Join="join"))
    return (await task).reply


def errors(discord):
    return [request.code for request in discord.requests if request.code]


async def test_a_table_is_played_in_every_kind_of_place(discord, bot):
    for place in (discord.guilds[1], Place.dm(), Place.user_install(forces_ephemeral=True)):
        player = discord.user("player", place)
        table = (await player.slash("deal", bet="10")).reply
        press = await player.press(table, "Hit")
        assert (press.callback, press.requests) == (7, 1)
        assert table.message.versions == [table, press.reply]
        assert table.ephemeral == place.forces_ephemeral
    assert "Traceback" not in bot.log


async def test_an_event_can_be_answered_only_once_and_only_in_time(discord, bot):
    await discord.user("player").slash("deal", copies=2)
    await until(lambda: errors(discord) == [40060])
    discord.deadline = 0
    late = await discord.user("other").slash("deal")
    await until(lambda: errors(discord) == [40060, 10062])
    assert not late.answered


async def test_faults_strike_before_or_after_the_request_takes_effect(discord, bot):
    player = discord.user("player")
    for kind in ("429", "5xx"):
        discord.faults.add("callback", kind, seconds=0.01)
        assert (await player.slash("deal")).requests == 2
    discord.faults.add("callback", "reset", after=True)
    assert (await player.slash("deal")).answered
    await until(lambda: "Connection reset" in bot.log)
    discord.deadline = 0.1
    discord.faults.add("callback", "stall", seconds=0.2)
    assert not (await player.slash("deal")).answered
    await until(lambda: errors(discord) == [10062])


async def test_events_missed_in_a_drop_are_replayed_and_a_fatal_close_ends_the_bot(discord, bot):
    await discord.user("player").slash("deal")
    discord.gateway.drop()
    assert (await discord.user("other").slash("deal")).answered
    assert (len(discord.gateway.identifies), len(discord.gateway.resumes)) == (1, 1)
    await discord.gateway.close(4004)
    assert await bot.wait() == 1


async def test_a_crowd_plays_on_through_a_restart_and_an_overlap(discord, bot, tmp_path):
    async with Crowd(discord, 10, mischief=0.2).playing() as tally:
        await until(lambda: tally.interactions > 50)
    assert (tally.unanswered, tally.refused) == (0, 0)

    await bot.restart()
    async with BotProcess(discord, FLOOR, folder=tmp_path) as second:
        discord.gateway.broadcast = True
        discord.requests.clear()
        await discord.user("player").press(discord.shown[0], "Stand")
        await until(lambda: len(discord.requests) == 2)
        assert {request.pid for request in discord.requests} == {bot.pid, second.pid}
        assert min(second.cpu_seconds, second.rss) > 0
        assert await second.stop() == -signal.SIGTERM


async def test_a_wrong_token_is_rejected(discord, tmp_path):
    bot = BotProcess(discord, FLOOR, folder=tmp_path, env={"DISCORD_TOKEN": "wrong"})
    assert await bot.run() == 1
    assert "LoginFailure" in bot.log


async def test_a_subcommand_arrives_on_its_shard_with_options_and_permissions(discord, client):
    admin, other = discord.user("admin", discord.guilds[1], admin=True), discord.user("other")
    task, seen = await receive(client, admin.slash("casino grant", player=other, chips=5))
    (grant,) = seen.data["options"]
    options = library.app_commands.Namespace(seen, seen.data["resolved"], grant["options"])
    assert (grant["name"], options.player.id, options.chips) == ("grant", other.id, 5)
    assert seen.permissions.manage_guild
    assert [session.sequence for session in discord.gateway.connected()] == [2, 3]
    await seen.response.send_message("Granted", file=library.File(io.BytesIO(b"png"), "table.png"))
    assert (await task).reply.files == {"table.png": b"png"}

    task, seen = await receive(client, admin.autocomplete("casino grant", chips="1"))
    await seen.response.autocomplete([library.app_commands.Choice(name="100", value="100")])
    assert (await task).choices == [{"name": "100", "value": "100"}]


@pytest.mark.parametrize("fill_first", [False, True])
async def test_a_follow_up_is_private_only_once_the_public_placeholder_is_filled(discord, client, fill_first):
    task, seen = await receive(client, discord.user("player").slash("casino"))
    await seen.response.defer()
    if fill_first:
        await seen.edit_original_response(content="Wait")
    await seen.followup.send("No", ephemeral=True)
    assert (await task).reply.ephemeral == fill_first


async def test_no_follow_up_is_taken_once_an_empty_placeholder_is_deleted(discord, client):
    task, seen = await receive(client, discord.user("player").slash("casino"))
    await seen.response.defer()
    await seen.delete_original_response()
    with pytest.raises(library.NotFound, match="10008"):
        await seen.followup.send("No")
    task.cancel()


async def test_a_deferred_press_edits_the_clicked_message_within_the_limits(client, player, table):
    task, seen = await receive(client, player.press(table, "Hit"))
    await seen.response.defer()
    with pytest.raises(library.HTTPException, match="50035"):
        await seen.edit_original_response(embed=library.Embed(title="x" * 257))
    await seen.edit_original_response(content="2")
    assert (await task).callback == 6
    assert [version.text for version in table.message.versions] == ["1", "2"]


async def test_emojis_are_kept(client):
    emoji = await client.create_application_emoji(name="ace", image=b"\x89PNG\r\n\x1a\n")
    assert await client.fetch_application_emojis() == [emoji]


async def test_a_click_is_tested_against_the_message_as_it_is_now(discord, client, player, table):
    task, seen = await receive(client, player.press(table, "Hit"))
    await seen.response.edit_message(content="2", view=buttons(Hit="hit:2", Join="join"))
    late = await player.press(table, "Hit")
    assert late.rejected
    assert late.token not in discord.interactions

    for label, raced, carried in ("Join", False, "2"), ("Join", True, "2"), ("Hit", True, "1"):
        task, seen = await receive(client, player.press(table, label, raced=raced))
        assert seen.message.content == carried
        await seen.response.send_message("Heard")
        assert not (await task).rejected
    table.message.deleted = True
    assert (await player.press(table, "Join")).rejected


@pytest.mark.parametrize("callback", [6, 7])
async def test_a_modal_opened_by_a_button_may_edit_its_message(client, player, table, callback):
    task, seen = await receive(client, player.press(table, "Join"))
    with pytest.raises(library.HTTPException, match="50035"):
        await seen.response.send_modal(form("x" * 46))
    await seen.response.send_modal(form())
    opened = await task
    with pytest.raises(ValueError, match="6 characters"):
        await player.submit(opened, "100000")

    task, seen = await receive(client, player.submit(opened, "250"))
    assert (seen.data["custom_id"], seen.message.id) == ("form", table.message.id)
    assert seen.data["components"][0]["component"]["value"] == "250"
    with pytest.raises(library.HTTPException, match="50035"):
        await seen.response.send_modal(form())
    if callback == 6:
        await seen.response.defer()
    await (seen.edit_original_response if callback == 6 else seen.response.edit_message)(content="2")
    assert ((await task).callback, table.message.latest.text) == (callback, "2")


async def test_a_modal_opened_by_a_command_has_no_message(client, player):
    task, seen = await receive(client, player.slash("casino"))
    await seen.response.send_modal(form())
    task, seen = await receive(client, player.submit(await task, "250"))
    assert seen.message is None
    with pytest.raises(library.HTTPException, match="50035"):
        await seen.response.defer()
    await seen.response.send_message("Noted")
    assert (await task).reply.text == "Noted"


async def test_a_token_edits_only_its_own_messages_until_it_expires(discord, client, player, table):
    _, refused = await receive(client, player.press(table, "Join"))
    await refused.response.send_message("No")
    with pytest.raises(library.NotFound, match="10008"):
        await refused.followup.edit_message(table.message.id, content="2")

    task, moved = await receive(client, player.press(table, "Hit"))
    await moved.response.defer()
    aside = await moved.followup.send("Aside")
    for message_id in (table.message.id, aside.id):
        await moved.followup.edit_message(message_id, content="2")
        assert discord.messages[message_id].latest.text == "2"
    await task
    discord.expire_tokens()
    with pytest.raises(library.HTTPException, match="50027"):
        await moved.followup.edit_message(table.message.id, content="3")


async def test_a_link_button_is_shown_but_never_reaches_the_bot(client, player):
    def link(length):
        return library.ui.View().add_item(library.ui.Button(label="Docs", url="https://".ljust(length, "x")))

    task, seen = await receive(client, player.slash("casino"))
    with pytest.raises(library.HTTPException, match="50035"):
        await seen.response.send_message(view=link(513))
    await seen.response.send_message(view=link(512))
    with pytest.raises(ValueError, match="a link"):
        await player.press((await task).reply, "Docs")


async def test_a_users_locale_and_file_reach_the_bot(discord, client):
    upload = Upload("saldos de março.csv", b"id,chips")
    task, seen = await receive(client, discord.user("admin", locale="pt-BR").slash("casino", file=upload))
    file = library.app_commands.Namespace(seen, seen.data["resolved"], seen.data["options"]).file
    assert (seen.locale.value, seen.guild_locale.value) == ("pt-BR", "en-US")
    assert (file.filename, await file.read(), file.size) == (*upload, 8)
    discord.uploads.clear()
    with pytest.raises(library.NotFound):
        await file.read()
    await seen.response.send_message("Gone")
    await task


async def test_translations_are_checked_and_returned_only_on_request(client):
    def command(**names):
        return [{"name": "deal", "type": 1, "options": [{"name": "bet", "name_localizations": names}]}]

    with pytest.raises(library.HTTPException, match="50035"):
        await client.http.bulk_upsert_global_commands(APPLICATION_ID, command(fr="La mise"))
    await client.http.bulk_upsert_global_commands(APPLICATION_ID, command(fr="mise", de="bet"))
    route = library.http.Route("GET", f"/applications/{APPLICATION_ID}/commands")
    [plain] = await client.http.request(route)
    [whole] = await client.http.request(route, params={"with_localizations": "true"})
    assert plain["options"] == [{"name": "bet"}]
    assert whole["options"] == command(fr="mise")[0]["options"]

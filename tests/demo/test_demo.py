"""The demo without a browser: typed lines, the list of commands, and the bot's timers."""

import asyncio
from pathlib import Path

import pytest
import simcord

from cogs.demo.page import replacements
from cogs.demo.running import demo_language
from cogs.demo.server import demo_server
from cogs.demo.typed_options import Mistyped, TypedOptions
from tests.harness.bot import BotHarness, Person, Shown
from tests.harness.entrants import play, podiums, rows
from tests.harness.stepped import stepped


@pytest.fixture
async def demo():
    async with demo_server() as demo:
        yield demo


def read(demo, name, line, language="en-US"):
    [command] = [each for each in demo.bot.tree.walk_commands() if each.qualified_name == name]
    return TypedOptions(demo.bot.voices.of(language), command, demo.players).read(line.split())


async def test_options_are_read_with_or_without_their_names(demo):
    second = demo.players[1]
    for name, line, options in [
        ("deal", "casino", {"table": "casino"}),
        ("deal", "bet 100", {"bet": "100"}),
        ("deal", "Bet: 1 000", {"bet": "1 000"}),
        ("deal", "1 000 Casino", {"bet": "1 000", "table": "casino"}),
        ("deal", "casino 100", {"bet": "100", "table": "casino"}),
        ("deal", "table casino bet all", {"bet": "all", "table": "casino"}),
        ("style", "private", {"private": True}),
        ("style", "private no", {"private": False}),
        ("style", "private TEXT", {"private": True, "style": "text"}),
        ("fair", "seed:clear", {"seed": "clear"}),
        ("fair", "clear", {"clear": True}),
        ("train", "weak spots casino", {"focus": "weak spots", "table": "casino"}),
        ("tournament", "3", {"hands": 3}),
        ("casino set", "decks 2 surrender off", {"decks": 2, "surrender": False}),
        ("casino ban", "@player two", {"player": second}),
    ]:
        assert read(demo, name, line) == options, line
    assert read(demo, "strategy", "table:klassisch", "de") == {"table": "classic"}
    assert read(demo, "strategy", "classic", "de") == {"table": "classic"}


async def test_a_mistyped_option_is_named_with_its_cure(demo):
    for name, line, words in [
        ("casino set", "decks:9", "`decks`, type 8 or less"),
        ("casino set", "decks:0", "`decks`, type 1 or more"),
        ("casino set", "decks:many", "`decks`, type a whole number"),
        ("casino set", "surrender:maybe", "`surrender`, type one of these: `true`, `false`"),
        ("casino set", "2", "has these options"),
        ("casino ban", "", "type one of these: `player one`"),
        ("casino import", "", "`file` is a file"),
        ("break", "", "needs a value for `days`"),
        ("deal", "bet", "needs a value for `bet`"),
        ("deal", "stake:5", "`bet:`, `table:`"),
        ("deal", "bet:5 bet:6", "`bet:`, `table:`"),
        ("style", "fancy", "`style`, type one of these: `emoji"),
        ("hit", "me", "with nothing after it"),
    ]:
        with pytest.raises(Mistyped) as mistyped:
            read(demo, name, line)
        assert words in str(mistyped.value), line


async def test_every_typed_line_is_answered_and_never_posted():
    async with demo_server(make_env=stepped) as demo:
        admin, second, _ = demo.players
        for player, line, answer, private in [
            (admin, "/deal 1 000", "1,000", False),
            (second, " /Deal Bet: 250 ", "250", False),
            (admin, "/casino grant player two 5", "Player Two", None),
            (admin, "/casino", "`/casino set`", True),
            (admin, "/hit me", "nothing after it", True),
            (admin, "/dael", "no command with that name", True),
            (admin, "/", "no command with that name", True),
            (second, "/casino set decks:2", "Choose Player One", True),
        ]:
            before = {person: demo.channel.history(viewer=person) for person in demo.players}
            reply = await player.send(demo.channel, line)
            for person in demo.players:
                new = demo.channel.history(viewer=person)[len(before[person]) :]
                assert all(message.author.bot for message in new)
                if person is player:
                    assert [message.id for message in new] == [reply.id]
                    assert answer in Shown(new[0]).text, line
                elif private:
                    assert new == []


async def test_an_event_goes_from_its_start_to_its_podium():
    async with demo_server(make_env=stepped) as demo:
        harness = BotHarness(demo.env, demo.bot.config.database_url)
        admin, *others = [Person(harness, actor, demo.channel) for actor in demo.players]

        async def typed(line):
            await admin.actor.send(demo.channel, line)
            return Shown(demo.channel.history(viewer=admin.actor)[-1])

        event = await typed("/casino event hours 1 hands 5")
        for person, results in zip((admin, *others), ("LLLLL", "WWWWW", "W"), strict=True):
            await play(person, event, results)
        await admin.press(await admin.press(await typed("/casino event"), "End now"), "End event")
        [podium] = podiums(demo.channel)
        assert rows(podium) == ["🥇 Player Two · 1,750", "🥈 Player Three · 1,110"]


async def test_a_press_waits_for_no_timer_and_no_task_of_the_bot(demo):
    loop, left_behind = asyncio.get_running_loop(), []

    async def on_interaction(_):
        left_behind.extend([loop.call_later(seconds, list) for seconds in (4, 30, 59, 120)])
        left_behind.append(asyncio.create_task(asyncio.Event().wait()))

    demo.bot.add_listener(on_interaction)
    for _ in range(2):
        await demo.players[0].send(demo.channel, "/help")
    assert len(left_behind) == 10
    assert not left_behind[-1].done()
    for each in left_behind:
        each.cancel()


async def test_the_players_and_their_list_of_commands_speak_the_demos_language():
    async with demo_server("de", stepped) as demo:
        await demo.players[2].send(demo.channel, "/deal 1.000")
        assert BotHarness(demo.env, demo.bot.config.database_url).sql("SELECT bet FROM rounds") == [(1000,)]
        listed = demo.env.backend.visible_commands(user_id=demo.players[0].id, channel_id=demo.channel.id)
        [deal] = [command for command in listed if command["name"] == "deal"]
        assert deal["description"] == deal["description_localizations"]["de"]
        assert {"name": "klassisch", "value": "classic"}.items() <= deal["options"][1]["choices"][0].items()


async def test_simcord_still_has_each_piece_that_the_page_replaces(demo):
    folder = Path(simcord.__file__).parent / "preview" / "static"
    for path, pieces in replacements(demo.bot.voices.of("en-US")).items():
        source = (folder / (path.strip("/") or "index.html")).read_text(encoding="utf-8")
        assert [piece for piece in pieces if piece not in source] == []


@pytest.mark.parametrize(
    ("typed", "language"),
    [("pt_br", "pt-BR"), ("PT", "pt-BR"), ("de-DE", "de"), ("ES-419", "es-419"), ("es", "es")],
)
def test_a_language_is_read_as_people_write_it(typed, language):
    assert demo_language(typed) == language

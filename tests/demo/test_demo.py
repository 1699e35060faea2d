import pytest

from cogs.demo.running import demo_language
from cogs.demo.server import demo_server
from tests.harness.bot import BotHarness, Shown


async def test_every_typed_line_is_answered_and_never_posted():
    async with demo_server() as demo:
        admin, second, third = demo.players
        for player, line, answer in [
            (admin, "/deal 1 000", "1,000"),
            (second, " /Deal Bet: 250 ", "250"),
            (third, "/deal 125 table:Casino", "125"),
            (admin, "/style TEXT", "Text cards"),
            (admin, "/casino set decks:2", "2"),
            (admin, "/casino grant @player two amount:5", "Player Two"),
            (admin, "/casino set decks:9", "got 9"),
            (admin, "/casino set decks:many", "`decks` must be a whole number"),
            (admin, "/casino set surrender:maybe", "`surrender` must be one of `true`"),
            (admin, "/casino", "`/casino set`"),
            (admin, "/casino grant", "requires option"),
            (admin, "/style fancy", "must be one of `emoji`"),
            (admin, "/deal stake:5", "takes `bet:`, `table:`"),
            (admin, "/hit me", "takes no options"),
            (admin, "/dael", "no such command"),
            (admin, "/", "no such command"),
            (second, "/casino", "for admins: switch to Player One"),
            (second, "/casino set decks:2", "for admins"),
        ]:
            before = {person: demo.channel.history(viewer=person) for person in demo.players}
            reply = await player.send(demo.channel, line)
            for person in demo.players:
                new = demo.channel.history(viewer=person)[len(before[person]) :]
                assert all(message.author.bot for message in new)
                if person is player:
                    assert [message.id for message in new] == [reply.id]
                    assert answer in Shown(new[0]).text, line
                elif "`" in answer:
                    assert new == []


async def test_the_demos_players_speak_its_language():
    async with demo_server("de") as demo:
        await demo.players[2].send(demo.channel, "/deal 1.000")
        assert BotHarness(demo.env, demo.bot.config.database_url).sql("SELECT bet FROM rounds") == [(1000,)]


@pytest.mark.parametrize(
    ("typed", "language"),
    [("pt_br", "pt-BR"), ("PT", "pt-BR"), ("de-DE", "de"), ("ES-419", "es-419"), ("es", "es")],
)
def test_a_language_is_read_as_people_write_it(typed, language):
    assert demo_language(typed) == language

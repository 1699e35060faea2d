import io
import json
import random
import zipfile

from blackjack.privacy.export import PAGE
from cogs.privacy import messages as privacy
from tests.harness.admins import erase, export, tables_naming
from tests.harness.friends import QUIET, bet_and_deal, dealt, started
from tests.support import ENGLISH

DAY = 24 * 3600


async def test_the_export_has_everything_but_secrets(harness, player):
    await player.deal("* 5 A T", bet="100")
    revealed = harness.last_seed
    await harness.in_dm(player).deal("* 5 T 2", bet="10")
    [(token,)] = harness.sql("SELECT token FROM rounds WHERE status = 'open'")
    [(next_seed,)] = harness.sql("SELECT next_seed FROM players")
    reply = await player.press(await player.slash("privacy"), "Export my data")
    raw = (await reply.file()).decode()
    data = json.loads(raw)
    in_play, finished = data["rounds"]
    assert reply.private
    assert [wallet["balance"] for wallet in data["wallets"]] == [990, 1150]
    assert [entry["amount"] for entry in data["ledger"]] == [1000, -10, 1000, -100, 250]
    assert (in_play["dealer"][:4], finished["server_seed"]) == ("?? 5", revealed)
    assert not any(secret in raw for secret in (harness.last_seed, next_seed, token))


async def test_the_export_has_a_players_seat_and_nobody_elses_seed(harness, player, other):
    table = await dealt(harness, [player, other], QUIET)
    for person, seed in ((player, "mine"), (other, "theirs")):
        await person.press(table, "Stand")
        await person.slash("fair", seed=seed)
    await player.answer_box(table, "Change bet", "30")
    await other.press(table, "Join")
    data = await export(other)
    assert [(each["shared"], each["player_seed"]) for each in data["rounds"]] == [
        (True, ""),
        (True, "theirs"),
    ]
    assert "mine" not in json.dumps(data)
    assert data["table_opened"] is None
    data = await export(player)
    [seat] = data["wallets"][0]["seats"]
    assert (seat["table"], seat["last_bet"], seat["tournament_chips"]) == (data["table_opened"], 30, None)


async def test_erasing_in_a_tournament_leaves_no_trace_and_the_others_play_on(harness, player, other, admin):
    table = await started([player, other, admin])
    await bet_and_deal(harness, table, {player: 100, other: 100, admin: 100}, QUIET + " 2345 2345")
    [seat] = (await export(player))["wallets"][0]["seats"]
    assert (seat["tournament_chips"], seat["tournament_hands_played"], seat["away"]) == (1000, 0, False)
    assert "erased" in (await erase(player)).text
    assert tables_naming(harness, player.id) == set()
    for person in (other, admin):
        await person.press(table, "Stand")
    assert "9 hands left" in table.text


async def test_a_long_export_misses_no_page(admin):
    for _ in range(PAGE):
        await admin.slash("casino grant", player=admin.actor, amount=1)
    data = json.loads(await (await admin.press(await admin.slash("privacy"), "Export my data")).file())
    assert [entry["balance"] for entry in data["ledger"]] == list(range(1000, 1001 + PAGE))
    assert [act["what"] for act in data["done_as_admin"]] == ["grant"] * PAGE


def test_an_export_too_large_for_discord_is_zipped_and_cut_up():
    data = random.Random(1).randbytes(2000).hex().encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("blackjack-data.json", data)
    for limit, parts in ((3000, 1), (1000, 3)):
        files = [message.file.data for message in privacy.export(ENGLISH, archive, limit)]
        assert (len(files), max(map(len, files)) <= limit) == (parts, True)
        assert zipfile.ZipFile(io.BytesIO(b"".join(files))).read("blackjack-data.json") == data


async def test_erasing_leaves_nothing_of_a_winner(harness, player, other, admin):
    table = await admin.deal("* 5 A T", bet="100")
    await admin.slash("casino grant", player=other.actor, amount=5)
    await harness.in_dm(admin).deal("* * 2 3")
    assert "erased" in (await erase(admin)).text
    assert tables_naming(harness, admin.id) == {"admin_log"}
    assert "no longer saved" in (await admin.press(table, "Deal")).text
    assert await other.balance() == 1005


async def test_the_note_of_an_erasure_is_exported_and_lapses(harness, channel, player):
    await player.deal("* 5 A T", bet="100")
    await erase(player)
    noted = {each["server"] for each in (await export(player))["recent_erasures"]}
    assert noted == {"personal", str(channel.guild.id)}
    for days, notes in ((29, 2), (1, 0)):
        harness.env.backend.advance_clock(days * DAY)
        await player.slash("help")
        assert len(harness.sql("SELECT * FROM erasures")) == notes


async def test_erasing_waits_for_a_staked_round(harness, player):
    question = await player.press(await player.slash("privacy"), "Erase my data")
    await harness.in_dm(player).deal("* 5 T 2", bet="100")
    assert "finish that round" in (await player.press(question, "Erase everything")).text
    assert "finish that round" in (await player.press(await player.slash("privacy"), "Erase my data")).text


async def test_erasing_farms_no_chips_and_its_mark_lapses(harness, player):
    await player.slash("daily")
    await player.deal("A T T 5", bet="1400")
    for _ in range(2):
        await erase(player)
        assert await player.balance() == 100
        assert "already claimed" in (await player.slash("daily")).text
    await erase(player)
    harness.env.backend.advance_clock(30 * DAY)
    await player.slash("help")
    assert harness.sql("SELECT * FROM erased") == []
    assert await player.balance() == 1000


async def take_break(person, days):
    return await person.press(await person.slash("break", days=days), "Start my break")


async def test_a_break_stops_betting_everywhere_but_not_the_open_round(harness, player):
    table = await player.deal("8 T T T", bet="100")
    await take_break(player, 7)
    deal = table.id_of("Deal")
    await player.press(table, "Stand")
    assert "Balance 1,100" in table.text
    assert "on a break" in (await player.press_id(table, deal)).text
    for elsewhere in (harness.in_dm(player), harness.join(harness.server(), like=player)):
        assert "on a break" in (await elsewhere.slash("deal", bet="10")).text
    assert "bet:" not in (await player.deal("* * A T")).text


async def test_a_break_cant_be_shortened_or_erased_and_then_ends(harness, player):
    await player.slash("break", days=300)
    await take_break(player, 7)
    await take_break(player, 1)
    await erase(player)
    harness.env.backend.advance_clock(7 * DAY - 1)
    assert "on a break" in (await player.slash("deal", bet="10")).text
    harness.env.backend.advance_clock(1)
    assert "Bet 10" in (await player.slash("deal", bet="10")).text

"""/casino import and /casino export, on both databases."""

import csv
import io

import pytest

from blackjack.db.queries.imports import _SWEPT
from blackjack.host import worker, worker_process
from blackjack.imports import balances, importing
from blackjack.imports.sheets.flaws import LARGEST_BALANCE, MOST_BYTES, MOST_ROWS, BadFile, Flaw
from blackjack.model import DAY, WalletId
from blackjack.wallet import seasons
from blackjack.wallet.caller import Caller
from cogs.imports import refusals
from tests.harness.admins import erase, now, reset, seconds
from tests.harness.bot import Shown
from tests.harness.mishaps import lose_the_answer_to
from tests.support import ENGLISH, cases
from tests.words.speakers import speak

on_both = pytest.mark.parametrize("harness_url", ["sqlite", "postgres"], indirect=True)
A, B = 412345678901234561, 512345678901234562
MANY = {A + n: 5_000 + n for n in range(30)}


@pytest.fixture
def small_batches(monkeypatch):
    """The first is applied by the press. The others wait for `run_on`."""
    monkeypatch.setattr(importing, "BATCH_ROWS", 10)
    monkeypatch.setattr(importing, "BATCH_SECONDS", 60)
    monkeypatch.setattr("cogs.imports.importer._GAP", 100)


async def run_on(harness, batches=5):
    for _ in range(batches):
        await harness.env.advance_time(100)


def table(holdings):
    return "user_id,balance\n" + "".join(f"{user_id},{balance}\n" for user_id, balance in holdings.items())


async def upload(admin, file, **options):
    data = file if isinstance(file, bytes) else (file if isinstance(file, str) else table(file)).encode()
    return await admin.slash("casino import", file=("balances.csv", data), **options)


async def bring_in(admin, file, **options):
    return await admin.press(await upload(admin, file, **options), "Import")


async def exported(admin):
    data = await (await admin.slash("casino export")).file()
    return {int(user[1:]): int(chips) for user, _, chips in list(csv.reader(io.StringIO(data.decode())))[1:]}


def stored(harness, admin):
    return dict(
        harness.sql(f"SELECT user_id, balance FROM wallets WHERE guild_id = {admin.channel.guild.id}")
    )


def count(harness, table):
    return harness.sql(f"SELECT count(*) FROM {table}")[0][0]


async def test_the_files_that_people_bring(harness):
    for case in cases("imports")["files"]:
        admin = harness.join(harness.server(), admin=True)
        data = case["text"].encode(case["encoding"])
        locale = case.get("locale", "en-US")
        speak(harness, locale, admin)
        shown = await upload(admin, data, divide_by=case.get("divide_by", 1))
        assert shown.private
        assert stored(harness, admin) == {}
        if case["balances"] is None:
            assert all(part in shown.text.lower() for part in case["cause"].split(": ")), case["what"]
            assert not shown.buttons
        else:
            assert locale != "ru" or all(name in shown.text for name in ("Иван", "Ольга"))
            await admin.press(shown, shown.rows[0][1])
            assert stored(harness, admin) == {int(n): chips for n, chips in case["balances"].items()}, case[
                "what"
            ]


@on_both
async def test_a_preview_says_what_import_then_does(harness, admin, player, other):
    await player.slash("daily")
    await other.slash("daily")
    file = f"id,name,coins\n{player.id},old name,250009\n{A},@everyone **x**,-5\n{B},b,Infinity\n"
    preview = await upload(admin, file, divide_by=10)
    assert preview.rows == [["Cancel", "Import"]]
    for part in (
        "2 players, with 25,000 chips in total",
        "the column coins",
        "divided by 10",
        "Largest balances\n25,000 · old name\n0 · \\@\u200beveryone \\*\\*x\\*\\*".replace("**", ""),
        "Skipped rows\nInfinite balance: 1 (row 4)",
        "Adjusted rows\nNegative balance, set to 0: 1 (row 3)",
    ):
        assert part in preview.text

    await harness.restart()
    assert (await admin.press(preview, "Import")).text == "✅ Imported the balances of 2 players."
    assert stored(harness, admin) == {player.id: 25_000, other.id: 1_500, A: 0}
    assert "25,000" in (board := (await other.slash("leaderboard")).text)
    assert "old name" not in board
    assert "25,000" in (await admin.slash("casino log")).text
    assert "+23,500" in (await player.slash("history")).text
    assert count(harness, "import_rows") == 0


@on_both
async def test_importing_twice_changes_nothing_more(harness, admin, player):
    preview = await upload(admin, {player.id: 700, A: 9})
    button = preview.id_of("Import")
    await admin.press(preview, "Import")
    await harness.deliver_again()
    entries = count(harness, "ledger")
    assert "2 players already had the same balance" in (await bring_in(admin, {player.id: 700, A: 9})).text
    assert count(harness, "ledger") == entries

    await player.slash("daily")
    await admin.press_id(preview, button)
    assert await player.balance() == 1_200
    assert count(harness, "admin_log") == 2


@on_both
async def test_a_preview_that_is_cancelled_replaced_or_old_is_gone(harness, admin):
    cancelled = await upload(admin, {A: 1})
    button = cancelled.id_of("Import")
    assert "Cancelled" in (await admin.press(cancelled, "Cancel")).text
    assert count(harness, "import_rows") == 0
    assert "expired" in (await admin.press_id(cancelled, button)).text

    replaced, old = await upload(admin, {A: 2}), await upload(admin, {B: 3})
    assert "replaced" in (await admin.press(replaced, "Import")).text
    assert harness.sql("SELECT user_id FROM import_rows") == [(B,)]

    await harness.env.advance_time(importing.KEPT)
    assert "expired" in (await admin.press(old, "Import")).text
    assert (count(harness, "import_rows"), count(harness, "imports"), count(harness, "wallets")) == (0, 0, 0)


@on_both
async def test_a_press_that_the_sweep_has_overtaken_imports_all_or_nothing(harness, admin):
    preview = await upload(admin, {A + n: 5 for n in range(_SWEPT + 1)})
    [(until,)] = harness.sql("SELECT expires FROM imports")
    harness.env.backend.advance_clock(until - 2 - now(harness))
    # As for a later press elsewhere, while this one waits for its server's lock.
    await harness.env.bot.store.write(importing.sweep, until)
    assert "expired" in (await admin.press(preview, "Import")).text
    assert stored(harness, admin) == {}


@pytest.mark.usefixtures("small_batches")
async def test_it_runs_to_its_end_though_its_confirmation_went_unconfirmed(harness, admin, monkeypatch):
    lose_the_answer_to(harness, monkeypatch, importing.confirm)
    assert "don't know if" in (await bring_in(admin, MANY)).text
    await run_on(harness)
    assert stored(harness, admin) == MANY


@on_both
async def test_the_largest_total_that_a_file_can_have_is_stored(harness, admin):
    caller = Caller(1, WalletId(admin.id, admin.channel.guild.id), "admin", now(harness))
    most = MOST_ROWS * LARGEST_BALANCE
    await harness.env.bot.store.write(importing.open_preview, caller, MOST_ROWS, most)
    assert harness.sql("SELECT chips FROM imports") == [(most,)]


async def test_only_this_servers_admins_may(harness, admin, player):
    # As when a server has opened the command to everyone.
    harness.env.backend.commands[None]["casino", 1]["default_member_permissions"] = None
    assert "Manage Server" in (await upload(player, {A: 1})).text
    assert "Manage Server" in (await player.slash("casino export")).text

    preview = await upload(admin, {A: 1})
    stranger = harness.join(harness.server(), admin=True)
    theirs = await upload(stranger, {B: 2})
    public = await player.slash("deal")
    for verb in ("import", "cancel_import", "watch_import"):
        button = preview.id_of("Import").replace("import", verb)
        assert "Manage Server" in (await player.press_id(public, button)).text
        assert "expired" in (await stranger.press_id(theirs, button)).text
    await admin.press(preview, "Import")
    assert stored(harness, admin)[A] == 1


@on_both
@pytest.mark.usefixtures("small_batches")
async def test_it_shows_its_progress_and_lets_others_play(harness, admin, player):
    shown = await bring_in(admin, MANY)
    assert "10 of 30" in shown.text
    assert "1,500" in (await player.slash("daily")).text
    await run_on(harness, 1)
    assert "20 of 30" in shown.text

    second = await upload(admin, {A: 1})
    assert "Another import is running" in second.text
    assert "20 of 30" in (await admin.press(second, "Refresh")).text
    await run_on(harness)
    assert (second.text, second.buttons) == ("✅ Imported the balances of 30 players.", {})
    assert stored(harness, admin) == MANY | {player.id: 1_500}


@on_both
@pytest.mark.usefixtures("small_batches")
async def test_it_runs_to_its_end_after_a_long_outage_and_can_be_asked_about(harness, admin, monkeypatch):
    monkeypatch.setattr("cogs.imports.importer._GAP", 10**6)
    preview = await upload(admin, MANY)
    cancel = preview.id_of("Cancel")
    shown = await admin.press(preview, "Import")
    await harness.env.advance_time(2 * importing.KEPT)
    monkeypatch.setattr("cogs.imports.importer._GAP", 100)
    await admin.slash("privacy")  # Any request sweeps.
    await harness.restart()
    await run_on(harness)
    assert stored(harness, admin) == MANY
    assert "10 of 30" in shown.text
    assert "Imported the balances of 30" in (await admin.press(shown, "Refresh")).text
    assert "Imported the balances of 30" in (await admin.press_id(shown, cancel)).text


@on_both
@pytest.mark.usefixtures("small_batches")
async def test_a_reset_takes_the_whole_import_with_it(harness, admin):
    shown = await bring_in(admin, MANY)
    asked = await admin.slash("casino reset")
    await admin.press(asked, asked.rows[0][1])
    await run_on(harness)
    assert "The season ended during this import" in shown.text
    assert set((await exported(admin)).values()) == {1_000}

    await bring_in(admin, MANY)
    await run_on(harness)
    assert await exported(admin) == MANY


@on_both
async def test_an_open_round_and_a_ban_are_left_alone(harness, admin, player, other):
    hand = await player.deal("T 7 T T", bet="100")
    await admin.slash("casino ban", player=other.actor)
    await bring_in(admin, {player.id: 50, other.id: 9_000})
    assert await exported(admin) == {player.id: 50, other.id: 9_000}
    await player.press(hand, "Stand")
    assert await player.balance() == 250
    assert not (await other.slash("deal", bet="100")).buttons


@on_both
async def test_a_player_who_erases_their_data_is_not_brought_back(harness, admin, player, other):
    await player.slash("daily")
    await erase(player)
    preview = await upload(admin, f"id,name,balance\n{player.id},one,5\n{other.id},two,6\n{A},three,7")
    assert "recently erased their data: 1 (row 2)" in preview.text

    data = await (await other.press(await other.slash("privacy"), "Export my data")).file()
    assert b'"name": "two", "balance": 6' in data
    await erase(other)
    assert harness.sql("SELECT user_id FROM import_rows") == [(A,)]
    assert "1 player" in (await admin.press(preview, "Import")).text
    assert stored(harness, admin) == {A: 7}


async def test_for_30_days_that_holds_for_a_winner_too_and_across_a_reset(harness, admin, player):
    await player.deal("* 5 A T", bet="100")
    await erase(player)
    await reset(admin)
    elsewhere = harness.join(harness.server(), admin=True)
    await bring_in(elsewhere, {player.id: 5})
    assert stored(harness, elsewhere) == {player.id: 5}
    for days, wallets in ((29, {A: 7}), (1, {player.id: 5, A: 7})):
        harness.env.backend.advance_clock(days * DAY)
        await bring_in(admin, {player.id: 5, A: 7})
        assert stored(harness, admin) == wallets


async def test_nor_is_one_who_erased_it_while_the_file_was_being_read(harness, channel, admin):
    preview = await upload(admin, {A: 5, B: 6})
    harness.sql(f"INSERT INTO erasures VALUES ({B}, {channel.guild.id}, {2**40})")
    await admin.press(preview, "Import")
    assert stored(harness, admin) == {A: 5}


@on_both
async def test_an_export_moves_a_server_exactly(harness, channel, admin, monkeypatch):
    monkeypatch.setattr(balances, "PAGE", 2)
    assert "nothing to export" in (await admin.slash("casino export")).text
    names = ['=HYPERLINK("x")', "a;=1+1", "007", "Zoë, 🔥", "'quoted"]
    for name in names:
        await harness.join(channel, name).slash("daily")
    await harness.join(harness.server(), "elsewhere").slash("daily")
    await bring_in(admin, {A: 1_234_567_890_123})
    shown = await admin.slash("casino export")
    data = await shown.file()
    assert shown.private
    assert "6 players" in shown.text
    assert f"'{A},,'1234567890123\r\n".encode() in data

    new = harness.join(harness.server(), admin=True)
    await bring_in(new, data)
    query = "SELECT user_id, display_name, balance FROM wallets WHERE guild_id = {} ORDER BY 1"
    moved = harness.sql(query.format(new.channel.guild.id))
    assert moved == harness.sql(query.format(channel.guild.id))
    assert {name for _, name, _ in moved} == {*names, ""}


async def test_an_export_is_all_of_one_season(harness, channel, admin, monkeypatch):
    monkeypatch.setattr(balances, "PAGE", 10)
    await admin.slash("casino set", season="monthly")
    await bring_in(admin, MANY)
    await harness.env.advance_time(1)
    store, guild_id = harness.env.bot.store, channel.guild.id
    read = store.read

    async def read_then_end_the_month(*args):
        found = await read(*args)
        await store.write(seasons.end_if_due, guild_id, seconds(2026, 2, 1))
        return found

    monkeypatch.setattr(store, "read", read_then_end_the_month)
    assert await exported(admin) == dict.fromkeys(MANY, 1_000)


async def test_an_export_too_long_to_import_comes_in_parts(harness, admin, monkeypatch):
    monkeypatch.setattr(balances, "PAGE", 10)
    monkeypatch.setattr(balances, "MOST_ROWS", 20)
    await bring_in(admin, MANY)
    await harness.env.advance_time(1)
    result = await admin.actor.slash(admin.channel, "casino export")
    parts = [Shown(message) for message in (result.response, *result.followups)]
    assert ["in the next file" in part.text for part in parts] == [True, False]

    new = harness.join(harness.server(), admin=True)
    for part in parts:
        await bring_in(new, await part.file())
        await harness.env.advance_time(1)
    assert stored(harness, new) == MANY


async def test_a_file_past_the_limit_is_not_even_fetched(harness, admin, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "larger than 10 MB" in (await upload(admin, bytes(MOST_BYTES + 1))).text


async def test_a_file_gets_longer_than_a_picture_would(admin, monkeypatch):
    monkeypatch.setattr(worker_process, "STALL_LIMIT", 0.001)
    monkeypatch.setattr(worker, "PATIENCE", 0.001)
    monkeypatch.setattr(admin.harness.env.bot.workers.files, "leeway", 60_000)
    assert "Import" in (await upload(admin, MANY)).buttons


async def test_a_servers_admins_share_one_allowance(harness, channel, admin):
    colleague = harness.join(channel, "colleague", admin=True)
    for use in (lambda who: who.slash("casino export"), lambda who: upload(who, "")):
        answers = [(await use(who)).text for who in [admin] * 10 + [colleague]]
        assert "That was too fast" not in answers[1]
        assert "That was too fast" in answers[-1]


@pytest.mark.parametrize("flaw", Flaw)
def test_every_flaw_has_words_and_a_cell_stays_text(flaw):
    cell = "@everyone [x](https://a.example)\n" * 999
    text = refusals.explain(ENGLISH, BadFile(flaw, 1234, cell, 2, (cell,) * 250)).text
    assert text.endswith("Nothing has changed.")
    assert len(text) < 1_200
    assert not any(part in text for part in ("@everyone", "[x](", "https://", "1,234"))
    assert text.count("\n") <= 2

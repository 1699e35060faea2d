"""What an admin is asked and told, and what an import leaves on the boards."""

import json
import tempfile

from blackjack.imports import importing
from tests.harness.admins import board, reset, seconds
from tests.imports.files import A, B, C
from tests.imports.test_imports import bring_in, count, on_both, stored, upload


def look_ups(harness):
    return len(harness.requests("GET", "/members/"))


async def test_the_admin_answers_with_the_column_and_never_edits_the_file(harness, admin):
    file = json.dumps({A: {"balance": 5, "bank": 20, "xp": 7}})
    asked = await upload(admin, file)
    assert ("set `column` to one of these: balance, bank." in asked.text, asked.buttons) == (True, {})
    assert "no column called bnak" in (await upload(admin, file, column="bnak")).text
    preview = await upload(admin, file, column="Balance+bank")
    assert "the sum of these columns: balance + bank" in preview.text
    await admin.press(preview, "Import")
    assert stored(harness, admin) == {A: 25}


async def test_a_file_of_several_servers_gives_this_ones_balances(harness, channel, admin):
    assert "none for this server" in (await upload(admin, json.dumps({C: {A: 1}, C + 1: {B: 2}}))).text
    assert "from another server" in (await upload(admin, json.dumps({C: {A: 1}}))).text
    preview = await upload(admin, json.dumps({C: {A: 1, B: 2}, channel.guild.id: {A: 3}}))
    assert "Not from this server: 2" in preview.text
    assert "another server" not in preview.text
    await admin.press(preview, "Import")
    assert stored(harness, admin) == {A: 3}


async def test_the_preview_says_when_a_monthly_season_will_undo_it(admin):
    assert "season" not in (await upload(admin, {A: 5})).text
    await admin.slash("casino set", season="monthly")
    assert f"starting chips on <t:{seconds(2026, 2, 1)}:f>" in (await upload(admin, {A: 5})).text


async def test_no_upload_stays_on_the_disk(admin, monkeypatch, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert (await upload(admin, {A: 5})).buttons
    assert not (await upload(admin, {A: "lots"})).buttons
    assert list(folder.iterdir()) == []


@on_both
async def test_imports_add_only_so_many_wallets_to_a_server(harness, admin, player, monkeypatch):
    monkeypatch.setattr(importing, "MOST_WALLETS", 3)
    await bring_in(harness.join(harness.server(), admin=True), {A: 1, B: 1, C: 1})
    await bring_in(admin, {A: 1, B: 1})
    refused = await upload(admin, {A: 2, C: 2, C + 1: 2})
    assert "would have 4 players. The limit for an import is 3 players." in refused.text
    assert (refused.buttons, count(harness, "import_rows")) == ({}, 0)

    await bring_in(admin, {A: 2, B: 2, C: 2})
    await player.slash("daily")
    await bring_in(admin, {A: 3, player.id: 3})
    assert stored(harness, admin) == {A: 3, B: 2, C: 2, player.id: 3}


@on_both
async def test_a_player_at_exactly_the_starting_chips_is_ranked_once_and_for_all(harness, admin, player):
    for _ in range(2):
        await bring_in(admin, {player.id: 1_000})
        assert count(harness, "ledger") == 2
    await admin.slash("casino grant", player=player.actor, amount=5)
    await admin.slash("casino take", player=player.actor, amount=5)
    assert await board(admin) == ["🥇 player · 1,000"]


@on_both
async def test_names_are_asked_for_once_and_only_for_rows_that_are_shown(harness, channel, admin):
    members = [harness.join(channel, f"m{n}") for n in range(11)]
    left = harness.env.create_user("gone")
    await bring_in(admin, {each.id: 900 - n for n, each in enumerate([left, *members])} | {A: 1})
    assert look_ups(harness) == 10
    shown = await admin.slash("leaderboard")
    assert "🥇 gone · 900\n🥈 m0 · 899" in shown.text
    assert "11. m9 · 890\n12. m10 · 889\n13. Player · 1" in (await admin.press(shown, "Next")).text

    await admin.press(await admin.press(shown, "Previous"), "Next")
    assert look_ups(harness) == 13
    await harness.restart()
    assert (await board(admin))[0] == "🥇 gone · 900"
    assert look_ups(harness) == 13


async def test_a_failed_look_up_is_tried_again_for_the_podium(harness, admin, player):
    harness.env.inject_error("GET", "/guilds/*/members/*", status=403)
    await bring_in(admin, {player.id: 9_000})
    assert await board(admin) == ["🥇 Player · 9,000"]
    await harness.env.advance_time(60)
    _, [podium] = await reset(admin)
    assert "🥇 player · 9,000" in podium.text

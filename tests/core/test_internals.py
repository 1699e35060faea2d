"""What `cogs/core/internals.py` counts on. A failure here means that discord.py has moved it."""

import re

import discord
import pytest

from blackjack.model import Handle
from cogs.core import internals, outgoing
from cogs.core.buttons import Button, Cancel, Modal
from cogs.core.handles import edit_by_handle
from cogs.core.message import File, Message
from tests.support import ROOT

PRIVATE_PARTS = re.compile(
    r"\b(?!self\b)\w+\._(?!replace\()[a-zA-Z]|\.http\b|discord\.(webhook|state|gateway)|to_components|to_dict\(|"
    r"get_translated_payload|CooldownMapping|VoiceClient"
)


def test_only_the_adapter_touches_private_parts():
    found = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "cogs").rglob("*.py")
        if "demo" not in path.parts and PRIVATE_PARTS.search(path.read_text("utf-8"))
    }
    assert found == {"cogs/core/internals.py"}


def test_discord_py_is_pinned_to_the_minor_version_that_these_tests_ran_on():
    major, minor = discord.version_info[:2]
    assert re.search(
        rf"^discord\.py>=.*,<{major}\.{minor + 1}$", (ROOT / "requirements.txt").read_text(), re.M
    )


async def test_no_reply_leaves_anything_in_the_view_store(harness, player):
    table = await player.deal("* 5 A T", bet="100")
    await player.slash("deal")
    for command in ("stats", "history", "privacy"):
        assert (await player.slash(command)).buttons
    assert table.buttons
    store = harness.env.bot._connection._view_store
    assert not any((store._views, store._synced_message_views, store._modals))


async def test_a_box_is_not_kept_either():
    form = outgoing.modal(Modal("Title", "Label", Cancel(), 40))
    assert form.is_finished()
    [label] = form.to_dict()["components"]
    assert (label["label"], label["component"]["max_length"]) == ("Label", 40)


@pytest.mark.parametrize("by_id", [False, True])
async def test_a_message_is_edited_through_a_token_alone(harness, player, by_id):
    shown = await player.slash("help")
    message = Message("@everyone", rows=[[Button("New", Cancel())]], file=File("a.txt", b"text"))
    message_id = shown.message.id if by_id else None
    assert await edit_by_handle(harness.env.bot, Handle(harness.last_event["token"], 0, message_id), message)
    assert (shown.text, shown.rows, await shown.file()) == ("@everyone", [["New"]], b"text")
    assert harness.requests("PATCH")[-1].json["allowed_mentions"] == {"parse": []}


async def test_a_press_is_answered_without_pinging_or_asking_for_the_message_back(harness, player):
    table = await player.deal("* * 2 3 2")
    await player.press(table, "Hit")
    answer = harness.requests("POST", "/callback")[-1]
    assert (answer.json["type"], answer.json["data"]["allowed_mentions"]) == (7, {"parse": []})
    assert not answer.params
    assert "You: 7" in table.text


async def test_commands_are_read_raw_with_their_translations(harness):
    bot = harness.env.bot
    theirs, ours = (
        await internals.registered_commands(bot, None),
        await internals.commands_to_register(bot.tree, None),
    )
    assert sorted(command["name"] for command in theirs) == sorted(command["name"] for command in ours)
    assert all("contexts" in command for command in theirs)

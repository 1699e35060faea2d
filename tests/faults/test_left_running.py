"""The released versions, taken from git and left running while this one upgrades their database."""

import asyncio
import io
import re
import subprocess
import tarfile
from contextlib import closing

import pytest

from blackjack.db.opening import locate, open_database
from blackjack.db.schema import metadata
from blackjack.host.backups import audit_unchanged
from tests.faults.stored import on
from tests.support import ROOT
from tests.wire import BotProcess, until
from tests.wire.users import ATTACHMENT, OPTION_TYPES, SUBCOMMAND, USER, Upload

RELEASES = {"1.0": ("026c88a", "0001"), "1.1": ("359af61", "0002")}
APOLOGY = re.compile(r"went wrong|can't reach")
# These need no stored data: the rules of the game, the policy, and a question.
FIXED = re.compile(r"/help|/privacy|bj:cancel$|bj:change_bet")


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("it needs a clone with the project's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def everything(url):
    with closing(locate(url)) as backend, backend.connect(backend.begin_read) as connection:
        return {name: set(connection.execute(table.select())) for name, table in metadata.tables.items()}


def commands_of(discord, someone):
    """Each as its name and the options that it requires."""
    upload = Upload("chips.csv", f"user_id,balance\n{someone.id},777\n".encode())
    values = {USER: someone, ATTACHMENT: upload, OPTION_TYPES[int]: 5, OPTION_TYPES[str]: "text"}
    for command in discord.commands[None]:
        options = command.get("options") or []
        parts = [each for each in options if each["type"] == SUBCOMMAND]
        for name, each in [(f"{command['name']} {p['name']}", p) for p in parts] or [
            (command["name"], command)
        ]:
            required = [option for option in each.get("options") or [] if option.get("required")]
            yield name, {option["name"]: values[option["type"]] for option in required}


async def leave_things_open(discord, commands, first, second):
    """Returns the messages that have buttons, each with someone who may press them."""
    for user in (first, second):
        while "Stand" in (table := (await user.slash("deal", bet="10")).reply).enabled or (
            "No insurance" in table.enabled
        ):
            await user.press(table, "Stand" if "Stand" in table.enabled else "No insurance")
    shown = [(second, table)]
    for name in ("history", "leaderboard", "privacy", "train", "challenge", "break", "casino reset"):
        if name in commands:
            shown.append((first, (await first.slash(name, **commands[name])).reply))
    if "casino import" in commands:
        asked = await first.slash("casino import", **commands["casino import"])
        await until(lambda: "Import" in asked.reply.buttons)
        shown.append((first, asked.reply))
    while "Hit" not in (table := (await first.slash("deal")).reply).enabled:
        pass
    shown.append((first, table))
    if "table" in commands:
        host, friend = discord.user("host"), discord.user("friend")
        message = (await host.slash("table", bet="10", seconds=10)).reply.message
        while not {"Stand", "No insurance"} & set(message.latest.enabled):
            for user, label in ((friend, "Join"), (host, "Join"), (host, "Deal")):
                if label in message.latest.enabled:
                    await user.press(message.latest, label, shared=True)
        shown.append((host, message.latest))
    return shown


@on("sqlite", "postgres")
@pytest.mark.parametrize("version", RELEASES)
async def test_it_can_change_nothing_and_show_nothing(discord, url, records, tmp_path, version):
    commit, revision = RELEASES[version]
    check_out(commit, tmp_path / "old")
    first, second = (discord.user(name, admin=True) for name in ("first", "second"))

    async with BotProcess(
        discord, tmp_path / "old/bot.py", folder=tmp_path, env={"DATABASE_URL": url}
    ) as old:
        assert records.column("SELECT * FROM alembic_version") == [revision]
        commands = dict(commands_of(discord, first))
        shown = await leave_things_open(discord, commands, first, second)

        (await asyncio.to_thread(open_database, url)).close()
        stored, seen = everything(url), {id(each) for each in discord.shown}
        discord.deadline = discord.patience = 8  # Version 1.0 leaves a deferred /deal with no answer.
        acts = [(f"/{name}", second.slash(name, **options)) for name, options in commands.items()]
        acts += [
            (snapshot.buttons[label]["custom_id"], user.press(snapshot, label, raced=True))
            for user, snapshot in shown
            for label in snapshot.enabled
        ]
        done = zip([name for name, _ in acts], await asyncio.gather(*(act for _, act in acts)), strict=True)
        if stored["tables"]:
            await until(lambda: "Couldn't run the clock" in old.log or everything(url) != stored, seconds=60)

        assert old.running
        assert everything(url) == stored
    fixed = {id(each) for name, act in done if FIXED.match(name) for each in act.shown}
    since = [each for each in discord.shown if id(each) not in seen | fixed]
    assert [each.text for each in since if not APOLOGY.search(each.text) or each.files] == []
    assert len(since) > 20
    assert audit_unchanged(url).problems == []

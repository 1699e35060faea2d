"""Every screen in every language: no English bypasses the catalogue, and Discord takes them all."""

import re
from dataclasses import fields, is_dataclass
from decimal import Decimal

import discord
import polib
import pytest
from discord import app_commands

from blackjack import refusals as no
from blackjack.game.view import Action
from blackjack.imports.refusals import ImportRunning
from blackjack.imports.sheets.flaws import BadFile, Flaw
from blackjack.model import Import, ImportStage
from cogs.core import refusals
from cogs.core.voice import Voices
from cogs.runtime.build import COGS
from tests.support import ENGLISH
from tests.wire import limits
from tests.words import extract
from tests.words.speakers import speak, use_catalogues
from tests.words.tour import Tour

PSEUDO = "uk"
LOCALES = {path.name: locale.value for locale in discord.Locale if (path := Voices().file_of(locale.value))}
_KEPT = r"\{\w+\}|`[^`]*`|/(?:casino )?[a-z]+"
# Code, commands, times, hashes and cards.
_NOT_WORDS = re.compile(rf"</[a-z ]+:\d+>|{_KEPT}|<t:\d+:\w>|\b[0-9a-f]{{32,64}}\b|\b[JQKA]\b")
_READ = {"content", "title", "description", "name", "value", "text", "label", "placeholder"}


def disguise(text):
    """In full-width letters, which nothing else writes."""
    return re.sub(f"({_KEPT})|[A-Za-z]", lambda match: match[1] or chr(ord(match[0]) + 0xFEE0), text)


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    po = polib.pofile(str(extract.template()))
    po.metadata["X-Language-Name"] = disguise("Pseudo")
    for entry in po:
        entry.msgstr = disguise(entry.msgid)
        entry.msgstr_plural = entry.msgstr_plural and {0: entry.msgstr, 1: disguise(entry.msgid_plural)}
    po.save(str(tmp_path / f"{PSEUDO}.po"))
    use_catalogues(monkeypatch, tmp_path)


def texts(node):
    if isinstance(node, list):
        return [text for each in node for text in texts(each)]
    if isinstance(node, dict):
        own = [value for key, value in node.items() if key in _READ and isinstance(value, str)]
        return own + texts(list(node.values()))
    return []


def in_english(texts):
    return sorted({text for text in texts if re.search("[A-Za-z]", _NOT_WORDS.sub("", text))})


def sent(harness):
    """Each message, box and list of suggestions."""
    bodies = [r.json for r in harness.requests() if r.json and re.search("/(interactions|webhooks)/", r.path)]
    return [data for body in bodies if (data := body.get("data", body)) and texts(data)]


def commands(harness):
    return harness.requests("PUT", "/commands")[-1].json


def nodes(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from nodes(child)


def every_refusal(kind=no.Refusal):
    for each in kind.__subclasses__():
        yield from every_refusal(each)
    if kind is BadFile:
        yield from (BadFile(flaw, 3, "12", 2) for flaw in Flaw)
    elif kind is ImportRunning:
        job = dict.fromkeys(Import.__annotations__, 5) | {"stage": ImportStage.RUNNING}
        yield ImportRunning(Import(**job))
    elif kind not in (no.Refusal, no.DeadEnd):
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else []
        for number, moves in ((0, {Action.DECLINE_INSURANCE}), (21, {Action.HIT, Action.STAND})):
            special = {"action": Action.SPLIT, "allowed": moves, "readings": (Decimal("1.5"), Decimal(1500))}
            yield kind(*(special.get(name, 10 if name == "min_bet" else number) for name in names))


def refusal_texts(say):
    messages = [refusals.explain(say, refusal, [cog.explain for cog in COGS]) for refusal in every_refusal()]
    messages += [
        words(say)
        for words in (refusals.our_fault, refusals.not_shown, refusals.already_done, refusals.unconfirmed)
    ]
    return [message.text for message in messages] + [b.label for m in messages for row in m.rows for b in row]


def test_every_refusal_is_explained_in_whole_sentences():
    texts = [refusals.explain(ENGLISH, each, [cog.explain for cog in COGS]).text for each in every_refusal()]
    assert [text for text in texts if not text.endswith(".")] == []


async def test_no_english_bypasses_the_catalogue(pseudo, harness, caplog):
    speak(harness, PSEUDO)
    tour, bot = Tour(harness), harness.env.bot
    await tour.walk()
    assert "Unknown button" not in caplog.text
    controls = {verb: found.control for verb, (found, _) in bot._router._routes.items()}
    assert set(controls.values()) - {controls[verb] for verb in tour.verbs} == set()
    runnable = {
        each.qualified_name for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    assert runnable - tour.commands == set()

    read = texts(sent(harness))
    for sample in ("A blackjack table.", "Your bet", "chips"):  # alt text, a box and a suggestion
        assert any(disguise(sample) in text for text in read)
    assert in_english(read + refusal_texts(bot.voices.of(PSEUDO))) == []

    listed = [
        node.get(f"{key}_localizations", {}).get(PSEUDO, node[key])
        for command in commands(harness)
        for node in nodes(command)
        for key in ["description" if "description" in node else "name"]
    ]
    assert in_english(listed) == ["English"]


@pytest.mark.parametrize("file", sorted(LOCALES))
async def test_discord_takes_every_screen(harness, file):
    speak(harness, LOCALES[file])
    await Tour(harness).walk()
    for data in sent(harness):
        if "choices" in data:
            limits.check_choices(data["choices"])
        elif "custom_id" in data:
            limits.check_modal(data)
        else:
            parts = {part: data.get(part) or [] for part in ("content", "embeds", "components")}
            limits.check_message(parts | {"attachments": [{"size": 0}] * len(data.get("attachments") or ())})
    assert max(map(len, refusal_texts(harness.env.bot.voices.of(LOCALES[file])))) <= 2_000


async def test_discord_takes_the_commands_in_all_languages(harness):
    def longest(node, key):
        return max(map(len, [str(node.get(key, "")), *node.get(f"{key}_localizations", {}).values()]))

    for command in commands(harness):
        limits.check_command(command)
        size = sum(longest(node, key) for node in nodes(command) for key in ("name", "description", "value"))
        assert size <= 8_000, command["name"]
        assert not any(node.get("name_localizations") for node in nodes(command) if "description" in node)

"""What can be wrong with a translation, short of its meaning."""

import re

import discord

from blackjack.model import ServerSettings
from blackjack.refusals import Refusal
from blackjack.wallet.bets import read_bet
from cogs.core import catalogue
from tests.words.extract import plural_count

_KEPT = {
    "code in backticks": lambda text: sorted(re.findall(r"`[^`]*`?", text)),
    "commands": lambda text: sorted(re.findall(r"(?<!\w)/(?:casino )?\w+", text)),
    "marks for bold": lambda text: text.count("*"),
    "lines": lambda text: text.count("\n") + 1,
}
_SUGGESTION = "{n} chip"
_BET_EXAMPLES = re.compile(r"100\W.*half\W+or\W+all")


def faults(po):
    entries = po.translated_entries()
    buttons = {entry.msgid: entry.msgstr for entry in entries if entry.msgctxt in ("button", "move")}
    return [
        f"{fault}\n    in {entry.msgid!r}"
        for entry in entries
        for fault in dict.fromkeys(_of(entry, po, buttons))
    ]


def _of(entry, po, buttons):
    if flaw := catalogue.flaw(entry):
        yield flaw
    if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(plural_count(po))):
        yield f"it needs {plural_count(po)} plural forms"
    for text in catalogue.forms(entry):
        if _BET_EXAMPLES.search(entry.msgid):
            yield from _unreadable_bets(_examples(text), po)
            continue
        if entry.msgid == _SUGGESTION:
            yield from _unreadable_bets([text.replace("{n}", "100")], po)
        for what, find in _KEPT.items():
            if find(text) != find(entry.msgid):
                yield f"its {what} must be as in English: {find(entry.msgid)}"
        for name in re.findall(r"\*\*(.+?)\*\*", entry.msgid):
            if name in buttons and f"**{buttons[name]}**" not in text:
                yield f"it must name the button as **{buttons[name]}**"


def _examples(text):
    """They run from 100 to the end, with commas between them and a word for "or" before the last."""
    *examples, last_two = text[text.find("100") :].replace("`", "").rstrip(".").split(", ")
    return examples + re.split(r" \w+ ", last_two, maxsplit=1)


def _unreadable_bets(examples, po):
    language = po.metadata["Language"].replace("_", "-")
    for locale in (each.value for each in discord.Locale):
        for example in examples if language in (locale, locale.partition("-")[0]) else ():
            try:
                read_bet(example, 5_000, ServerSettings(), locale)
            except Refusal:
                yield f"the bot can't read {example!r} as a bet in {locale}"

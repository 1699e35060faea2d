"""Renews the template in cogs/locales from the source, and merges it into the catalogues.

`python -m tests.words.extract` does every catalogue. Given languages, as in `de pt-BR`, it does only those,
and begins any that is new.
"""

import ast
import asyncio
import difflib
import gettext
import re
import sys
from functools import cache
from itertools import takewhile

import babel
import discord
import polib
from babel.messages.plurals import get_plural
from discord import app_commands

from blackjack.host.settings import Config
from cogs.core import catalogue
from cogs.core.voice import CATALOGUES
from cogs.runtime.build import build_onlooker
from tests.support import ROOT

TEMPLATE = CATALOGUES / "template.pot"
_WIDTH = 110
_HEADER = """\
What the blackjack bot says. docs/translating.md tells how to correct a language, or add one.
Keep every {placeholder}, **bold** and `code` as it is. Write a button's name in a sentence as on the button.
A player's gender is unknown, and nothing that fills a placeholder can be declined."""
# The names of the leading arguments of each way to say something.
_WAYS = {
    "say": ("msgid",),
    "say.plural": ("msgid", "msgid_plural"),
    "say.label": ("msgctxt", "msgid"),
    "Label": ("msgctxt", "msgid"),
}
_PLACEHOLDERS = {
    "{when}": 'a time as Discord words it, with its preposition: "in 3 hours".',
    "{date}": "a date.",
    "{move}": "the name on a move's button.",
    "{moves}": 'one move\'s name or several: "Hit or Stand".',
}


class NotALiteral(Exception):
    pass


def in_source(code, file):
    """Each text of a module, as an entry."""
    lines = code.splitlines()
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        way = re.sub(r".*\.(?=say\b)", "", ast.unparse(call.func))
        # A starred argument is a Label, which is found where it is made.
        if way not in _WAYS or (way == "say.label" and isinstance(call.args[0], ast.Starred)):
            continue
        texts = [arg.value for arg in call.args[: len(_WAYS[way])] if isinstance(arg, ast.Constant)]
        if len(texts) < len(_WAYS[way]):
            raise NotALiteral(f"{file}:{call.lineno}: {way} takes a literal text, or it can't be translated.")
        above = takewhile(lambda line: line.lstrip().startswith("#"), reversed(lines[: call.lineno - 1]))
        comment = " ".join(line.strip("# ") for line in reversed(list(above)))
        note = comment.partition("Translators: ")[2]
        yield polib.POEntry(
            **dict(zip(_WAYS[way], texts, strict=True)), comment=note, occurrences=[(file, "")]
        )


def in_commands(commands):
    for command in commands:
        name = f"/{command.qualified_name}"
        yield polib.POEntry(msgctxt=catalogue.COMMAND, msgid=command.description, comment=name)
        if isinstance(command, app_commands.Group):
            yield from in_commands(command.commands)
            continue
        for option in command.parameters:
            where = f"{name} {option.name}:"
            yield polib.POEntry(msgctxt=catalogue.OPTION, msgid=option.description, comment=where)
            for choice in filter(is_worded, option.choices):
                yield polib.POEntry(msgctxt=catalogue.CHOICE, msgid=choice.name, comment=where)


def is_worded(choice):
    """A language's own name and "3:2" are the same for everyone."""
    return choice.value not in {each.value for each in discord.Locale} and any(map(str.isalpha, choice.name))


async def _commands():
    bot = build_onlooker(Config(database_url="sqlite:///never-opened.db"))
    for cog in bot._button_cogs:
        await bot.add_cog(cog)
    return sorted(bot.tree.get_commands(), key=lambda command: command.name)


@cache
def template():
    found = list(in_commands(asyncio.run(_commands())))
    for path in sorted((ROOT / "cogs").rglob("*.py")):
        found += in_source(path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix())
    twins = {}
    for entry in found:
        twins.setdefault(key(entry), []).append(entry)
    po = _begin("en", "English")
    po.extend(_as_one(entries) for entries in twins.values())
    return po


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def _as_one(entries):
    first = entries[0]
    notes = [entry.comment for entry in entries if entry.comment]
    notes += [f"{name} is {meaning}" for name, meaning in _PLACEHOLDERS.items() if name in first.msgid]
    if limit := catalogue.LIMITS.get(first.msgctxt):
        notes.append(f"At most {limit} characters." + " A phone has room for far fewer." * (limit == 80))
    first.comment = "\n".join(dict.fromkeys(notes))
    first.occurrences = sorted({place for entry in entries for place in entry.occurrences})
    first.flags = ["python-brace-format"] * ("{" in first.msgid)
    first.msgstr_plural = {0: "", 1: ""} if first.msgid_plural else {}
    return first


def _begin(language, name):
    po = polib.POFile(wrapwidth=_WIDTH)
    plurals = get_plural(language.replace("-", "_"))
    po.header = f"{_HEADER}\n{_plural_examples(plurals)}"
    po.metadata = {
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plurals.plural_forms,
        "X-Language-Name": name,
    }
    return po


def _plural_examples(plurals):
    form_of, numbers = gettext.c2py(plurals.plural_expr), (0, 1, 2, 5, 21, 22, 1_000_000)
    examples = [[str(n) for n in numbers if form_of(n) == form] for form in range(plurals.num_plurals)]
    return (
        "Plurals: " + "; ".join(f"[{form}] is for {', '.join(ns)}" for form, ns in enumerate(examples)) + "."
    )


def plural_count(po):
    return int(re.search(r"nplurals=(\d+)", po.metadata["Plural-Forms"])[1])


def merged(old, new):
    """Where the English has changed a little, the old translation is kept as fuzzy: unused until checked."""
    po = polib.POFile(wrapwidth=_WIDTH)
    po.header, po.metadata = old.header, old.metadata
    known, wanted = {key(entry): entry for entry in old if not entry.obsolete}, set(map(key, new))
    stale = {entry.msgid: entry for each, entry in known.items() if each not in wanted}
    for blank in new:
        entry = polib.POEntry(**vars(blank) | {"flags": list(blank.flags)})
        near = [] if key(blank) in known else difflib.get_close_matches(blank.msgid, stale, 1, 0.7)
        was = stale[near[0]] if near else known.get(key(blank), blank)
        texts = catalogue.forms(was)
        if blank.msgid_plural:
            entry.msgstr_plural = dict(enumerate((texts + [""] * 6)[: plural_count(po)]))
        else:
            entry.msgstr = texts[0]
        entry.tcomment = was.tcomment
        if any(texts) and (near or was.fuzzy):
            entry.flags.insert(0, "fuzzy")
        po.append(entry)
    return po


def main(*languages):
    try:
        template().save(str(TEMPLATE), newline="\n")
    except NotALiteral as error:
        sys.exit(str(error))
    for path in [CATALOGUES / f"{each}.po" for each in languages] or sorted(CATALOGUES.glob("*.po")):
        if path.exists():
            old = polib.pofile(str(path), encoding="utf-8")
        else:
            name = babel.Locale.parse(path.stem, sep="-").display_name
            old = _begin(path.stem, name[0].upper() + name[1:])
        po = merged(old, template())
        po.save(str(path), newline="\n")
        print(f"{path.name}: {len(po) - len(po.translated_entries())} of {len(po)} left to translate")


if __name__ == "__main__":
    main(*sys.argv[1:])

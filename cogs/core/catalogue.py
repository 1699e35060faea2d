"""Reads a language's `.po` file. Volunteers edit these, so what is wrong is logged and said in English."""

import gettext
import io
import logging
import re
from collections.abc import Container
from functools import cache
from pathlib import Path

import polib

log = logging.getLogger(__name__)

COMMAND, OPTION, CHOICE = COMMAND_CONTEXTS = ("command", "option", "choice")
LIMITS = {
    **dict.fromkeys(COMMAND_CONTEXTS, 100),
    **dict.fromkeys(("button", "button to turn a page", "move"), 80),
    **dict.fromkeys(("title of a box", "what to type in a box"), 45),
    "help in a box": 100,
}
"""The most characters that Discord takes, by context."""

# A stray brace matches too, as formatting would trip on it.
_PLACEHOLDER = re.compile(r"\{\w+\}|[{}]")


@cache
def whole(path: Path) -> gettext.NullTranslations:
    return _read(path, None)


@cache
def for_start_up(path: Path) -> gettext.NullTranslations:
    """Only the header and the commands' texts, which are needed even if nobody speaks the language."""
    return _read(path, COMMAND_CONTEXTS)


def forms(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def flaw(entry: polib.POEntry) -> str | None:
    """What would make a reply or the sync of the commands fail."""
    wanted, limit = set(_PLACEHOLDER.findall(entry.msgid)), LIMITS.get(entry.msgctxt or "")
    for text in forms(entry):
        if set(_PLACEHOLDER.findall(text)) != wanted:
            return f"its placeholders must be {' '.join(sorted(wanted)) or 'none'}"
        if limit and len(text) > limit:
            return f"it has {len(text)} characters, and Discord takes {limit}"
    return None


def _read(path: Path, contexts: Container[str] | None) -> gettext.NullTranslations:
    try:
        return _compile(path, contexts)
    except (OSError, ValueError, LookupError, ArithmeticError) as error:
        log.warning("Can't read %s, so its players get English: %s", path, error)
        return gettext.NullTranslations()


def _compile(path: Path, contexts: Container[str] | None) -> gettext.GNUTranslations:
    source, kept = polib.pofile(str(path), encoding="utf-8"), polib.POFile(encoding="utf-8")
    kept.metadata = source.metadata | {"Content-Type": "text/plain; charset=UTF-8"}
    for entry in source.translated_entries():
        if contexts is None or entry.msgctxt in contexts:
            if problem := flaw(entry):
                log.warning("In %s, %r stays in English: %s.", path, entry.msgid, problem)
            else:
                kept.append(entry)
    source.clear()  # polib's parser holds it in a cycle, so it would stay: 0.7 MiB for each language.
    catalogue = gettext.GNUTranslations(io.BytesIO(kept.to_binary()))
    for n in range(200):  # The plural rule is a formula, which had better fail here than in a reply.
        catalogue.ngettext("", "", n)
    return catalogue

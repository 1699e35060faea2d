"""The template is what the source says, and each catalogue has all of it, in a form that works."""

from collections import Counter
from pathlib import Path

import polib
import pytest
from babel.messages.plurals import get_plural

from cogs.core import catalogue
from cogs.core.voice import CATALOGUES, Voices
from tests.words import extract
from tests.words.checks import faults
from tests.words.extract import key


@pytest.fixture(params=sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.name)
def po(request):
    return polib.pofile(str(request.param), encoding="utf-8")


def fail_on(problems):
    if problems:
        pytest.fail("\n".join([f"{len(problems)} to mend:", *problems[:40]]), pytrace=False)


@pytest.mark.translations
def test_the_template_is_current():
    if extract.TEMPLATE.read_text(encoding="utf-8") != str(extract.template()):
        fail_on(["The source's texts have changed: run `make words`."])


def test_english_passes_the_checks_that_translations_must():
    po = polib.pofile(str(extract.template()))
    for entry in po:
        entry.msgstr, entry.msgstr_plural = entry.msgid, {0: entry.msgid, 1: entry.msgid_plural}
    fail_on(faults(po))


def test_no_text_is_both_with_and_without_a_plural():
    counts = Counter((entry.msgctxt, entry.msgid) for entry in extract.template())
    assert [text for text, count in counts.items() if count > 1] == []


@pytest.mark.translations
def test_nothing_is_missing_fuzzy_or_stale(po):
    wanted = set(map(key, extract.template()))
    problems = [f"missing or fuzzy: {each}" for each in wanted - set(map(key, po.translated_entries()))]
    fail_on(problems + [f"stale: {key(entry)}" for entry in po if entry.obsolete or key(entry) not in wanted])


def test_every_translation_is_sound(po):
    fail_on(faults(po))


def test_the_header_names_the_language_and_its_plurals(po):
    assert po.metadata["Language"] == Path(po.fpath).stem.replace("-", "_")
    assert extract.plural_count(po) == get_plural(po.metadata["Language"]).num_plurals
    # Only a file that can be read, and is named for one of Discord's locales, is on offer.
    assert list(Voices().languages().values()).count(po.metadata["X-Language-Name"]) == 1


@pytest.mark.parametrize(
    ("context", "english", "translation", "fault"),
    [
        (None, "Page {number}", "Seite {nummer}", "placeholders"),
        (None, "Page {number}", "Seite {number} {", "placeholders"),
        (None, "Page {number}", "Seite", "placeholders"),
        (None, "Try `/deal bet:100`.", "Nimm `/deal einsatz:100`.", "code"),
        (None, "See /casino export", "Siehe /casino exportieren", "commands"),
        (None, "Net **{net}**", "Netto **{net}", "bold"),
        (None, "One\nTwo", "Eins Zwei", "lines"),
        (None, "Press **Join**.", "Drücke **Beitreten**.", "**Mitspielen**"),
        ("title of a box", "Change bet", "x" * 46, "Discord takes 45"),
        (catalogue.OPTION, "The smallest bet", "x" * 101, "Discord takes 100"),
        ("help in a box", "100, 1.5k, 25%, half or all", "100, 1,5k, 25%, Stück oder alles", "Stück"),
        (None, "{n} chip", "{n} Taler", "Taler"),
        (None, "Like `100`, `half` or `all`.", "Wie `100`, `Stück` oder `alles`.", "Stück"),
    ],
)
def test_the_checks_catch(context, english, translation, fault):
    po = polib.POFile()
    po.metadata = {"Language": "de", "Plural-Forms": "nplurals=2; plural=(n != 1);"}
    po.append(polib.POEntry(msgctxt="button", msgid="Join", msgstr="Mitspielen"))
    po.append(polib.POEntry(msgctxt=context, msgid=english, msgstr=translation))
    [found] = faults(po)
    assert fault in found.partition("\n")[0]


def test_the_checks_count_plural_forms():
    po = polib.POFile()
    po.metadata = {"Language": "ru", "Plural-Forms": get_plural("ru").plural_forms}
    po.append(polib.POEntry(msgid="{n} win", msgid_plural="{n} wins", msgstr_plural={0: "{n}", 1: "{n}"}))
    assert "3 plural forms" in faults(po)[0]


@pytest.mark.parametrize(
    "code",
    ['say(f"Page {n}")', "say(text)", 'request.say("a" + b)', 'say.plural("a", b, 2)', 'Label("button", a)'],
)
def test_a_text_must_be_a_literal(code):
    with pytest.raises(extract.NotALiteral, match=r"some\.py:2"):
        list(extract.in_source(f"\n{code}", "some.py"))


def test_a_merge_keeps_translations_and_doubts_those_whose_english_changed():
    old, new = polib.POFile(), polib.POFile()
    old.metadata = {"Plural-Forms": get_plural("ru").plural_forms, "X-Language-Name": "Русский"}
    for english, russian in {"Your stats": "Статистика", "No rounds yet": "Пусто", "Gone": "Нет"}.items():
        old.append(polib.POEntry(msgid=english, msgstr=russian))
    new.extend(extract.in_source('say("Your stats"); say("No rounds yet."); say.plural("a", "b", 1)', "x.py"))
    po = extract.merged(old, new)
    assert [(entry.msgid, catalogue.forms(entry), entry.fuzzy) for entry in po] == [
        ("Your stats", ["Статистика"], False),
        ("No rounds yet.", ["Пусто"], True),
        ("a", ["", "", ""], False),
    ]
    assert po.metadata == old.metadata

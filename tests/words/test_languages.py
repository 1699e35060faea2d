"""Who is spoken to in which language, with small catalogues of the tests' own."""

import pytest
from babel.messages.plurals import get_plural

from cogs.core import catalogue
from cogs.runtime.command_sync import up_to_date
from tests.harness.bot import Shown
from tests.words.speakers import speak, use_catalogues
from tests.words.tour import click, press

HIT = 'msgctxt "move"\nmsgid "Hit"\nmsgstr "{}"\n\n'
DAILY = 'msgctxt "command"\nmsgid "Claim your free daily chips."\nmsgstr "{}"\n\n'
BALANCE = 'msgid "You have **{n} chip**."\nmsgid_plural "You have **{n} chips**."\n'
GERMAN = f"""{HIT.format("Ziehen")}{DAILY.format("Hol dir Jetons.")}
msgid "Blackjack · Shared table"
msgstr "Gemeinsamer Tisch"

msgid "🏆 Season {{number}} is over"
msgstr "Saison {{number}} ist vorbei"

msgctxt "choice"
msgid "casino"
msgstr "Kasino"

msgctxt "choice"
msgid "classic"
msgstr "classic"

"""


def balance(*forms):
    return BALANCE + "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms)) + "\n"


def po(language, entries, plurals=None):
    plurals = plurals or get_plural(language).plural_forms
    return f'msgid ""\nmsgstr "Plural-Forms: {plurals}\\nX-Language-Name: {language}\\n"\n\n{entries}'


@pytest.fixture
def install(monkeypatch, tmp_path_factory):
    def install(**files):
        folder = tmp_path_factory.mktemp("locales")
        for language, text in files.items():
            (folder / f"{language}.po").write_bytes(text if isinstance(text, bytes) else text.encode())
        use_catalogues(monkeypatch, folder)

    return install


@pytest.fixture(autouse=True)
def _three_languages(install):
    install(
        de=po("de", GERMAN + balance("{n} Jeton", "{n} Jetons")),
        es=po("es", balance("{n} ficha", "{n} de fichas", "{n} fichas")),
        ru=po("ru", HIT.format("Ещё") + balance("{n} фишка", "{n} фишки", "{n} фишек")),
    )


async def chips(person):
    return (await person.slash("balance")).text.splitlines()[0]


def syncs(harness):
    return [request.json for request in harness.requests("PUT", "/commands")]


def synced(harness, name):
    return next(command for command in syncs(harness)[-1] if command["name"] == name)


async def test_private_replies_and_ones_own_table_follow_ones_locale(harness, player, other):
    speak(harness, "de", player)
    speak(harness, "ru", other)
    assert [await chips(each) for each in (player, other)] == ["1.000 Jetons", "1 000 фишек"]
    assert [(await each.slash("deal")).rows[0][0] for each in (player, other)] == ["Ziehen", "Ещё"]


@pytest.mark.parametrize(
    ("locale", "text"),
    [("es-ES", "1.000 fichas"), ("es-419", "1,000 fichas"), ("pl", "You have 1,000 chips.")],
)
async def test_a_catalogue_serves_its_regions_and_other_locales_get_english(harness, player, locale, text):
    speak(harness, locale)
    assert await chips(player) == text


async def test_a_missing_entry_is_english_and_a_quoted_choice_is_as_discord_lists_it(harness, player):
    speak(harness, "de")
    assert "Practise for free with `/deal table:Kasino`." in (await player.slash("rules")).text


async def test_russian_has_three_plurals(harness, admin):
    speak(harness, "ru")
    await admin.slash("casino set", starting_chips=0)
    said = []
    for more in (1, 1, 3, 16):
        await admin.slash("casino grant", player=admin.actor, amount=more)
        said.append(await chips(admin))
    assert said == ["1 фишка", "2 фишки", "5 фишек", "21 фишка"]


@pytest.mark.parametrize(("opener", "setting"), [("de", "automatic"), ("ru", "de")])
async def test_a_shared_table_and_a_podium_keep_one_language(harness, admin, other, opener, setting):
    speak(harness, opener, admin)
    speak(harness, "ru", other)
    await admin.slash("casino set", language=setting)
    table = await admin.slash("table", bet="10")
    await press(other, table, "table_join")
    assert table.embed.title == "Gemeinsamer Tisch"
    await press(other, table, "table_deal")
    assert "Ziehen" in table.buttons

    [podium] = map(Shown, (await click(admin, await admin.slash("casino reset"), "end_season")).followups)
    assert (await press(other, podium, "season_chips")).private
    assert podium.embed.title == "Saison 1 ist vorbei"


async def test_the_sync_notices_a_changed_translation_and_nothing_else(harness, install):
    assert synced(harness, "daily")["description_localizations"] == {"de": "Hol dir Jetons."}
    classic, casino = synced(harness, "deal")["options"][1]["choices"]
    assert (classic.get("name_localizations"), casino["name_localizations"]) == (None, {"de": "Kasino"})
    await harness.restart()
    assert await up_to_date(harness.env.bot, None)
    assert len(syncs(harness)) == 1

    others = {language: po(language, "") for language in ("es", "ru")}
    for count, old, new in ((1, "Ziehen", "Karte"), (2, "Hol dir", "Nimm"), (3, "Kasino", "Spielbank")):
        install(de=po("de", GERMAN.replace(old, new)), **others)
        await harness.restart()
        assert len(syncs(harness)) == count


async def test_only_a_catalogue_that_is_spoken_stays_loaded(harness, admin):
    loaded = catalogue.whole.cache_info().currsize
    await harness.restart()
    await admin.slash("casino settings")
    assert catalogue.whole.cache_info().currsize == loaded
    assert catalogue.for_start_up(harness.env.bot.voices.files["de"]).pgettext("move", "Hit") == "Hit"
    speak(harness, "de")
    await admin.slash("balance")
    assert catalogue.whole.cache_info().currsize == loaded + 1


@pytest.mark.parametrize(
    "text",
    [
        po("de", 'msgid "Hit\nnonsense'),
        po("de", balance("{n} Stück", "{n} Stück")).encode("latin-1"),
        po("de", balance("{n} Jeton", "{n} Jetons"), "nplurals=2; plural=EXPRESSION;"),
        po("de", balance("{n} Jeton", "{n} Jetons"), "nplurals=2; plural=1/n;"),
        po("de", balance("{n} Jeton", "{n} Jetons"), "2"),
        po("de", balance("{n} Jeton", "{zahl} Jetons")),
        po("de", balance("{n} Jeton", "{n Jetons")),
        po("de", DAILY.format("x" * 101)),
    ],
    ids=["syntax", "encoding", "formula", "division", "header", "placeholder", "brace", "length"],
)
async def test_a_fault_gives_english_and_a_log_line(harness, player, install, caplog, text):
    install(de=text)
    await harness.restart()
    speak(harness, "de")
    assert await chips(player) == "You have 1.000 chips."
    assert not synced(harness, "daily").get("description_localizations")
    assert "de.po" in caplog.text


async def test_a_file_saved_by_notepad_is_read(harness, player, install):
    install(de="\ufeff" + po("de", balance("{n} Stück", "{n} Stück")).replace("\n", "\r\n"))
    await harness.restart()
    speak(harness, "de")
    assert await chips(player) == "1.000 Stück"

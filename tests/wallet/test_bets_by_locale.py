import re

import pytest

from tests.words.speakers import speak


def stakes(harness):
    return [bet for (bet,) in harness.sql("SELECT bet FROM rounds")]


@pytest.mark.parametrize(
    ("locale", "typed"),
    [("de", "1.000"), ("pt-BR", "1 mil"), ("es-ES", "mil"), ("fr", "1 000"), ("ru", "всё")],
)
async def test_a_bet_is_read_in_the_players_locale_and_its_suggestion_reads_back(
    harness, player, locale, typed
):
    speak(harness, locale)
    suggestion, *_ = await player.actor.autocomplete(player.channel, "deal", "bet", typed)
    assert suggestion["value"] == "1000"
    await player.slash("deal", bet=typed)
    await harness.join(player.channel, "other").slash("deal", bet=suggestion["name"])
    assert stakes(harness) == [1000, 1000]


@pytest.mark.parametrize(
    ("typed", "readings"),
    [("12.500", ["12.5", "12,500"]), ("2 mil", ["2,000", "2,000,000"]), ("2,500%", ["2.5%", "2,500%"])],
)
async def test_an_ambiguous_bet_is_told_both_readings_and_takes_nothing(harness, player, typed, readings):
    refusal = await player.slash("deal", bet=typed)
    assert re.findall(r"[0-9][0-9.,]*%?(?<!\.)", refusal.text) == readings
    assert stakes(harness) == []

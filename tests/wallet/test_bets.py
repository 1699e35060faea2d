from contextlib import suppress
from decimal import Decimal

import discord
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackjack.model import ServerSettings
from blackjack.numerals import UNITS, separators
from blackjack.refusals import Refusal
from blackjack.wallet import bet_words, refusals
from blackjack.wallet.bets import read_bet, suggest_bets
from tests.support import cases

HIGH_ROLLERS = ServerSettings(max_bet=10**9)
LOCALES = [locale.value for locale in discord.Locale]


@pytest.mark.parametrize("case", cases("bets-by-locale")["bets"], ids="{0[locale]} {0[typed]}".format)
def test_reference_bet_in_a_locale(case):
    arguments = case["typed"], 5_000_000, ServerSettings(max_bet=10_000_000), case["locale"]
    if case["stake"]:
        assert read_bet(*arguments) == case["stake"]
    else:
        with pytest.raises((refusals.BetAmbiguous, refusals.BetNotWhole)):
            read_bet(*arguments)


@pytest.mark.parametrize("case", cases("bets")["bets"], ids=lambda case: case["typed"])
def test_reference_bet(case):
    if case["stake"]:
        assert read_bet(case["typed"], 5000, ServerSettings()) == case["stake"]
    else:
        with pytest.raises(Refusal):
            read_bet(case["typed"], 5000, ServerSettings())


@pytest.mark.parametrize(
    ("stake", "spellings"),
    [
        (
            1000,
            [
                "1\u00a0000",
                "1\u202f000",
                "1'000",
                "1’000",
                "1_000",
                "1,000.00",
                "1.000,00",
                "1 000,00",
                "1 K",
            ],
        ),
        (
            1000,
            [
                "١٠٠٠",
                "١٬٠٠٠",
                "۱۰۰۰",
                "१०००",
                "๑๐๐๐",
                "１，０００",
                "１ｋ",
                "1к",
                "\u200e1000",
                "+1000",
                "1000.",
            ],
        ),
        (
            250,
            [
                "€250",
                "250€",
                "250 €",
                "£ 250",
                "₹250",
                "US$250",
                "R$ 250",
                "250 USD",
                "250円",
                "250chips",
                "0250",
            ],
        ),
        (250, ["250,00", "kr.250", "250,0", ".25k", "0,25k", "0.250k", "0,250k", "$0.25k chips"]),
        (100_000, ["1,00,000", "100,000", "0.1m", "0,1 M", "100 thousand", "10%", "10 %", "１０％", "10,0%"]),
        (1_000_000, ["1.000.000", "1,000,000", "1000,000", "1m", "1 million", "All-In", "all in!", "100%"]),
        (500_000, ["Half", "½", "1/2", "50 percent"]),
        (333_300, ["33.33%", "333.3k"]),
        (1500, ["1k5", "1K500", "1.5e3", "15E+2", "1,5 тыс. фишек", "1,5 Tsd.", "1 500 jetons !", "1500р."]),
        (1000, ["mille", "a thousand", "тысяча", "1 000 фишек", "1000 reais", "1000 рублей", "1000 dólares"]),
        (1_000_000, ["1 milhão de fichas", "un millón", "1 Mio. Jetons", "1 млн", "1KK", "100 pour cent"]),
        (1_000_000, ["¡Todo!", "todas las fichas", "Máximo", "Tapis !", "ВА‑БАНК", "все фишки", "alles."]),
        (500_000, ["a metade", "la moitié", "moitie\u0301", "die Hälfte", "Haelfte", "половину", "50 %"]),
        (250_000, ["un cuarto", "ein Viertel", "четверть", "25 por cento", "25 процентов"]),
        (10, ["mínimo", "le minimum", "Mindesteinsatz", "мин."]),
    ],
)
def test_each_kind_of_spelling_means_the_same_everywhere(stake, spellings):
    for locale in LOCALES:
        read = {text: read_bet(text, 1_000_000, HIGH_ROLLERS, locale) for text in spellings}
        assert read == dict.fromkeys(spellings, stake)


def test_every_listed_word_can_be_typed():
    units = [*bet_words.PERCENT, *UNITS]
    for text in [*bet_words.EVERYTHING, *bet_words.LEAST, *bet_words.SHARES, *(f"1 {u}" for u in units)]:
        assert read_bet(text, 10**9, HIGH_ROLLERS)


@pytest.mark.parametrize(
    ("locale", "text", "readings"),
    [
        ("en-US", "1.000", "1 1000"),
        ("en-US", "1000.000", "1000 1000000"),
        ("es-419", "€12.500", "12.5 12500"),
        ("fr", "12.500", "12.5 12500"),
        ("en-US", "1,500k", "1500 1500000"),
        ("de", "1.500k", "1500 1500000"),
        ("pt-BR", "1,500 mil", "1500 1500000"),
        ("en-GB", "2 mil", "2000 2000000"),
        ("de", "1.500e2", "150 150000"),
        ("en-US", "1 000,000", "1000 1000000"),
        ("en-US", "2,500%", "2.5 2500"),
    ],
)
def test_an_ambiguous_bet_comes_back_with_both_readings(locale, text, readings):
    with pytest.raises(refusals.BetAmbiguous) as refusal:
        read_bet(text, 10**9, HIGH_ROLLERS, locale)
    assert refusal.value.readings == tuple(map(Decimal, readings.split()))
    assert refusal.value.percent == text.endswith("%")


@pytest.mark.parametrize(
    ("refusal", "texts"),
    [
        (
            refusals.BetUnreadable,
            ["", "k", "10²", "1½k", "10 0", "1,00,0", "1..5k", "1$50", "1k50", "0x10", "1e100"],
        ),
        (refusals.BetUnreadable, ["100 200 3", "10-20", "inf", "2 mil mil", "фишек", "50%k"]),
        (refusals.BetNotWhole, ["10,5", "1,000.5", "1.0005k"]),
        (refusals.BetOutsideLimits, ["−100", "-$100", "$-100", "-50%", "9", "100001", "9" * 40]),
        (refusals.CannotAffordBet, ["5001", "101%"]),
        (refusals.BetTooLong, ["1" * 6000]),
    ],
)
def test_a_refusal_names_its_cause(refusal, texts):
    for text in texts:
        with pytest.raises(refusal):
            read_bet(text, 5000, ServerSettings())


def test_all_above_the_limit_bets_the_limit():
    assert read_bet("all", 250_000, ServerSettings()) == 100_000


@given(st.integers(10, 10**9), st.sampled_from(LOCALES))
@example(1000, "de")
def test_the_bots_own_output_reads_back(stake, locale):
    grouped = f"{stake:,}".replace(",", separators(locale).group)
    for chips in ("", "chips", "fichas", "jetons", "Jetons", "фишка", "фишки", "фишек"):
        assert read_bet(f"{grouped} {chips}", 10**9, HIGH_ROLLERS, locale) == stake


@pytest.mark.parametrize(
    ("locale", "text", "stakes"),
    [
        ("en-US", "2,5", [2500]),
        ("de", "2.5", [2500]),
        ("de", "2,5", []),
        ("fr", "2 5", [2500]),
        ("ru", "25", [25, 250, 2500]),
        ("pt-BR", "2 mil", [2000]),
    ],
)
def test_suggestions_follow_the_locale(locale, text, stakes):
    assert suggest_bets(text, 5000, ServerSettings(), locale) == stakes


@settings(max_examples=1000)
@example("1" * 39 + "k", 0, "de")
@given(
    st.text() | st.text("0123456789.,' km%$-+e٣²½", max_size=12),
    st.integers(0, 10**6),
    st.sampled_from(LOCALES),
)
def test_any_text_gives_a_legal_stake_or_a_refusal(text, balance, locale):
    stakes = suggest_bets(text, balance, ServerSettings(), locale)
    with suppress(Refusal):
        stakes.append(read_bet(text, balance, ServerSettings(), locale))
    assert all(type(stake) is int and 10 <= stake <= min(balance, 100_000) for stake in stakes)

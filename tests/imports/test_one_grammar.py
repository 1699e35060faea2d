"""An amount that can be bet can be imported, and means the same."""

import pytest

from blackjack.imports.sheets.flaws import Flaw
from blackjack.model import ServerSettings
from blackjack.wallet.bets import read_bet
from blackjack.wallet.refusals import BetAmbiguous
from tests.imports.files import A, balances, refused

ANY_BET = ServerSettings(max_bet=10**9)


@pytest.mark.parametrize(
    ("locale", "text", "amount"),
    [
        ("de", "1.000 Jetons", 1_000),
        ("de", "2 Mio.", 2_000_000),
        ("de", "40,- €", 40),
        ("pt-BR", "R$ 1.250", 1_250),
        ("pt-BR", "2 mil fichas", 2_000),
        ("ru", "1 500 фишек", 1_500),
        ("en-US", "2kk", 2_000_000),
        ("en-US", "1k5", 1_500),
        ("en-US", "500 CHF", 500),
        ("en-US", "500 points", 500),
        ("en-US", "25,000 🪙", 25_000),
        ("en-US", "<:coin:12345> 80", 80),
    ],
)
def test_a_bet_and_a_balance_agree(locale, text, amount):
    assert read_bet(text, 10**9, ANY_BET, locale) == amount
    assert balances(f"{A}\t{text}", locale=locale) == {A: amount}


@pytest.mark.parametrize("text", ["1.000", "1.000 Jetons", "1,500k", "2 mil"])
def test_they_doubt_the_same_amounts(text):
    with pytest.raises(BetAmbiguous):
        read_bet(text, 10**9, ANY_BET)
    assert refused(f"{A}\t{text}").flaw is Flaw.AMBIGUOUS_BALANCE

"""Bets as people type them, read in exact arithmetic.

The locale only settles what would otherwise be refused: no bet means one thing here and another there.
"""

import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from blackjack.model import ServerSettings
from blackjack.numerals import separators
from blackjack.refusals import Refusal
from blackjack.wallet.bet_words import EVERYTHING, LEAST, PERCENT, SHARES, headword, multipliers, tidy
from blackjack.wallet.refusals import (
    BetAmbiguous,
    BetNotWhole,
    BetOutsideLimits,
    BetTooLong,
    BetUnreadable,
    CannotAffordBet,
)

MAX_LENGTH = 40

_AMOUNT = re.compile(
    r"(?P<sign>[+-]?) ?(?P<number>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)\.? ?"
    r"(?:e\+?(?P<exponent>[0-9]{1,2})|(?P<unit>[^0-9]*?)\.?)"
)
# 1k5 and 1k500. 1k50 could be 1,050 too.
_K_AS_POINT = re.compile(r"([0-9]+)[kк]([0-9]|[0-9]{3})")
_ONE_MARK = re.compile(r"0*[1-9][0-9]*([.,])[0-9]{3}")
# In threes, or the Indian way: 1,00,000.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")


def read_bet(text: str, balance: int, settings: ServerSettings, locale: str = "en-US") -> int:
    """A stake that the table allows and the balance covers; anything else raises a refusal."""
    if len(text) > MAX_LENGTH:
        raise BetTooLong(MAX_LENGTH)
    stake = _amount(tidy(text), balance, settings, locale)
    check_stake(stake, balance, settings)
    return stake


def check_stake(stake: int, balance: int, settings: ServerSettings) -> None:
    if not settings.allows(stake):
        raise BetOutsideLimits(stake, settings.min_bet, settings.max_bet, balance)
    if stake > balance:
        raise CannotAffordBet(stake, balance)


def suggest_bets(text: str, balance: int, settings: ServerSettings, locale: str = "en-US") -> list[int]:
    """Legal stakes for autocomplete: what `text` means first, then round amounts that begin like it."""
    most = min(balance, settings.max_bet)
    steps = {settings.min_bet, most // 2, most, *(n * 10**power for n in (10, 25, 50) for power in range(9))}
    ladder = sorted(stake for stake in steps if settings.min_bet <= stake <= most)
    typed = []
    with suppress(Refusal):
        typed.append(read_bet(text, balance, settings, locale))
    # Whichever space a locale groups with, its players type the plain one.
    start, mark = " ".join(text.split()), separators(locale).group.strip() or " "
    alike = [s for s in ladder if str(s).startswith(start) or f"{s:,}".replace(",", mark).startswith(start)]
    # Nothing unrelated is offered for a bad bet: Enter would pick it, and hide the refusal.
    return list(dict.fromkeys(typed + alike))


def _amount(text: str, balance: int, settings: ServerSettings, locale: str) -> int:
    word, most = headword(text), min(balance, settings.max_bet)
    if word in EVERYTHING:
        return most
    if word in LEAST:
        return settings.min_bet
    if word in SHARES:
        return int(balance * SHARES[word])
    if len(word) > 2 and multipliers(word, locale):
        text = f"1 {word}"
    elif short := _K_AS_POINT.fullmatch(text):
        text = short[1] + short[2].ljust(3, "0")
    if not (match := _AMOUNT.fullmatch(text)):
        raise BetUnreadable
    percent, readings = match["unit"] in PERCENT, _readings(match, locale)
    if len(readings) > 1:
        small, large = (Decimal(n.numerator) / n.denominator for n in readings[:2])
        raise BetAmbiguous((small, large), percent)
    number = -readings[0] if match["sign"] == "-" else readings[0]
    if percent:
        return most if number == 100 else int(balance * number / 100)
    if number.denominator != 1:
        raise BetNotWhole
    return int(number)


def _readings(amount: re.Match[str], locale: str) -> list[Fraction]:
    """All that a number and its unit could mean, smallest first."""
    unit, exponent = amount["unit"], amount["exponent"]
    scales = multipliers(unit, locale) if unit and unit not in PERCENT else (10 ** int(exponent or 0),)
    if not scales:
        raise BetUnreadable
    # The bot's own 1,000 is safe, and 1.000 where it prints that. 1,500k never is, as 1,5k is a decimal.
    group_marks = "" if unit or exponent else "," + separators(locale).group
    return sorted({number * scale for number in _numbers(amount["number"], group_marks) for scale in scales})


def _numbers(text: str, group_marks: str) -> list[Fraction]:
    digits = int(re.sub("[^0-9]", "", text))
    if one_mark := _ONE_MARK.fullmatch(text):
        return (
            [Fraction(digits)] if one_mark[1] in group_marks else [Fraction(digits, 1000), Fraction(digits)]
        )
    if text.isdigit() or _GROUPED.fullmatch(text):
        return [Fraction(digits)]
    match = re.fullmatch(r"(.*)([.,])([0-9]+)", text)
    if not match:
        raise BetUnreadable
    whole, mark, decimals = match.groups()
    if mark in whole or not (not whole or whole.isdigit() or _GROUPED.fullmatch(whole)):
        raise BetUnreadable
    if len(decimals) == 3 and whole.strip("0"):
        raise BetUnreadable  # Mixed marks, as in 1 000,000: that may be one more group, or decimals.
    return [Fraction(digits, 10 ** len(decimals))]

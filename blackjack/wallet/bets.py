"""Bets as people type them, read in exact arithmetic.

The locale only settles what would otherwise be refused: no bet means one thing here and another there.
"""

import re
from contextlib import suppress
from decimal import Decimal

from blackjack import numerals
from blackjack.model import ServerSettings
from blackjack.refusals import Refusal
from blackjack.wallet.bet_words import EVERYTHING, LEAST, PERCENT, SHARES, headword
from blackjack.wallet.refusals import (
    BetAmbiguous,
    BetNotWhole,
    BetOutsideLimits,
    BetTooLong,
    BetUnreadable,
    CannotAffordBet,
)

MAX_LENGTH = 40

_PERCENT_SIGN = re.compile(f" ?(?:{'|'.join(PERCENT)})[.]?$")


def read_bet(text: str, balance: int, settings: ServerSettings, locale: str = "en-US") -> int:
    """A stake that the table allows and the balance covers; anything else raises a refusal."""
    if len(text) > MAX_LENGTH:
        raise BetTooLong(MAX_LENGTH)
    stake = _amount(numerals.tidy(text), balance, settings, locale)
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
    start, mark = " ".join(text.split()), numerals.separators(locale).group.strip() or " "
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
    if len(word) > 2 and numerals.multipliers(word, locale):
        text = f"1 {word}"
    text, percent = _PERCENT_SIGN.subn("", text)
    numeral = numerals.read(text, locale)
    if not numeral or (percent and numeral.scales):
        raise BetUnreadable
    groups = numeral.is_grouped_as_in(locale) and not percent
    number, *others = numeral.readings(point_groups=groups or None)
    if others:
        small, large = (Decimal(n.numerator) / n.denominator for n in (number, others[0]))
        raise BetAmbiguous((small, large), bool(percent))
    if percent:
        return most if number == 100 else int(balance * number / 100)
    if number.denominator != 1:
        raise BetNotWhole
    return int(number)

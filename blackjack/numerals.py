"""Numbers as people write them: the one grammar for a typed bet and for a balance in a file.

Every language's words work in any locale, unless they clash. They are spelt as `tidy` leaves them: in lower
case and without accents, so that ё is е and й is и.
"""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple


class Separators(NamedTuple):
    group: str
    decimal: str


ENGLISH = Separators(",", ".")
# After Unicode's CLDR.
_SEPARATORS = {
    **dict.fromkeys(
        ("da", "de", "el", "es-ES", "hr", "id", "it", "nl", "pt-BR", "ro", "tr", "vi"), Separators(".", ",")
    ),
    **dict.fromkeys(
        ("bg", "cs", "fi", "hu", "lt", "no", "pl", "ru", "sv-SE", "uk"), Separators("\u00a0", ",")
    ),
    "fr": Separators("\u202f", ","),
}


def separators(locale: str) -> Separators:
    return _SEPARATORS.get(locale, ENGLISH)


def word_list(*by_language: str) -> list[str]:
    return ", ".join(by_language).split(", ")


_THOUSAND = word_list(
    "k, thousand, grand, mille, tausend, tsd",
    "к, т, тыс, тысяча, тысячу, тысячи, тысяч, тыща, тыщи, тыщ, косарь, косаря, косареи",
)
_MILLION = word_list(
    "m, kk, million, millions, mi, milhao, milhoes, millon, millones, mill, mio, millionen",
    "м, кк, млн, миллион, миллиона, миллионов, лям, ляма, лямов",
)
_BILLION = word_list(
    "b, bn, kkk, billion, bi, bilhao, bilhoes, mil millones, md, milliard, milliards, mrd, milliarde",
    "ккк, млрд, миллиард, миллиарда, миллиардов",
)
UNITS = {
    **dict.fromkeys(_THOUSAND, 10**3),
    **dict.fromkeys(_MILLION, 10**6),
    **dict.fromkeys(_BILLION, 10**9),
}

# Other scripts' separators, the apostrophes of Swiss numbers, and minus signs.
_SIGNS = str.maketrans("٫٬،٪’_−–—‐", ".',%''----")
_CURRENCY = re.compile(
    r"<a?:\w+:[0-9]+>|:[a-z_]+:"  # A server's own emoji.
    r"|(?<![a-z])(?:(?:us|r|a|c|nz|hk)\$|(?:usd|eur|gbp|chf|zł)(?![a-z])|(?:rs|rp|kr)(?![a-z])\.?)|[円元원]"
)
_UNUSUAL = re.compile("[^\x00-\x7f]")
_CHIPS = re.compile(
    r"(?: (?:my|de|as|las|mis|les|mes))? ?"
    r"(?:(?:chip|coin|credito?|dollar|euro|ficha|jeton|moeda|moneda|peso|piece|point)s?"
    r"|bucks|gold|reais|dolares|munzen|фишк[аиу]|фишек|монет[аыу]?|рубл(?:ь|я|еи)|руб|р)\.?$"
)
# A currency sign goes beside the number. In the middle, as in 1$50, it leaves the amount unreadable.
_OUTER_CURRENCY = re.compile(r"^([(+-]?)[$ ]+|[$ ]+(?=[)-]?$)")

# An accountant writes a debt as (40) or 40-, but a shopkeeper's 40,- is a round 40.
_SIGNED = re.compile(r"\( ?(?P<owed>.+?) ?\)|- ?(?P<minus>.+)|(?P<after>.*[^., ]) ?-|\+? ?(?P<plus>.+?)-*")
_SCALED = re.compile(
    r"(?P<number>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)[.,]? ?"
    r"(?:e(?P<exponent>[+-]?[0-9]{1,2})|(?P<unit>[^0-9]*?)\.?)"
)
# 1k5 and 1k500. 1k50 could be 1,050 too.
_K_AS_POINT = re.compile(r"([0-9]+)[kк]([0-9]|[0-9]{3})")
# Not grouped, in threes, or the Indian way: 1,00,000.
_NUMBER = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[.,' ])(?:(?:[0-9]{3}(?P=group))*|(?:[0-9]{2},)+)[0-9]{3})"
    r"(?:(?!(?P=group))(?P<point>[.,])(?P<decimals>[0-9]+))?"
)


class Numeral(NamedTuple):
    """What a text says. Whether 1.234 is about one or about a thousand is for the caller to settle."""

    digits: int
    """All of them, run together, with the sign."""
    whole_digits: int
    decimals: int
    group: str
    point: str
    """The last mark, unless that can only be grouping."""
    is_doubtful: bool
    """Its point has three digits after it, so it may be grouping too."""
    scales: tuple[int | Fraction, ...]
    """All that its unit or exponent could mean, smallest first. Empty if it has neither."""
    is_rounded: bool
    """As 1.23457E+11 is."""

    def readings(self, *, point_groups: bool | None) -> list[Fraction]:
        """All that it could mean, smallest first. With None, a doubtful point is read in both ways."""
        numbers = [Fraction(self.digits, 10**self.decimals)]
        if self.is_doubtful and point_groups is not False:
            numbers = [Fraction(self.digits), *([] if point_groups else numbers)]
        return sorted({number * scale for number in numbers for scale in self.scales or (1,)}, key=abs)

    def is_grouped_as_in(self, locale: str) -> bool:
        """The bot's own 1,000 is, and 1.000 where it prints that. 1,500k never is, as 1,5k is a decimal."""
        return not (self.scales or self.group) and self.point in (",", separators(locale).group)


def tidy(text: str) -> str:
    """Plain digits and single spaces, without the currency or the word for chips."""
    if not text.isascii():
        # Normalising would turn 10² into 102, and 1½ into 11/2.
        if text.strip() != "½" and any(unicodedata.category(char) == "No" for char in text):
            return "?"
        text = unicodedata.normalize("NFKD", text)
    text = _UNUSUAL.sub(_simplify, _CURRENCY.sub("$", text.casefold()).translate(_SIGNS))
    text = _CHIPS.sub("", " ".join(text.split()).rstrip("!$ "))
    return _OUTER_CURRENCY.sub(r"\1", text).strip("$ ¡!")


def read(tidied: str, locale: str) -> Numeral | None:
    signed = _SIGNED.fullmatch(tidied)
    if not (signed and signed.lastgroup):
        return None
    text = signed[signed.lastgroup]
    if short := _K_AS_POINT.fullmatch(text):
        text = short[1] + short[2].ljust(3, "0")
    if not ((scaled := _SCALED.fullmatch(text)) and (number := _NUMBER.fullmatch(scaled["number"]))):
        return None
    unit, exponent, decimals = scaled["unit"], scaled["exponent"], number["decimals"] or ""
    scales = (Fraction(10) ** int(exponent),) if exponent else multipliers(unit, locale)
    if unit and not scales:
        return None
    group = number["group"] or ""
    whole = number["whole"].replace(group, "")
    return Numeral(
        int(whole + decimals) * (1 if signed["plus"] else -1),
        len(whole),
        len(decimals),
        group,
        number["point"] or "",
        len(decimals) == 3 and bool(whole.strip("0")),
        scales,
        bool(decimals and exponent and int(exponent) > len(decimals)),
    )


def multipliers(unit: str, locale: str) -> tuple[int, ...]:
    """All that a unit could mean to this reader, smallest first."""
    if unit == "mil":
        return (10**3,) if locale.startswith(("pt", "es")) else (10**3, 10**6)
    return (UNITS[unit],) if unit in UNITS else ()


def _simplify(match: re.Match[str]) -> str:
    char, category = match[0], unicodedata.category(match[0])
    if category in ("Sc", "So"):  # Currency signs and emoji.
        return "$"
    return "" if category in ("Cf", "Mn") else str(unicodedata.decimal(char, char))

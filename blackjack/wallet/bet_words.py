"""The words and signs that people put in a bet. Every language's work in any locale, unless they clash.

They are spelt as `tidy` leaves them: in lower case and without accents, so that ё is е and й is и.
"""

import re
import unicodedata
from fractions import Fraction

from blackjack.wallet.refusals import BetUnreadable


def _words(*by_language: str) -> list[str]:
    return ", ".join(by_language).split(", ")


EVERYTHING = _words(
    "all, all in, allin, everything, max, maximum, max bet",
    "tudo, todo, todas, maximo, maxima, aposta maxima, apuesta maxima, con todo, resto",
    "tout, tous, tapis, maxi, mise max, mise maximale",
    "alles, alle, alles rein, maximal, hochsteinsatz",
    "все, на все, ва банк, вабанк, олл ин, оллин, алл ин, макс, максимум",
)
LEAST = _words(
    "min, minimum, min bet",
    "minimo, minima, aposta minima, apuesta minima",
    "mini, mise min, mise minimale",
    "minimal, mindesteinsatz",
    "мин, минимум, минималка",
)
SHARES = {
    word: Fraction(1, parts)
    for parts, words in {
        2: "half, 1/2, 1⁄2, metade, mitad, moitie, halfte, haelfte, halb, половина, половину, пол",
        3: "third, terco, tercio, tiers, drittel, треть",
        4: "quarter, quarto, cuarto, quart, viertel, четверть",
    }.items()
    for word in _words(words)
}
PERCENT = _words(
    "%, percent, per cent",
    "por cento, porcento, por ciento, porciento, pour cent, pourcent, prozent",
    "процент, процента, процентов",
)
_THOUSAND = _words(
    "k, thousand, grand, mille, tausend, tsd",
    "к, т, тыс, тысяча, тысячу, тысячи, тысяч, тыща, тыщи, тыщ, косарь, косаря, косареи",
)
_MILLION = _words(
    "m, kk, million, millions, mi, milhao, milhoes, millon, millones, mill, mio, millionen",
    "м, кк, млн, миллион, миллиона, миллионов, лям, ляма, лямов",
)
_BILLION = _words(
    "b, bn, kkk, billion, bi, bilhao, bilhoes, mil millones, md, milliard, milliards, mrd, milliarde",
    "ккк, млрд, миллиард, миллиарда, миллиардов",
)
_MULTIPLIERS = {
    **dict.fromkeys(_THOUSAND, 10**3),
    **dict.fromkeys(_MILLION, 10**6),
    **dict.fromkeys(_BILLION, 10**9),
}

# Other scripts' separators, the apostrophes of Swiss numbers, and minus signs.
_SIGNS = str.maketrans("٫٬،٪’_−–‐", ".',%''---")
_CURRENCY_NAME = re.compile(
    r"^(?:us|r|a|c|nz|hk)\$|^(?:rs|rp|kr)\.?|(?<![a-z])(?:usd|eur|gbp|kr|zł)(?![a-z])|[円元원]"
)
_CHIPS = re.compile(
    r"(?: (?:my|de|as|las|mis|les|mes))? ?"
    r"(?:(?:chip|coin|credito?|dollar|euro|ficha|jeton|moeda|moneda|peso|piece)s?|bucks|reais|dolares|munzen"
    r"|фишк[аиу]|фишек|монет[аыу]?|рубл(?:ь|я|еи)|руб|р)\.?$"
)
_ARTICLE = re.compile(r"^(?:a|one|the|o|um|un|une|el|la|le|das|die|ein|eine) ")


def tidy(text: str) -> str:
    """Plain digits and single spaces, without the currency or the word for chips."""
    # Normalising would turn 10² into 102, and 1½ into 11/2.
    if text.strip() != "½" and any(unicodedata.category(char) == "No" for char in text):
        raise BetUnreadable
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    kept = []
    for char in unicodedata.normalize("NFD", _CURRENCY_NAME.sub("$", text)):
        if char.isdecimal():
            kept.append(str(unicodedata.decimal(char)))
        elif unicodedata.category(char) == "Sc":
            kept.append("$")
        elif unicodedata.category(char) not in ("Cf", "Mn"):
            kept.append(char)
    # A currency sign goes at either end. In the middle, as in 1$50, it leaves the amount unreadable.
    return _CHIPS.sub("", " ".join("".join(kept).split()).rstrip("! ")).replace("-$", "-").strip("$ ¡!")


def headword(text: str) -> str:
    """A bet in words, as the lists above have it: "la mitad" is "mitad", and "all-in" is "all in"."""
    return _ARTICLE.sub("", text.replace("-", " ").rstrip("."))


def multipliers(unit: str, locale: str) -> tuple[int, ...]:
    """All that a unit could mean to this player, smallest first."""
    if unit == "mil":
        return (10**3,) if locale.startswith(("pt", "es")) else (10**3, 10**6)
    return (_MULTIPLIERS[unit],) if unit in _MULTIPLIERS else ()

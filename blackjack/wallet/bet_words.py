"""The words that people type in place of a number, spelt as `numerals.tidy` leaves them."""

import re
from fractions import Fraction

from blackjack.numerals import word_list

EVERYTHING = word_list(
    "all, all in, allin, everything, max, maximum, max bet",
    "tudo, todo, todas, maximo, maxima, aposta maxima, apuesta maxima, con todo, resto",
    "tout, tous, tapis, maxi, mise max, mise maximale",
    "alles, alle, alles rein, maximal, hochsteinsatz",
    "все, на все, ва банк, вабанк, олл ин, оллин, алл ин, макс, максимум",
)
LEAST = word_list(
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
    for word in word_list(words)
}
PERCENT = word_list(
    "%, percent, per cent",
    "por cento, porcento, por ciento, porciento, pour cent, pourcent, prozent",
    "процент, процента, процентов",
)

_ARTICLE = re.compile(r"^(?:a|one|the|o|um|un|une|el|la|le|das|die|ein|eine) ")


def headword(text: str) -> str:
    """A bet in words, as the lists above have it: "la mitad" is "mitad", and "all-in" is "all in"."""
    return _ARTICLE.sub("", text.replace("-", " ").rstrip("."))

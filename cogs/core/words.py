"""Moves, scores, times and names, written the same way everywhere."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from blackjack.game.cards import Card, calculate_hand_score, is_soft
from blackjack.game.view import Action, View
from blackjack.model import Kind
from cogs.core import words
from cogs.core.voice import Label, Voice

MOVES = {
    Action.HIT: Label("move", "Hit"),
    Action.STAND: Label("move", "Stand"),
    Action.DOUBLE: Label("move", "Double"),
    Action.SPLIT: Label("move", "Split"),
    Action.SURRENDER: Label("move", "Surrender"),
    Action.INSURE: Label("move", "Insurance"),
    Action.DECLINE_INSURANCE: Label("move", "No insurance"),
}
_KINDS = {
    Kind.CLASSIC: Label("table", "Classic"),
    Kind.CASINO: Label("table", "Casino"),
    Kind.PRACTICE: Label("table", "Casino practice"),
}

# Emphasis, code, spoilers, mentions, links, :emoji: and anything shaped like a web address.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]:@#]|\.(?=\w)")
_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")
_INKLESS = (*_CONTROLS, "Zs", "Mn", "Me")
# Letters and symbols to Unicode, which draw nothing: Hangul's fillers, blank Braille and a null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def move(say: Voice, action: Action) -> str:
    return say.label(*MOVES[action])


def kind(say: Voice, table: Kind) -> str:
    return say.label(*_KINDS[table])


def chips(say: Voice, number: int) -> str:
    """To stand alone. Within a sentence the noun may take another form, so that has its own plural."""
    # Translators: also a suggested bet, so the bot must be able to read each form as one.
    return say.plural("{n} chip", "{n} chips", number)


def way_to_play(say: Voice, *, seated: bool) -> str:
    """`/deal` refuses a player who is at a shared table, so no advice may send them there."""
    if seated:
        return say("You're at a shared table. Type `/table` to bring the table back.")
    return say("Type `/deal` to play.")


def ratio(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def soon(time: int) -> str:
    """Shown as "in 3 hours" or "2 days ago", in the reader's language."""
    return f"<t:{time}:R>"


def date(time: int) -> str:
    return f"<t:{time}:f>"


def total(say: Voice, cards: Iterable[Card]) -> str:
    """The visible score, such as "soft 17"."""
    cards = tuple(cards)
    score = calculate_hand_score(cards, visible_only=True)
    return (
        say.label("score with an ace as 11", "soft {score}", score=score)
        if score < 21 and is_soft(cards)
        else str(score)
    )


def dealer(say: Voice, view: View) -> str:
    if view.is_over:
        # Translators: wherever a hand has a {total}, it is "17" or "soft 17".
        return say("Dealer: {total}", total=total(say, view.dealer))
    if view.dealer_score == 11:
        return say("Dealer shows an ace")
    return say("Dealer shows {total}", total=view.dealer_score)


def either(say: Voice, actions: Iterable[Action]) -> str:
    chosen = set(actions)
    *others, last = [f"**{move(say, action)}**" for action in MOVES if action in chosen]
    return (
        say.label("list of moves", "{others} or {last}", others=", ".join(others), last=last)
        if others
        else last
    )


def visible(say: Voice, name: str) -> str:
    """A name for places without markdown: nothing in it can break a line or turn the text around."""
    if name.isascii() and name.isprintable() and name.strip():
        return name
    if all(char in _BLANKS or unicodedata.category(char) in _INKLESS for char in name):
        return say.label("in place of a blank name", "Player")
    return _in_one_line(name)


def plain(say: Voice, name: str) -> str:
    """A name for places with markdown: it shows as typed, and does nothing."""
    return _without_markup(visible(say, name))


def escaped(text: str) -> str:
    """As `plain`, for what isn't a name."""
    return _without_markup(_in_one_line(text))


def _in_one_line(text: str) -> str:
    # The joiner stays, since emoji and several scripts are spelt with it.
    text = "".join(c for c in text if c in "\u200c\u200d" or unicodedata.category(c) not in _CONTROLS).strip()
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def _without_markup(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def reason_given(say: Voice, reason: str | None) -> list[str]:
    return [say("Reason: {text}", text=words.escaped(reason))] if reason else []

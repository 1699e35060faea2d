"""What each badge is called, and how it is earned."""

from typing import NamedTuple

from blackjack.career import Badge
from cogs.core.voice import Label, Voice


class _Words(NamedTuple):
    emoji: str
    name: Label
    how: Label


BADGES = {
    Badge.BLACKJACK: _Words(
        "🃏",
        Label("badge", "First blackjack"),
        Label("how to earn a badge", "Get 21 with your first two cards."),
    ),
    Badge.DOUBLED_21: _Words(
        "🎯", Label("badge", "Perfect double"), Label("how to earn a badge", "Double, and get exactly 21.")
    ),
    Badge.FIVE_CARD_21: _Words(
        "🖐️", Label("badge", "Five-card 21"), Label("how to earn a badge", "Get 21 with five or more cards.")
    ),
    Badge.SIX_SEVEN_EIGHT: _Words(
        "🪜",
        Label("badge", "Six, seven, eight"),
        Label("how to earn a badge", "Get 21 with a 6, a 7 and an 8."),
    ),
    Badge.THREE_SEVENS: _Words(
        "🍀", Label("badge", "Three sevens"), Label("how to earn a badge", "Get 21 with three 7s.")
    ),
    Badge.SIX_CARDS: _Words(
        "📚",
        Label("badge", "Six cards"),
        Label("how to earn a badge", "End a hand with six or more cards, at 21 or less."),
    ),
    Badge.BLACK_JACK: _Words(
        "🎩",
        Label("badge", "All in black"),
        Label("how to earn a badge", "Get a blackjack with a black ace and a black jack."),
    ),
    Badge.STANDOFF: _Words(
        "🪞",
        Label("badge", "Two blackjacks"),
        Label("how to earn a badge", "Get a blackjack when the dealer has one too."),
    ),
    Badge.LONG_BUST: _Words(
        "💥",
        # Translators: the dealer takes many cards, and then busts.
        Label("badge", "Long fall"),
        Label("how to earn a badge", "Win when the dealer busts with six or more cards."),
    ),
    Badge.TWIN_ACES: _Words(
        "🚀",
        Label("badge", "Twin aces"),
        Label("how to earn a badge", "Split two aces and get 21 on both hands."),
    ),
    Badge.FOUR_HANDS: _Words(
        "🐙",
        Label("badge", "Four winning hands"),
        Label("how to earn a badge", "Split into four hands and win all four."),
    ),
    Badge.HOT_STREAK: _Words(
        "🔥",
        Label("badge", "Hot streak"),
        Label("how to earn a badge", "Win 7 rounds in a row at the same kind of table."),
    ),
    Badge.SHARP: _Words(
        "🧠", Label("badge", "Sharp mind"), Label("how to earn a badge", "Make 25 right moves in a row.")
    ),
    Badge.FLAWLESS: _Words(
        "💯", Label("badge", "No mistakes"), Label("how to earn a badge", "Make 100 right moves in a row.")
    ),
    Badge.SOFT_DOUBLE: _Words(
        "🪶",
        # Translators: a double with a soft hand, which has an ace that counts 11.
        Label("badge", "Soft double"),
        Label("how to earn a badge", "Double with an ace that counts as 11, when doubling is right."),
    ),
    Badge.WISE_SURRENDER: _Words(
        "🏳️",
        Label("badge", "Wise surrender"),
        Label("how to earn a badge", "Surrender when surrendering is right."),
    ),
    Badge.BEAT_THE_CHART: _Words(
        "⚡",
        Label("badge", "Better than the chart"),
        Label(
            "how to earn a badge",
            "Make a move that beats the `/strategy` chart, because of the exact cards dealt.",
        ),
    ),
    Badge.CHART_LEARNED: _Words(
        "🎓",
        Label("badge", "Chart learned"),
        Label("how to earn a badge", "Learn the whole Casino chart in `/train`."),
    ),
    Badge.PERFECT_CHALLENGE: _Words(
        "⭐",
        Label("badge", "Perfect challenge"),
        Label("how to earn a badge", "Finish a `/challenge` with no mistakes."),
    ),
    Badge.CHALLENGE_WEEK: _Words(
        "📅",
        Label("badge", "Challenge week"),
        Label("how to earn a badge", "Reach a streak of 7 days in `/challenge`."),
    ),
}


def name(say: Voice, badge: Badge) -> str:
    """A line never breaks inside it."""
    return f"{BADGES[badge].emoji} {say.label(*BADGES[badge].name)}".replace(" ", "\u00a0")


def names(say: Voice, bits: int) -> str:
    return " · ".join([name(say, badge) for badge in Badge.among(bits)])


def news(say: Voice, bits: int) -> list[str]:
    """One line for the badges that have just been earned, if there are any."""
    if not bits:
        return []
    if bits.bit_count() == 1:
        return [say("New badge in `/stats`: **{badge}**", badge=names(say, bits))]
    return [say("New badges in `/stats`: **{badges}**", badges=names(say, bits))]

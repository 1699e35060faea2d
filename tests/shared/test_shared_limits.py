"""The largest table there can be, in every language."""

from dataclasses import replace

import pytest

from blackjack import CASINO
from blackjack.admin.settings import MOST_CHIPS
from blackjack.career import Badge
from blackjack.game.cards import DECK
from blackjack.game.view import Hand, Insurance, Outcome, View
from blackjack.model import Handle, Phase
from blackjack.shared.standings import Ending, Place
from blackjack.shared.state import Player, SharedState
from cogs.core import outgoing
from cogs.core.faces import EMOJI_NAMES
from cogs.core.voice import Voices
from cogs.shared.messages import table_message
from tests.harness.friends import QUIET, dealt
from tests.support import cards
from tests.wire.limits import check_message

FACES = dict.fromkeys((card.face for card in DECK), f"<:{max(EMOJI_NAMES.values(), key=len)}:{2**63}>")


def scene(phase, hands, hand_size):
    """Eight decks can make 28 hands of eight small cards. Every character of these names is escaped."""
    hand = Hand(tuple(cards("10d") * hand_size), True, Outcome.BUST)
    view = View(CASINO, MOST_CHIPS, tuple(cards("10d") * 9), (hand,) * 4, None, Insurance.TAKEN)
    seated = Player(
        "@" * 32, 0, True, False, True, False, True, MOST_CHIPS, 2**40, Place(1, True, True, True)
    )
    others = [replace(seated, position=None, has_bet=number % 2) for number in range(0 if hands else 13)]
    others[:1] = [replace(other, gone=True, turned_away=True) for other in others[:1]]
    leavers = [replace(seated, position=None, gone=True)] * (0 if hands else 3)
    # The two badges with the longest names.
    players = [replace(seated, new_badges=Badge.BEAT_THE_CHART | Badge.FOUR_HANDS)] * 7 + others + leavers
    return SharedState(
        2**63,
        1,
        1,
        "",
        phase,
        29,
        hands,
        MOST_CHIPS,
        CASINO,
        True,
        2**32,
        300,
        False,
        False,
        "0" * 64,
        (view,) * 7,
        200,
        players,
        Ending.TOO_FEW_HANDS,
        0,
        Handle("", 0),
    )


@pytest.mark.parametrize("locale", ["en-US", *Voices().files])
@pytest.mark.parametrize(
    ("phase", "hands"), [(Phase.PLAYING, 0), (Phase.BETTING, 0), (Phase.BETTING, 30), (Phase.PODIUM, 30)]
)
async def test_seven_long_names_with_28_hands_fit(locale, phase, hands):
    for hand_size in range(2, 9):
        message = table_message(Voices().of(locale), scene(phase, hands, hand_size), FACES)
        components = outgoing.for_edit(message)["view"].to_components()
        check_message(
            {"content": "", "embeds": [message.embed.to_dict()], "components": components, "attachments": []}
        )


async def test_names_stay_text(harness, channel):
    people = [harness.join(channel, name) for name in ("**a** @everyone", "[x](https://b.co)\n#")]
    description = (await dealt(harness, people, QUIET)).embed.description
    assert "**\\*\\*a\\*\\* \\@\u200beveryone**" in description
    assert r"**\[x\](https\://b\.co)\#**" in description

import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from blackjack import CASINO
from blackjack.admin.settings import MOST_CHIPS
from blackjack.coach.advice import Advice, Decision, Judgement, PlayedRound
from blackjack.game.cards import DECK
from blackjack.game.view import Action, Hand, Insurance, Outcome, View
from blackjack.model import ServerSettings, Status, Style
from blackjack.practice.coaching import Review
from blackjack.records.reports import History, PastRound
from blackjack.solo.state import SoloState
from blackjack.wallet.fairness import Proof
from cogs.core import picture
from cogs.core.faces import EMOJI_NAMES
from cogs.practice import advice as coach
from cogs.records import stats
from cogs.solo.messages import table_message
from cogs.wallet import proof
from tests.harness.bot import open_harness
from tests.support import ENGLISH, cards


async def test_emojis_are_the_default_and_are_uploaded_once(sqlite_url):
    async with open_harness(sqlite_url, emojis=True) as harness:
        await harness.restart()
        player = harness.join(harness.server())
        table = await player.deal("* 9 A 6")
        assert re.search(r"# <:face_down_card:\d+> <:9_of_\w+:\d+>\n.*\n# <:ace_of_", table.text)
        assert len(harness.requests("POST", "/emojis")) == 53
        await player.slash("style", style="text")
        assert "?? 9" in (await player.slash("deal")).text


async def test_text_stays_in_use_until_the_set_is_whole(harness, player):
    backend = harness.env.backend
    for name in list(EMOJI_NAMES.values())[:50]:
        backend.create_application_emoji(name)
    backend.faults.clear()
    harness.env.inject_error("POST", "/applications/*/emojis", status=429)
    await harness.restart()
    assert "??" in (await player.deal("* * 2 3")).text
    await harness.env.advance_time(60)
    assert "<:face_down_card:" in (await player.slash("deal")).text
    assert sorted(emoji.name for emoji in backend.application_emojis.values()) == sorted(EMOJI_NAMES.values())


async def test_a_picture_table_is_one_request_with_text_and_alt_text(harness, player):
    await player.slash("style", style="picture")
    table = await player.deal("T 8 T 5 4", bet="100")
    first, before = await table.file(), len(harness.requests())
    await player.press(table, "Hit")
    assert len(harness.requests()) == before + 1
    assert Image.open(io.BytesIO(await table.file())).size == (800, 460)
    assert await table.file() != first
    assert "Dealer has 8: face down card, 8 of" in table.message.attachments[0].description
    await player.slash("stand")
    assert "Your 19 beats 18: you win" in table.text
    assert table.message.attachments[0].description.startswith("Your 19 beats 18")

    await player.slash("style", style="text")
    await player.press(table, "Deal")
    assert (table.message.attachments, table.embed.image.url) == ([], None)


async def test_above_a_picture_only_the_split_hand_in_play_has_a_line(player):
    await player.slash("style", style="picture")
    table = await player.deal("T T T T 5 6", bet="100")
    await player.press(table, "Split")
    await player.press(table, "Stand")
    assert re.findall(r"Hand \d", table.text) == ["Hand 2"]
    assert "Hand 1 has 15" in table.message.attachments[0].description


def largest_rounds():
    """A little more than is possible: even the 32 aces and 32 twos of eight decks end a round by 69 cards."""
    rules = replace(CASINO, decks=8)
    for sizes in ((21, 21, 9, 9), (15, 15, 15, 15)):
        hands = tuple(Hand(tuple(cards("10d") * size), True, Outcome.LOWER) for size in sizes)
        yield View(rules, MOST_CHIPS, tuple(cards("Ad") * 13), hands, None, Insurance.TAKEN)


def assert_fits(message):
    embed = message.embed
    assert len(embed) <= 6000
    assert len(embed.description or "") <= 4096
    assert all(len(field.value) <= 1024 and len(field.name) <= 256 for field in embed.fields)
    buttons = [button for row in message.rows for button in row]
    assert len({button.control.custom_id for button in buttons}) == len(buttons)
    assert all(len(button.label) <= 38 and len(button.control.custom_id) <= 100 for button in buttons)


@pytest.mark.parametrize("view", list(largest_rounds()))
def test_the_largest_round_fits_discords_limits(view):
    longest = f"<:{max(EMOJI_NAMES.values(), key=len)}:{2**63}>"
    faces = dict.fromkeys((card.face for card in DECK), longest)
    table = SoloState(
        2**63,
        99,
        view,
        False,
        True,
        "x" * 32,
        2**62,
        Style.EMOJI,
        ServerSettings(),
        100,
        500,
        None,
        0,
        2**63,
        False,
        False,
    )
    assert_fits(table_message(ENGLISH, table, faces))
    assert len(picture.table_picture(ENGLISH, view, b"").alt) <= 1024

    past = PastRound(1, Status.FINISHED, 2**32, view, view.net)
    assert_fits(
        stats.history(
            ENGLISH, History(0, [replace(past, id=n) for n in range(5)], 0, more=True, seated=False)
        )
    )

    decision = Decision(replace(view, active=0), frozenset(), Action.SURRENDER)
    found = Proof("0" * 64, "0" * 64, "x" * 32, 2**63, 8, 1, DECK + DECK[:21], False, "0" * 64)
    review = Review(PlayedRound(view, ()), found)
    values = {Action.DECLINE_INSURANCE: 1.0, Action.INSURE: 0.0, Action.SURRENDER: -1.0}
    advice = Advice(Action.DECLINE_INSURANCE, Action.INSURE, DECK[8], values, None, None)
    assert_fits(coach.review(ENGLISH, review, [Judgement(decision, advice)] * 70))
    shared = replace(found, player_seed="-".join(["x" * 32] * 7), seats=7, cards=DECK * 2)
    message = proof.proof(ENGLISH, shared, "https://bot.example/verify.html")
    assert_fits(replace(message, rows=[]))
    assert message.rows[0][0].url == "https://bot.example/verify.html"

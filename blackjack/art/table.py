"""A round as a picture of the table, in cards, numbers and symbols that need no translating.

A phone shows it at about a third of its size, which is why the type is so large.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter

from blackjack.art.cards import card_size, card_sprite
from blackjack.art.chips import chip_stack
from blackjack.art.encoding import jpeg
from blackjack.art.felt import BAND_Y, WIDTH, felt, motto
from blackjack.art.layout import Box, Fan, fan, hand_boxes, matched_fans
from blackjack.art.palette import BLACK, GOLD, INK, NAVY, PAPER, WHITE, Color, mix
from blackjack.art.shapes import Point, filled, rounded, rounded_outline, stamp
from blackjack.art.text import CROSS, TICK, grouped, label, write
from blackjack.game.cards import Card, calculate_hand_score, is_soft
from blackjack.game.view import Hand, Insurance, Verdict, View

TABLE_BUDGET = 60_000
"""Bytes a frame: each press uploads one."""


class _Tone(NamedTuple):
    fill: Color
    text: Color
    symbol: str = ""


_PLAIN = _Tone((6, 40, 30), WHITE)
_ACTIVE = _Tone(PAPER, INK)
_VERDICTS = {
    Verdict.WIN: _Tone(GOLD, INK, TICK),
    Verdict.PUSH: _Tone((78, 92, 110), WHITE, "="),
    Verdict.LOSS: _Tone((150, 24, 38), WHITE, CROSS),
}

_MIDDLE = WIDTH / 2
_DEALER_CARDS = Box(176, 26, 624, 190)
_PLAYER_CARDS = Box(176, 266, 624, 434)
_SPLIT_HANDS = Box(20, 262, 780, 444)
_INSURANCE_SPOT = (96, 82)
_STAKE_SPOT = (96, 326)
_SPOT_TEXT_WIDTH = 152
_AMOUNT_SIZE = 32
_POINTER = "M0,0 L100,0 L50,100"
_SHIELD = "M50,0 C65,10 85,14 100,14 C100,60 85,85 50,100 C15,85 0,60 0,14 C15,14 35,10 50,0"


def draw_table(view: View, group_mark: str) -> bytes:
    image = felt("" if view.is_over else motto(view.rules))
    _whole_hand(image, view.dealer, _DEALER_CARDS, _PLAIN, final=view.is_over)
    if view.insurance in (Insurance.OFFERED, Insurance.TAKEN):
        _insurance(image, view, group_mark)
    if len(view.hands) > 1:
        _split_hands(image, view)
    else:
        (hand,) = view.hands
        _whole_hand(image, hand.cards, _PLAYER_CARDS, _PLAIN if view.is_over else _ACTIVE, final=view.is_over)
        if view.bet:
            _betting_spot(image, _piles(view, hand), group_mark)
    if view.is_over:
        _banner(image, view, group_mark)
    return jpeg(image, TABLE_BUDGET)


def score(cards: Sequence[Card], *, final: bool) -> str:
    """A soft hand that may yet draw has both of its totals, as in 7/17."""
    total = calculate_hand_score(cards, visible_only=True)
    return f"{total - 10}/{total}" if total < 21 and is_soft(cards) and not final else str(total)


def _whole_hand(image: Image.Image, cards: Sequence[Card], box: Box, tone: _Tone, *, final: bool) -> None:
    places = fan(len(cards), box)
    _cards(image, cards, places)
    right = max(x for x, _ in places.corners) + places.card_width
    _plaque(image, score(cards, final=final), (right + 80, box.centre[1]), tone, size=46, max_width=136)


def _split_hands(image: Image.Image, view: View) -> None:
    counts = [len(hand.cards) for hand in view.hands]
    boxes = hand_boxes(counts, _SPLIT_HANDS)
    fans = matched_fans(counts, [Box(b.left + 10, b.top + 12, b.right - 10, b.bottom - 56) for b in boxes])
    if view.active is not None:
        _spotlight(image, boxes[view.active])
    for index, (hand, box) in enumerate(zip(view.hands, boxes, strict=True)):
        x, y, room = box.centre[0], box.bottom - 31, box.width - 20
        tone = _ACTIVE if index == view.active else _hand_tone(view, hand)
        _cards(image, hand.cards, fans[index])
        if view.bet:
            x, room = x + 26, min(room - 52, 116)
            _chips(image, _piles(view, hand), (x - room / 2 - 27, y), chip_width=30)
        text = f"{score(hand.cards, final=index != view.active)} {tone.symbol}".strip()
        _plaque(image, text, (x, y), tone, size=32, max_width=room)


def _spotlight(image: Image.Image, box: Box) -> None:
    """A frame and a pointer, so that the hand in play is marked by more than colour."""
    size, x = (box.width, box.height), box.centre[0]
    stamp(image, rounded(size, 22), box.centre, WHITE, opacity=0.13)
    stamp(image, rounded_outline(size, 22, 5), box.centre, GOLD)
    stamp(image, filled(_POINTER, (50, 30)), (x, box.top + 3), _PLAIN.fill)
    stamp(image, filled(_POINTER, (38, 23)), (x, box.top + 2), GOLD)


def _hand_tone(view: View, hand: Hand) -> _Tone:
    if hand.outcome is None:
        return _PLAIN
    net = view.as_if_staked.hand_net(hand)
    return _VERDICTS[Verdict.WIN if net > 0 else Verdict.LOSS if net < 0 else Verdict.PUSH]


def _cards(image: Image.Image, cards: Sequence[Card], places: Fan) -> None:
    width = places.card_width
    shadow = _shadow(width)
    for number, (card, (x, y)) in enumerate(zip(cards, places.corners, strict=True), start=1):
        sprite = card_sprite(card, width, covered=places.overlaps and number < len(cards))
        stamp(image, shadow, (x + sprite.width / 2, y + sprite.height / 2 + width / 40), BLACK)
        image.paste(sprite, (x, y), sprite)


@lru_cache(maxsize=16)
def _shadow(card_width: int) -> Image.Image:
    (width, height), blur = card_size(card_width), card_width // 28
    mask = Image.new("L", (width + 6 * blur, height + 6 * blur))
    mask.paste(110, (3 * blur, 3 * blur), rounded((width, height), width // 10))
    return mask.filter(ImageFilter.GaussianBlur(blur))


def _plaque(image: Image.Image, text: str, centre: Point, tone: _Tone, size: int, max_width: int) -> None:
    height = size + 12
    words = label(text, size, max_width - 20)
    width = min(words.width + height, max_width)
    stamp(image, rounded((width, height), height // 2), centre, tone.fill)
    stamp(image, words, centre, tone.text)


def _banner(image: Image.Image, view: View, group_mark: str) -> None:
    tone = _VERDICTS[view.verdict]
    net = f"{'+' if view.net > 0 else ''}{grouped(view.net, group_mark)}"
    words = label(net if view.net else tone.symbol, 46)
    size = (max(words.width + 64, 200), 60)
    stamp(image, rounded(size, 18), (_MIDDLE, BAND_Y + 4), BLACK, opacity=0.35)
    stamp(image, rounded(size, 18), (_MIDDLE, BAND_Y), tone.fill)
    stamp(image, rounded_outline(size, 18, 3), (_MIDDLE, BAND_Y), mix(tone.fill, WHITE, 0.55))
    stamp(image, words, (_MIDDLE, BAND_Y), tone.text)


def _piles(view: View, hand: Hand) -> list[int]:
    """A double is a second stack beside the first, as in a casino."""
    return [view.bet] * (2 if hand.doubled else 1)


def _betting_spot(image: Image.Image, piles: Sequence[int], group_mark: str) -> None:
    stamp(image, rounded((112, 112), 56), _STAKE_SPOT, BLACK, opacity=0.16)
    stamp(image, rounded_outline((112, 112), 56, 3), _STAKE_SPOT, GOLD, opacity=0.6)
    _chips(image, piles, _STAKE_SPOT, chip_width=70 if len(piles) == 1 else 54)
    _amount(image, grouped(sum(piles), group_mark), _STAKE_SPOT)


def _insurance(image: Image.Image, view: View, group_mark: str) -> None:
    stamp(image, filled(_SHIELD, (100, 112)), _INSURANCE_SPOT, GOLD)
    stamp(image, filled(_SHIELD, (90, 101)), _INSURANCE_SPOT, NAVY)
    if view.insurance_stake:
        _chips(image, [view.insurance_stake], _INSURANCE_SPOT, chip_width=54)
        _amount(image, grouped(view.insurance_stake, group_mark), _INSURANCE_SPOT)
    else:
        write(image, "?" if view.insurance is Insurance.OFFERED else TICK, _INSURANCE_SPOT, 60, WHITE)


def _amount(image: Image.Image, text: str, spot: Point) -> None:
    write(image, text, (spot[0], spot[1] + 80), _AMOUNT_SIZE, WHITE, max_width=_SPOT_TEXT_WIDTH)


def _chips(image: Image.Image, piles: Sequence[int], centre: Point, chip_width: int) -> None:
    for index, amount in enumerate(piles):
        stack, place = chip_stack(amount, chip_width), index - (len(piles) - 1) / 2
        x, y = centre[0] + place * chip_width * 3 / 4, centre[1] + place * chip_width / 6
        image.paste(stack, (round(x - stack.width / 2), round(y - stack.height / 2)), stack)

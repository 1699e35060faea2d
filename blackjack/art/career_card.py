"""A career on one card: rounds and blackjacks, medals, and the collection of badges."""

from PIL import Image, ImageOps

from blackjack.art.cards import card_sprite
from blackjack.art.emblems import SIDE, STAR, disc, emblem
from blackjack.art.encoding import png
from blackjack.art.palette import BLACK, GOLD, NAVY, PANEL, RED, WHITE, Color, mix
from blackjack.art.shapes import Point, filled, stamp
from blackjack.art.text import grouped, write
from blackjack.career import Badge, Medals
from blackjack.game.cards import HIDDEN, Card

SIZE = (800, 660)

_FELT_HEIGHT = 268
_COLUMNS = 7
_PITCH = (109, 120)
_METALS: tuple[Color, ...] = (GOLD, (204, 212, 224), (208, 134, 76))
_FELT: tuple[Color, Color] = ((26, 128, 84), (6, 58, 42))
_UNWON = mix(_FELT[1], WHITE, 0.22)


def draw_career(rounds: int, blackjacks: int, medals: Medals, badges: int, group_mark: str) -> bytes:
    """A PNG. It has no words, so one picture serves every language."""
    image = Image.new("RGB", SIZE, PANEL)
    felt = ImageOps.colorize(Image.linear_gradient("L"), *_FELT).resize((SIZE[0], _FELT_HEIGHT))
    image.paste(felt)
    image.paste(mix(GOLD, BLACK, 0.2), (0, _FELT_HEIGHT - 4, SIZE[0], _FELT_HEIGHT))
    _count(image, 36, (HIDDEN, HIDDEN), grouped(rounds, group_mark))
    _count(image, 440, (Card("A", "♠"), Card("K", "♥")), grouped(blackjacks, group_mark))
    for place, (metal, count) in enumerate(zip(_METALS, medals, strict=True)):
        _medal(image, (108 + 246 * place, 212), metal if count else None, grouped(count, group_mark))
    _collection(image, badges)
    # With a palette it is small enough to go in a press's first response.
    return png(image.quantize())


def _count(image: Image.Image, left: int, cards: tuple[Card, Card], number: str) -> None:
    for index, card in enumerate(cards):
        sprite = card_sprite(card, 68, covered=not index)
        image.paste(sprite, (left + 32 * index, 28), sprite)
    write(image, number, (left + 118, 76), 66, WHITE, align="left", max_width=min(270, SIZE[0] - left - 140))


def _medal(image: Image.Image, at: Point, metal: Color | None, number: str) -> None:
    x, y = at
    for ribbon, color in (("M0,0 L36,0 70,100 34,100", NAVY), ("M64,0 L100,0 66,100 30,100", RED)):
        stamp(image, filled(ribbon, (64, 40)), (x, y - 44), color if metal else _UNWON)
    face = metal or _UNWON
    for mask, color in (
        (disc(72), face),
        (disc(58), mix(face, BLACK, 0.22)),
        (filled(STAR, (40, 40)), mix(face, WHITE, 0.45) if metal else face),
    ):
        stamp(image, mask, at, color)
    write(image, number, (x + 52, y - 4), 58, face, align="left", max_width=130)


def _collection(image: Image.Image, earned: int) -> None:
    def centre(index: int) -> tuple[int, int]:
        row, column = divmod(index, _COLUMNS)
        return SIZE[0] // 2 + (column - _COLUMNS // 2) * _PITCH[0], _FELT_HEIGHT + 76 + row * _PITCH[1]

    for index, badge in enumerate(Badge):
        sprite, (x, y) = emblem(badge, earned=bool(earned & badge)), centre(index)
        image.paste(sprite, (x - SIDE // 2, y - SIDE // 2), sprite)
    write(image, f"{earned.bit_count()}/{len(Badge)}", centre(len(Badge)), 38, GOLD, max_width=SIDE - 4)

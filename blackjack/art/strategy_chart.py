"""A strategy chart as a picture. Its tables stand in two columns, since Discord shrinks a tall image."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from blackjack.art.encoding import png
from blackjack.art.palette import GOLD, INK, MUTED, PANEL, WHITE, Color
from blackjack.art.shapes import Point, rounded, stamp
from blackjack.art.text import write
from blackjack.game.chart import UPCARDS, Chart, Play
from blackjack.game.view import Action


class Row(NamedTuple):
    name: str
    plays: tuple[Play, ...]


class _Look(NamedTuple):
    letter: str
    fill: Color
    text: Color


# From light to dark in clear steps, so that the regions show without colour vision.
LOOKS = {
    Action.HIT: _Look("H", (244, 246, 248), INK),
    Action.DOUBLE: _Look("D", (244, 184, 56), INK),
    Action.SPLIT: _Look("P", (70, 156, 232), INK),
    Action.SURRENDER: _Look("R", (196, 40, 60), WHITE),
    Action.STAND: _Look("S", (24, 72, 56), WHITE),
}

_CELL_WIDTH, _ROW_HEIGHT, _GROUT = 46, 46, 3
_NAME_WIDTH = 106
_COLUMN_WIDTH = _NAME_WIDTH + len(UPCARDS) * _CELL_WIDTH
_MARGIN, _HEADER, _GAP = 22, 122, 18
_WIDTH = 2 * (_MARGIN + _COLUMN_WIDTH) + 24
_TYPE = 35


def draw_strategy(chart: Chart, subtitle: str) -> bytes:
    """A PNG. The subtitle, in ASCII, says which rules the chart is for."""
    hard, soft = merged_rows(chart.hard, str, open_ended=True), merged_rows(chart.soft, str, open_ended=True)
    pairs = merged_rows(chart.pairs, _card_name, open_ended=False)
    plays = plays_used(chart)

    left, right = _MARGIN, _WIDTH - _MARGIN - _COLUMN_WIDTH
    below_hard, below_soft = (_HEADER + _table_height(rows) + _GAP for rows in (hard, soft))
    # The legend goes wherever the tables leave room.
    legend_x, legend_y = (left, below_hard) if pairs or below_hard < below_soft else (right, below_soft)
    bottom = max(
        below_hard - _GAP,
        below_soft + (_table_height(pairs) if pairs else -_GAP),
        legend_y + len(plays) * _ROW_HEIGHT,
    )

    image = Image.new("RGB", (_WIDTH, bottom + _MARGIN), PANEL)
    write(image, "Best play", (left, 44), 48, WHITE, align="left")
    write(image, "Your hand down, dealer's card across", (_WIDTH - _MARGIN, 48), 34, MUTED, align="right")
    write(image, subtitle, (left, 94), 34, MUTED, align="left", max_width=_WIDTH - 2 * _MARGIN)
    _table(image, "Hard", hard, left, _HEADER)
    _table(image, "Soft", soft, right, _HEADER)
    if pairs:
        _table(image, "Pairs", pairs, right, below_soft)
    _legend(image, plays, legend_x, legend_y)
    image.putalpha(rounded(image.size, 24))
    return png(image)


def merged_rows(
    table: dict[int, tuple[Play, ...]], name: Callable[[int], str], *, open_ended: bool
) -> list[Row]:
    """Neighbours that play alike become one row, such as 5-8, or 17+ for the last if `open_ended`."""
    rows = []
    for plays, run in groupby(table, key=table.__getitem__):
        first, *rest = run
        if not rest:
            span = ""
        elif open_ended and rest[-1] == max(table):
            span = "+"
        else:
            span = f"-{name(rest[-1])}"
        rows.append(Row(name(first) + span, plays))
    return rows


def plays_used(chart: Chart) -> list[Play]:
    used = {play for table in (chart.hard, chart.soft, chart.pairs) for row in table.values() for play in row}
    return sorted(used, key=lambda play: (list(Action).index(play.best), play.otherwise or ""))


def _card_name(score: int) -> str:
    return "A" if score == 11 else str(score)


def _table_height(rows: list[Row]) -> int:
    return (1 + len(rows)) * _ROW_HEIGHT


def _table(image: Image.Image, title: str, rows: list[Row], left: int, top: int) -> None:
    columns = [left + _NAME_WIDTH + (index + 0.5) * _CELL_WIDTH for index in range(len(UPCARDS))]
    name_end, y = left + _NAME_WIDTH - 8, top + _ROW_HEIGHT / 2
    write(image, title, (name_end, y), _TYPE, GOLD, align="right")
    for x, upcard in zip(columns, UPCARDS, strict=True):
        write(image, _card_name(upcard), (x, y), _TYPE, GOLD)
    for row in rows:
        y += _ROW_HEIGHT
        write(image, row.name, (name_end, y), _TYPE, WHITE, align="right", max_width=_NAME_WIDTH - 8)
        for x, play in zip(columns, row.plays, strict=True):
            _cell(image, play, (x, y))


def _cell(image: Image.Image, play: Play, centre: Point) -> None:
    look = LOOKS[play.best]
    stamp(image, rounded((_CELL_WIDTH - _GROUT, _ROW_HEIGHT - _GROUT), 6), centre, look.fill)
    letters = look.letter + ("s" if play.otherwise is Action.STAND else "")
    write(image, letters, centre, _TYPE + 2, look.text, max_width=_CELL_WIDTH - 2 * _GROUT)


def _legend(image: Image.Image, plays: list[Play], left: int, top: int) -> None:
    for index, play in enumerate(plays):
        x, y = left + _NAME_WIDTH + _CELL_WIDTH / 2, top + (index + 0.5) * _ROW_HEIGHT
        meaning = play.best.capitalize() + (f", or else {play.otherwise}" if play.otherwise else "")
        _cell(image, play, (x, y))
        write(image, meaning, (x + _CELL_WIDTH - 8, y), _TYPE, WHITE, align="left")

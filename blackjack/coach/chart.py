"""The shape of a strategy chart, and how it is read. The coach fills it in and the art draws it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from blackjack.game.cards import is_soft
from blackjack.game.view import Action, View

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
"""The dealer's face-up score in each column; 11 is an ace."""


class Block(StrEnum):
    HARD = auto()
    SOFT = auto()
    PAIRS = auto()


class Cell(NamedTuple):
    block: Block
    row: int
    """The total, or for a pair one card's score."""
    upcard: int

    @classmethod
    def of(cls, view: View, allowed: frozenset[Action]) -> "Cell":
        """Where the hand in play is looked up. A pair that can't be split goes by its total."""
        hand = view.hands[view.active or 0]
        if Action.SPLIT in allowed:
            return cls(Block.PAIRS, hand.cards[0].score, view.upcard.score)
        return cls(Block.SOFT if is_soft(hand.cards) else Block.HARD, hand.score, view.upcard.score)


class Play(NamedTuple):
    best: Action
    otherwise: Action | None = None
    """For when `best` is a Double or Surrender that isn't allowed."""

    def among(self, allowed: frozenset[Action]) -> Action:
        return self.otherwise if self.otherwise and self.best not in allowed else self.best


class Row(NamedTuple):
    """Neighbouring totals that play alike share a row, such as 13-14."""

    first: int
    last: int
    plays: tuple[Play, ...]
    """One for each upcard."""


@dataclass(frozen=True, slots=True)
class Chart:
    blocks: Mapping[Block, tuple[Row, ...]]
    """Rows rise. A table without splitting has no block of pairs."""

    def drawn(self, cell: Cell) -> Cell:
        """The square that a player sees for this cell, named by the first of its row."""
        return cell._replace(row=self._row(cell).first)

    def totals(self, cell: Cell) -> range:
        """All that share this cell's square."""
        row = self._row(cell)
        return range(row.first, row.last + 1)

    def play(self, cell: Cell) -> Play:
        return self._row(cell).plays[UPCARDS.index(cell.upcard)]

    def _row(self, cell: Cell) -> Row:
        return next(row for row in self.blocks[cell.block] if cell.row <= row.last)

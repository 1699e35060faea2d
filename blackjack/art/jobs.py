"""The pictures, as jobs for a worker. Importing one from here, not from its module, leaves Pillow unloaded.

A new picture takes a line in each branch: the first gives it its type, and the second names it.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

TABLE_FORMAT = "jpg"


@dataclass(frozen=True, slots=True)
class _Unloaded:
    name: str

    def __call__(self, *args: object, **kwargs: object) -> object:
        return resolve_name(f"blackjack.art.{self.name}")(*args, **kwargs)


if TYPE_CHECKING:
    from blackjack.art.cards import card_emojis as card_emojis
    from blackjack.art.career_card import draw_career as draw_career
    from blackjack.art.chips_chart import draw_chips_chart as draw_chips_chart
    from blackjack.art.strategy_chart import draw_strategy as draw_strategy
    from blackjack.art.table import draw_table as draw_table
else:
    card_emojis = _Unloaded("cards:card_emojis")
    draw_career = _Unloaded("career_card:draw_career")
    draw_chips_chart = _Unloaded("chips_chart:draw_chips_chart")
    draw_strategy = _Unloaded("strategy_chart:draw_strategy")
    draw_table = _Unloaded("table:draw_table")

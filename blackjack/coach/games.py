"""Games that are common in casinos, for a student who wants to practise the one that they will meet."""

from dataclasses import replace
from enum import StrEnum

from blackjack.game.rules import CASINO, Rules


class Game(StrEnum):
    """Each is stored by its value, and buttons name it by its place: a new one goes at the end."""

    ONE_HITS = "1 H17"
    TWO_HITS = "2 H17"
    TWO_STANDS = "2 S17"
    SIX_HITS = "6 H17"
    SIX_HITS_SURRENDER = "6 H17 LS"
    SIX_STANDS_SURRENDER = "6 S17 LS"
    EIGHT_HITS = "8 H17"
    EIGHT_STANDS = "8 S17"

    @property
    def rules(self) -> Rules:
        """The value is the players' shorthand: decks, the dealer's move on soft 17, and late surrender."""
        decks, soft_17, *surrender = self.split()
        return replace(CASINO, decks=int(decks), hits_soft_17=soft_17 == "H17", surrender=bool(surrender))

"""What a server's admins can choose."""

from dataclasses import dataclass

from blackjack.game.rules import CASINO, Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class House:
    rules: Rules = CASINO
    min_bet: int = 10
    max_bet: int = 100_000
    starting_chips: int = 1_000
    daily_chips: int = 500
    hints: bool = True
    """Whether rounds with a stake offer hints. Free rounds always do."""

    def allows(self, stake: int) -> bool:
        return self.min_bet <= stake <= self.max_bet

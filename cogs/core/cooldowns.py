"""Each player's or server's fair share of what is costly."""

import time
from collections import OrderedDict

from blackjack.refusals import TooFast
from blackjack.turns import Turns


class Cooldown:
    """So many uses in a window that opens with the first. Players who have gone quiet are forgotten."""

    def __init__(self, uses: int, seconds: int) -> None:
        self._uses, self._seconds = uses, seconds
        self._windows: OrderedDict[int, tuple[float, int]] = OrderedDict()
        """When each closes, soonest first, and the uses so far."""

    def spend(self, user_id: int) -> None:
        now = time.monotonic()
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        closes, used = self._windows.get(user_id, (now + self._seconds, 0))
        if used == self._uses:
            raise TooFast(closes - now)
        self._windows[user_id] = closes, used + 1


class Cooldowns:
    def __init__(self) -> None:
        self.hints = Cooldown(uses=10, seconds=10)
        self.reports = Cooldown(uses=6, seconds=20)
        self.settings = Cooldown(uses=20, seconds=60)
        self.shares = Cooldown(uses=1, seconds=60)
        self.pages = Cooldown(uses=30, seconds=15)
        self.exports = Cooldown(uses=2, seconds=300)
        # By server, not by player.
        self.server_exports = Cooldown(uses=3, seconds=300)
        self.imports = Cooldown(uses=10, seconds=300)
        self.big_file = Turns()
        """Taken while a server's balances are in memory."""

"""The worker that draws and computes, and its lanes."""

from blackjack.coach import house_edge
from blackjack.coach.deviations import deviations_of
from blackjack.coach.syllabus import syllabus_of
from blackjack.game.rules import Rules
from blackjack.host.worker import Kept, Lane, Worker
from blackjack.refusals import Busy


class Workers:
    def __init__(self) -> None:
        # One process: a second would load numpy and Pillow again, for 25 MiB.
        self._worker = Worker()
        # Apart, so that a second's work on a house edge never holds up a table's picture.
        self.quick = Lane(self._worker, queue_limit=32)
        self.slow = Lane(self._worker, queue_limit=16)
        # The largest upload takes seconds to read, and on a small host many more.
        self.files = Lane(self._worker, queue_limit=1, leeway=10)
        self.syllabus = Kept(self.slow, syllabus_of, limit=16)
        self.deviations = Kept(self.slow, deviations_of, limit=16)
        self._edge = Kept(self.slow, house_edge, limit=256)

    @property
    def running(self) -> int:
        return int(self._worker.is_running)

    async def edge(self, rules: Rules) -> float | None:
        """None when the worker is busy, slow or broken: whatever else was asked for can still be shown."""
        try:
            return await self._edge(rules)
        except Busy:
            return None

    def close(self) -> None:
        self._worker.close()

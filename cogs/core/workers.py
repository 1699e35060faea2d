"""The worker that draws and computes, and its lanes."""

from blackjack.coach import house_edge
from blackjack.coach.syllabus import Syllabus, syllabus_of
from blackjack.game.rules import Rules
from blackjack.host.worker import Lane, Worker
from blackjack.refusals import Busy

_KEPT_SYLLABUSES = 16


class Workers:
    def __init__(self) -> None:
        # One process: a second would load numpy and Pillow again, for 25 MiB.
        self._worker = Worker()
        # Apart, so that a second's work on a house edge never holds up a table's picture.
        self.quick = Lane(self._worker, queue_limit=32)
        self.slow = Lane(self._worker, queue_limit=16)
        # The largest upload takes seconds to read, and on a small host many more.
        self.files = Lane(self._worker, queue_limit=1, leeway=10)
        self._syllabuses: dict[Rules, Syllabus] = {}

    @property
    def running(self) -> int:
        return int(self._worker.is_running)

    async def edge(self, rules: Rules) -> float | None:
        """None when the worker is too busy: whatever else was asked for can still be shown."""
        try:
            return await self.slow.run(house_edge, rules)
        except Busy:
            return None

    async def syllabus(self, rules: Rules) -> Syllabus:
        """Kept here, as it takes a second to work out and an idle worker forgets it."""
        found = self._syllabuses.pop(rules, None) or await self.slow.run(syllabus_of, rules)
        self._syllabuses[rules] = found
        if len(self._syllabuses) > _KEPT_SYLLABUSES:
            del self._syllabuses[next(iter(self._syllabuses))]
        return found

    def close(self) -> None:
        self._worker.close()

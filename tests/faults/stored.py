"""The bot's database as a test sees it from outside, and ways to get in the bot's way there."""

from contextlib import closing, contextmanager

import pytest
from sqlalchemy import text

from blackjack.db.opening import locate
from blackjack.db.queries import rounds, runs


def on(*databases):
    """Runs a test on each of "sqlite" and "postgres" that is named."""
    return pytest.mark.parametrize("url", databases, indirect=True)


class StoredData:
    def __init__(self, url):
        self._backend = locate(url)

    def close(self):
        self._backend.close()

    def rows(self, query):
        # No connection is kept: it would hold the file open, and change what the bot's own closing does.
        with closing(self), self._backend.transaction("BEGIN") as tx:
            return tx.all(text(query))

    def change(self, statement):
        with closing(self), self._backend.connect(self._backend.begin_write) as connection:
            connection.exec_driver_sql(statement)

    def column(self, query):
        return [value for (value,) in self.rows(query)]

    def rounds(self):
        return {row[0]: rounds.from_row(row) for row in self.rows("SELECT * FROM rounds")}

    def event_hands(self):
        with closing(self), self._backend.transaction("BEGIN") as tx:
            found = [runs.hands_after(tx, wallet, 0, 10**6) for wallet in runs.entrants(tx)]
        return {hand.id: hand for hands in found for _, hand in hands}

    def moves(self, round_id):
        return len(self.rounds()[round_id].moves)

    @contextmanager
    def locked(self):
        """Shuts out every write, as another program might."""
        with closing(self), self._backend.connect(self._backend.begin_alone):
            yield

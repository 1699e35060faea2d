"""What version 1.0 kept of admins and resets, once it is upgraded."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from blackjack.admin import trail
from blackjack.model import Act, Board, Reason, WalletId
from blackjack.records import reports
from tests.harness.driver import Driver
from tests.releases.samples import load_into_postgresql
from tests.releases.test_1_0 import SAMPLE

ADMIN, PLAYER = (WalletId(SAMPLE[role], SAMPLE["server"]) for role in ("admin", "player"))
# Each wallet's first entry becomes the mark of a reset, in a server that has had one.
ONCE_RESET = f"""
    UPDATE servers SET resets = 1;
    UPDATE ledger SET reason = 'reset', admin_id = {ADMIN.user_id} WHERE number = 1;
"""


def test_old_acts_are_in_the_log_and_an_old_reset_is_not_made_again(database_url, tmp_path):
    sample = shutil.copy(Path(__file__).with_name("1.0.db"), tmp_path / "blackjack.db")
    with closing(sqlite3.connect(sample)) as old:
        old.executescript(ONCE_RESET)
    if not database_url.startswith("sqlite"):
        load_into_postgresql(sample, database_url, "0001")
    with Driver(database_url) as driver:
        lines = driver.do(ADMIN, trail.older_acts).lines
        assert [(line.act, line.details, line.admin_name, line.player_name) for line in lines] == [
            (Act.GRANT, {"chips": 750}, "admin", "player"),
            (Act.RESET, {"chips": 1000}, "admin", None),
        ]
        events = driver.do(ADMIN, trail.older_entries, PLAYER.user_id).events
        assert [(event.amounts[0][0], event.act) for event in events if event.act] == [
            (Reason.GRANT, lines[0]),
            (Reason.RESET, lines[1]),
        ]
        for board, values in ((Board.CHIPS, [2050, 1030]), (Board.NET, [50, 30])):
            assert [row.value for row in driver.do(ADMIN, reports.leaderboard, board).rows] == values
        assert driver.do(PLAYER, reports.history).rounds[0].status == "open"
        assert driver.problems() == []

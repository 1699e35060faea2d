"""An upgrade from any release keeps every stored value, on both databases."""

from collections import Counter
from contextlib import closing

import pytest

from blackjack.db.opening import open_database
from blackjack.host.audit import audit
from tests.releases.samples import copy_of, everything_in

# What is stored in another form now, and where.
RESHAPED = {
    "ledger": {"admin_id"},  # the admin log
    "spots": None,  # the trainer's facts
}
RENAMED = {
    ("receipts", "interaction_id"): "id",
    ("leases", "holder"): "held_by",
    ("servers", "house"): "settings",
    ("servers", "resets"): "current_season",
    ("wallets", "name"): "display_name",
    ("rounds", "committed"): "hash_shown",
    ("admin_log", "at"): "done_at",
    ("imports", "until"): "expires",
}


def values(rows, columns):
    return Counter(tuple(row[name] for name in columns) for row in rows)


@pytest.mark.parametrize(("release", "revision"), [("1.0", "0001"), ("1.1", "0002"), ("1.1-tables", "0002")])
def test_every_value_is_kept(release, revision, database_url, tmp_path):
    copy_of(release, revision, database_url, tmp_path)
    before = everything_in(database_url)
    with closing(open_database(database_url)) as backend:
        assert audit(backend).problems == []
    after = everything_in(database_url)
    assert before["rounds"]
    for name, rows in before.items():
        if not rows or (reshaped := RESHAPED.get(name, set())) is None:
            continue
        old = [column for column in rows[0] if column not in reshaped]
        new = [RENAMED.get((name, column), column) for column in old]
        assert values(after[name], new) == values(rows, old), name

"""The JSON that small bots keep. The shapes are real, and the ids are made up."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.imports.sheets import json_records, json_stream
from blackjack.imports.sheets.flaws import MOST_IDS, BadFile, Flaw
from blackjack.imports.sheets.listing import Note
from tests.imports.files import CLEAN, HERE, A, B, C, balances, holdings, read, refusal, refused

RED = "384734293238749"


@pytest.fixture(params=["whole", "in pieces"])
def any_size(request, monkeypatch):
    """In a large file, objects are opened and read a member at a time."""
    if request.param == "in pieces":
        monkeypatch.setattr(json_stream, "_PIECE", 24)


def each(record):
    return [record(user, chips) for user, chips in CLEAN.items()]


def by_id(record):
    return {user: record(chips) for user, chips in CLEAN.items()}


SHAPES = {
    "ids to numbers": CLEAN,
    "ids to text": {A: "25,000", f"<@{B}>": "300 coins", "undefined": 5},
    "in a wrapper": {"version": 2, "data": {"users": CLEAN}, "prefixes": {C: "!"}},
    "a wallet and a bank": by_id(lambda n: {"wallet": 100, "bank": n - 100, "bankSpace": 9, "items": [1, 2]}),
    "a total": by_id(lambda n: {"cash": 1, "bank": 2, "total": n}),
    "nested in a record": by_id(lambda n: {"xp": 5, "eco": {"cash": n, "bank": 0, "robbed_by": C}}),
    "beside other people's ids": by_id(
        lambda n: {"coins": n, "partner": C, "friends": [C], "gifts": {C: 5}, "pet": {"name": "Rex"}}
    ),
    "with its id again": {user: {"id": str(user), "balance": n} for user, n in CLEAN.items()},
    "a map for each thing": {"wallets": {A: 5000, B: 300}, "banks": {A: 20000}, "xp": {A: 7, C: 8}},
    "a list": each(lambda user, n: {"userID": str(user), "balance": n, "lastDaily": 1767225600000}),
    "a list with its users nested": each(
        lambda user, n: {"user": {"id": user}, "guild": {"id": C}, "coins": n}
    ),
    "a list of pairs": each(lambda user, n: [str(user), n]),
    "a Map of records": each(lambda user, n: [str(user), {"money": n, "level": 2}]),
    "under serial numbers": {"_default": dict(enumerate(each(lambda user, n: {"id": user, "money": n})))},
    "MongoDB": "\n".join(
        each(lambda user, n: json.dumps({"_id": {"$numberLong": str(user)}, "bal": {"$numberInt": str(n)}}))
    ),
    "UnbelievaBoat": [{"rank": "1", "user_id": str(A), "total": 25000}, {"user_id": B, "total": 300.0}],
    "its pages": "\n".join(each(lambda user, n: json.dumps({"users": [{"user_id": str(user), "total": n}]}))),
    "pasted from a chat": f'```json\n// Ours\n{{"{A}": 25000,\n"{B}": 300, "{C}": NaN,\n}}\n```',
    "quick.db": [
        {"ID": f"prefix_{HERE}", "data": "!"},
        {"ID": f"money_{C}_{A}", "data": 1},
        {"ID": f"bank_{HERE}_{A}", "data": 20000},
        {"ID": f"money_{HERE}_{A}", "data": 5000},
        {"data": 300, "ID": f"money_{HERE}_{B}"},
        {"ID": f"work_{HERE}_{C}", "data": 1767225600000},
    ],
    "quick.db, user first": [
        {"id": f"coins_{A}_{C}", "value": 1},
        *each(lambda user, n: {"id": f"coins_{user}_{HERE}", "value": n}),
    ],
    "quick.db, with dots": [{"id": "economy", "value": CLEAN}, {"id": "xp", "value": {A: 7}}],
    "quick.db's own table": each(lambda user, n: {"ID": f"user_{user}", "json": json.dumps({"balance": n})}),
    "keys alone": {f"{HERE}-{user}.money": n for user, n in CLEAN.items()},
    "servers": {C: {A: {"coins": 1}}, HERE: by_id(lambda n: {"coins": n})},
    "one other server": {C: {"prefix": "!", "members": CLEAN}},
    "servers under users": {user: {C: {"coins": 1}, HERE: {"coins": n}} for user, n in CLEAN.items()},
    "lists under servers": {C: [{"id": A, "coins": 1}], HERE: each(lambda user, n: {"id": user, "coins": n})},
    "servers that say who they are last": [
        {"members": [{"id": C, "coins": 1}], "server_id": C + 1},
        {"members": each(lambda user, n: {"id": user, "coins": n}), "server_id": HERE},
    ],
    "Red": {
        RED: {
            "GUILD": {HERE: {"bank_name": "Ours", "default_balance": 100, "max_balance": 2**63 - 1}},
            "MEMBER": {C: {A: {"balance": 1}}, HERE: by_id(lambda n: {"balance": n, "created_at": 17})},
        }
    },
    "Red's global bank": {
        RED: {"GLOBAL": {"is_global": True}, "USER": by_id(lambda n: {"name": "x", "balance": n})}
    },
}


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_reads_as_a_clean_sheet(shape):
    assert balances(SHAPES[shape]) == CLEAN


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize(
    ("file", "flaw", "row"),
    [
        (f'[\n{{"user_id": "{A}", "total": 5}},\n{{"user_id": ', Flaw.BROKEN_JSON, 3),
        (f'{{"{A}": 5\n"{B}": 6}}', Flaw.BROKEN_JSON, 2),
        (f'{{"{A}": 5,\n"{B}": 25,000}}', Flaw.BROKEN_JSON, 2),
        (f'{{"{A}": "5', Flaw.BROKEN_JSON, 1),
        ("[" * 100_000, Flaw.TOO_DEEP, 0),
        ("[" * 100 + "]" * 100, Flaw.TOO_DEEP, 0),
        (["x" * 2_000_000], Flaw.TOO_LONG, 1),
        ([], Flaw.NOBODY, 0),
        ({"error": "401: Unauthorized"}, Flaw.NO_IDS, 0),
        ({"ann": 5, "bob": 6}, Flaw.NO_IDS, 0),
        (["ann", "bob"], Flaw.NO_IDS, 0),
        ({A: "ann"}, Flaw.NO_BALANCES, 0),
        ([{"user_id": A, "total": True}], Flaw.BAD_BALANCE, 1),
        ({A: 1e308}, Flaw.HUGE_BALANCE, 1),
        ({A: 1, str(B)[:-2]: 2}, Flaw.BAD_ID, 2),
        ([{"id": A, "coins": 1}, {"id": float(B), "coins": 2}], Flaw.ROUNDED_IDS, 2),
        (f'{{"{A}": 1, "{A}": 2}}', Flaw.TWO_BALANCES, 2),
        ({C: {A: 1}, C + 1: {A: 2}}, Flaw.OTHER_SERVERS, 0),
        ({C: {A: 1}, C + 1: {B: 2}, HERE: {}}, Flaw.OTHER_SERVERS, 0),
        ({f"money_{C}_{A}": 1, f"money_{C + 1}_{B}": 2, f"prefix_{HERE}": "!"}, Flaw.OTHER_SERVERS, 0),
    ],
    ids=lambda value: None if isinstance(value, Flaw | int) else str(value)[:40],
)
def test_what_is_ambiguous_or_damaged_is_refused(file, flaw, row):
    assert refusal(file) == (flaw, row)


def test_a_long_list_of_nothing_is_refused_before_its_end(monkeypatch):
    assert refusal("[" + '"ab",' * 200_000 + "broken") == (Flaw.NO_IDS, 0)
    assert refusal('["ab" broken' + ',"ab"' * 2_000_000) == (Flaw.TOO_MANY_VALUES, 0)
    monkeypatch.setattr(json_records, "MOST_VALUES", 1_000)
    assert refusal(f'[{{"{A}": 1}},' + "1," * 5_000 + "broken") == (Flaw.TOO_MANY_VALUES, 0)


def test_too_many_players_are_refused_before_any_is_read():
    players = ",".join(f'"{A + n}":1' for n in range(MOST_IDS + 1_000))
    assert refusal(f'{{"{B}": broken, {players}}}') == (Flaw.TOO_MANY_ROWS, 0)


def test_the_admin_chooses_a_column_by_its_last_word_or_its_path():
    file = {"money": by_id(lambda n: {"money": n, "gems": 1}), "bank": {A: {"money": 5}}}
    assert refused(file).columns == refused(file, column="money").columns == ("money.money", "bank.money")
    assert balances(file, column="gems") == {A: 1, B: 1}
    assert balances(file, column="money.money + bank.money") == {A: 25005, B: 300}


def test_an_item_is_not_taken_for_the_balance():
    assert refused({A: {"flowers": 500, "items": {"gold": 3}}}).columns == ("flowers", "items.gold")


def test_an_empty_half_of_a_sum_is_noted_but_an_absent_one_is_usual():
    summary = read({A: {"wallet": None, "bank": 5}, B: {"wallet": 7}})
    assert (summary.total, summary.notes[Note.PART_MISSING].first) == (12, [1])


def test_only_the_players_own_name_is_taken():
    assert holdings({A: {"pet": {"name": "Rex"}, "coins": 5}}) == [(A, "", 5)]
    assert holdings([{"guild": {"id": C, "name": "Ours"}, "user": {"id": A, "name": "Ann"}, "coins": 5}]) == [
        (A, "Ann", 5)
    ]


def test_an_inventory_does_not_hide_the_money():
    file = {A + n: {"items": {f"item{n}x{k}": 1 for k in range(100)}} for n in range(1, 9)} | {
        A: {"coins": 5}
    }
    assert balances(file) == {A: 5}


def test_what_is_left_out_is_noted():
    records = [{"id": A, "coins": 1.5}, {"id": B}, {"id": "undefined", "coins": 5}]
    summary = read({C: [{"id": A, "coins": 9}], HERE: records})
    assert {note: noted.first for note, noted in summary.notes.items()} == {
        Note.OTHER_SERVER: [1],
        Note.FRACTION: [2],
        Note.NO_BALANCE: [3],
        Note.NO_ID: [4],
    }


def test_one_page_of_several_is_pointed_out():
    page = {"users": [{"user_id": str(A), "total": 5}], "total_pages": 2}
    assert read(page).pages_missing
    assert not read([page, page]).pages_missing


KEYS = st.sampled_from(
    [str(A), str(HERE), f"money_{B}", "id", "ID", "data", "user", "bank", "$x", "", "name"]
)
VALUES = st.recursive(
    KEYS | st.sampled_from([None, True, 5, -1.5, 1e308, float("inf"), A, '{"', "1.234", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(VALUES)
def test_any_json_is_read_or_refused(value):
    try:
        found = balances([value])
    except BadFile:
        return
    assert found.keys() <= {A, B, HERE}

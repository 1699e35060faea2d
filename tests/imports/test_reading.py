import csv
import io
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.imports.sheets.flaws import LARGEST_BALANCE, MOST_BYTES, MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.listing import Note
from blackjack.imports.sheets.reading import read_sheet, unpack
from blackjack.imports.sheets.writing import HEADER, write_rows

A, B, C = 412345678901234561, 512345678901234562, 1612345678901234563
CLEAN = {A: 25000, B: 300}


def holdings(data, **options):
    sheet = read_sheet(data.encode() if isinstance(data, str) else data, **options)
    return [holding for portion in sheet.portions for holding in unpack(portion)]


def balances(data, **options):
    return {holding.user_id: holding.balance for holding in holdings(data, **options)}


def refusal(data):
    with pytest.raises(BadFile) as caught:
        holdings(data)
    return caught.value.flaw, caught.value.row


def column(*cells, separator="\t"):
    return "\n".join([f"id{separator}balance", *(f"{A + n}{separator}{c}" for n, c in enumerate(cells))])


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\nid;balance\n{A};25000\n{B};300",
        f"id,balance\r{A},25000\r{B},300\r",
        f"id,balance\r\r\n{A},25000\r\r\n{B},300\r\r\n",
        f"{A} 25000\n{B}   300",
        f"{A}: 25,000\n{B}: 300",
        f"| User | Balance |\n|---|---:|\n| <@!{A}> | 25,000 |\n| <@{B}> | 300 |",
        f'id, balance\n"=""{A}""", "25,000"\n={B}, 300',
        f",user_id,balance\n0,{A},25000.0\n1,{B},300.0",
        f",,\n,Backup,2026\n,Member,Coins\n,{A},25000\n,{B},300\n,Total,25300\n,Made by hand,",
        f"id,balance\n{A},25000\nid,balance\n{B},300",
        f"guild_id,user_id,xp,money\n{C},{A},7,25000\n{C},{B},8,300",
        f"{C},{A},25000\n{C},{B},300",
        f"Id,UserId,Username,TotalXp,CurrencyAmount\n1,{A},one,5,25000\n2,{B},two,6,300",
        f"id,balance,total_won\n{A},25000,5\n{B},300,6",
        f"Discord ID,Cash,Bank,Net Worth\n{A},5000,20000,25000\n{B},300,0,300",
        f"rank,id,flowers\n1,{A},25000\n2,{B},300",
        f"Nutzer;Kontostand;Stufe\n{A};25.000,00 €;3\n{B};300,00 €;4",
        f'id,note,balance\n{A},"two\nlines",25000\n{B},,300',
        f'"\'{A},""Doe, J"",25000"\n\'{B},plain,300',
        json.dumps([{"user_id": str(A), "total": 25000}, {"user_id": B, "total": 300.0}], indent=2),
        "\n".join(json.dumps({"users": [{"user_id": str(n), "total": CLEAN[n]}]}) for n in CLEAN),
        f'```json\n[{{"user_id": "{A}", "total": 25000}}, {{"user_id": "{B}", "total": "300"}}]\n```',
    ],
)
def test_a_file_as_it_is_really_saved_reads_as_a_clean_one(text):
    assert balances(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_names_survive_the_encoding(encoding):
    name = "José Núñez" if encoding == "cp1252" else "Beda 👨‍🎨 ✅"
    assert holdings(f"id,name,balance\n{A},{name},25\u00a0000".encode(encoding)) == [(A, name, 25000)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["25,000", "1,234,567", "1,00,000"], [25000, 1234567, 100000]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1.234", "7,50"], [1234, 7]),
        (["1.234", "25.000", "300"], [1234, 25000, 300]),
        (["1.234", "12.5"], [1, 12]),
        (["1,234", "12,5"], [1, 12]),
        (["300.000", "25000.000"], [300, 25000]),
        (["25'000", "25\u202f000", "２５", "٢٥"], [25000, 25000, 25, 25]),
        (["$25,000.00", "300 chips", "🪙 7", "<:coin:12345> 8", "+9"], [25000, 300, 7, 8, 9]),
        (["1.5k", "2M", "1e6", "2.5000E+04"], [1500, 2_000_000, 1_000_000, 25000]),
        (["-40", "−40", "(40)", "40-", "-$40", "$ -"], [0] * 6),
    ],
)
def test_a_number_is_read_as_its_column_writes_them(cells, expected):
    assert list(balances(column(*cells)).values()) == expected


@pytest.mark.parametrize(
    ("text", "flaw", "row"),
    [
        (column("300", "1.234"), Flaw.AMBIGUOUS_BALANCE, 3),
        (column("1,234", separator=";"), Flaw.AMBIGUOUS_BALANCE, 2),
        (column("25.000", "12.5", "300"), Flaw.AMBIGUOUS_BALANCE, 2),
        (column("1", "1.23457E+11"), Flaw.ROUNDED_BALANCE, 3),
        *((column("1", bad), Flaw.BAD_BALANCE, 3) for bad in ("#REF!", "10²", "1$50", "1.2.3", "12/05/2024")),
        (column("9" * 5000), Flaw.BAD_BALANCE, 2),
        (column(str(LARGEST_BALANCE + 1)), Flaw.HUGE_BALANCE, 2),
        (f"id,balance\n{A},25,000\n{B},300", Flaw.RAGGED, 2),
        (f"id,balance,\n{A},25,000\n{B},300,", Flaw.RAGGED, 2),
        (f"id,balance,name\n{A},5,one\n{B},25,000,two", Flaw.RAGGED, 3),
        (f"id,balance\n{A},25000\n5123456", Flaw.RAGGED, 3),
        (f"id,balance\n{A},25000\n{B};300", Flaw.RAGGED, 3),
        (f'id,balance\n{A},1\n{B},"25,0', Flaw.OPEN_QUOTE, 3),
        (f'id|balance|name\n{A}|1|"one\n{B}|2|two"\n{C}|3|three', Flaw.OPEN_QUOTE, 2),
        (f"id,balance\n12345,1\n{B},300", Flaw.BAD_ID, 2),
        (f"someone,1\n{B},300", Flaw.BAD_ID, 1),
        (f"id,balance\n{A},1\n\n{2**63},300", Flaw.BAD_ID, 4),
        (f"id;balance\n{A};1\n5,12346E+17;2", Flaw.ROUNDED_IDS, 3),
        ("id,balance\n412345678901234000,1\n412345678901234000,2", Flaw.ROUNDED_IDS, 2),
        (f"from,to,balance\n{A},{B},1\n{B},{C},2", Flaw.WHICH_IDS, 0),
        (f"id,cash,bank\n{A},1,2", Flaw.WHICH_BALANCES, 0),
        (f"id,balance,bank\n{A},1,2", Flaw.WHICH_BALANCES, 0),
        (f"id,name,xp\n{A},one,5", Flaw.NO_BALANCES, 0),
        (f"{A}\n{B}", Flaw.NO_BALANCES, 0),
        ("user_id,balance\n", Flaw.NOBODY, 0),
        ("[]", Flaw.NOBODY, 0),
        ("\ufeff \n,,\n", Flaw.EMPTY, 0),
        (b"PK\x03\x04 a workbook", Flaw.NOT_TEXT, 0),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", Flaw.NOT_TEXT, 0),
        (f'[\n{{"user_id": "{A}", "total": 5}},\n{{"user_id": ', Flaw.BROKEN_JSON, 3),
        ("\n" * MOST_BYTES, Flaw.TOO_MANY_ROWS, 0),
        (f"{A},1\n{B}" + ",1" * 1_000, Flaw.TOO_WIDE, 2),
        ("[" * 100_000, Flaw.BROKEN_JSON, 1),
        ('{"error": "401: Unauthorized"}', Flaw.OTHER_JSON, 0),
        (f'[{{"user_id": "{A}", "total": 5}}, {{"user_id": "{B}"}}]', Flaw.BAD_ENTRY, 2),
        (f'[{{"user_id": "{A}", "total": true}}]', Flaw.BAD_BALANCE, 1),
    ],
    ids=lambda value: ascii(value[:40]) if isinstance(value, str) else None,
)
def test_what_is_ambiguous_or_damaged_is_refused_with_its_row(text, flaw, row):
    assert refusal(text) == (flaw, row)


def test_every_row_that_is_not_taken_as_it_stands_is_noted():
    text = column("5", "-1", "2.75", "", "Infinity", "9") + f"\n{A}\t5.0\n\t77"
    sheet = read_sheet(text.encode(), erased={A + 5})
    assert {note: noted.first for note, noted in sheet.notes.items()} == {
        Note.DEBT: [3],
        Note.FRACTION: [4],
        Note.NO_BALANCE: [5],
        Note.INFINITE: [6],
        Note.ERASED: [7],
        Note.REPEATED: [8],
        Note.NO_ID: [9],
    }
    assert (sheet.players, sheet.total, sheet.largest[0]) == (3, 7, (A, "", 5))


def test_a_divisor_brings_a_huge_balance_within_the_limit():
    assert balances(column(str(2**63 - 1)), divisor=10**6) == {A: 9_223_372_036_854}


def test_one_page_of_several_is_pointed_out():
    page = {"users": [{"user_id": str(A), "total": 5}], "total_pages": 2}
    assert read_sheet(json.dumps(page).encode()).pages_missing
    assert not read_sheet(json.dumps([page, page]).encode()).pages_missing


def real_ids(count):
    """Discord's: a time, a worker, a process, and a counter that is mostly small."""
    rng = random.Random(count)
    return [
        rng.randrange(10**10, 37 * 10**10) << 22 | rng.randrange(4) << 17 | rng.choice([0, 0, 0, 1, 10, 11])
        for _ in range(count)
    ]


@pytest.mark.parametrize("count", [5, 50, 2_000])
def test_real_ids_pass_and_rounded_ones_do_not(count):
    def file(ids):
        return "".join(f"{user_id},1\n" for user_id in ids)

    ids = real_ids(count)
    by_spreadsheet = [str(each)[:15].ljust(len(str(each)), "0") for each in ids]
    by_javascript = [
        repr(float(each)).replace(".", "").partition("e")[0].ljust(len(str(each)), "0") for each in ids
    ]
    some = max(3, count // 5)
    assert len(balances(file(ids))) == count
    for damaged in (by_spreadsheet, by_javascript, by_spreadsheet[:some] + ids[some:]):
        assert refusal(file(damaged))[0] is Flaw.ROUNDED_IDS


def test_an_id_that_really_ends_in_zeros_can_be_marked_as_text():
    assert balances("'412345678901234000,5") == {412345678901234000: 5}


def test_the_limits_are_exact():
    rows = "".join(f"{A + n},1\n" for n in range(MOST_ROWS))
    assert read_sheet(f"id,balance\n{rows}\n".encode()).players == MOST_ROWS
    assert refusal(f"{rows}{B},1") == (Flaw.TOO_MANY_ROWS, 0)
    assert refusal(bytes(MOST_BYTES + 1)) == (Flaw.TOO_BIG, 0)


NAMES = st.text(
    st.characters(exclude_categories=("Cc", "Cs"), exclude_characters="\u037e"), max_size=32
) | st.text("=+-@'\";,| \\1aé", max_size=8)
EXPORTS = st.dictionaries(
    st.integers(10**16, 2**63 - 1),
    st.tuples(NAMES.map(str.strip), st.integers(0, LARGEST_BALANCE)),
    min_size=1,
).map(lambda players: sorted((user_id, *rest) for user_id, rest in players.items()))


def resaved(data, opened_with, saved_with):
    """As a spreadsheet would, once the test has shown that it finds no formula and no long number."""
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=opened_with))
    for cell in (cell for row in rows for cell in row):
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))
        assert not (cell.isdigit() and len(cell) > 11)
    text = io.StringIO()
    csv.writer(text, delimiter=saved_with).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


@given(EXPORTS)
def test_our_own_export_comes_back_exactly(players):
    data = HEADER + write_rows(players)
    assert holdings(data) == players
    for opened_with, saved_with in (",,", ",;", ",\t", ";;"):
        assert holdings(resaved(data, opened_with, saved_with)) == players


@given(st.lists(st.sampled_from([str(A), str(B), *"\n,;\"'{}[]:.-5 e", "id", "total", '"user_id"', "1.234"])))
def test_any_file_is_read_or_refused(pieces):
    try:
        found = holdings("".join(pieces))
    except BadFile:
        return
    assert all(0 <= holding.balance <= LARGEST_BALANCE for holding in found)

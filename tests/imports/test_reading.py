import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.imports.sheets.flaws import LARGEST_BALANCE, MOST_BYTES, MOST_ROWS, BadFile, Flaw
from blackjack.imports.sheets.listing import Note
from blackjack.imports.sheets.writing import HEADER, write_rows
from tests.imports.files import CLEAN, HERE, A, B, C, balances, holdings, read, refusal, refused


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
        f"id,wallet,bank,bank_limit,total_won\n{A},5000,20000,7,8\n{B},300,,7,8",
        f"{A}=25000\n{B}=300",
        f"{{TAG}} one,{A},25000\nt\0wo,{B},300",
        f"id,coins,bank\n{A},-5000,30000\n{B},300,0",
        f"guild,user,coins\n{C},{A},1\n{HERE},{A},25000\n{C},{B},lots\n{HERE},{B},300",
        f"{A},{C},1\n{A},{HERE},25000\n{B},{HERE},300",
        f"id,name,discriminator,flowers\n{A},one,0,25000\n{B},two,1234,300",
        f"id,level,balance,name\n{A},31,25000,one\n{B},4,300,123",
        f"id,balance,pets\n{A},25000,3\n{B},300,120",
    ],
)
def test_a_file_as_it_is_really_saved_reads_as_a_clean_one(text):
    assert balances(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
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
        (["40,-", "40.-", "500 CHF", "2kk", "1,5 Mio.", "3 фишки"], [40, 40, 500, 2_000_000, 1_500_000, 3]),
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
        (f"id,balance\n{A},25,000\n{B},300", Flaw.SPLIT_NUMBER, 2),
        (f"id,balance,\n{A},25,500\n{B},300,", Flaw.SPLIT_NUMBER, 2),
        (f"id,balance,name\n{A},5,one\n{B},25,500,two", Flaw.SPLIT_NUMBER, 3),
        (f"id,balance,note\n{A},25,500", Flaw.SPLIT_NUMBER, 2),
        (f"id,balance,team\n{A},$25,500.00\n{B},300,red", Flaw.SPLIT_NUMBER, 2),
        (f"id,balance,xp\n{A},25,000\n{B},300,7", Flaw.SPLIT_NUMBER, 2),
        (f"id,balance,xp\n{A},25,500,\n{B},300,7", Flaw.SPLIT_NUMBER, 2),
        (f"id,xp,balance,note\n{A},1,200,5000\n{B},7,3000,", Flaw.SPLIT_NUMBER, 2),
        (f"id balance note\n{A} 25 500\n{B} 300", Flaw.SPLIT_NUMBER, 2),
        (f"id,name,balance\n{A},Doe,J,5\n{B},two,300", Flaw.RAGGED, 2),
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
        (f"id,name\n{A},one", Flaw.NO_BALANCES, 0),
        (f"{A}\n{B}", Flaw.NO_BALANCES, 0),
        ("user_id,balance\n", Flaw.NOBODY, 0),
        ("\ufeff \n,,\n", Flaw.EMPTY, 0),
        (b"PK\x03\x04\x14\0\0\0\0\0[Content_Types].xml", Flaw.NOT_TEXT, 0),
        (b"SQLite format 3\0\x10\0\x01\x01\0@  \0\0\0\x02", Flaw.NOT_TEXT, 0),
        (f"{A},1".encode("utf-16-le"), Flaw.NOT_TEXT, 0),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", Flaw.NOT_TEXT, 0),
        ("\n" * MOST_BYTES, Flaw.TOO_MANY_ROWS, 0),
        (f"{A},1\n{B}" + ",1" * 1_000, Flaw.TOO_WIDE, 2),
        (f"{A},1\n{B}" + ",1" * 1_000_000, Flaw.TOO_LONG, 2),
        (f'{A},1\n{B},"2\n' + "a line\n" * 10_000, Flaw.OPEN_QUOTE, 2),
        (f"guild_id,user_id,coins\n{C},{A},1\n{C + 1},{B},2", Flaw.OTHER_SERVERS, 0),
    ],
    ids=lambda value: ascii(value[:40]) if isinstance(value, str) else None,
)
def test_what_is_ambiguous_or_damaged_is_refused_with_its_row(text, flaw, row):
    assert refusal(text) == (flaw, row)


def test_every_row_that_is_not_taken_as_it_stands_is_noted():
    text = column("5", "-1", "2.75", "", "Infinity", "9") + f"\n{A}\t5.0\n\t77"
    summary = read(text, erased={A + 5})
    assert {note: noted.first for note, noted in summary.notes.items()} == {
        Note.DEBT: [3],
        Note.FRACTION: [4],
        Note.NO_BALANCE: [5],
        Note.INFINITE: [6],
        Note.ERASED: [7],
        Note.REPEATED: [8],
        Note.NO_ID: [9],
    }
    assert (summary.players, summary.total, summary.largest[0]) == (3, 7, (A, "", 5))


def test_rows_far_apart_are_one_players(monkeypatch):
    monkeypatch.setattr("blackjack.imports.sheets.listing._SORTED_AT_ONCE", 2)
    found = refused(f"{B},1\n{C},2\n{A},3\n{C},2\n{B},5")
    assert (found.flaw, found.earlier_row, found.row) == (Flaw.TWO_BALANCES, 1, 5)


def test_a_divisor_brings_a_huge_balance_within_the_limit():
    assert balances(column(str(2**63 - 1)), divisor=10**6) == {A: 9_223_372_036_854}


@pytest.mark.parametrize(
    ("heading", "offered"),
    [
        ("id,discriminator,xp,level", ("xp", "level")),
        ("id,rank,flowers,level", ("flowers", "level")),
        ("id,rank,total_messages,coins_spent", ("total_messages", "coins_spent")),
        ("id,rank,balance,bank", ("balance", "bank")),
        ("id,rank,coins,gold", ("coins", "gold")),
        ("id,rank,tag,xp", ("xp",)),
    ],
)
def test_a_balance_is_not_guessed_and_any_column_on_offer_can_be_chosen(heading, offered):
    text = f"{heading}\n{A},1,20,3000"
    assert (refused(text).flaw, refused(text).columns) == (Flaw.WHICH_BALANCES, offered)
    values = dict(zip(heading.split(","), (A, 1, 20, 3000), strict=True))
    for name in offered:
        assert balances(text, column=f" {name.upper()} ") == {A: values[name]}
    assert balances(text, column=" + ".join(offered)) == {A: sum(values[name] for name in offered)}
    assert (refused(text, column="x").flaw, refused(text, column="x").columns[-1]) == (
        Flaw.NO_SUCH_COLUMN,
        offered[-1],
    )


def test_a_column_with_no_heading_is_chosen_by_its_number():
    assert refused(f"{A},7,25000").columns == ("2", "3")
    assert balances(f"{A},7,25000", column="3") == {A: 25000}


@pytest.mark.parametrize(
    ("locale", "encoding", "name"),
    [
        ("ru", "cp1251", "Иван"),
        ("uk", "cp1251", "Їжак"),
        ("pl", "cp1250", "Łukasz"),
        ("tr", "cp1254", "Çağrı"),
        ("el", "cp1253", "Νίκος"),
        ("ja", "cp932", "山田たろう"),
        ("ko", "cp949", "김민수"),
        ("zh-CN", "gbk", "王小明"),
        ("pt-BR", "cp1252", "João"),
    ],
)
def test_the_admins_language_chooses_the_code_page_and_leaves_unicode_alone(locale, encoding, name):
    for text in (f"id;name;balance\r\n{A};{name};5", f"{name};{A};5\n", f"{name};{A};5\r\n"):
        for saved_as in (encoding, "utf-8", "utf-16"):
            assert holdings(text.encode(saved_as), locale=locale) == [(A, name, 5)]


@pytest.mark.parametrize("name", ["꧁༺Dark༻꧂", "𝓐𝓷𝓷", "★彡x彡★", "¯\\_(ツ)_/¯", "ÀÉÎõü"])
def test_a_fancy_name_does_not_make_utf_8_look_like_a_code_page(name):
    for locale in ("en-US", "ru", "pl", "zh-CN"):
        for text in (f"{name};{A};5", f"{name};{A};5\n"):
            assert holdings(text, locale=locale) == [(A, name, 5)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", range(3))
def test_a_long_file_is_not_judged_by_half_a_character(encoding, padding):
    rows = "".join(f"{A + n},{'🎲' * 999},1\n" for n in range(300))
    assert holdings(f"id,name{' ' * padding},coins\n{rows}".encode(encoding))[-1] == (A + 299, "🎲" * 32, 1)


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


@pytest.mark.parametrize("count", [20, 200])
def test_ids_that_went_through_a_float_are_refused(count):
    for form in ("{:.0f},1\n", "{:.1f},1\n"):
        assert refusal("".join(form.format(float(each)) for each in real_ids(count))) == (Flaw.ROUNDED_IDS, 1)


def test_a_few_ids_that_a_float_holds_exactly_may_be_real():
    def file(milliseconds, count):
        return "".join(f"{milliseconds + 7 * n << 22 | 1 << 17},1\n" for n in range(count))

    of_2016, of_2024 = 4 * 10**10 + 1, 29 * 10**10 + 1
    assert not read(file(of_2016, 10)).ids_may_be_rounded
    assert read(file(of_2024, 3)).ids_may_be_rounded
    assert refusal(file(of_2024, 10))[0] is Flaw.ROUNDED_IDS
    assert read("'" + file(of_2024, 10)).players == 10


def test_an_id_that_really_ends_in_zeros_can_be_marked_as_text():
    assert balances("'412345678901234000,5") == {412345678901234000: 5}


def test_the_limits_are_exact():
    rows = "".join(f"{A + n},1\n" for n in range(MOST_ROWS))
    assert read(f"id,balance\n{rows}\n").players == MOST_ROWS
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

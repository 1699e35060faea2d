"""Our own file: a spreadsheet runs nothing in it and rounds nothing, and it can be imported again."""

import csv
import io
from collections.abc import Iterable

from blackjack.imports.sheets.cells import write_name, write_number

# Without the byte order mark, Excel takes UTF-8 for the local code page.
HEADER = "\ufeffuser_id,name,balance\r\n".encode()


def write_rows(holdings: Iterable[tuple[int, str, int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        (write_number(user_id), write_name(name), write_number(balance))
        for user_id, name, balance in holdings
    )
    return text.getvalue().encode()

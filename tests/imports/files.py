"""Reading a file as the worker does."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from blackjack.imports.sheets.flaws import BadFile
from blackjack.imports.sheets.reading import Options, read_file, unpack

A, B, C = 412345678901234561, 512345678901234562, 1612345678901234563
HERE = 712345678901234567
CLEAN = {A: 25000, B: 300}


def _read(file, options):
    if not isinstance(file, bytes):
        file = (file if isinstance(file, str) else json.dumps(file)).encode()
    with TemporaryDirectory() as folder:
        upload, portions = Path(folder, "upload"), Path(folder, "portions")
        upload.write_bytes(file)
        summary = read_file(upload, portions, Options(HERE, **options))
        return summary, [holding for line in portions.read_bytes().splitlines() for holding in unpack(line)]


def read(file, **options):
    return _read(file, options)[0]


def holdings(file, **options):
    return _read(file, options)[1]


def balances(file, **options):
    return {holding.user_id: holding.balance for holding in holdings(file, **options)}


def refused(file, **options):
    with pytest.raises(BadFile) as caught:
        read(file, **options)
    return caught.value


def refusal(file):
    found = refused(file)
    return found.flaw, found.row

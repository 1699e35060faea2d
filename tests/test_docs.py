"""The docs' examples run, their links work, and the shuffle's page is enough to write a verifier."""

import hashlib
import hmac
import itertools
import re
import subprocess
import sys

import pytest

from tests.fairness import VECTORS, vector_line
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def shuffle_from_the_page(server_seed, player_seed, deal_id, decks):
    """Uses nothing of ours."""
    blocks = (
        hmac.new(server_seed.encode(), f"{player_seed}:{deal_id}:{k}".encode(), hashlib.sha256).digest()
        for k in itertools.count()
    )
    words = (int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4))
    shoe = [f"{value}{suit}" for suit in "♣♦♥♠" for value in [*range(2, 11), *"JQKA"]] * decks
    for i in range(len(shoe)):
        m = len(shoe) - i
        r = next(w for w in words if w < 2**32 - 2**32 % m) % m
        shoe[i], shoe[i + r] = shoe[i + r], shoe[i]
    return shoe


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["deal id"])
def test_the_page_its_vectors_and_the_verify_command_agree(vector, tmp_path):
    seed, player_seed = vector["server seed"], vector["player seed"].replace("(none)", "")
    shoe = shuffle_from_the_page(seed, player_seed, vector["deal id"], int(vector["decks"]))
    assert hashlib.sha256(seed.encode()).hexdigest() == vector["hash"]
    assert (shoe[:12], shoe[-4:]) == (vector["first cards"].split(), vector["last cards"].split())

    command = [sys.executable, ROOT / "bot.py", *vector_line(vector).split(), "--shown", *shoe]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout
    assert re.findall(r"\w+[♣♦♥♠]", printed) == shoe
    assert list(tmp_path.iterdir()) == []


def test_python_examples_run():
    examples = [
        code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    assert len(examples) >= 2
    for code in examples:
        exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

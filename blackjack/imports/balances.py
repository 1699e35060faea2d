"""Taking a server's balances out, a page at a time, in files that are small enough to import."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from blackjack.db.queries import accounts
from blackjack.db.transaction import Transaction
from blackjack.imports.sheets.flaws import MOST_BYTES, MOST_ROWS
from blackjack.imports.sheets.writing import HEADER, write_rows
from blackjack.wallet.caller import Caller
from blackjack.wallet.store import Store

PAGE = 500


class Part(NamedTuple):
    data: bytes
    players: int
    is_last: bool


class _Page(NamedTuple):
    lines: bytes
    players: int
    last_id: int
    season: int


async def export(store: Store, caller: Caller, size_limit: int) -> AsyncIterator[Part]:
    pieces, players, after, season = [HEADER], 0, 0, None
    while page := await store.read(_page, caller, after):
        if season not in (None, page.season):  # The balances so far are no more.
            pieces, players, after, season = [HEADER], 0, 0, None
            continue
        lines, count, after, season = page
        size = sum(map(len, pieces)) + len(lines)
        if players + count > MOST_ROWS or size > min(size_limit, MOST_BYTES):
            yield Part(b"".join(pieces), players, is_last=False)
            pieces, players = [HEADER], 0
        pieces.append(lines)
        players += count
    yield Part(b"".join(pieces), players, is_last=True)


def _page(tx: Transaction, caller: Caller, after: int) -> _Page | None:
    """By id, since play would move players between pages."""
    season = accounts.load(tx, caller.wallet, caller.now).season
    rows = accounts.balances_after(tx, caller.wallet.guild_id, after, PAGE)
    return _Page(write_rows(rows), len(rows), rows[-1][0], season.number) if rows else None

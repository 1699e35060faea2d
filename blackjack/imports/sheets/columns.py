"""Which of a table's columns hold the ids, the balances and the names."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from blackjack.imports.sheets.amounts import is_number
from blackjack.imports.sheets.cells import looks_like_id
from blackjack.imports.sheets.flaws import BadFile, Flaw

# In the languages that the bot speaks.
_BALANCE = {"balance", "bal", "saldo", "solde", "guthaben", "kontostand", "баланс"}
_PURSES = {"cash", "bank", "wallet"}
TOTALS = {"total", "totals", "networth", "sum", "gesamt", "summe", "итого", "всего"}
_MONEY = {
    *("chips", "coins", "credits", "currency", "money", "amount", "points", "gold"),
    *("fichas", "jetons", "фишки", "monedas", "moedas", "münzen", "монеты"),
}
_PERSON = {"user", "userid", "uid", "member", "memberid", "player", "playerid", "discord", "discordid"}
_PLACE = {"guild", "guildid", "server", "serverid", "channel", "role", "message"}
_NAMES = {"name", "username", "displayname", "nickname", "nick", "nome", "nombre", "nom", "имя"}
_COUNTERS = {"rank", "position", "place", "no", "nr", "index", "id", "level", "xp"}
_KNOWN = _BALANCE | _PURSES | TOTALS | _MONEY | _PERSON | _NAMES | {"id"}


class Columns(NamedTuple):
    user: int
    balance: int
    name: int | None


def words(cell: str) -> set[str]:
    """Of `CurrencyAmount`, `USER_ID` or `Balance (chips)`, and all of them run together."""
    found = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", cell).casefold())
    return {*found, "".join(found)} - {""}


def known_headings(row: Sequence[str]) -> int:
    return sum(bool(words(cell) & _KNOWN) for cell in row)


def choose(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Columns:
    """From the first few players' rows. The header may be empty."""
    width = max(len(header), *map(len, rows))
    headings = [words(header[index]) if index < len(header) else set() for index in range(width)]
    cells = [
        [row[index] for row in rows if index < len(row) and row[index].strip()] for index in range(width)
    ]

    def mostly(test: Callable[[str], bool]) -> list[int]:
        return [index for index, each in enumerate(cells) if 2 * sum(map(test, each)) >= max(len(each), 1)]

    def called(names: set[str], among: Sequence[int]) -> list[int]:
        return [index for index in among if headings[index] & names]

    def listed(indexes: Sequence[int]) -> str:
        return ", ".join(header[i].strip() if headings[i] else str(i + 1) for i in indexes)

    money = _BALANCE | _PURSES | TOTALS | _MONEY
    ids = any_ids = [index for index in mostly(looks_like_id) if not headings[index] & (_PLACE | money)]
    # A server's id is the same in every row.
    ids = (
        called({"id"}, called(_PERSON, ids))
        or called(_PERSON, ids)
        or called({"id"}, ids)
        or [index for index in ids if len(set(cells[index])) > 1]
        or ids
    )
    if len(ids) != 1:
        raise BadFile(Flaw.WHICH_IDS, 0, listed(ids)) if ids else BadFile(Flaw.NO_IDS)

    others = [index for index in range(width) if index not in any_ids and not headings[index] & _PLACE]
    numeric = [index for index in mostly(is_number) if index in others]
    amounts = [index for index in others if not headings[index] & (_COUNTERS | _NAMES)]
    named = called(money, [index for index in amounts if index in numeric]) or called(money, amounts)
    if called(_PURSES, named):
        # Money in two places is a balance only when it is added up.
        balances = [index for index in named if headings[index] <= TOTALS | _BALANCE | {"net", "worth"}]
        balances = called(TOTALS, balances) or named
    else:
        exact = [index for index in named if headings[index] <= _BALANCE]
        balances = exact or called(_BALANCE, named) or named
    if not balances:
        balances = [index for index in amounts if index in numeric]
        balances = [index for index in balances if headings[index]] or balances
    if len(balances) != 1:
        raise BadFile(Flaw.WHICH_BALANCES, 0, listed(balances)) if balances else BadFile(Flaw.NO_BALANCES)

    texts = [index for index in others if index not in balances and cells[index]]
    unnumbered = [index for index in texts if index not in numeric]
    names = called(_NAMES, others) or called(_PERSON, unnumbered) or ([] if header else unnumbered)
    return Columns(ids[0], balances[0], names[0] if names else None)

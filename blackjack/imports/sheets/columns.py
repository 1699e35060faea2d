"""Which columns hold the balances, the ids, the servers and the names: for sheets and for JSON alike."""

import re
from collections.abc import Callable, Iterable, Sequence

from blackjack.imports.sheets import headings
from blackjack.imports.sheets.amounts import is_missing, is_number
from blackjack.imports.sheets.cells import Cell, looks_like_id
from blackjack.imports.sheets.flaws import MOST_COLUMNS, BadFile, Flaw
from blackjack.imports.sheets.grid import Row, Sample
from blackjack.imports.sheets.headings import parent, says, says_only, words

SAMPLED_ROWS = 100
_SAMPLED_CELLS = 30
_MOST_ADDED = 10


def sample_of(rows: Iterable[Row]) -> Sample:
    sample: dict[str, list[Cell]] = {}
    for row in rows:
        for column, cell in row.cells.items():
            add_to_sample(sample, column, cell)
    return sample


def add_to_sample(sample: dict[str, list[Cell]], column: str, cell: Cell) -> bool:
    """False if there is no room for the column."""
    if column not in sample:
        # In JSON every kind of item is a column, and those must not crowd out the ids or the money.
        if len(sample) >= MOST_COLUMNS * (2 if says(column, headings.KNOWN) else 1):
            return False
        sample[column] = []
    if len(sample[column]) < _SAMPLED_CELLS and not is_missing(cell):
        sample[column].append(cell)
    return True


def of_ids(sample: Sample) -> list[str]:
    return [column for column in _mostly(sample, looks_like_id) if not says_only(column, headings.MONEY)]


def balances(sample: Sample, asked: str | None) -> list[str]:
    """One column, or several to add up. `asked` is the admin's own choice."""
    ids = of_ids(sample)
    others = [column for column in sample if column not in ids]
    numeric = [column for column in _mostly(sample, is_number) if column in others]
    counts = [column for column in numeric if not says(column, headings.LABEL | headings.NAME)]
    if asked:
        return _find(asked, others, counts)

    def money(among: Sequence[str]) -> list[str]:
        about_a_balance = [each for each in among if says(each, headings.BALANCE)]
        return [each for each in among if says_only(each, headings.MONEY)] or [
            each for each in about_a_balance if not says(each, headings.NOT_MONEY)
        ]

    if named := money(numeric) or money(others):
        unknown = [each for each in counts if each not in named and not says(each, headings.NOT_MONEY)]
        if rivals := [each for each in unknown if _is_rival(each, named, sample)]:
            raise BadFile(Flaw.WHICH_BALANCES, columns=(*rivals, *named))
        return _among_money(named)
    # A column with no heading, beside some that have one, is an index that a program added.
    counts = [column for column in counts if words(column)] or counts
    if len(counts) == 1 and not says(counts[0], headings.NOT_MONEY):
        return counts
    raise BadFile(Flaw.WHICH_BALANCES if counts else Flaw.NO_BALANCES, columns=tuple(counts))


def user(sample: Sample, server: str | None) -> str:
    ids = [column for column in of_ids(sample) if column != server and not says(column, headings.PLACE)]
    # Any other word in a heading may make it somebody else's id, as in `partner_user_id`.
    plain = [column for column in ids if says_only(column, headings.PERSON | {"id"})]
    people = [column for column in plain if says(column, headings.PERSON)]
    ids = (
        [column for column in people if says(column, {"id"})]
        or people
        or plain
        # A server's id is the same in every row.
        or [column for column in ids if len(set(sample[column])) > 1]
        or ids
    )
    if len({tuple(sample[column]) for column in ids}) != 1:
        raise BadFile(Flaw.WHICH_IDS if ids else Flaw.NO_IDS, columns=tuple(ids))
    return ids[0]


def server(ids: Sequence[str]) -> str | None:
    """Among the columns of ids other than the users', for a file that doesn't have this server's id."""
    found = [column for column in ids if says(column, headings.SERVER)]
    return next(iter(found or [column for column in ids if not words(column)]), None)


def name(sample: Sample, balance: str, *, has_headings: bool) -> str | None:
    not_text = {*_mostly(sample, is_number), *of_ids(sample), balance}
    texts = [column for column in sample if sample[column] and column not in not_text]
    if not has_headings:
        return next(iter(texts), None)
    found = [column for column in sample if says_only(column, headings.NAME)]
    found += [column for column in texts if says_only(column, headings.PERSON | headings.NAME)]
    # In JSON, a pet or a job may have a name too.
    return next((column for column in found if balance.startswith(parent(column))), None)


def _among_money(named: list[str]) -> list[str]:
    def called(kind: set[str]) -> list[str]:
        return [column for column in named if says(column, kind)]

    banks, totals = called(headings.BANK), called(headings.TOTAL)
    wallets = [column for column in called(headings.WALLET) if column not in banks]
    balances = [column for column in called(headings.BALANCE) if column not in banks + wallets]
    if len(named) == 1:
        return named
    if len(set(map(parent, named))) == 1:
        if banks and len(totals) == 1:
            return totals
        if not (banks or wallets) and len(balances) == 1:
            return balances
    # A `balance` beside a bank may be the wallet, or the sum of both.
    wallets = wallets or [column for column in named if column not in banks]
    if len(wallets) == len(banks) == 1 and not (totals or balances):
        return wallets + banks
    raise BadFile(Flaw.WHICH_BALANCES, columns=tuple(named))


def _is_rival(unknown: str, named: Sequence[str], sample: Sample) -> bool:
    """Whether a number that we can't place may be the balance, or a part of it, in spite of those named."""
    has_bank = any(says(column, headings.BANK) for column in named)
    if not has_bank and headings.hints_at_a_bank(unknown.removeprefix(parent(named[0]))):
        return True
    return all(
        says_only(column, headings.VAGUE)
        or not any(map(is_number, sample[column]))
        # In JSON, `items.gold` is one of a player's things, and a server's own `balance` is in few records.
        or (column.count(".") > unknown.count(".") and column.startswith(parent(unknown)))
        or len(sample[unknown]) >= 2 * len(sample[column])
        for column in named
    )


def _find(asked: str, columns: Sequence[str], to_offer: Sequence[str]) -> list[str]:
    def spelt(text: str) -> str:
        return re.sub(r"[\W_]", "", text).casefold() or text.strip()

    def matches(part: str) -> list[str]:
        if part.strip() in columns:
            return [part.strip()]
        whole = [column for column in columns if spelt(column) == spelt(part)]
        return whole or [column for column in columns if spelt(column.rpartition(".")[2]) == spelt(part)]

    found: list[str] = []
    for part in [asked] if matches(asked) else re.split("[+,]", asked, maxsplit=_MOST_ADDED - 1):
        if len(alike := matches(part)) > 1:
            raise BadFile(Flaw.WHICH_BALANCES, columns=tuple(alike))
        if not alike:
            flaw = Flaw.NO_SUCH_COLUMN if to_offer else Flaw.NO_BALANCES
            raise BadFile(flaw, value=part, columns=tuple(to_offer))
        found += alike
    return list(dict.fromkeys(found))


def _mostly(sample: Sample, test: Callable[[Cell], bool]) -> list[str]:
    return [column for column, cells in sample.items() if 2 * sum(map(test, cells)) >= max(len(cells), 1)]

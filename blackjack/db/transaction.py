"""What a use case holds of the database."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import ClauseElement, ColumnElement, Table, and_, bindparam

from blackjack.db.link import Answer, Link, Params
from blackjack.model import WalletId

Row = tuple[Any, ...]
T = TypeVar("T")


class Transaction:
    """Every method takes a statement and its parameters. A wallet fills those named `user` and `guild`."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def run(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> None:
        """A write that nothing waits for. Later reads see it, but it may fail as late as the commit."""
        self._tell(statement, _with(wallet, params))

    def changed(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> int:
        """A write, and the number of rows that it changed."""
        return self._ask(statement, _with(wallet, params)).changed

    def all(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> list[Row]:
        return self._ask(statement, _with(wallet, params)).rows

    def one(
        self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object
    ) -> Row | None:
        rows = self.all(statement, wallet, **params)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> Any:
        row = self.one(statement, wallet, **params)
        return row[0] if row else None

    def together(self, tasks: Iterable[Callable[[], T]]) -> list[T]:
        """Run them all, sharing their round trips. None of them may depend on what another writes."""
        results: dict[int, T] = {}

        def run(number: int, task: Callable[[], T]) -> None:
            results[number] = task()

        self._link.take_turns([partial(run, *each) for each in enumerate(tasks)], self._pause)
        return [results[number] for number in sorted(results)]

    def _pause(self) -> None:
        self._link.wait()

    def _tell(self, statement: ClauseElement, params: Params) -> None:
        self._link.send(statement, params)

    def _ask(self, statement: ClauseElement, params: Params) -> Answer:
        answer = self._link.send(statement, params)
        self._pause()
        return answer


def of_wallet(table: Table) -> ColumnElement[bool]:
    return and_(table.c.user_id == bindparam("user"), table.c.guild_id == bindparam("guild"))


def bound(*columns: str) -> dict[str, Any]:
    """Values for an INSERT or UPDATE that take each column from the parameter of its name."""
    names = {"user_id": "user", "guild_id": "guild"}
    return {column: bindparam(names.get(column, column)) for column in columns}


def _with(wallet: WalletId | None, params: Params) -> Params:
    if wallet:
        params["user"], params["guild"] = wallet
    return params

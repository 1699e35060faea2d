"""What a use case holds of the database."""

from typing import Any

from sqlalchemy import ClauseElement, ColumnElement, Table, and_, bindparam

from blackjack.db.link import Cursor, Link, Params
from blackjack.db.link import Row as Row
from blackjack.model import Lock, WalletId


class WrongLock(Exception):
    """A bug: a use case wrote something that the lock which it declared doesn't cover."""


class Transaction:
    """Every method takes a statement and its parameters. A wallet fills those named `user` and `guild`.

    A write that is given a wallet checks that the lock covers it. Any other write first calls `require`.
    """

    def __init__(self, link: Link, lock: Lock | None) -> None:
        """With no lock, it may only read."""
        self._link = link
        self._lock = lock

    def require(self, needed: Lock) -> None:
        """Checked on SQLite too, which needs no locks, so that every test finds a wrong one."""
        if not (self._lock and self._lock.covers(needed)):
            raise WrongLock(f"This needs {needed}, but holds {self._lock}")

    def run(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> None:
        """A write that nothing waits for. Later reads see it, but it may fail as late as the commit."""
        self._check_write(wallet)
        self._tell(statement, _with(wallet, params))

    def changed(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> int:
        """A write, and the number of rows that it changed."""
        self._check_write(wallet)
        return self._ask(statement, _with(wallet, params), writes=True).rowcount

    def all(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> list[Row]:
        """Only for reading: `run` and `changed` are what a refusal undoes."""
        return self._ask(statement, _with(wallet, params), writes=False).fetchall()

    def one(
        self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object
    ) -> Row | None:
        rows = self.all(statement, wallet, **params)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, wallet: WalletId | None = None, /, **params: object) -> Any:
        row = self.one(statement, wallet, **params)
        return row[0] if row else None

    def _check_write(self, wallet: WalletId | None) -> None:
        if not self._lock:
            raise WrongLock("A read may not write")
        if wallet and not self._lock.covers_wallet(wallet):
            raise WrongLock(f"This writes {wallet}, but holds {self._lock}")

    def _tell(self, statement: ClauseElement, params: Params) -> None:
        self._link.send(statement, params)

    def _ask(self, statement: ClauseElement, params: Params, *, writes: bool) -> Cursor:
        cursor = self._link.send(statement, params)
        self._link.wait()
        return cursor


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

"""Calls use cases as the cogs do, through the real runner, from plain synchronous tests."""

import asyncio
import itertools

from blackjack.db.opening import open_database
from blackjack.db.runner import Database
from blackjack.host.audit import audit
from blackjack.model import WalletId
from blackjack.solo import play
from blackjack.wallet import chips
from blackjack.wallet.caller import Caller
from blackjack.wallet.locks import Write
from blackjack.wallet.store import Store
from tests.support import stack_next_deal

NEW_YEAR = 1_767_225_600
PLAYER, OTHER, ADMIN = WalletId(2**60 + 1, 2**61), WalletId(2**60 + 2, 2**61), WalletId(2**60 + 3, 2**61)


class Driver:
    def __init__(self, url, first_id=2**62, id_step=1):
        self.url = url
        self.now = NEW_YEAR
        self._ids = itertools.count(first_id, id_step)
        self._loop = asyncio.new_event_loop()
        self._open()

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self._loop.run_until_complete(self._store.close())
        self._loop.close()

    def _open(self):
        self.backend = open_database(self.url)
        self._store = Store(Database(self.backend))

    def restart(self):
        self._loop.run_until_complete(self._store.close())
        self._open()

    def caller(self, wallet):
        return Caller(next(self._ids), wallet, f"player {wallet.user_id % 1000}", self.now, "a-token")

    def do(self, who, use_case, *args, **kwargs):
        """`who` is a wallet, or a caller to deliver its interaction again."""
        caller = self.caller(who) if isinstance(who, WalletId) else who
        run = self._store.write_once if isinstance(use_case, Write) else self._store.read
        return self._loop.run_until_complete(run(use_case, caller, *args, **kwargs))

    def write(self, work, *args):
        """As the bot does for itself, with no caller."""

        async def run():
            return await self._store.write(work, *args)

        return self._loop.run_until_complete(run())

    def deal(self, wallet, cards, bet=None):
        caller = self.caller(wallet)
        with self.backend.transaction(self.backend.begin_write) as tx:
            stack_next_deal(tx, wallet, cards, caller.interaction_id, decks=6 if bet else 1)
        return self.do(caller, play.deal, bet)

    def press(self, wallet, table, *actions):
        for action in actions:
            table = self.do(wallet, play.press, table.round_id, table.move_number, action)
        return table

    def balance(self, wallet):
        return self.do(wallet, chips.balance).balance

    def sql(self, statement):
        with self.backend.connect(self.backend.begin_write) as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    def problems(self):
        return audit(self.backend).problems

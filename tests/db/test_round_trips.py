"""If one of these fails, a use case has gained a read: join it to one that is made already."""

import itertools
import statistics
from collections import defaultdict

import pytest

from blackjack.game.view import Action
from blackjack.model import EVERYONE, WalletId
from blackjack.shared import betting, moves, opening
from blackjack.shared.presses import Pressed
from blackjack.solo import play
from blackjack.wallet import chips
from tests.db.test_batch import opened
from tests.db.test_runner import write
from tests.faults.proxy import DistantProxy
from tests.harness.driver import PLAYER
from tests.support import stack_next_deal

SECOND = 1000 << 22
"""In an interaction's id."""


class Counter:
    def __init__(self, proxy, database):
        self.database, self._proxy = database, proxy
        self.trips = defaultdict(list)
        self._ids = itertools.count(SECOND, SECOND)

    async def do(self, wallet, use_case, *args, cards=None):
        number = next(self._ids)
        if cards:
            await self.database.write(lambda tx: stack_next_deal(tx, wallet, cards, number, 6), lock=EVERYONE)
        before = self._proxy.trips
        result = await write(self.database, number, use_case, *args, wallet=wallet)
        self.trips[use_case].append(self._proxy.trips - before)
        return result


@pytest.fixture
async def counter(postgres_url):
    async with DistantProxy(postgres_url) as proxy, opened(proxy.url) as database:
        await database.read(lambda tx: None)  # to connect
        yield Counter(proxy, database)


async def test_a_solo_press_takes_four_at_most(counter):
    await counter.do(PLAYER, chips.claim_daily)
    shown = await counter.do(PLAYER, play.deal, "10", cards="* 789 234 234")
    for action in (Action.HIT, Action.STAND):
        shown = await counter.do(PLAYER, play.press, shown.round_id, shown.move_number, action)
    await counter.do(PLAYER, play.deal_again, shown.round_id, cards="* 789 234 234")
    assert counter.trips[play.press] == [3, 4]
    assert counter.trips[play.deal] + counter.trips[play.deal_again] == [3, 4]


async def test_no_press_at_a_full_table_takes_one_for_each_seat(counter):
    wallets = [WalletId(10 + number, 70) for number in range(7)]
    for wallet in wallets:
        await counter.do(wallet, chips.claim_daily)
    table = (await counter.do(wallets[0], opening.open_table, None, 30)).state
    for number in range(3):
        for wallet in wallets:
            table = (await counter.do(wallet, betting.join, Pressed(table.id), number)).state
        while owed := [(seat, view) for seat, view in enumerate(table.views) if view.legal_actions]:
            seat, view = owed[0]
            [action] = view.legal_actions & {Action.STAND, Action.DECLINE_INSURANCE}
            press = moves.press, Pressed(table.id), table.number, table.move_count, action
            table = (await counter.do(wallets[seat], *press)).state
    assert statistics.median(counter.trips[moves.press]) == 3
    assert max(counter.trips[moves.press] + counter.trips[betting.join]) <= 6

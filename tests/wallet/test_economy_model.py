"""Random interleavings of all that moves chips, against a model that only adds and subtracts."""

import itertools
from collections import Counter, defaultdict
from contextlib import nullcontext, suppress
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from blackjack import Action
from blackjack.admin import settings as admin
from blackjack.admin.refusals import NothingToTake
from blackjack.admin.reset import end_season
from blackjack.db.queries import accounts
from blackjack.db.schema import metadata
from blackjack.errors import Duplicate
from blackjack.model import DAY, Handle, Target, WalletId
from blackjack.solo import message, play
from blackjack.wallet import chips, locks, refusals
from blackjack.wallet.caller import own_account
from tests.harness.driver import Driver
from tests.support import stack_next_deal

SERVERS = (10, 20)
wallet_ids = st.builds(WalletId, st.sampled_from([1, 2]), st.sampled_from(SERVERS))
# Every shoe comes from a planted seed, so that a run can be repeated. Pairs and aces are made common.
shoes = st.sampled_from(["*", "* * T T", "* A", "* * A A", "* 6 5 6", "T A"])
picks = st.integers(0, 1000)


class Economy(RuleBasedStateMachine):
    def __init__(self, url, seen):
        super().__init__()
        self.driver, self.seen = Driver(url), seen
        for table in reversed(metadata.sorted_tables):
            self.driver.sql(f"DELETE FROM {table.name}")
        self.chips = defaultdict(lambda: 1000)
        """What each player owns, counting what they have on the table."""
        self.open, self.settled, self.claimed = {}, {}, {}
        self.shown, self.delivered = [], []
        self.resets, self.decks = Counter(), defaultdict(lambda: 6)

    def teardown(self):
        with self.driver:
            assert self.driver.problems() == []
            assert (
                dict(self.driver.sql("SELECT id, net FROM rounds WHERE status = 'finished'")) == self.settled
            )

    def do(self, wallet, use_case, *args, shoe=None, **kwargs):
        caller = self.driver.caller(wallet)
        if shoe:
            with self.driver.backend.transaction(self.driver.backend.begin_write) as tx:
                stack_next_deal(tx, wallet, shoe, caller.interaction_id, self.decks[wallet.guild_id])
        self.delivered.append((caller, use_case, args, kwargs))
        return self.driver.do(caller, use_case, *args, **kwargs)

    def see(self, wallet, table):
        self.shown.append((wallet, table))
        if table.view.is_over and table.round_id not in self.settled:
            self.settled[table.round_id] = table.view.net
            self.chips[wallet] += table.view.net
            assert self.open.pop(wallet, table).round_id == table.round_id
        elif not table.view.is_over and not table.void:
            assert self.open.get(wallet, table).round_id == table.round_id
            self.open[wallet] = table
        assert table.balance == self.balance(wallet)

    def balance(self, wallet):
        return self.chips[wallet] - (self.open[wallet].view.staked if wallet in self.open else 0)

    @initialize(choice=picks)
    def begin_with_hands_in_play(self, choice):
        self.deal(WalletId(1, SERVERS[0]), "100", "* 6 T T")
        self.deal(WalletId(2, SERVERS[0]), "all", "* 6 T T")
        self.play_on(choice // 4, [choice])
        if choice % 5 == 1:
            self.reset(SERVERS[0])

    @rule(wallet=wallet_ids, bet=st.sampled_from([None, "15", "100", "half", "all", "2k"]), shoe=shoes)
    def deal(self, wallet, bet, shoe):
        with suppress(refusals.OutOfChips, *refusals.BAD_BETS):
            self.see(wallet, self.do(wallet, play.deal, bet, shoe=shoe))

    @precondition(lambda self: self.open)
    @rule(pick=picks, choices=st.lists(picks, min_size=1, max_size=4))
    def play_on(self, pick, choices):
        wallet = sorted(self.open)[pick % len(self.open)]
        for choice in itertools.takewhile(lambda _: wallet in self.open, choices):
            table = self.open[wallet]
            legal = sorted(table.view.legal_actions, key=lambda action: -table.view.cost(action))
            action = legal[choice % len(legal)]
            if table.view.cost(action) > self.balance(wallet):
                with pytest.raises(refusals.CannotAffordMove):
                    self.do(wallet, play.press, table.round_id, table.move_number, action)
                self.seen["unaffordable"] += 1
            else:
                self.see(wallet, self.do(wallet, play.press, table.round_id, table.move_number, action))
                self.seen[action] += 1

    @precondition(lambda self: self.shown)
    @rule(pick=picks, action=st.sampled_from(Action))
    def press_an_outdated_button(self, pick, action):
        wallet, table = self.shown[pick % len(self.shown)]
        now = self.open.get(wallet)
        if not now or (now.round_id, now.move_number) != (table.round_id, table.move_number):
            before = self.balance(wallet)
            self.see(wallet, self.do(wallet, play.press, table.round_id, table.move_number, action))
            assert self.balance(wallet) == before
            self.seen["stale"] += 1

    @precondition(lambda self: self.shown)
    @rule(pick=picks, scale=st.sampled_from([1, 2, Fraction(1, 2)]), shoe=shoes)
    def double_tap_deal(self, pick, scale, shoe):
        wallet, table = self.shown[pick % len(self.shown)]
        with suppress(refusals.OutOfChips, *refusals.BAD_BETS):
            first = self.do(wallet, play.deal_again, table.round_id, scale, shoe=shoe)
            self.see(wallet, first)
            assert self.do(wallet, play.deal_again, table.round_id, scale).round_id == first.round_id

    @precondition(lambda self: self.shown)
    @rule(pick=picks)
    def note_a_message_late(self, pick):
        wallet, table = self.shown[pick % len(self.shown)]
        self.do(wallet, message.note_new_message, table.round_id, Handle("a-token", self.driver.now))

    @precondition(lambda self: self.delivered)
    @rule(pick=picks)
    def deliver_an_event_again(self, pick):
        caller, use_case, args, kwargs = self.delivered[pick % len(self.delivered)]
        with pytest.raises(Duplicate):
            self.driver.do(caller, use_case, *args, **kwargs)

    @rule(wallet=wallet_ids, wait=st.sampled_from([0, DAY]))
    def claim_daily(self, wallet, wait):
        self.driver.now += wait
        if self.claimed.get(wallet) == self.driver.now:
            with pytest.raises(refusals.DailyClaimed):
                self.do(wallet, chips.claim_daily)
        else:
            self.do(wallet, chips.claim_daily)
            self.chips[wallet] += 500
            self.claimed[wallet] = self.driver.now

    @rule(wallet=wallet_ids, amount=st.integers(1, 2000), take=st.booleans())
    def grant_or_take(self, wallet, amount, take):
        self.do(wallet, locks.player(own_account))
        with pytest.raises(NothingToTake) if take and not self.balance(wallet) else nullcontext():
            target = Target(wallet.user_id, "player")
            self.do(WalletId(99, wallet.guild_id), admin.adjust, target, amount, take=take)
        self.chips[wallet] += -min(amount, self.balance(wallet)) if take else amount

    @rule(server=st.sampled_from(SERVERS), decks=st.integers(1, 8), hands=st.integers(1, 4))
    def change_the_rules(self, server, decks, hands):
        self.do(WalletId(99, server), admin.change_settings, {"decks": decks, "max_hands": hands})
        self.decks[server] = decks

    @rule(server=st.sampled_from(SERVERS))
    def reset(self, server):
        self.do(WalletId(99, server), end_season, self.resets[server], 1000)
        self.resets[server] += 1
        for wallet in (WalletId(1, server), WalletId(2, server)):
            self.seen["voided"] += bool(self.open.pop(wallet, None))
            self.chips.pop(wallet, None)
            self.claimed.pop(wallet, None)

    @rule()
    def restart(self):
        self.driver.restart()

    @invariant()
    def chips_are_conserved(self):
        with self.driver.backend.transaction(self.driver.backend.begin_read) as tx:
            for wallet in itertools.starmap(WalletId, itertools.product([1, 2], SERVERS)):
                account = accounts.load(tx, wallet, self.driver.now)
                assert account.balance == self.balance(wallet) >= 0
                assert account.balance + account.in_play == self.chips[wallet]


def test_chips_are_conserved_and_each_round_settles_once(database_url):
    seen = Counter()
    run_state_machine_as_test(
        lambda: Economy(database_url, seen), settings=settings(max_examples=30, stateful_step_count=50)
    )
    print(seen)
    assert all(seen[what] for what in (Action.DOUBLE, Action.SPLIT, "stale", "unaffordable", "voided")), seen

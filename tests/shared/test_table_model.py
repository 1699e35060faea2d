"""Seeded random walks over all that can happen to shared tables. The audit and a few sums are the model."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from blackjack import Action
from blackjack.admin import moderation
from blackjack.admin import settings as admin
from blackjack.admin.log import Target
from blackjack.admin.reset import end_season, outlook
from blackjack.db.queries import tables
from blackjack.host.restoring import restore_in_place
from blackjack.model import Phase, WalletId
from blackjack.privacy import erasure
from blackjack.refusals import Refusal
from blackjack.shared import betting, clock, moves, opening
from blackjack.shared.presses import Pressed
from blackjack.solo import play
from blackjack.wallet import locks, personal
from blackjack.wallet.replay import live_deal
from tests.harness.driver import ADMIN, Driver

PLAYERS = [WalletId(2**60 + number, ADMIN.guild_id) for number in range(10, 19)]


class Walk:
    def __init__(self, driver, seed):
        self.driver, self.rng, self.seen = driver, random.Random(seed), Counter()

    def tables(self):
        ids = [table_id for (table_id,) in self.driver.sql("SELECT id FROM tables ORDER BY id")]
        return [
            self.driver.do(ADMIN, lambda tx, _, table_id=table_id: tables.get(tx, table_id))
            for table_id in ids
        ]

    def run_clock(self, table):
        self.driver.now = max(self.driver.now, table.deadline + 1)
        self.driver.do(
            ADMIN,
            locks.server(lambda tx, caller: clock.run_out(tx, table.guild_id, table.id, caller.now)),
        )

    def step(self):
        rng, live = self.rng, self.tables()
        who = rng.choice(PLAYERS)
        with suppress(Refusal):
            if not live or rng.random() < 0.04:
                self.open(who)
            elif rng.random() < 0.08:
                self.interfere(who)
            else:
                self.press(rng.choice(live), who)
        self.check()

    def open(self, who):
        if self.rng.random() < 0.5:
            self.driver.do(who, opening.open_table, self.rng.choice([None, "15", "half"]), 30)
        else:
            self.driver.do(who, opening.open_tournament, 3, 30)

    def press(self, table, who):
        do, rng = self.driver.do, self.rng
        if table.seats and rng.random() < 0.6:
            who = table.wallet_of(rng.choice(table.seats))
        if rng.random() < (0.05 if table.phase in (Phase.PLAYING, Phase.BETTING) else 0.02):
            self.run_clock(table)
        elif table.phase is Phase.PLAYING:
            action = rng.choices(list(Action), [3, 8, 2, 4, 1, 2, 4])[0]
            self.seen["move"] += bool(
                do(who, moves.press, Pressed(table.id), table.number, len(table.moves), action).move
            )
        elif table.phase is Phase.PODIUM:
            self.seen["podium"] += 1
            self.run_clock(table)
        else:
            use_case, *args = rng.choices(
                [
                    (betting.join, table.number),
                    (betting.change_bet, "25%"),
                    (betting.deal_now, table.number),
                    (
                        betting.forfeit
                        if table.is_tournament and table.phase is Phase.BETTING
                        else betting.leave,
                    ),
                ],
                [12, 3, 3, 1],
            )[0]
            do(who, use_case, Pressed(table.id), *args)

    def interfere(self, who):
        do, target = self.driver.do, Target(who.user_id, "player", None)
        kind = self.rng.choice(["take", "remove", "ban", "erase", "break", "reset", "solo", "restore"])
        in_play = bool(self.driver.sql("SELECT 1 FROM tables WHERE phase = 'playing'"))
        match kind:
            case "take":
                do(ADMIN, admin.adjust, target, 900, take=True)
            case "remove":
                do(ADMIN, moderation.remove, target, 2**62, 1000)
            case "ban":
                do(ADMIN, moderation.ban if self.rng.random() < 0.3 else moderation.unban, target)
            case "erase":
                do(who, erasure.erase)
            case "break" if who == PLAYERS[-1]:
                do(who, personal.take_break, 1, do(who, personal.break_end, 1))
            case "reset":
                do(ADMIN, end_season, *do(ADMIN, outlook)[1:])
            case "solo":
                screen = do(who, play.deal, "10")
                while screen.view.legal_actions:
                    screen = self.driver.press(
                        who, screen, max(screen.view.legal_actions & {Action.STAND, Action.DECLINE_INSURANCE})
                    )
            case "restore" if self.rng.random() < 0.3:
                restore_in_place(self.driver.url)
        self.seen[kind] += in_play

    def check(self):
        """An open shared round always has a table that will finish it, and nobody plays two games."""
        sql = self.driver.sql
        current = "season = coalesce((SELECT current_season FROM servers), 0)"
        open_rounds = sql(f"SELECT id, user_id, share FROM rounds WHERE status = 'open' AND {current}")
        playing = sql(
            "SELECT round_id FROM seats JOIN tables ON id = table_id WHERE phase = 'playing' AND seated"
        )
        assert {(round_id,) for round_id, _, share in open_rounds if share} <= set(playing)
        assert not {(user_id,) for _, user_id, share in open_rounds if not share} & set(
            sql("SELECT user_id FROM seats WHERE seated")
        )
        assert sql("SELECT * FROM seats WHERE stack < 0") == []
        assert sql("SELECT * FROM tables WHERE deal_id = 0") == []
        for table in self.tables():
            self.check_nobody_waits_for_the_absent(table)

    def check_nobody_waits_for_the_absent(self, table):
        assert not any(seat.away and seat.bet for seat in table.seats)
        if table.phase is Phase.PLAYING:
            waiting = live_deal(table.rules, table.seeds, table.bets, table.moves).waiting
            owing = [seat for seat in table.seats if seat.position in waiting]
            present = [seat for seat in table.seats if seat.position is not None and not seat.away]
            is_erased = len(owing) < len(waiting)  # The table finds that out when it is next touched.
            assert is_erased or not present or not all(seat.away for seat in owing)
            self.seen["away"] += any(seat.away for seat in owing)


@pytest.fixture
def driver(sqlite_url):
    with Driver(sqlite_url, id_step=1000 << 22) as driver:  # A second apart, so that no move is a second tap.
        yield driver


def test_no_table_hangs_and_the_audit_stays_clean(driver):
    walk = Walk(driver, seed=1)
    for _ in range(400):
        walk.step()
    for _ in range(20):
        for table in walk.tables():
            walk.run_clock(table)
    assert driver.sql("SELECT * FROM tables") == driver.sql("SELECT * FROM seats") == []
    walk.check()
    print(walk.seen)
    assert walk.seen["move"] > 10
    assert all(walk.seen[kind] for kind in ("take", "remove", "erase", "reset", "podium", "away"))

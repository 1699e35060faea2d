"""Seeded walks through an event, on both databases, against a plain list of stacks."""

import random

import pytest

from blackjack.admin import moderation
from blackjack.events import ending, holding, play, results
from blackjack.events.refusals import NoEventRunning, RunGone
from blackjack.game.view import Action
from blackjack.model import Target, WalletId
from blackjack.privacy import erasure
from blackjack.wallet.refusals import Banned
from tests.harness.driver import ADMIN, PLAYER, Driver

HANDS = 5


@pytest.fixture
def bot(database_url):
    with Driver(database_url) as driver:
        driver.do(ADMIN, holding.hold, 1, HANDS, weekly=False)
        yield driver
        assert driver.problems() == []


def everyone(bot):
    pages = [bot.do(ADMIN, results.first_page)]
    while pages[-1].has_next:
        pages.append(bot.do(ADMIN, results.page_below, 1, pages[-1].rows[-1].key))
    return [(row.rank, row.user_id, row.value) for page in pages for row, *_ in page.rows]


def ranked(stacks):
    order = sorted(stacks, key=lambda user: (stacks[user], user), reverse=True)
    return [
        (1 + sum(other > stacks[user] for other in stacks.values()), user, stacks[user]) for user in order
    ]


def act(bot, wallet, rng):
    """The run as one more press leaves it."""
    run = bot.do(wallet, play.enter)
    if run.in_mid_hand:
        action = rng.choice(sorted(run.view.affordable_actions(run.chips)))
        return bot.do(wallet, play.move, 1, run.hand_id, run.move_number, action)
    return bot.do(wallet, play.deal, 1, run.hand_id, rng.choice([None, None, "10", "all"]))


def test_the_standings_are_always_those_of_the_stacks(bot, monkeypatch):
    monkeypatch.setattr(ending, "RUNS_AT_ONCE", 4)
    rng, stacks, banned, gone = random.Random(7), {}, set(), set()
    wallets = [WalletId(PLAYER.user_id + 10 + number, PLAYER.guild_id) for number in range(25)]
    for step in range(300):
        user, _ = wallet = rng.choice(wallets)
        if (chance := rng.random()) < 0.03:
            bot.do(ADMIN, moderation.unban if user in banned else moderation.ban, Target(user, "them"))
            banned ^= {user}
        elif chance < 0.045 and user in stacks:
            with bot.backend.transaction(bot.backend.begin_alone) as tx:
                erasure.delete_all(tx, user)
            gone.add(user)
            del stacks[user]
        else:
            try:
                run = act(bot, wallet, rng)
                stacks[user] = run.chips + (run.view.staked if run.in_mid_hand else 0)
            except (Banned, RunGone):
                assert user in banned | gone
        if step % 20 == 19:
            assert everyone(bot) == ranked({user: stacks[user] for user in stacks.keys() - banned})
    assert banned & stacks.keys()
    assert gone

    bot.now += 3600
    final = {user: bot.do(WalletId(user, PLAYER.guild_id), play.enter) for user in stacks.keys() - banned}
    assert any(run.by_clock for run in final.values())
    final = {user: run for user, run in final.items() if run.dealt}
    assert everyone(bot) == ranked({user: run.chips - run.charged for user, run in final.items()})
    assert {(run.rank, user) for user, run in final.items()} == {row[:2] for row in everyone(bot)}
    medals = bot.sql("SELECT place, user_id FROM medals")
    assert sorted(medals) == sorted(row[:2] for row in everyone(bot) if row[0] <= 3)


def test_a_press_from_before_the_deadline_counts_only_until_the_ending_begins(bot, monkeypatch):
    monkeypatch.setattr(ending, "RUNS_AT_ONCE", 1)
    rng, hands = random.Random(1), {}
    for number in range(3):
        wallet = WalletId(PLAYER.user_id + 10 + number, PLAYER.guild_id)
        while not ((run := act(bot, wallet, rng)).in_mid_hand and Action.STAND in run.view.legal_actions):
            assert not run.finished
        hands[wallet] = run
    bot.now += 3599
    in_time, *overtaken = [(bot.caller(wallet), run) for wallet, run in hands.items()]
    newcomer = bot.caller(PLAYER)
    bot.now += 1

    def stand(caller, run):
        return bot.do(caller, play.move, 1, run.hand_id, run.move_number, Action.STAND)

    assert not stand(*in_time).by_clock
    # One step of the ending, and then its process dies.
    with bot.backend.transaction(bot.backend.begin_alone) as tx:
        ending.advance(tx, PLAYER.guild_id, bot.now)
    bot.restart()
    assert [stand(*press).by_clock for press in overtaken] == [True, True]
    with pytest.raises(NoEventRunning):
        bot.do(newcomer, play.enter)

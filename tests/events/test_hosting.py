"""What a host does to a database that holds an event."""

import pytest
from sqlalchemy import create_engine
from sqlalchemy.schema import CreateTable

from blackjack.db import schema
from blackjack.db.queries import runs
from blackjack.events import holding, play, results
from blackjack.game.view import Action
from blackjack.host.backups import backup, copy
from blackjack.host.restoring import restore
from blackjack.model import DAY
from blackjack.wallet import fairness
from tests.db.test_round_trips import counter  # noqa: F401 - a fixture
from tests.harness.admins import OPEN, WIN
from tests.harness.driver import ADMIN, OTHER, PLAYER, Driver
from tests.support import stack_next_deal


def deal(bot, wallet, cards):
    run, caller = bot.do(wallet, play.enter), bot.caller(wallet)
    with bot.backend.transaction(bot.backend.begin_write) as tx:
        stack_next_deal(tx, wallet, cards, caller.interaction_id, decks=6)
    return bot.do(caller, play.deal, 1, run.hand_id)


def in_mid_event(url):
    """Both have won a hand, and PLAYER has a second one open."""
    with Driver(url) as bot:
        bot.do(ADMIN, holding.hold, 48, 5, weekly=False)
        for wallet in (PLAYER, OTHER):
            deal(bot, wallet, WIN)
        return deal(bot, PLAYER, OPEN)


def stacks(bot):
    return {row.user_id: row.value for row, *_ in bot.do(ADMIN, results.first_page).rows}


def test_a_restore_deals_from_no_seed_that_may_have_been_revealed(sqlite_url, tmp_path):
    hand = in_mid_event(sqlite_url)
    backup(sqlite_url, str(tmp_path / "copy.db"))
    with Driver(sqlite_url, first_id=2**62 + 1000) as bot:
        revealed = {bot.do(PLAYER, fairness.commitment).next_hash}
        bot.do(PLAYER, play.move, 1, hand.hand_id, 0, Action.STAND)
        revealed.add(bot.do(PLAYER, play.proof, hand.hand_id).hash)

    assert "closed and refunded: 1." in restore(sqlite_url, tmp_path / "copy.db")
    with Driver(sqlite_url, first_id=2**62 + 2000) as bot:
        run = bot.do(PLAYER, play.move, 1, hand.hand_id, 0, Action.HIT)
        assert (run.void, run.move_number, run.chips, run.dealt) == (True, 0, 1_150, 1)
        run = bot.do(PLAYER, play.deal, 1, run.hand_id)
        assert run.dealt == 2
        bot.now += 2 * DAY
        assert bot.do(PLAYER, play.enter).charged == 30
        assert bot.do(PLAYER, play.proof, run.hand_id).hash not in revealed
        assert bot.problems() == []


def test_a_copy_to_postgresql_plays_on(sqlite_url, postgres_url):
    hand = in_mid_event(sqlite_url)
    assert copy(sqlite_url, postgres_url).problems == []
    with Driver(postgres_url, first_id=2**62 + 1000) as bot:
        assert bot.do(PLAYER, play.enter) == hand
        bot.do(PLAYER, play.move, 1, hand.hand_id, 0, Action.STAND)
        assert stacks(bot) == {OTHER.user_id: 1_150, PLAYER.user_id: 1_050}


async def test_a_press_takes_no_more_round_trips_than_a_solo_one(counter):  # noqa: F811
    await counter.do(PLAYER, holding.hold, 48, 5, False)
    await counter.do(PLAYER, play.enter)
    run = await counter.do(PLAYER, play.deal, 1, 0, cards="* 789 234 234")
    for action in (Action.HIT, Action.STAND):
        run = await counter.do(PLAYER, play.move, 1, run.hand_id, run.move_number, action)
    assert counter.trips[play.deal] + counter.trips[play.move] == [3, 3, 3]


@pytest.mark.parametrize("backwards", [False, True])
def test_an_ending_reads_no_finished_run_whichever_index_was_made_first(backwards):
    """SQLite breaks a tie between two indexes by their order, which differs from one database to another."""
    engine = create_engine("sqlite://")
    with engine.connect() as connection:
        for table in schema.metadata.sorted_tables:
            connection.execute(CreateTable(table))
        for index in sorted(schema.runs.indexes, key=lambda index: index.name, reverse=backwards):
            index.create(connection)
        query = runs._UNFINISHED.compile(engine)
        plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", (1,) * len(query.positiontup)).all()
    assert "unfinished_runs" in str(plan)

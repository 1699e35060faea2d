"""PostgreSQL as hosts really have it: behind a pooler, in an odd encoding, and behind a line that fails."""

import asyncio
import logging

import pytest
from sqlalchemy import make_url, text

from blackjack.db import advisory_locks, pipeline, runner
from blackjack.db.queries import accounts
from blackjack.model import Lock, WalletId
from blackjack.refusals import Unavailable
from blackjack.solo import play
from blackjack.wallet import chips
from blackjack.wallet.caller import open_account
from tests.db.test_batch import count, opened
from tests.db.test_runner import write
from tests.faults.proxy import MuteProxy
from tests.harness.driver import NEW_YEAR, PLAYER
from tests.postgres import POOLER

CROWD = [WalletId(100 + number, 70 + number % 3) for number in range(30)]


def all_claim(database, first_id):
    claims = (write(database, first_id + n, chips.claim_daily, wallet=each) for n, each in enumerate(CROWD))
    return asyncio.gather(*claims, return_exceptions=True)


@pytest.mark.skipif(not POOLER, reason="install pgbouncer to run this")
@pytest.mark.parametrize("option", ["", "?pgbouncer=true"])
async def test_it_plays_behind_a_transaction_pooler(postgres, postgres_url, option, caplog):
    with postgres.pooler(connections=2) as port:
        async with opened(f"{make_url(postgres_url).set(port=port)}{option}") as database:
            assert {purse.balance for purse in await all_claim(database, 1000)} == {1500}
            for first_id in range(2000, 2300, 100):
                await asyncio.gather(
                    *(write(database, first_id + n, play.deal, "10", wallet=w) for n, w in enumerate(CROWD))
                )
            assert await asyncio.gather(*(database.read(count) for _ in CROWD)) == [0] * len(CROWD)
    assert "away" not in caplog.text


async def test_names_come_back_as_text_from_a_database_in_sql_ascii(postgres):
    async with opened(postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")) as database:
        await database.write(
            lambda tx: open_account(tx, PLAYER, "Игрок 🃏", NEW_YEAR), lock=Lock.player(*PLAYER)
        )
        assert (await database.read(lambda tx: accounts.load(tx, PLAYER, NEW_YEAR))).name == "Игрок 🃏"


async def test_connections_that_go_mute_are_given_up_and_the_outage_is_logged_once(
    postgres_url, monkeypatch, caplog
):
    caplog.set_level(logging.INFO)
    async with MuteProxy(postgres_url) as proxy, opened(proxy.url + "?connect_timeout=2") as database:
        await asyncio.gather(*(database.write(count, lock=Lock.player(*each)) for each in CROWD))
        with monkeypatch.context() as patch:
            patch.setattr(runner, "PATIENCE", 0.2)
            proxy.swallow()
            # Fewer than there are connections, so that some are left idle and mute.
            lost = [database.write(count, lock=Lock.player(*each)) for each in CROWD[:4]]
            outcomes = await asyncio.gather(*lost, database.read(count), return_exceptions=True)
        assert {type(outcome) for outcome in outcomes} == {Unavailable}
        proxy.carry_new_connections()
        assert {purse.balance for purse in await all_claim(database, 1000)} == {1500}
        assert proxy.transactions_lost <= len(outcomes)
    ours = [record.message.split(".")[0] for record in caplog.records if record.name.endswith("outages")]
    assert ours == ["The database is away, retrying", "The database is back"]


async def test_a_transaction_that_was_cut_in_half_does_not_keep_its_lock(postgres_url, monkeypatch):
    """The server's own time-out never starts for one of these."""
    sooner = text(advisory_locks.END_ABANDONED.text.replace("'10s'", "'1s'"))
    monkeypatch.setattr(advisory_locks, "END_ABANDONED", sooner)
    monkeypatch.setattr(pipeline, "SILENCE", 2.5)
    monkeypatch.setattr(runner, "PATIENCE", 30)
    async with MuteProxy(postgres_url) as proxy, opened(proxy.url) as database:
        proxy.cut_off_after(b"INSERT INTO receipts")
        assert (await write(database, 1, chips.claim_daily)).balance == 1500

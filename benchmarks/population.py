"""Databases with a past, played through the real use cases so that they pass the audit."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlalchemy import text
from tqdm import tqdm

from blackjack.admin import settings as admin
from blackjack.db.opening import open_database
from blackjack.db.queries import ledger
from blackjack.db.transaction import Transaction
from blackjack.game.view import Action, View
from blackjack.model import DAY, Reason, WalletId
from blackjack.solo import play
from blackjack.wallet.caller import Caller, own_account
from tests.wire import StandIn
from tests.wire.payloads import EPOCH_MS
from tests.wire.users import User

FIRST_ID = 1 << 58
PAST = 365 * DAY
BETS = range(10, 51)
LOW_BALANCE, TOP_UP = 500, 1_000
ROUNDS_A_COMMIT = 20_000


def member(discord: StandIn, number: int) -> User:
    """The person behind that player's rows."""
    return discord.user(f"player {number}", id=FIRST_ID + number)


def uneven(players: int, rounds: int) -> list[int]:
    """Each player's rounds. A few play most of them, or nobody would qualify for the win-rate board."""
    rng, counts = random.Random(0), [1] * players
    keenness = [rng.lognormvariate(0, 1) for _ in counts]
    for number in rng.choices(range(players), keenness, k=rounds - players):
        counts[number] += 1
    return counts


async def populate(path: Path, counts: Sequence[int]) -> Path:
    """A database where player `n` has `counts[n]` rounds in the stand-in's first server, unless it exists."""
    if not path.exists():  # noqa: ASYNC240 - nothing else is running yet
        for _ in _build(path, counts):
            await asyncio.sleep(0)  # lets the time limit, or Ctrl-C, stop it
    return path


def generous(path: Path, starting_chips: int) -> Path:
    """A database with no players yet. `/casino set` would also start a worker, whose memory would count."""
    backend = open_database(f"sqlite:///{path}")
    with backend.transaction(backend.begin_write) as tx:
        caller = Caller(1, WalletId(FIRST_ID, _guild_id()), "admin", int(time.time()))
        admin.change_settings(tx, caller, {"starting_chips": starting_chips})
    backend.close()
    return path


def _guild_id() -> int:
    return StandIn().guilds[0].guild_id


def _build(path: Path, counts: Sequence[int]) -> Iterator[None]:
    """Yields after each commit."""
    rng, guild_id = random.Random(0), _guild_id()
    turns = [number for number, count in enumerate(counts) for _ in range(count)]
    rng.shuffle(turns)  # so that a player's rows are scattered, as time would leave them
    began = int(time.time()) - PAST - DAY

    # Named only when whole, so that an interrupted build is never reused.
    partial = path.with_suffix(".partial")
    for leftover in path.parent.glob(f"{partial.name}*"):
        leftover.unlink()
    backend = open_database(f"sqlite:///{partial}")
    with tqdm(
        desc=f"Building {path.name}", total=len(turns), unit=" rounds", leave=False, disable=None
    ) as bar:
        for first in range(0, len(turns), ROUNDS_A_COMMIT):
            with backend.transaction(backend.begin_write) as tx:
                tx.run(text("PRAGMA cache_size=-500000"))
                for turn, number in enumerate(turns[first : first + ROUNDS_A_COMMIT], start=first):
                    now = began + PAST * turn // len(turns)
                    snowflake = (now * 1000 - EPOCH_MS << 22) + turn
                    caller = Caller(snowflake, WalletId(FIRST_ID + number, guild_id), f"player {number}", now)
                    _play_round(tx, caller, rng.choice(BETS))
                    bar.update()
            yield
    backend.close()
    partial.rename(path)


def _play_round(tx: Transaction, caller: Caller, bet: int) -> None:
    table = play.deal(tx, caller, str(bet))
    while not table.view.is_over:
        table = play.press(tx, caller, table.round_id, table.move_number, choose(table.view))
    if table.balance < LOW_BALANCE:
        ledger.post(tx, own_account(tx, caller), TOP_UP, Reason.GRANT, caller.now)


def choose(view: View) -> Action:
    if Action.DECLINE_INSURANCE in view.legal_actions:
        return Action.DECLINE_INSURANCE
    return Action.HIT if view.hands[0].score < 13 else Action.STAND

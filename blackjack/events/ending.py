"""Ending an event, and starting the next of a weekly series.

No timer does this. Work that finds a deadline passed raises `EventOverdue`, and runs again after `catch_up`.
That goes in short transactions, so a large event holds nobody else up, and any process can carry it on.
"""

import asyncio
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from blackjack.career import PLACES, Contest
from blackjack.db.queries import careers, events, runs, servers, standings
from blackjack.db.queries.events import Stage, StoredEvent
from blackjack.db.transaction import Transaction
from blackjack.events import bank
from blackjack.model import DAY
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller
from blackjack.wallet.store import Overdue, Store

HOUR, WEEK = 60 * 60, 7 * DAY
RUNS_AT_ONCE = 50

_turns: WeakValueDictionary[tuple[Store, int], asyncio.Lock] = WeakValueDictionary()


@dataclass
class EventOverdue(Overdue):
    guild_id: int
    now: int

    async def catch_up(self, store: Store) -> None:
        await catch_up(store, self.guild_id, self.now)


def current(tx: Transaction, caller: Caller) -> StoredEvent | None:
    """The server's latest event, which is either running or wholly over."""
    if event := events.latest(tx, caller.wallet.guild_id):
        check_in_step(event, caller.now)
        caller.podium_waits |= event.podium is not None
    return event


def check_in_step(event: StoredEvent, now: int) -> None:
    if _is_overdue(event, now):
        raise EventOverdue(event.guild_id, now)


async def catch_up(store: Store, guild_id: int, now: int) -> None:
    # Of a crowd that finds it over, one does the work. The rest would only fill the queue.
    turn = _turns.setdefault((store, guild_id), asyncio.Lock())
    is_first = not turn.locked()
    async with turn:
        while is_first and await store.write(advance, guild_id, now):
            pass


@locks.server_by_id
def advance(tx: Transaction, guild_id: int, now: int) -> bool:
    """Take one step. False if there was none to take."""
    event = events.latest(tx, guild_id)
    if not event or not _is_overdue(event, now):
        return False
    if event.stage is Stage.OVER:
        _repeat(tx, event, now)
        return True
    event.stage = Stage.CLOSING
    if not (_finish_some(tx, event) or _award_some(tx, event)):
        event.stage = Stage.OVER
        # An event that nobody won is no news, and must not push out a podium that is yet to be posted.
        if _winning_stacks(tx, event):
            event.podium = event.number
        events.forget_leavers(tx, guild_id)
    events.save(tx, event)
    return True


def follow(tx: Transaction, last: StoredEvent | None, event: StoredEvent) -> None:
    """Store a server's new event. It takes over whatever the last one had left to do."""
    if last:
        event.number, event.podium = last.number + 1, last.podium
        events.save(tx, replace(last, next_start=None, podium=None))
    events.add(tx, event)


def _is_overdue(event: StoredEvent, now: int) -> bool:
    if event.stage is Stage.OVER:
        return event.next_start is not None and now >= event.next_start
    return not event.is_running(now)


def _finish_some(tx: Transaction, event: StoredEvent) -> bool:
    found = runs.unfinished(tx, event, RUNS_AT_ONCE)
    for run in found:
        bank.finish(tx, run)
    return bool(found)


def _winning_stacks(tx: Transaction, event: StoredEvent) -> dict[int, int | None]:
    """Each with its rank. A medal takes a rival beaten, so the smallest stack never wins one."""
    top = [entrant.standing for entrant in standings.below(tx, event, standings.TOP, len(PLACES))]
    return {each.value: each.rank for each in top if standings.is_anyone_behind(tx, event, each.value)}


def _award_some(tx: Transaction, event: StoredEvent) -> bool:
    """Any number of entrants may share a medal."""
    ranks = _winning_stacks(tx, event)
    found = runs.owed_a_medal(tx, event, min(ranks), RUNS_AT_ONCE) if ranks else []
    for run in found:
        run.medal = ranks[run.stack]
        runs.save(tx, run)
        careers.award_medal(tx, run.wallet, Contest.EVENT, run.medal)
    return bool(found)


def _repeat(tx: Transaction, last: StoredEvent, now: int) -> None:
    """Weeks that went by unseen make no events."""
    assert last.next_start
    starts = now - (now - last.next_start) % WEEK
    ends, last.next_start = starts + last.hours * HOUR, starts + WEEK
    if now >= ends:
        events.save(tx, last)
        return
    settings = servers.load(tx, last.guild_id)[0]
    locale = settings.language or last.locale
    follow(tx, last, replace(last, stage=Stage.RUNNING, rules=settings.rules, locale=locale, ends=ends))

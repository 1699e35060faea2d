"""What everyone may see of an event: its public message, its standings and its podium."""

from dataclasses import dataclass

from blackjack.db.queries import events, runs, standings
from blackjack.db.queries.events import Stage, StoredEvent
from blackjack.db.queries.standings import TOP, Entrant, Key
from blackjack.db.transaction import Transaction
from blackjack.events.ending import check_in_step, current
from blackjack.events.refusals import NoEventRunning
from blackjack.model import Standing
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller

__all__ = ["Entrant", "Key"]  # The cogs may not import them from the queries.

PAGE = 10


@dataclass(frozen=True, slots=True)
class EventState:
    number: int
    locale: str
    hands: int
    ends: int
    is_over: bool
    next_start: int | None
    is_followed: bool
    """A newer event is running."""
    entrants: int
    top: list[Entrant]


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """The event's."""
    is_over: bool
    entrants: int
    rows: list[Entrant]
    has_previous: bool
    has_next: bool
    own: Entrant | None


def show(tx: Transaction, caller: Caller) -> EventState | None:
    """The running event, or else the last results. None if the server has never held an event."""
    latest = current(tx, caller)
    return state_of(tx, _on_show(tx, latest), latest) if latest else None


def state_of(tx: Transaction, event: StoredEvent, latest: StoredEvent) -> EventState:
    return EventState(
        event.number,
        latest.locale,
        event.hands,
        event.ends,
        event.stage is Stage.OVER,
        latest.next_start,
        latest.number > event.number and latest.stage is Stage.RUNNING,
        standings.entrants(tx, event),
        standings.below(tx, event, TOP, PAGE),
    )


def first_page(tx: Transaction, caller: Caller) -> Page:
    """Of the event that `show` gives."""
    if not (latest := current(tx, caller)):
        raise NoEventRunning(None)
    return _page_below(tx, caller, _on_show(tx, latest), TOP)


def page_below(tx: Transaction, caller: Caller, number: int, key: Key = TOP) -> Page:
    return _page_below(tx, caller, _numbered(tx, caller, number), key)


def page_above(tx: Transaction, caller: Caller, number: int, key: Key) -> Page:
    return _page_from_above(tx, caller, _numbered(tx, caller, number), key, PAGE)


def own_page(tx: Transaction, caller: Caller, number: int) -> Page:
    """It has the caller in the middle."""
    event, run = _numbered(tx, caller, number), runs.get(tx, caller.wallet, number)
    key = Key(run.stack, caller.wallet.user_id) if run else TOP
    return _page_from_above(tx, caller, event, key, PAGE // 2)


@locks.server_by_id
def take_podium(tx: Transaction, guild_id: int) -> EventState | None:
    """Whoever gets it must post it, or give it back."""
    latest = events.latest(tx, guild_id)
    if not (latest and latest.podium and (ended := events.get(tx, guild_id, latest.podium))):
        return None
    state = state_of(tx, ended, latest)
    latest.podium = None
    events.save(tx, latest)
    return state if any(entrant.medal for entrant in state.top) else None


@locks.server_by_id
def give_podium_back(tx: Transaction, guild_id: int, number: int) -> None:
    if (latest := events.latest(tx, guild_id)) and not latest.podium:
        latest.podium = number
        events.save(tx, latest)


def _on_show(tx: Transaction, latest: StoredEvent) -> StoredEvent:
    """An event that nobody entered has no results, so it doesn't hide the last that has."""
    if latest.stage is Stage.OVER and (number := standings.last_entered(tx, latest.guild_id)):
        return events.get(tx, latest.guild_id, number) or latest
    return latest


def _numbered(tx: Transaction, caller: Caller, number: int) -> StoredEvent:
    if not (event := events.get(tx, caller.wallet.guild_id, number)):
        raise NoEventRunning(None)
    check_in_step(event, caller.now)
    return event


def _page_from_above(tx: Transaction, caller: Caller, event: StoredEvent, key: Key, places: int) -> Page:
    return _page_below(tx, caller, event, standings.key_above(tx, event, key, places + 1))


def _page_below(tx: Transaction, caller: Caller, event: StoredEvent, key: Key) -> Page:
    rows = standings.below(tx, event, key, PAGE + 1)
    if not rows and key != TOP:  # Everyone below has moved up, or left.
        return _page_below(tx, caller, event, TOP)
    own = None
    if (run := runs.get(tx, caller.wallet, event.number)) and run.listed:
        rank = standings.rank_of(tx, event, run.stack)
        own = Entrant(Standing(rank, caller.wallet.user_id, caller.name, run.stack), run.finished)
    entrants, is_over = standings.entrants(tx, event), event.stage is Stage.OVER
    return Page(event.number, is_over, entrants, rows[:PAGE], key != TOP, len(rows) > PAGE, own)

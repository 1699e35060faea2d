"""What an admin does: start an event, end it early, or stop its repeats."""

from typing import NamedTuple

from blackjack.admin.log import log_act
from blackjack.db.queries import events, servers
from blackjack.db.queries.events import Stage, StoredEvent
from blackjack.db.transaction import Transaction
from blackjack.events.ending import HOUR, WEEK, current, follow
from blackjack.events.refusals import EventChanged
from blackjack.events.results import EventState, state_of
from blackjack.model import Act
from blackjack.refusals import OutOfRange
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller

FEWEST_HOURS, USUAL_HOURS, MOST_HOURS = 1, 48, WEEK // HOUR
FEWEST_HANDS, USUAL_HANDS, MOST_HANDS = 5, 20, 50


class Held(NamedTuple):
    state: EventState
    is_new: bool


@locks.server
def hold(tx: Transaction, caller: Caller, hours: int, hands: int, weekly: bool) -> Held:
    """Start an event, unless one is running or is to repeat."""
    last = current(tx, caller)
    if last and (last.stage is Stage.RUNNING or last.next_start):
        return Held(state_of(tx, last, last), is_new=False)
    OutOfRange.check("hours", hours, FEWEST_HOURS, MOST_HOURS)
    OutOfRange.check("hands", hands, FEWEST_HANDS, MOST_HANDS)
    settings = servers.load(tx, caller.wallet.guild_id)[0]
    event = StoredEvent(
        guild_id=caller.wallet.guild_id,
        number=1,
        stage=Stage.RUNNING,
        rules=settings.rules,
        locale=settings.language or caller.locale,
        hours=hours,
        hands=hands,
        ends=caller.now + hours * HOUR,
        next_start=caller.now + WEEK if weekly else None,
        podium=None,
    )
    follow(tx, last, event)
    log_act(tx, caller, Act.EVENT, hours=hours, hands=hands, weekly=weekly)
    return Held(state_of(tx, event, event), is_new=True)


def outlook(tx: Transaction, caller: Caller, number: int) -> EventState:
    event = _still_current(tx, caller, number)
    return state_of(tx, event, event)


@locks.server
def end_early(tx: Transaction, caller: Caller, number: int) -> None:
    """It then ends as at any deadline. A weekly event still repeats."""
    event = _still_current(tx, caller, number)
    if event.stage is not Stage.RUNNING:
        raise EventChanged
    event.stage, event.ends = Stage.CLOSING, caller.now
    events.save(tx, event)
    log_act(tx, caller, Act.EVENT_END)


@locks.server
def stop_repeats(tx: Transaction, caller: Caller, number: int) -> None:
    """A running event plays on to its end."""
    event = _still_current(tx, caller, number)
    if not event.next_start:
        raise EventChanged
    event.next_start = None
    events.save(tx, event)
    log_act(tx, caller, Act.EVENT_STOP)


def _still_current(tx: Transaction, caller: Caller, number: int) -> StoredEvent:
    event = current(tx, caller)
    if not event or event.number != number:
        raise EventChanged
    return event

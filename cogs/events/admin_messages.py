"""What an admin reads about an event."""

from blackjack.events.bank import UNPLAYED_COST
from blackjack.events.results import EventState
from cogs.core.buttons import Button
from cogs.core.message import Message, confirmation
from cogs.core.voice import Voice
from cogs.events import controls
from cogs.events.messages import event_message


def already_held(say: Voice, event: EventState) -> Message:
    if event.is_over:
        text = say(
            "This server has a weekly event. To start a different event, first press **Stop repeats**."
        )
    else:
        text = say(
            "This event is already running, and a server can have only one event at a time. "
            "Type `/event` to post it for everyone."
        )
    end = Button(say.label("button", "End now"), controls.AskToEnd(event.number), not event.is_over)
    stop = Button(
        say.label("button", "Stop repeats"), controls.AskToStop(event.number), bool(event.next_start)
    )
    return Message(text, event_message(say, event).embed, [[end, stop]])


def confirm_end(say: Voice, event: EventState) -> Message:
    lines = [
        say("**End the event now?**"),
        say.plural(
            "I'll finish every open hand. Each hand that a player hasn't played will cost them {n} chip.",
            "I'll finish every open hand. Each hand that a player hasn't played will cost them {n} chips.",
            UNPLAYED_COST,
        ),
        say("Then I'll post the winners here. This can't be undone."),
    ]
    if event.next_start:
        lines.append(say("The weekly event will still start again."))
    return confirmation(say, "\n".join(lines), say.label("button", "End event"), controls.End(event.number))


def confirm_stop(say: Voice, event: EventState) -> Message:
    lines = [say("**Stop repeating this event every week?**")]
    if not event.is_over:
        lines.append(say("The event that is running now will continue until its deadline."))
    # Translators: the event won't start again each week. The event that is running continues.
    label = say.label("button", "Stop repeats")
    return confirmation(say, "\n".join(lines), label, controls.Stop(event.number))


def ended(say: Voice) -> Message:
    return Message(say("You have ended the event. Type `/event` to see the results."))


def stopped(say: Voice) -> Message:
    return Message(say("This event won't repeat any more."))

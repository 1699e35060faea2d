"""A balance, the daily claim, and a break."""

from discord import ButtonStyle

from blackjack.model import ANSWERS_TO_EARN
from blackjack.wallet.chips import Purse
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.message import Message, confirmation
from cogs.core.voice import Voice
from cogs.wallet import controls


def balance(say: Voice, purse: Purse) -> Message:
    if purse.personal:
        lines = [
            say.plural(
                "You have **{n} chip** in your personal wallet.",
                "You have **{n} chips** in your personal wallet.",
                purse.balance,
            )
        ]
    else:
        lines = [say.plural("You have **{n} chip**.", "You have **{n} chips**.", purse.balance)]
    if purse.in_play and purse.seated:
        lines.append(
            say.plural(
                "You also have {n} chip in a bet at a shared table. Type `/table` to bring the table back.",
                "You also have {n} chips in a bet at a shared table. Type `/table` to bring the table back.",
                purse.in_play,
            )
        )
    elif purse.in_play:
        lines.append(
            say.plural(
                "You also have {n} chip in a bet. Type `/deal` to bring that round back.",
                "You also have {n} chips in a bet. Type `/deal` to bring that round back.",
                purse.in_play,
            )
        )
    if purse.daily_chips and purse.next_daily:
        lines.append(_next_daily(say, purse.next_daily))
    elif purse.daily_chips:
        lines.append(
            say.plural(
                "Type `/daily` to claim {n} more chip.",
                "Type `/daily` to claim {n} more chips.",
                purse.daily_chips,
            )
        )
    if purse.banned:
        lines.append(banned(say))
    if purse.break_until:
        lines.append(on_a_break(say, purse.break_until))
    return Message("\n".join(lines))


def claimed_daily(say: Voice, purse: Purse) -> Message:
    claimed = say.plural(
        "You claimed **{n} chip**, and now have **{balance}**.",
        "You claimed **{n} chips**, and now have **{balance}**.",
        purse.daily_chips,
        balance=purse.balance,
    )
    return Message(f"{claimed}\n{_next_daily(say, purse.next_daily or 0)}")


def more_chips(say: Voice, daily_chips: int, due: int | None, earnable: int) -> str:
    """What a player who has run out can do now."""
    if not daily_chips:
        return say("Ask an admin for more chips, or play for free with `/deal`.")
    if not due:
        return say("Claim more chips with `/daily`, or play for free with `/deal`.")
    if earnable:
        return say.plural(
            "Press **Earn chips** to get {n} chip for {count} right answers.",
            "Press **Earn chips** to get {n} chips for {count} right answers.",
            earnable,
            count=ANSWERS_TO_EARN,
        )
    return chips_return(say, due)


def chips_return(say: Voice, due: int) -> str:
    return say(
        "You can claim more chips {when}. Until then, play for free with `/deal`.", when=words.soon(due)
    )


def earn_button(say: Voice) -> Button:
    return Button(say.label("button", "Earn chips"), controls.Earn(), style=ButtonStyle.success)


def _next_daily(say: Voice, due: int) -> str:
    return say("You can use `/daily` again {when}.", when=words.soon(due))


def confirm_break(say: Voice, days: int, until: int) -> Message:
    text = say(
        "**Take a break from betting until {date}?** The break applies in every server, and nobody can "
        "shorten it. You can still finish an open round and play for free, but you can't join a "
        "tournament or an event.",
        date=words.date(until),
    )
    return confirmation(say, text, say.label("button", "Start my break"), controls.StartBreak(days, until))


def break_started(say: Voice, until: int) -> Message:
    # Translators: a kind goodbye to a player who starts a break. It is no warning.
    return Message(" ".join([on_a_break(say, until), say("Take care!")]))


def on_a_break(say: Voice, until: int) -> str:
    return say("You're on a break from betting until {date}.", date=words.date(until))


def banned(say: Voice) -> str:
    return say("An admin has banned you from betting, daily chips, shared tables and events in this server.")

"""The admin log, and a player's ledger."""

import discord

from blackjack.admin.log import LOG_DAYS
from blackjack.admin.trail import Event, LedgerPage, LogPage
from blackjack.game.view import View
from blackjack.model import Act, LogLine, Reason, Status
from cogs.admin import controls
from cogs.admin.messages import AUTOMATIC, switch
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.faces import write
from cogs.core.message import GOLD, Message
from cogs.core.voice import Label, Voice
from cogs.core.words import reason_given

_ACTS = {
    Act.GRANT: Label("what an admin did, as a noun", "Grant"),
    Act.TAKE: Label("what an admin did, as a noun", "Take"),
    Act.SETTINGS: Label("what an admin did, as a noun", "Settings"),
    Act.RESET: Label("what an admin did, as a noun", "New season"),
    Act.IMPORT: Label("what an admin did, as a noun", "Import"),
    Act.REMOVE: Label("what an admin did, as a noun", "Removal"),
    Act.BAN: Label("what an admin did, as a noun", "Ban"),
    Act.UNBAN: Label("what an admin did, as a noun", "Ban lifted"),
}
_REASONS = {
    Reason.START: Label("why chips moved, as a noun", "Starting chips"),
    Reason.DAILY: Label("why chips moved, as a noun", "Daily chips"),
    Reason.BET: Label("amount", "Bet"),
    Reason.DOUBLE: Label("why chips moved, as a noun", "Double"),
    Reason.SPLIT: Label("why chips moved, as a noun", "Split"),
    Reason.INSURE: Label("amount", "Insurance"),
    Reason.PAYOUT: Label("why chips moved, as a noun", "Payout"),
    Reason.REFUND: Label("why chips moved, as a noun", "Refund"),
    **{Reason(act): _ACTS[act] for act in (Act.GRANT, Act.TAKE, Act.RESET, Act.IMPORT, Act.REMOVE)},
}
_ROUNDS = {
    Status.OPEN: Label("ledger", "Round in play"),
    Status.FINISHED: Label("ledger", "Round"),
    Status.VOID: Label("ledger", "Closed round"),
}


def log(say: Voice, page: LogPage) -> Message:
    if not page.lines:
        return Message(say("The log is empty. Whatever an admin changes with `/casino` will be listed here."))
    embed = discord.Embed(title=say("Admin log"), colour=GOLD)
    for line in page.lines:
        lines = [*_what_was_done(say, line), *_who_and_why(say, line, with_id=True), words.date(line.at)]
        embed.add_field(name=say.label(*_ACTS[line.act]), value="\n".join(lines), inline=False)
    embed.set_footer(
        text=say.plural(
            "Newest first. Each is kept for {n} day.", "Newest first. Each is kept for {n} days.", LOG_DAYS
        )
    )
    paging = [
        Button(say.label("button to turn a page", "Newer"), controls.NewerActs(page.lines[0].id), page.newer),
        Button(
            say.label("button to turn a page", "Older"), controls.OlderActs(page.lines[-1].id), page.older
        ),
    ]
    return Message(embed=embed, rows=[paging])


def ledger(say: Voice, page: LedgerPage, name: str = "") -> Message:
    lines = [_person(say, page.user_id, name or page.name)]
    if page.entries:
        lines.append(say("Balance **{amount}**", amount=page.balance))
    else:
        lines.append(say("No chips on record here: they haven't played, or have erased their data."))
    if page.in_play:
        lines.append(say.label("chips at stake", "On the table **{amount}**", amount=page.in_play))
    if page.banned:
        lines.append(say("⛔ Banned. `/casino unban` ends it."))
    if page.ban:
        lines += [*_who_and_why(say, page.ban, with_id=False), words.date(page.ban.at)]
    embed = discord.Embed(title=say("A player's chips"), description="\n".join(lines), colour=GOLD)
    if not page.events:
        return Message(embed=embed)
    for event in page.events:
        embed.add_field(name=_heading(say, event), value="\n".join(_details(say, event)), inline=False)
    numbers = {"first": page.first, "last": page.last, "count": page.entries}
    embed.set_footer(text=say("Entries {first} to {last} of {count}, newest first", **numbers))
    newer, older = page.last < page.entries, page.first > 1
    paging = [
        Button(
            say.label("button to turn a page", "Newer"), controls.NewerEntries(page.user_id, page.last), newer
        ),
        Button(
            say.label("button to turn a page", "Older"),
            controls.OlderEntries(page.user_id, page.first),
            older,
        ),
    ]
    return Message(embed=embed, rows=[paging])


def _what_was_done(say: Voice, line: LogLine) -> list[str]:
    details = line.details
    if line.player_id:
        with_id = line.act not in (Act.GRANT, Act.TAKE)
        player = _person(say, line.player_id, line.player_name or "", with_id=with_id)
    else:
        player = say.label("in place of a name", "(erased player)")
    match line.act:
        case Act.GRANT:
            text = say.plural(
                "**{n} chip** to {name}", "**{n} chips** to {name}", details["chips"], name=player
            )
        case Act.TAKE:
            text = say.plural(
                "**{n} chip** from {name}", "**{n} chips** from {name}", details["chips"], name=player
            )
        case Act.SETTINGS:
            return [
                f"`{option}` {_setting(say, old)} → **{_setting(say, new)}**"
                for option, (old, new) in details.items()
            ]
        case Act.RESET:
            text = say.plural(
                "Everyone back to **{n} chip**", "Everyone back to **{n} chips**", details["chips"]
            )
        case Act.IMPORT:
            # Translators: {amount} is a number of chips.
            text = say.plural(
                "**{n} balance**, {amount} in all",
                "**{n} balances**, {amount} in all",
                details["players"],
                amount=details["chips"],
            )
        case Act.REMOVE:
            text = f"{player}\n{say.number(details['had'])} → **{words.chips(say, details['chips'])}**"
        case Act.BAN | Act.UNBAN:
            text = player
    return [text]


def _setting(say: Voice, value: bool | int | str | None) -> str:
    if isinstance(value, bool):
        return switch(say, value)
    if isinstance(value, int):
        return say.number(value)
    return say.choice(value) if value else say.label(*AUTOMATIC)


def _who_and_why(say: Voice, line: LogLine, *, with_id: bool) -> list[str]:
    admin = _person(say, line.admin_id, line.admin_name, with_id=with_id)
    return [say.label("which admin did it", "By {name}", name=admin), *reason_given(say, line.reason)]


def _person(say: Voice, user_id: int, name: str, *, with_id: bool = True) -> str:
    """Anyone can take a name, and a command needs the id of someone who has left."""
    parts = [f"**{words.plain(say, name)}**"] if name else []
    return " ".join([*parts, f"`{user_id}`"] if with_id or not name else parts)


def _heading(say: Voice, event: Event) -> str:
    what = _ROUNDS[event.status] if event.status else _REASONS[event.amounts[0][0]]
    change = sum(amount for _, amount in event.amounts)
    return f"{say.label(*what)} · {say.signed(change)} → {say.number(event.balance)}"


def _details(say: Voice, event: Event) -> list[str]:
    lines = _who_and_why(say, event.act, with_id=False) if event.act else []
    if event.status:
        lines.append(" · ".join(f"{say.label(*_REASONS[why])} {say.signed(n)}" for why, n in event.amounts))
    if event.final:
        lines.append(_cards(say, event.final))
    return [*lines, words.date(event.at)]


def _cards(say: Voice, view: View) -> str:
    hands = " / ".join(f"{write(hand.cards)} ({hand.score})" for hand in view.hands)
    return say(
        "Player {hands}\nDealer {dealer}", hands=hands, dealer=f"{write(view.dealer)} ({view.dealer_score})"
    )

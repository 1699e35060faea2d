"""The admin log, and a player's ledger."""

import discord

from blackjack.admin.log import LOG_DAYS
from blackjack.admin.trail import Event, LedgerPage, LogPage
from blackjack.game.view import View
from blackjack.model import Act, LogLine, Reason, Status
from cogs.admin import controls
from cogs.admin.messages import AUTOMATIC, switch
from cogs.core import results, words
from cogs.core.buttons import Button
from cogs.core.faces import write
from cogs.core.message import GOLD, Message
from cogs.core.voice import Label, Voice
from cogs.core.words import reason_given

_ACTS = {
    Act.GRANT: Label("heading for what an admin did", "Chips given"),
    Act.TAKE: Label("heading for what an admin did", "Chips taken"),
    Act.SETTINGS: Label("heading for what an admin did", "Settings changed"),
    Act.RESET: Label("heading for what an admin did", "New season"),
    Act.IMPORT: Label("heading for what an admin did", "Balances imported"),
    Act.REMOVE: Label("heading for what an admin did", "Player reset"),
    Act.BAN: Label("heading for what an admin did", "Player banned"),
    Act.UNBAN: Label("heading for what an admin did", "Player unbanned"),
    Act.EVENT: Label("heading for what an admin did", "Event started"),
    Act.EVENT_END: Label("heading for what an admin did", "Event ended early"),
    Act.EVENT_STOP: Label("heading for what an admin did", "Weekly repeats stopped"),
}
_REASONS = {
    Reason.START: Label("why chips moved, as a noun", "Starting chips"),
    Reason.EARN: Label("why chips moved, as a noun", "Earned in training"),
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
    Status.VOID: Label("ledger", "Round closed and refunded"),
}


def log(say: Voice, page: LogPage) -> Message:
    if not page.lines:
        return Message(say("The log is empty. It will list everything that admins change with `/casino`."))
    embed = discord.Embed(title=say("Admin log"), colour=GOLD)
    for line in page.lines:
        lines = [*_what_was_done(say, line), *_who_and_why(say, line), words.date(line.at)]
        embed.add_field(name=say.label(*_ACTS[line.act]), value="\n".join(lines), inline=False)
    embed.set_footer(
        text=say.plural(
            "Newest first. Each entry is kept for {n} day.",
            "Newest first. Each entry is kept for {n} days.",
            LOG_DAYS,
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
        lines.append(
            say(
                "This player has no saved chips in this server. "
                "They haven't played, or they erased their data."
            )
        )
    if page.in_play:
        lines.append(say.label("chips at stake", "On the table **{amount}**", amount=page.in_play))
    if page.banned:
        lines.append(say("⛔ This player is banned. To end the ban, use `/casino unban`."))
    if page.ban:
        lines += [*_who_and_why(say, page.ban), words.date(page.ban.at)]
    embed = discord.Embed(title=say("A player's chips"), description="\n".join(lines), colour=GOLD)
    if not page.events:
        return Message(embed=embed)
    for event in page.events:
        embed.add_field(name=_heading(say, event), value="\n".join(_details(say, event)), inline=False)
    embed.set_footer(text=say("Newest first. Each entry shows the change in chips, then the new balance."))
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
        player = _person(say, line.player_id, line.player_name or "")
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
                "Everyone went back to **{n} chip**", "Everyone went back to **{n} chips**", details["chips"]
            )
        case Act.IMPORT:
            # Translators: {amount} is a number of chips.
            text = say.plural(
                "**{n} balance**, {amount} in total",
                "**{n} balances**, {amount} in total",
                details["players"],
                amount=details["chips"],
            )
        case Act.REMOVE:
            text = f"{player}\n{say.number(details['had'])} → **{words.chips(say, details['chips'])}**"
        case Act.EVENT:
            text = " · ".join(f"`{option}` **{_setting(say, value)}**" for option, value in details.items())
        case Act.EVENT_END | Act.EVENT_STOP:
            return []
        case Act.BAN | Act.UNBAN:
            text = player
    return [text]


def _setting(say: Voice, value: bool | int | str | None) -> str:
    if isinstance(value, bool):
        return switch(say, value)
    if isinstance(value, int):
        return say.number(value)
    return say.choice(value) if value else say.label(*AUTOMATIC)


def _who_and_why(say: Voice, line: LogLine) -> list[str]:
    admin = _person(say, line.admin_id, line.admin_name)
    return [say.label("which admin did it", "By {name}", name=admin), *reason_given(say, line.reason)]


def _person(say: Voice, user_id: int, name: str) -> str:
    """Anyone can take a name, and a command needs the id of someone who has left."""
    return f"**{words.plain(say, name)}** `{user_id}`" if name else f"`{user_id}`"


def _heading(say: Voice, event: Event) -> str:
    what = _ROUNDS[event.status] if event.status else _REASONS[event.amounts[0][0]]
    change = sum(amount for _, amount in event.amounts)
    return f"{say.label(*what)} · {say.signed(change)} → {say.number(event.balance)}"


def _details(say: Voice, event: Event) -> list[str]:
    lines = _who_and_why(say, event.act) if event.act else []
    if event.staked:
        lines.append(
            say.plural(
                "The new balance includes {n} chip that was on the table.",
                "The new balance includes {n} chips that were on the table.",
                event.staked,
            )
        )
    if event.final:
        # Translators: {result} speaks to the player, as in "You surrendered: dealer wins half".
        lines.append(
            say("The player's history says: **{result}**", result=results.headline(say, event.final))
        )
        lines.append(_cards(say, event.final))
    if event.status:
        lines.append(" · ".join(f"{say.label(*_REASONS[why])} {say.signed(n)}" for why, n in event.amounts))
    return [*lines, words.date(event.at)]


def _cards(say: Voice, view: View) -> str:
    hands = " / ".join(f"{write(hand.cards)} ({hand.score})" for hand in view.hands)
    return say(
        "Player {hands}\nDealer {dealer}", hands=hands, dealer=f"{write(view.dealer)} ({view.dealer_score})"
    )

"""Statistics and history."""

import discord

from blackjack.model import Board, Kind, Reason, Stats, Status
from blackjack.practice.coaching import REVIEWED_ROUNDS
from blackjack.records.reports import History, PastAdjustment, PastRound, PlayerStats
from cogs.core import results, words
from cogs.core.buttons import Button
from cogs.core.message import BLUE, File, Message
from cogs.core.voice import Label, Voice
from cogs.core.words import reason_given
from cogs.practice.controls import Review
from cogs.records import career, controls
from cogs.records.leaderboard import BOARDS

_ADJUSTMENTS = {
    Reason.GRANT: Label("history", "An admin gave you chips"),
    Reason.TAKE: Label("history", "An admin took chips"),
    Reason.RESET: Label("history", "A new season began"),
    Reason.REMOVE: Label("history", "An admin reset your chips and stats"),
    Reason.IMPORT: Label("history", "An admin imported your balance"),
}


def stats(say: Voice, record: PlayerStats, chart: bytes | None) -> Message:
    embed = discord.Embed(title=say("Your stats"), colour=BLUE)
    for kind, totals in record.totals.items():
        if totals.rounds or kind is not Kind.PRACTICE:
            text = _totals(say, kind, totals) if totals.rounds else _no_rounds(say, kind, record)
            embed.add_field(name=words.kind(say, kind), value=text)
    if record.tournaments.played:
        played, won = record.tournaments
        lines = [
            say.label("number of tournaments", "Played **{count}**", count=played),
            say.label("number of tournaments", "Won **{count}**", count=won),
        ]
        embed.add_field(name=say.label(*BOARDS[Board.TOURNAMENTS]), value="\n".join(lines))
    career.add_to_stats(say, embed, record.card, record.career)
    file = None
    if chart:
        first, last = record.balances[0][1], record.balances[-1][1]
        alt = say("Your chips over time: {first} at first, and {last} now.", first=first, last=last)
        file = File("chips.png", chart, alt)
        embed.set_image(url=file.url)
    has_rounds = any(totals.rounds for totals in record.totals.values())
    # Translators: {count} is always 50.
    review = say.label("button", "Review last {count} rounds", count=REVIEWED_ROUNDS)
    rows = [
        career.buttons(say, record.card, record.career),
        [Button(review, controls.Appraise(), has_rounds)],
    ]
    return Message(embed=embed, rows=rows, file=file)


def _no_rounds(say: Voice, kind: Kind, record: PlayerStats) -> str:
    if kind is not Kind.CASINO and not record.seated:
        return say("No rounds yet. Try `/deal`.")
    bet = record.suggested_bet
    return say("No rounds yet. Try `/deal bet:{bet}`.", bet=str(bet)) if bet else say("No rounds yet.")


def _totals(say: Voice, kind: Kind, totals: Stats) -> str:
    lines = [
        say("Rounds **{count}**", count=totals.rounds),
        say("Wins **{count}** ({share})", count=totals.wins, share=say.percent(totals.wins / totals.rounds)),
        say("Losses **{count}**", count=totals.rounds - totals.wins - totals.pushes),
        *([] if kind is Kind.CLASSIC else [say("Pushes (ties) **{count}**", count=totals.pushes)]),
        say("Blackjacks **{count}**", count=totals.blackjacks),
        say("Win streak **{count}** (best {best})", count=totals.streak, best=totals.best_streak),
    ]
    if kind is Kind.CASINO:
        lines.append(say("Biggest win **{amount}**", amount=totals.biggest_win))
        lines.append(say("Net **{net}**", net=say.signed(totals.net)))
    return "\n".join(lines)


def history(say: Voice, found: History) -> Message:
    if not found.events:
        return Message(
            " ".join([say("You have no rounds here yet."), words.way_to_play(say, seated=found.seated)])
        )
    embed = discord.Embed(title=say("Your recent rounds"), colour=BLUE)
    embed.set_footer(text=say("Page {number}, newest first", number=found.page + 1))
    reviews: list[Button] = []
    for past in found.events:
        if isinstance(past, PastAdjustment):
            _add_adjustment(say, embed, past)
            continue
        number = found.newer_rounds + len(reviews) + 1
        embed.add_field(name=f"#{number} · {_title(say, past)}", value=_summary(say, past), inline=False)
        # Translators: a verb: look again at the round with this number.
        label = say.label("button", "Review #{number}", number=number)
        reviews.append(Button(label, Review(past.id, 0), past.status is Status.FINISHED))
    paging = [
        Button(
            say.label("button to turn a page", "Newer"),
            controls.HistoryPage(max(found.page - 1, 0)),
            found.page > 0,
        ),
        Button(say.label("button to turn a page", "Older"), controls.HistoryPage(found.page + 1), found.more),
    ]
    return Message(embed=embed, rows=[reviews, paging] if reviews else [paging])


def _add_adjustment(say: Voice, embed: discord.Embed, past: PastAdjustment) -> None:
    facts = [
        f"**{say.signed(past.amount)}**",
        say("Balance **{amount}**", amount=past.balance),
        words.soon(past.at),
    ]
    lines = [*reason_given(say, past.why), " · ".join(facts)]
    embed.add_field(name=say.label(*_ADJUSTMENTS[past.reason]), value="\n".join(lines), inline=False)


def _title(say: Voice, past: PastRound) -> str:
    if past.status is Status.FINISHED:
        return results.headline(say, past.view)
    return (
        say.label("a round's state", "Still in play")
        if past.status is Status.OPEN
        else say.label("a round's state", "Closed before it was finished")
    )


def _summary(say: Voice, past: PastRound) -> str:
    view = past.view
    facts = [
        say.label("a past round's stake", "Bet {amount}", amount=view.staked)
        if view.bet
        else words.kind(say, Kind.of(view))
    ]
    if view.bet and past.net is not None:
        facts.append(say("Net **{net}**", net=say.signed(past.net)))
    elif view.bet and past.status is Status.VOID:
        facts.append(say("Refunded **{amount}**", amount=view.staked))
    return f"{results.recap(say, view)}\n{' · '.join(facts)} · {words.soon(past.dealt_at)}"

"""Help, the rules in force, and styles."""

from collections.abc import Container

import discord

from blackjack.game.rules import FEWEST_SHARED_DECKS, Rules
from blackjack.model import Kind, ServerSettings, Style
from blackjack.wallet.chips import Purse
from blackjack.wallet.personal import Look
from cogs.core import words
from cogs.core.message import BLUE, Message
from cogs.core.voice import Label, Voice

STYLES = {
    Style.EMOJI: Label("choice", "Emoji cards"),
    Style.TEXT: Label("choice", "Text cards"),
    Style.PICTURE: Label("choice", "Picture of a felt table"),
}
_MORE = (
    *("daily", "balance", "leaderboard", "stats", "history"),
    *("rules", "style", "fair", "break", "privacy"),
)


def help_(say: Voice, purse: Purse | None, commands: Container[str]) -> Message:
    goal = say(
        "Get closer to **21** than the dealer. If you go over 21, you bust and lose. "
        "J, Q and K count 10. An ace counts 11 (a soft hand) or 1, whichever helps you."
    )
    sections = _ways_to_play(say, purse)
    if "table" in commands and not (purse and (purse.seated or purse.banned or purse.break_until)):
        friends = say("Open a `/table` or a `/tournament`, or join an `/event`.")
        sections[say.label("heading", "Play with friends")] = friends
    more = [
        name for name in _MORE if name in commands and (name != "daily" or not purse or purse.daily_chips)
    ]
    sections |= {
        say.label("heading", "Get better"): say(
            "Try `/train`, the `/strategy` chart or the daily `/challenge`."
        ),
        say.label("heading", "More"): say.commands(" ".join(f"`/{name}`" for name in more)),
    }
    embed = discord.Embed(title=say("How to play blackjack"), description=goal, colour=BLUE)
    for name, text in sections.items():
        embed.add_field(name=name, value=text, inline=False)
    return Message(
        embed=embed.set_footer(text=say("No time limit when you play alone. Chips are play money."))
    )


def _ways_to_play(say: Voice, purse: Purse | None) -> dict[str, str]:
    seated, bet = (purse.seated, purse.suggested_bet) if purse else (False, None)
    start = words.way_to_play(say, seated=seated)
    basics = say("Press **Hit** for a card, **Stand** to stop, or **Hint** for advice.")
    moves = say(
        "**Double**: twice the bet, one more card\n"
        "**Split**: play a pair as two hands\n"
        "**Surrender**: give up, keep half your bet\n"
        "**Insurance**: bet that the dealer has blackjack"
    )
    if seated:
        return {say.label("heading", "Play with friends"): f"{start}\n{basics}\n{moves}"}
    if bet:
        casino = say.label("heading", "Play for chips")
        way_in = say("Type `/deal bet:{bet}` for more moves.", bet=str(bet))
    else:
        casino, way_in = words.kind(say, Kind.PRACTICE), say("Type `/deal table:casino` for more moves.")
    return {say.label("heading", "Play for free"): f"{start} {basics}", casino: f"{way_in}\n{moves}"}


def rules(
    say: Voice,
    settings: ServerSettings,
    purse: Purse,
    casino_edge: float | None,
    classic_edge: float | None,
) -> Message:
    classic = [
        *([] if purse.seated else [say("Play for free with `/deal`.")]),
        say("One deck, shuffled every round."),
        say("If you reach 21, you win at once. You also win a tie."),
        say("The dealer takes cards until reaching 18 or more."),
        edge_line(say, classic_edge, staked=False),
    ]
    embed = discord.Embed(title=say("The rules here"), colour=BLUE)
    embed.add_field(name=words.kind(say, Kind.CLASSIC), value=_bullets(classic), inline=False)
    bet = purse.suggested_bet
    play = [say("Play for chips with `/deal bet:{bet}`.", bet=str(bet))] if bet else []
    casino = [*play, *_casino_rules(say, settings.rules), edge_line(say, casino_edge)]
    embed.add_field(name=words.kind(say, Kind.CASINO), value=_bullets(casino), inline=False)
    start, daily = settings.starting_chips, settings.daily_chips
    chips = [
        say(
            "You can bet from {low} to {high} chips. Amounts are rounded down to whole chips.",
            low=settings.min_bet,
            high=settings.max_bet,
        ),
        # Translators: both are numbers of chips.
        say("Starting chips: {start}. Daily chips, with `/daily`: {daily}.", start=start, daily=daily)
        if daily
        else say("Starting chips: {start}. There are no daily chips.", start=start),
        *(
            [say("If you run out of chips, you can earn more by answering training questions.")]
            if settings.earning
            else []
        ),
        *([] if settings.hints else [say("Rounds with a bet have no hints.")]),
        *([] if purse.seated else [say("Practise for free with `/deal table:casino`.")]),
    ]
    return Message(
        embed=embed.add_field(name=say.label("heading", "Chips"), value=_bullets(chips), inline=False)
    )


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _casino_rules(say: Voice, rules: Rules) -> list[str]:
    shared = say.plural("Shared tables use {n} deck.", "Shared tables use {n} decks.", FEWEST_SHARED_DECKS)
    if rules.max_hands == 1:
        double = say("You can double on any two cards.")
    elif rules.double_after_split:
        double = say("You can double on any two cards, also after a split.")
    else:
        double = say("You can double on any two cards, but not after a split.")
    return [
        say.plural("{n} deck, shuffled every round.", "{n} decks, shuffled every round.", rules.decks),
        *([shared] if rules.decks < FEWEST_SHARED_DECKS else []),
        say(
            "Blackjack (21 with your first two cards) pays {ratio}.", ratio=words.ratio(rules.blackjack_pays)
        ),
        say("A tie is a push: your bet comes back."),
        say(
            "The dealer checks for blackjack first, then takes cards until reaching 17 or more. "
            "The dealer also hits soft 17 (a 17 with an ace that counts 11)."
        )
        if rules.hits_soft_17
        else say(
            "The dealer checks for blackjack first, then takes cards until reaching 17 or more. "
            "The dealer stands on soft 17 (a 17 with an ace that counts 11)."
        ),
        double,
        say.plural(
            "Split into up to {n} hand. Split aces get one card each.",
            "Split into up to {n} hands. Split aces get one card each.",
            rules.max_hands,
        )
        if rules.max_hands > 1
        else say("No splitting."),
        say("You can surrender as your first move, and get half your bet back.")
        if rules.surrender
        else say("No surrender."),
        say("When the dealer shows an ace, you can buy insurance. It costs half your bet and pays 2:1.")
        if rules.insurance
        else say("No insurance."),
    ]


def edge_line(say: Voice, edge: float | None, *, staked: bool = True) -> str:
    if edge is None:
        return say("I'm too busy to calculate the house edge. Ask again in a minute.")
    figure, amount = say.percent(edge, 2), say.number(abs(edge) * 100, 2)
    if edge >= 0:
        # Translators: here and below, {amount} always has decimals.
        return say(
            "House edge **{edge}**: with the best moves, "
            "you lose {amount} of every 100 chips that you bet, on average.",
            edge=figure,
            amount=amount,
        )
    if not staked:
        return say(
            "House edge **{edge}**: these rules favour the player, so this table takes no bets.", edge=figure
        )
    return say(
        "⚠️ House edge **{edge}**: these rules favour the player. "
        "With the best moves, you win {amount} for every 100 chips that you bet, on average.",
        edge=figure,
        amount=amount,
    )


def look(say: Voice, chosen: Look, *, changed: bool) -> Message:
    lines = [say("Your style is **{style}**.", style=say.label(*STYLES[chosen.style]))]
    if chosen.private_by_server:
        lines.append(say("Only you see your solo table, because this server keeps all solo tables private."))
    elif chosen.private:
        lines.append(
            say("Only you see your solo table. To let the channel see it, type `/style private:False`.")
        )
    else:
        lines.append(
            say("Everyone in the channel can see your solo table. To hide it, type `/style private:True`.")
        )
    if changed:
        lines.append(say("You'll see the change on your next `/deal`."))
    return Message("\n".join(lines))

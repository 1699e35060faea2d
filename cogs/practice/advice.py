"""The coach's numbers, in words that a beginner follows."""

from collections.abc import Mapping, Sequence

import discord

from blackjack.coach.advice import Advice, Appraisal, Judgement
from blackjack.game.view import NOMINAL_BET, Action, Insurance, View
from blackjack.model import Kind
from blackjack.practice.coaching import HandInPlay, Review
from cogs.core import results, words
from cogs.core.faces import write
from cogs.core.message import BLUE, Message
from cogs.core.voice import Voice

# Leaves room in an embed for the rest of a review; no round played sensibly comes near it.
_MOST_LETTERS = 3_200


def hint(say: Voice, position: HandInPlay, advice: Advice) -> Message:
    """Short, as on a phone it pushes the cards up the screen."""
    view, situation = position.view, _situation(say, position.view)
    # Whole numbers are easier to read, unless they would hide which move is better.
    worths = {_per_hundred(view, value) for value in advice.values.values()}
    decimals = next((d for d in (0, 1) if len({round(worth, d) for worth in worths}) == len(worths)), 2)
    moves = []
    for action, value in advice.values.items():
        too_dear = "" if action in position.affordable else f" {say('(not enough chips)')}"
        moves.append(f"{words.move(say, action)}\u00a0**{_worth(say, view, value, decimals)}**{too_dear}")
    lines = [
        # Translators: in these two, {situation} is "{hand} against {upcard}", as in "soft 17 against 9".
        say("You have {situation}. Your chance to win:", situation=situation)
        if Kind.of(view) is Kind.CLASSIC
        else say("You have {situation}. Average result for a bet of 100 chips:", situation=situation),
        "\u00a0· ".join(moves),
        *_against_the_chart(say, advice),
    ]
    if advice.bust_chance:
        lines.append(
            say("Chance to go over 21 if you hit: **{chance}**", chance=say.percent(advice.bust_chance))
        )
    if advice.dealer_blackjack_chance is not None:
        lines.append(
            say(
                "Chance that the dealer has blackjack: **{chance}**. Insurance is only worth it above 33.3%.",
                chance=say.percent(advice.dealer_blackjack_chance, 1),
            )
        )
    title = say("Best move: {move}", move=words.move(say, advice.best))
    return Message(embed=discord.Embed(title=title, description="\n".join(lines), colour=BLUE))


def _per_hundred(view: View, value: float) -> float:
    # A table without ties or chips is only ever won or lost, so its values are chances.
    return 50 * (1 + value) if Kind.of(view) is Kind.CLASSIC else 100 * value


def _worth(say: Voice, view: View, value: float, decimals: int) -> str:
    worth = _per_hundred(view, value)
    return (
        say.percent(worth / 100, decimals) if Kind.of(view) is Kind.CLASSIC else say.signed(worth, decimals)
    )


def _situation(say: Voice, view: View) -> str:
    cards = view.hands[view.active or 0].cards
    held = (
        f"{cards[0].value}-{cards[1].value}"
        if Action.SPLIT in view.legal_actions
        else words.total(say, cards)
    )
    return against(say, held, view.upcard.score)


def against(say: Voice, held: str, upcard: int) -> str:
    if upcard == 11:
        # Translators: {hand} is "16", "soft 17" or "8-8". It also begins a line of a review.
        return say("{hand} against an ace", hand=held)
    return say("{hand} against {upcard}", hand=held, upcard=upcard)


def review(say: Voice, found: Review, judgements: Sequence[Judgement]) -> Message:
    view = found.played.final
    lines = [decision_line(say, judgement) for judgement in judgements]
    while len("\n".join(lines)) > _MOST_LETTERS:
        lines.pop()
    if left_out := judgements[len(lines) :]:
        best = sum(judgement.cost == 0 for judgement in left_out)
        lines.append(
            # Translators: {n} moves didn't fit in the review, and {best} of them were right.
            say.plural(
                "There was {n} more move. You got {best} right.",
                "There were {n} more moves. You got {best} right.",
                len(left_out),
                best=best,
            )
        )
    if found.timed_out:
        lines.append(say("⏰ Time ran out, so I moved for you. Those moves aren't reviewed."))
    elif not judgements:
        lines.append(say("The round ended as soon as the cards were dealt, so you made no moves."))
    summary = f"**{results.headline(say, view)}**\n{results.recap(say, view)}\n\n"
    embed = discord.Embed(
        title=say.label("heading", "Review"), description=summary + "\n".join(lines), colour=BLUE
    )
    return Message(embed=embed)


def decision_line(say: Voice, judgement: Judgement) -> str:
    return " ".join([_verdict(say, judgement), *_against_the_chart(say, judgement.advice)])


def _verdict(say: Voice, judgement: Judgement) -> str:
    decision, advice = judgement.decision, judgement.advice
    view, chosen = decision.view, decision.chosen
    where = (
        say.label("the situation before a move", "Offered insurance")
        if view.insurance is Insurance.OFFERED
        else _situation(say, view)
    )
    values = {"situation": where[0].upper() + where[1:], "move": words.move(say, chosen)}
    if judgement.cost:
        best = words.move(say, advice.best)
        miss = say("❌ {situation}: you chose **{move}**, but **{best}** was best.", best=best, **values)
        return f"{miss} {_cost(say, view, judgement.cost)}"
    if chosen is not advice.best:
        return say("✅ {situation}: **{move}** was right.", **values)
    if decision.allowed != view.legal_actions:
        return say("✅ {situation}: **{move}** was the best move that you could afford.", **values)
    return say("✅ {situation}: **{move}** was best.", **values)


def _against_the_chart(say: Voice, advice: Advice) -> list[str]:
    """Nothing, unless the exact cards change the chart's move."""
    if advice.best is advice.chart:
        return []
    moves = {"chart": words.move(say, advice.chart), "best": words.move(say, advice.best)}
    if card := advice.telling_card:
        # Translators: {card} is like "5♥".
        why = say(
            "The chart says **{chart}**, but **{best}** is better because the {card} is already dealt.",
            card=write([card]),
            **moves,
        )
    else:
        why = say("The chart says **{chart}**, but **{best}** is better with these exact cards.", **moves)
    return [f"{why} {say('Neither move is a mistake.')}"]


def _cost(say: Voice, view: View, share_of_bet: float) -> str:
    classic = Kind.of(view) is Kind.CLASSIC
    amount = share_of_bet * (50 if classic else view.bet or NOMINAL_BET)
    figure = say.number(amount, 1) if amount >= 0.05 else f"<\u00a0{say.number(0.1, 1)}"
    if classic:
        # Translators: in these three, {amount} always has a decimal: "2.5" or "< 0.1".
        return say("This mistake costs {amount} wins per 100 rounds like this.", amount=figure)
    if view.bet:
        return say("This mistake costs {amount} chips on average.", amount=figure)
    return say("This mistake costs {amount} chips per 100 chips bet.", amount=figure)


def appraisal(say: Voice, by_kind: Mapping[Kind, Appraisal]) -> Message:
    embed = discord.Embed(
        title=say.plural(
            "Your last {n} round", "Your last {n} rounds", sum(each.rounds for each in by_kind.values())
        ),
        description=say(
            "Your result has three parts: "
            "what the best moves win or lose on average, what your mistakes cost, and luck."
        ),
        colour=BLUE,
    )
    for kind, each in by_kind.items():
        name = say.plural(
            "{table} · {n} round", "{table} · {n} rounds", each.rounds, table=words.kind(say, kind)
        )
        embed.add_field(name=name, value="\n".join(_parts_of_result(say, kind, each)), inline=False)
        if each.costliest:
            lines = "\n".join(_verdict(say, judgement) for judgement in each.costliest)
            embed.add_field(name=say.label("heading", "Biggest mistakes"), value=lines, inline=False)
    return Message(embed=embed)


def _parts_of_result(say: Voice, kind: Kind, each: Appraisal) -> list[str]:
    """In the unit that Review uses at this table."""
    if kind is Kind.CLASSIC:
        unit, scale = say("In wins per 100 rounds:"), 50 / NOMINAL_BET / each.rounds
        best_play, result = (say.number(50 + scale * amount, 1) for amount in (each.edge, each.result))
    elif kind is Kind.PRACTICE:
        unit, scale = say("In chips per 100 chips bet:"), 100 / NOMINAL_BET / each.rounds
        best_play, result = (say.signed(scale * amount, 1) for amount in (each.edge, each.result))
    else:
        unit, scale = say("In chips:"), 1
        best_play, result = say.signed(each.edge, 1), say.signed(each.result)
    return [
        say.plural(
            "Accuracy **{share}** ({correct} of {n} move right)",
            "Accuracy **{share}** ({correct} of {n} moves right)",
            each.decisions,
            share=say.percent(each.correct / each.decisions),
            correct=each.correct,
        )
        if each.decisions
        else say("No moves yet"),
        unit,
        # Translators: what the best moves would have won or lost on average.
        say.label("part of a result", "Best moves **{amount}**", amount=best_play),
        say.label("part of a result", "Mistakes **{amount}**", amount=say.signed(scale * each.mistakes, 1)),
        say.label("part of a result", "Luck **{amount}**", amount=say.signed(scale * each.luck, 1)),
        say("Result **{amount}**", amount=result),
    ]

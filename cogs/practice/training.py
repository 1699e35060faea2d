"""The trainer: a hand to play, and after a miss the reason."""

import discord
from discord import ButtonStyle

from blackjack.coach.advice import Judgement
from blackjack.coach.chart import Block
from blackjack.coach.drills import to_number
from blackjack.game.view import Action, View
from blackjack.model import Kind
from blackjack.practice.training import Desk
from blackjack.refusals import UnknownControl
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.cards import card_lines
from cogs.core.faces import Faces
from cogs.core.message import BLUE, RED, Message
from cogs.core.voice import Voice
from cogs.practice import controls, drills
from cogs.practice.advice import decision_line
from cogs.practice.strategy import casino_rules

# Buttons name these by their places, so a new one goes at the end.
_TABLES = (Kind.CLASSIC, Kind.CASINO)
_BLOCKS = (None, Block.HARD, Block.SOFT, Block.PAIRS)


def read_numbers(table: int, focus: int) -> tuple[Kind, Block | None]:
    if table >= len(_TABLES) or focus >= len(_BLOCKS):
        raise UnknownControl
    return _TABLES[table], _BLOCKS[focus]


def question(say: Voice, desk: Desk, view: View, faces: Faces, note: str | None) -> Message:
    lines = [*([note] if note else []), *card_lines(say, view, faces)]
    return _message(say, desk, view, lines, missed=False)


def miss(say: Voice, desk: Desk, judgement: Judgement, faces: Faces) -> Message:
    view = judgement.decision.view
    lines = [*card_lines(say, view, faces), decision_line(say, judgement), f"💡 {reason(say, judgement)}"]
    return _message(say, desk, view, lines, missed=True)


def welcome(say: Voice, weak_spots_found: int) -> str:
    if not weak_spots_found:
        return say("What's the best move? A hand that you miss will come back.")
    return say.plural(
        "Your latest rounds showed {n} weak spot. What's the best move?",
        "Your latest rounds showed {n} weak spots. What's the best move?",
        weak_spots_found,
    )


def last_answer(say: Voice, right: Judgement | None) -> str:
    if right:
        return decision_line(say, right)
    return say("That hand was out of date, so your press didn't count. Here is the next.")


def reason(say: Voice, judgement: Judgement) -> str:
    """Why the best move beats the chosen one."""
    view, chosen, advice = judgement.decision.view, judgement.decision.chosen, judgement.advice
    best, hand = advice.best, view.hands[0]
    if best is Action.SURRENDER:
        return say("Played on, this hand loses more than half the bet on average.")
    if best is Action.DOUBLE:
        return say("With just one more card you are the favourite, so raise the stake.")
    if best is Action.SPLIT:
        return say("Each of these cards makes a better start alone than they do together.")
    if chosen is Action.SURRENDER:
        return say("Playing on loses less than the half that surrendering gives up.")
    if chosen is Action.SPLIT:
        return say("These cards do better as one hand than as two, with a bet on each.")
    if best is Action.HIT and chosen is Action.DOUBLE:
        if advice.values[chosen] < 0:
            return say("One more card won't make you the favourite, so don't raise the stake.")
        return say("Doubling stops you at one card, and drawing again is worth more than the extra stake.")
    if not advice.bust_chance:
        if best is Action.HIT:
            return say("No card can bust you, and another is more likely to help than to harm.")
        return say("This hand is strong already, and another card could spoil it.")
    bust = say.percent(advice.bust_chance)
    if hand.score >= view.rules.dealer_stands_on:
        return say("Another card busts you {bust} of the time: too much to risk on this total.", bust=bust)
    # A hand that no standing dealer ties wins exactly when the dealer busts.
    odds = say.percent((1 + advice.values[Action.STAND]) / 2)
    if best is Action.STAND:
        # Translators: both are percentages.
        return say(
            "Hitting busts {bust} of the time. Leave the risk to the dealer, who busts {odds}.",
            bust=bust,
            odds=odds,
        )
    return say("Standing wins only if the dealer busts, just {odds} of the time. Take the risk.", odds=odds)


def _message(say: Voice, desk: Desk, view: View, lines: list[str], *, missed: bool) -> Message:
    trainee, numbers = desk.trainee, (_TABLES.index(desk.kind), _BLOCKS.index(desk.block))
    streak = say.label(
        "right answers in a row",
        "Streak **{streak}** (best {best})",
        streak=trainee.streak,
        best=trainee.best_streak,
    )
    embed = discord.Embed(
        title=say("Training · {table}", table=words.kind(say, desk.kind)),
        description="\n".join([*lines, streak]),
        colour=RED if missed else BLUE,
    )
    if desk.kind is Kind.CASINO:
        embed.set_footer(text=casino_rules(say, desk.rules))
    extras = [
        Button(say.label("button", "Next"), controls.NextDrill(*numbers), missed, ButtonStyle.success),
        Button(say.label("button", "Chart"), controls.Chart(desk.kind)),
    ]
    this_hand = (*numbers, trainee.answers, to_number(view))
    return Message(
        embed=embed,
        rows=drills.buttons(
            say, view, lambda move: controls.AnswerDrill(move, *this_hand), extras, answered=missed
        ),
    )

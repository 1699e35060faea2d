"""Deviations: the list that /strategy shows to a card counter, and their drill."""

from collections import defaultdict
from collections.abc import Sequence

import discord

from blackjack.coach.chart import Block
from blackjack.coach.deviation_drills import Question, count_learned
from blackjack.coach.deviations import Deviation
from blackjack.coach.syllabus import Syllabus
from blackjack.game.view import Action
from blackjack.practice.desk import Course, Desk
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.cards import card_lines
from cogs.core.faces import Faces
from cogs.core.message import BLUE, Message
from cogs.core.voice import Voice
from cogs.practice import controls, courses, drills, trainer
from cogs.practice.advice import against, decision_line


def sheet(say: Voice, course: Course, syllabus: Syllabus, deviations: Sequence[Deviation]) -> Message:
    """Grouped by move, so that each deviation is one short line on a phone."""
    groups = defaultdict(list)
    for each in sorted(deviations, key=_place_in_list):
        groups[each.move, each.rises].append(f"`{say.signed(each.index):>2}` {_hand(say, each)}")
    lines = [say("Each number is a Hi-Lo true count, rounded down. At other counts, follow the chart.")]
    for (move, rises), hands in groups.items():
        name = words.move(say, move)
        lines.append("")
        lines.append(
            say("**{move}** at this count or higher:", move=name)
            if rises
            else say("**{move}** below this count:", move=name)
        )
        lines += hands
    lines += [
        "",
        say("Practise these with `/train focus:deviations`."),
        *courses.not_played_here(say, course),
    ]
    lines.append(say("This bot shuffles before every round, so counting cards wins no chips here."))
    embed = discord.Embed(
        title=say("Deviations for card counters"), description="\n".join(lines), colour=BLUE
    )
    return Message(embed=embed.set_footer(text=courses.footer(say, syllabus)))


def _place_in_list(deviation: Deviation) -> tuple[int, ...]:
    """Insurance first, then in the order of the buttons and of the chart."""
    if not deviation.cell:
        return ()
    block, row, upcard = deviation.cell
    return list(Action).index(deviation.move), list(Block).index(block), row, upcard


def _hand(say: Voice, deviation: Deviation) -> str:
    if not deviation.cell:
        return say("any hand against an ace")
    block, row, upcard = deviation.cell
    held = str(row)
    if block is Block.PAIRS:
        held = "A-A" if row == 11 else f"{row}-{row}"
    elif block is Block.SOFT:
        held = say.label("score with an ace as 11", "soft {score}", score=row)
    situation = against(say, held, upcard)
    return say("{situation}, with 3 or more cards", situation=situation) if deviation.after_hit else situation


def welcome(say: Voice) -> str:
    return say("What's the best move at this true count? The count includes the cards shown.")


def question(
    say: Voice,
    desk: Desk,
    syllabus: Syllabus,
    deviations: Sequence[Deviation],
    asked: Question,
    faces: Faces,
    note: str | None = None,
    wrong: Action | None = None,
) -> Message:
    """With a `wrong` move, the question stays up with its explanation."""
    course, learned, missed = desk.course, count_learned(deviations, desk.memory), wrong is not None
    lines = [note] if note else []
    if learned == len(deviations):
        lines.insert(0, "🎓 " + say("You have learned every deviation for these rules."))
    lines.append("### " + say("True count: {count}", count=say.signed(asked.case.true_count)))
    lines += card_lines(say, asked.view, faces)
    if wrong:
        lines += [decision_line(say, asked.judge(wrong)), f"💡 {_rule(say, asked.deviation)}"]
    extras = [
        trainer.next_button(say, course, enabled=missed),
        # Translators: a noun: shows the list of deviations.
        Button(say.label("button", "List"), controls.ListDeviations(courses.table_number(course))),
    ]
    numbers = courses.table_number(course), desk.trainee.answers, asked.number
    rows = drills.buttons(
        say, asked.view, lambda move: controls.AnswerDeviation(move, *numbers), extras, answered=missed
    )
    progress = trainer.learned(say, learned, len(deviations))
    return Message(embed=trainer.embed(say, desk, lines, progress, syllabus, missed=missed), rows=rows)


def _rule(say: Voice, deviation: Deviation) -> str:
    above, below = (words.move(say, move) for move in deviation.moves)
    # Translators: the index is the true count at which the best move changes. {above} and {below} are moves.
    return say(
        "The index is **{index}**. At a true count of {index} or higher, choose **{above}**. "
        "Below {index}, choose **{below}**.",
        index=say.signed(deviation.index),
        above=above,
        below=below,
    )

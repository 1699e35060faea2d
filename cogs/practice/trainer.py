"""The message that every drill is shown in."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle

from blackjack.coach.syllabus import Syllabus
from blackjack.model import Kind
from blackjack.practice.desk import Course, Desk, Focus
from cogs.core import words
from cogs.core.buttons import Button
from cogs.core.message import BLUE, RED
from cogs.core.voice import Label, Voice
from cogs.practice import controls, courses

_NAMES = {
    Focus.COUNTING: Label("drill", "Card counting"),
    # Translators: the moves in which a card counter leaves the strategy chart.
    Focus.DEVIATIONS: Label("drill", "Deviations"),
}


def embed(
    say: Voice, desk: Desk, lines: Sequence[str], progress: str, syllabus: Syllabus | None, *, missed: bool
) -> discord.Embed:
    course, trainee = desk.course, desk.trainee
    name = say.label(*_NAMES[course.focus]) if course.focus in _NAMES else words.kind(say, course.kind)
    streak = say.label(
        "right answers in a row",
        "Streak **{streak}** (best {best})",
        streak=trainee.streak,
        best=trainee.best_streak,
    )
    shown = discord.Embed(
        # Translators: {table} is Classic or Casino.
        title=say("Training · {table}", table=name),
        description="\n".join([*lines, f"{streak} · {progress}"]),
        colour=RED if missed else BLUE,
    )
    if syllabus and course.kind is Kind.CASINO:
        shown.set_footer(text=courses.footer(say, syllabus))
    return shown


def learned(say: Voice, count: int, total: int) -> str:
    return say.label("progress in a drill", "Learned {count} of {total}", count=count, total=total)


def next_button(say: Voice, course: Course, *, enabled: bool) -> Button:
    control = controls.NextDrill(courses.table_number(course), courses.focus_number(course.focus))
    return Button(say.label("button", "Next"), control, enabled, ButtonStyle.success)


def step_button(label: str, course: Course, focus: Focus) -> Button:
    """On to another drill at the Casino table, in the same message."""
    table = courses.table_number(replace(course, kind=Kind.CASINO))
    return Button(label, controls.NextDrill(table, courses.focus_number(focus)), style=ButtonStyle.success)


def out_of_date(say: Voice) -> str:
    return say("That question was out of date, so your answer didn't count. Here is the next question.")

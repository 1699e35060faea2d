"""The drill of counting cards: a few cards at each press, a question, and after a miss each card's value."""

from discord import ButtonStyle

from blackjack.coach.counting import STAGES, Exercise, count_of, is_mastered, stage_at
from blackjack.practice.counting import Task
from blackjack.practice.desk import Desk, Focus
from cogs.core.buttons import Button
from cogs.core.faces import Faces, write
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.practice import controls, courses, trainer

_KEY = "2–6: +1 · 7–9: 0 · 10–A: -1"
_STAGES_WITH_KEY = 2


def hi_lo(say: Voice) -> str:
    return "\n".join(
        [
            say("In Hi-Lo, cards 2 to 6 count **+1**, 7 to 9 count **0**, and 10 to ace count **-1**."),
            say("Add up the cards as you see them. The sum is the **running count**."),
            "",
        ]
    )


def cards(say: Voice, desk: Desk, task: Task, batch: int, faces: Faces, note: str | None = None) -> Message:
    exercise, lines = task.exercise, [note] if note else []
    numbers = courses.table_number(desk.course), desk.trainee.answers, *task
    is_last = batch == len(exercise.batches) - 1
    if batch:
        lines.append(say("Keep counting."))
    else:
        lines.append(say("New cards. Start counting from **{count}**.", count=say.signed(exercise.start)))
    lines.append(f"# {write(exercise.batches[batch], faces)}")
    more = controls.MoreCards(*numbers, batch + 1)
    # The answers have a row of their own, where a second tap on this button can't land.
    rows = [[Button(say.label("button", "More cards"), more, not is_last, ButtonStyle.primary)]]
    if is_last:
        lines.append(_question(say, exercise))
        rows.append(
            [
                Button(say.signed(count), controls.AnswerCount(*numbers, place), style=ButtonStyle.primary)
                for place, count in enumerate(exercise.choices)
            ]
        )
    elif not batch and is_mastered(desk.trainee.score):
        lines.insert(0, "🎓 " + say("You can count cards now. Next, learn how the count changes your moves."))
        rows[0].append(
            trainer.step_button(say.label("button", "Learn deviations"), desk.course, Focus.DEVIATIONS)
        )
    return _message(say, desk, lines, rows, missed=False)


def right(say: Voice, exercise: Exercise) -> str:
    count = say.signed(exercise.answer)
    if exercise.decks_left:
        return say("✅ Yes, the true count was **{count}**.", count=count)
    return say("✅ Yes, the running count was **{count}**.", count=count)


def miss(say: Voice, desk: Desk, exercise: Exercise, given: int, faces: Faces) -> Message:
    counts = {"given": say.signed(given), "count": say.signed(exercise.answer)}
    lines = [
        say("❌ You chose **{given}**, but the true count was **{count}**.", **counts)
        if exercise.decks_left
        else say("❌ You chose **{given}**, but the running count was **{count}**.", **counts),
        say("The running count started at **{count}**.", count=say.signed(exercise.start)),
    ]
    running = exercise.start
    for batch in exercise.batches:
        running += count_of(batch)
        values = " ".join(f"{write([card], faces)}\u00a0`{say.signed(count_of([card]))}`" for card in batch)
        lines.append(f"{values} →\u00a0**{say.signed(running)}**")
    if exercise.decks_left:
        sum_ = f"{say.signed(running)} ÷ {_decks(say, exercise.decks_left)}"
        # Translators: {sum} is like "+7 ÷ 3".
        lines.append("💡 " + say("{sum}, rounded down, is **{count}**.", sum=sum_, count=counts["count"]))
    return _message(say, desk, lines, [[trainer.next_button(say, desk.course, enabled=True)]], missed=True)


def _question(say: Voice, exercise: Exercise) -> str:
    if not exercise.decks_left:
        return say("**What is the running count now?**")
    return say(
        "Decks left: **{decks}**. **What is the true count?**\n"
        "Divide the running count by the decks left, and round down.",
        decks=_decks(say, exercise.decks_left),
    )


def _decks(say: Voice, decks: float) -> str:
    return say.number(decks, 1 if decks % 1 else 0)


def _message(say: Voice, desk: Desk, lines: list[str], rows: list[list[Button]], *, missed: bool) -> Message:
    level = say("Level {number} of {total}", number=stage_at(desk.trainee.score) + 1, total=len(STAGES))
    embed = trainer.embed(say, desk, lines, level, None, missed=missed)
    if stage_at(desk.trainee.score) < _STAGES_WITH_KEY:
        embed.set_footer(text=_KEY)
    return Message(embed=embed, rows=rows)

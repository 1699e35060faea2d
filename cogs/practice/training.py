"""The drill of the chart: a hand to play, and after a miss the reason."""

from blackjack.coach.advice import Judgement
from blackjack.coach.drills import to_number
from blackjack.coach.syllabus import Progress, Syllabus
from blackjack.game.view import View
from blackjack.model import Kind
from blackjack.practice.desk import Course, Desk, Focus
from cogs.core.buttons import Button
from cogs.core.cards import card_lines
from cogs.core.faces import Faces
from cogs.core.message import Message
from cogs.core.voice import Voice
from cogs.practice import controls, courses, drills, trainer
from cogs.practice.advice import decision_line
from cogs.practice.reasons import reason


def question(
    say: Voice, desk: Desk, syllabus: Syllabus, progress: Progress, view: View, faces: Faces, note: str | None
) -> Message:
    lines = [*([note] if note else []), *card_lines(say, view, faces)]
    return _message(say, desk, syllabus, progress, view, lines, missed=False)


def miss(say: Voice, desk: Desk, syllabus: Syllabus, judgement: Judgement, faces: Faces) -> Message:
    view = judgement.decision.view
    lines = [*card_lines(say, view, faces), decision_line(say, judgement), f"💡 {reason(say, judgement)}"]
    return _message(say, desk, syllabus, syllabus.progress(desk.memory), view, lines, missed=True)


def welcome(say: Voice, weak_spots_found: int, progress: Progress) -> str:
    if weak_spots_found:
        return say.plural(
            "Your latest rounds showed {n} weak spot. What's the best move?",
            "Your latest rounds showed {n} weak spots. What's the best move?",
            weak_spots_found,
        )
    if progress.changed:
        return say.plural(
            "These rules change the best move for {n} hand that you have practised. What's the best move?",
            "These rules change the best move for {n} hands that you have practised. What's the best move?",
            len(progress.changed),
        )
    return say("What's the best move? If you get a hand wrong, I'll ask it again later.")


def _message(
    say: Voice,
    desk: Desk,
    syllabus: Syllabus,
    progress: Progress,
    view: View,
    lines: list[str],
    *,
    missed: bool,
) -> Message:
    course = desk.course
    numbers = courses.table_number(course), courses.focus_number(course.focus), desk.trainee.answers
    extras = [
        trainer.next_button(say, course, enabled=missed),
        # Translators: the strategy chart, a grid of the best moves.
        Button(say.label("button", "Chart"), controls.Chart(course.kind)),
    ]
    rows = drills.buttons(
        say, view, lambda move: controls.AnswerDrill(move, *numbers, to_number(view)), extras, answered=missed
    )
    if progress.is_complete:
        praise, onward = _next_step(say, course)
        lines, rows = [f"🎓 {praise}", *lines], [*rows, [onward]]
    learned = trainer.learned(say, progress.learned, progress.squares)
    return Message(embed=trainer.embed(say, desk, lines, learned, syllabus, missed=missed), rows=rows)


def _next_step(say: Voice, course: Course) -> tuple[str, Button]:
    if course.kind is Kind.CLASSIC:
        praise = say("You have learned the whole chart. The Casino table has more moves to learn.")
        # Translators: start to train for the Casino table.
        return praise, trainer.step_button(say.label("button", "Learn Casino"), course, Focus.WEAK_SPOTS)
    praise = say(
        "You have learned the whole chart. Next, learn to count cards. "
        "Or learn another casino's chart, with the `rules` option of `/train`."
    )
    # Translators: to count cards.
    return praise, trainer.step_button(say.label("button", "Learn to count"), course, Focus.COUNTING)

"""The strategy chart: a picture for each block, and the words that the pictures leave out."""

from collections.abc import Mapping

import discord

from blackjack.coach.chart import Block, Chart, Play
from blackjack.coach.syllabus import Progress, Syllabus
from blackjack.game.view import Action
from blackjack.model import Kind
from blackjack.practice.desk import Course
from cogs.core import words
from cogs.core.message import BLUE, File, Message
from cogs.core.voice import Label, Voice
from cogs.practice import courses

_SIGNS = {
    Action.HIT: "⬜ **+**",
    Action.STAND: "🟩 **−**",
    Action.DOUBLE: "🟨 **×2**",
    Action.SPLIT: "🟦 **↔\ufe0e**",
    Action.SURRENDER: "🟥 **⚑**",
}
_HEADINGS = {
    Block.HARD: Label("part of the chart", "Hard totals"),
    Block.SOFT: Label("part of the chart", "Soft totals: an ace counts 11"),
    Block.PAIRS: Label("part of the chart", "Pairs that you can split"),
}


def strategy(
    say: Voice, course: Course, syllabus: Syllabus, progress: Progress, images: Mapping[Block, bytes]
) -> Message:
    kind = course.kind
    lines = [say("Find your hand on the left, and the dealer's card along the top.")]
    lines += [_meaning(say, play) for play in _plays_used(syllabus.chart)]
    if course.rules.insurance:
        lines.append(say("Never take insurance."))
    other = "casino" if kind is Kind.CLASSIC else "classic"
    lines += ["", *_progress(say, progress), *courses.not_played_here(say, course)]
    lines.append(say("For the other table: {command}", command=say.commands(f"`/strategy table:{other}`")))
    embed = discord.Embed(
        # Translators: {table} is Classic or Casino.
        title=say("Strategy chart · {table}", table=words.kind(say, kind)),
        description="\n".join(lines),
        colour=BLUE,
    )
    alt = say(
        "A chart of the best move for each hand against each dealer card. "
        "To get the best move as text, press Hint during a round."
    )
    pictures = []
    for block, image in images.items():
        file = File(f"{block}.png", image, alt)
        heading = discord.Embed(title=say.label(*_HEADINGS[block]), colour=BLUE)
        pictures.append((heading.set_image(url=file.url), file))
    if kind is not Kind.CLASSIC:
        embed.set_footer(text=courses.footer(say, syllabus))
    return Message(embed=embed, pictures=pictures)


def _plays_used(chart: Chart) -> list[Play]:
    used = {play for rows in chart.blocks.values() for row in rows for play in row.plays}
    return sorted(used, key=lambda play: (list(Action).index(play.best), play.otherwise or ""))


def _meaning(say: Voice, play: Play) -> str:
    signs, best = _SIGNS[play.best], words.move(say, play.best)
    if not play.otherwise:
        return f"{signs} {best}"
    if play.otherwise is not Action.HIT:
        signs += f" {_SIGNS[play.otherwise]}"
    meaning = say.label(
        "if the first move isn't allowed",
        "{move}, or else {other}",
        move=best,
        other=words.move(say, play.otherwise),
    )
    return f"{signs} {meaning}"


def _progress(say: Voice, progress: Progress) -> list[str]:
    if not progress.spots:
        return [say("Learn this chart with `/train`. Your progress then shows here.")]
    lines = ["● " + say("Learned: **{count}** of {total}", count=progress.learned, total=progress.squares)]
    if weak := len(progress.spots) - progress.learned:
        lines.append("⭕ " + say("Weak spots: **{count}**. Practise them with `/train`.", count=weak))
    return lines

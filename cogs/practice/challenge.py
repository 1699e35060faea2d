"""The daily challenge: its hands, its answers, and the grid that gives neither away."""

from datetime import UTC, datetime

import discord
from discord import ButtonStyle

from blackjack.coach.puzzles import POINTS
from blackjack.model import DAY
from blackjack.practice.challenge import Question, Result
from cogs.core import badges, words
from cogs.core.buttons import Button
from cogs.core.cards import card_lines
from cogs.core.faces import Faces
from cogs.core.message import GOLD, Message
from cogs.core.voice import Voice
from cogs.practice import controls, drills
from cogs.practice.advice import decision_line
from cogs.practice.courses import casino_rules


def question(say: Voice, asked: Question, faces: Faces) -> Message:
    late = say("You didn't finish yesterday's challenge. Finish it first, then play today's.")
    lines = [
        *([late] if asked.is_late else []),
        say(
            "Hand **{number}** of {total}. Choose the best move. You'll see the answers at the end.",
            number=asked.answered + 1,
            total=asked.total,
        ),
        *card_lines(say, asked.view, faces),
    ]
    embed = _embed(say, asked.day, lines).set_footer(text=casino_rules(say, asked.view.rules))
    return Message(
        embed=embed,
        rows=drills.buttons(
            say, asked.view, lambda move: controls.AnswerPuzzle(move, asked.day, asked.answered)
        ),
    )


def result(say: Voice, done: Result) -> Message:
    lines = [decision_line(say, judgement) for judgement in done.judgements]
    if done.is_late:
        again = say("Type `/challenge` to play today's challenge.")
    else:
        again = say("The next challenge opens {when}.", when=words.soon((done.day + 1) * DAY))
    share = Button(say.label("button", "Share"), controls.ShareChallenge(done.day), style=ButtonStyle.success)
    return Message(
        embed=_embed(
            say, done.day, [*lines, "", *_score(say, done), *badges.news(say, done.new_badges), again]
        ),
        rows=[[share]],
    )


def shared(say: Voice, done: Result, name: str) -> Message:
    marks = ["❌" if judgement.cost else "✅" for judgement in done.judgements]
    grid = ["".join(marks[start : start + 5]) for start in range(0, len(marks), 5)]
    embed = _embed(say, done.day, [*grid, *_score(say, done), say("Try it with `/challenge`.")])
    return Message(embed=embed.set_author(name=words.visible(say, name)), private=False)


def _score(say: Voice, done: Result) -> list[str]:
    rank, level, players = done.place
    place = {"rank": rank, "players": players}
    lines = [
        # Translators: {amount} always has a decimal.
        say(
            "Mistakes cost **{amount}** chips on average, with a bet of 100 on each hand",
            amount=say.number(100 * done.lost / POINTS, 1),
        )
        if done.lost
        else say("**Perfect:** no mistakes"),
        say("Rank **{rank}** of {players} so far in this server", **place)
        if done.in_server
        else say("Rank **{rank}** of {players} so far among players outside servers", **place),
    ]
    if level:
        lines.append(say.plural("Tied with {n} other player", "Tied with {n} other players", level))
    return [*lines, say.plural("Streak **{n} day**", "Streak **{n} days**", done.streak)]


def _embed(say: Voice, day: int, lines: list[str]) -> discord.Embed:
    # Not one of Discord's timestamps, which would show another date west of Greenwich.
    date = datetime.fromtimestamp(day * DAY, UTC).date().isoformat()
    return discord.Embed(
        title=say("Challenge · {date}", date=date), description="\n".join(lines), colour=GOLD
    )

"""A server's boards."""

from collections.abc import Callable

import discord
from discord import ButtonStyle

from blackjack.career import SKILL_MIN_DECISIONS, read_score
from blackjack.game.view import NOMINAL_BET
from blackjack.model import LOWEST_RANK, WIN_RATE_MIN_ROUNDS, WIN_RATE_SCALE, Board, Season, Standing
from blackjack.records.reports import Leaderboard, PastSeason
from cogs.core import words
from cogs.core.buttons import Button, Control
from cogs.core.message import GOLD, Message
from cogs.core.voice import Label, Voice
from cogs.records import controls

BOARDS = {
    Board.CHIPS: Label("choice", "Chips"),
    Board.NET: Label("choice", "Net winnings"),
    Board.SKILL: Label("choice", "Skill"),
    Board.WIN_RATE: Label("choice", "Win rate"),
    Board.TOURNAMENTS: Label("choice", "Tournaments"),
}
MEDALS: dict[int | None, str] = {1: "🥇", 2: "🥈", 3: "🥉"}
_TABS_ACROSS = 3
"""As many as fit a phone."""


def leaderboard(say: Voice, found: Leaderboard, user_id: int, name: str, *, private: bool = False) -> Message:
    board, season = found.board, found.season
    lines = _lines(say, board, found.rows, user_id, name) or say("Nobody is on this leaderboard yet.")
    embed = discord.Embed(
        # Translators: {board} is a leaderboard's name, such as Chips or Skill.
        title=say("Leaderboard · {board}", board=say.label(*BOARDS[board])),
        description="\n\n".join([*_legend(say, board), lines, *time_left(say, season)]),
        colour=GOLD,
    )
    embed.add_field(name=say("Your rank"), value=f"👤 {_own_rank(say, found, name)}", inline=False)
    notes = [say("Page {number}", number=found.page + 1)]
    if season.number:
        notes.insert(0, say("Season {number}", number=season.number + 1))
    if board is Board.WIN_RATE:
        notes.append(
            say.plural("{n} or more rounds with a bet", "{n} or more rounds with a bet", WIN_RATE_MIN_ROUNDS)
        )
    if board is Board.SKILL:
        notes.append(say("New moves can take ten minutes to count"))
    embed.set_footer(text=" · ".join(notes))
    paging = [
        Button(
            say.label("button to turn a page", "Previous"),
            controls.BoardPage(board, user_id, max(found.page - 1, 0)),
            found.page > 0,
        ),
        Button(
            say.label("button to turn a page", "Next"),
            controls.BoardPage(board, user_id, found.page + 1),
            found.more,
        ),
        past_seasons_button(say, board, user_id, season.number),
    ]
    return Message(
        embed=embed,
        rows=[*_tabs(say, board, lambda tab: controls.BoardTab(tab, user_id, 0)), paging],
        private=private,
    )


def past_season(say: Voice, found: PastSeason | None, board: Board, user_id: int, name: str) -> Message:
    back = Button(say.label("button", "This season"), controls.BoardTab(board, user_id, 0))
    if not found:
        text = say(
            "No season has ended here yet. When a season ends, the top ten of each leaderboard appear here."
        )
        return Message(embed=discord.Embed(description=text, colour=GOLD), rows=[[back]])
    lines = _lines(say, board, found.rows, user_id, name) or say("Nobody was on this leaderboard.")
    embed = discord.Embed(
        title=say("Season {number} · {board}", number=found.season + 1, board=say.label(*BOARDS[board])),
        description="\n\n".join(
            [
                *_legend(say, board),
                lines,
                say("This season ended on {date}.", date=words.date(found.ended_at)),
            ]
        ),
        colour=GOLD,
    )
    paging = [
        Button(
            say.label("button to turn a page", "Newer"),
            controls.SeasonPage(board, user_id, found.season + 1),
            found.newer,
        ),
        Button(
            say.label("button to turn a page", "Older"),
            controls.SeasonPage(board, user_id, max(found.season - 1, 0)),
            found.older,
        ),
        back,
    ]
    return Message(
        embed=embed,
        rows=[*_tabs(say, board, lambda tab: controls.SeasonTab(tab, user_id, found.season)), paging],
    )


def past_seasons_button(say: Voice, board: Board, user_id: int, latest: int) -> Button:
    return Button(say.label("button", "Past seasons"), controls.SeasonPage(board, user_id, latest))


def time_left(say: Voice, season: Season) -> list[str]:
    if not season.ends:
        return []
    return [say("Season {number} ends {when}.", number=season.number + 1, when=words.soon(season.ends))]


def line(say: Voice, board: Board, row: Standing, *, has_medal: bool = True) -> str:
    place = MEDALS[row.rank] if has_medal and row.rank in MEDALS else f"**{say.number(row.rank or 0)}.**"
    return f"{place} {words.plain(say, row.name)} · **{_value(say, board, row.value)}**"


def _lines(say: Voice, board: Board, rows: list[Standing], user_id: int, name: str) -> str:
    """The stored name is the one that a player last played under, and the reader's own may be newer."""
    return "\n".join(
        f"{line(say, board, row._replace(name=name))} 👈" if row.user_id == user_id else line(say, board, row)
        for row in rows
    )


def _tabs(say: Voice, chosen: Board, tab: Callable[[Board], Control]) -> list[list[Button]]:
    tabs = [
        Button(say.label(*label), tab(board), False, ButtonStyle.primary)
        if board is chosen
        else Button(say.label(*label), tab(board))
        for board, label in BOARDS.items()
    ]
    return [tabs[:_TABS_ACROSS], tabs[_TABS_ACROSS:]]


def _legend(say: Voice, board: Board) -> list[str]:
    if board is not Board.SKILL:
        return []
    return [
        say("The score is the chips that mistakes cost per 100 moves, with a bet of 100. Lower is better.")
    ]


def _own_rank(say: Voice, found: Leaderboard, name: str) -> str:
    name = words.plain(say, name)
    if not found.own:
        return " ".join([say("{name} is not ranked yet.", name=name), _how_to_join(say, found)])
    score = _value(say, found.board, found.own.value)
    if found.own.rank:
        # Translators: {score} is "1,200", "+50", "48.5%" or "3 wins". A colon before it avoids a case.
        return say("{name} is **#{rank}**, with {score}", name=name, rank=found.own.rank, score=score)
    return say("{name} is not in the top {count}, with {score}", name=name, count=LOWEST_RANK, score=score)


def _how_to_join(say: Voice, found: Leaderboard) -> str:
    if found.board is Board.TOURNAMENTS:
        return say("Win a `/tournament` to get a rank.")
    if found.board is Board.WIN_RATE:
        return say.plural(
            "Play {n} more round with a bet to get a rank.",
            "Play {n} more rounds with a bet to get a rank.",
            WIN_RATE_MIN_ROUNDS - found.progress,
        )
    if found.board is Board.SKILL:
        return say.plural(
            "To get a rank, make {n} more move at the Casino table without a hint. "
            "You can play for free with `/deal table:casino`.",
            "To get a rank, make {n} more moves at the Casino table without a hint. "
            "You can play for free with `/deal table:casino`.",
            SKILL_MIN_DECISIONS - found.progress,
        )
    if found.suggested_bet:
        return say("Play for chips with `/deal bet:{bet}`.", bet=str(found.suggested_bet))
    return say("Play a round with a bet to get a rank.")


def _value(say: Voice, board: Board, value: int) -> str:
    if board is Board.SKILL:
        lost, decisions = read_score(value)
        # Translators: a Skill score, as in "2.5 (120 moves)".
        return say.plural(
            "{lost} ({n} move)",
            "{lost} ({n} moves)",
            decisions,
            lost=say.number(lost * NOMINAL_BET, 1),
        )
    if board is Board.WIN_RATE:
        return say.percent(value / WIN_RATE_SCALE, 1)
    if board is Board.TOURNAMENTS:
        return say.plural("{n} win", "{n} wins", value)
    return say.signed(value) if board is Board.NET else say.number(value)

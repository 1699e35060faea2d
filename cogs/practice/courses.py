"""Which rules a student is learning: the `rules` option, their place in a button, and their words."""

from discord.app_commands import Choice

from blackjack.coach.games import Game
from blackjack.coach.syllabus import Syllabus
from blackjack.game.rules import Rules
from blackjack.model import Kind
from blackjack.practice.desk import Course, Focus, course_of
from blackjack.practice.refusals import CasinoOnly
from blackjack.refusals import UnknownControl
from cogs.core.request import Request
from cogs.core.voice import Voice

ABOUT_RULES = "Learn another casino's rules. Your choice is remembered"
_SERVER = "server"
# Discord needs these before the coach has started, so a test checks each edge against the coach's.
_GAMES = {
    Game.ONE_HITS: "1 deck, dealer hits soft 17 · edge 0.01%",
    Game.TWO_HITS: "2 decks, dealer hits soft 17 · edge 0.38%",
    Game.TWO_STANDS: "2 decks, dealer stands on soft 17 · edge 0.18%",
    Game.SIX_HITS: "6 decks, dealer hits soft 17 · edge 0.62%",
    Game.SIX_HITS_SURRENDER: "6 decks, dealer hits soft 17, surrender · edge 0.53%",
    Game.SIX_STANDS_SURRENDER: "6 decks, dealer stands on soft 17, surrender · edge 0.33%",
    Game.EIGHT_HITS: "8 decks, dealer hits soft 17 · edge 0.64%",
    Game.EIGHT_STANDS: "8 decks, dealer stands on soft 17 · edge 0.43%",
}
RULES = [
    Choice(name="this server's rules", value=_SERVER),
    *(Choice(name=name, value=game.value) for game, name in _GAMES.items()),
]
_TABLES = ((Kind.CLASSIC, None), (Kind.CASINO, None), *((Kind.CASINO, game) for game in Game))


async def of_option(request: Request, table: Kind | None, rules: str, focus: Focus) -> Course:
    if table is Kind.CLASSIC:
        raise CasinoOnly
    return await request.read(course_of, Kind.CASINO, None if rules == _SERVER else Game(rules), focus)


def table_number(course: Course) -> int:
    """A button carries its message's rules, so that a later choice can't change a question's answer."""
    return _TABLES.index((course.kind, course.game))


def focus_number(focus: Focus) -> int:
    return list(Focus).index(focus)


def focus_at(number: int) -> Focus:
    if number >= len(Focus):
        raise UnknownControl
    return list(Focus)[number]


async def of_button(request: Request, table: int, focus: Focus) -> Course:
    if table >= len(_TABLES):
        raise UnknownControl
    kind, game = _TABLES[table]
    return await request.read(course_of, kind, game, focus)


def casino_rules(say: Voice, rules: Rules) -> str:
    """Those that change the best move, and that the buttons don't show."""
    parts = [
        say.plural("{n} deck", "{n} decks", rules.decks),
        say("Dealer hits soft 17") if rules.hits_soft_17 else say("Dealer stands on soft 17"),
    ]
    if rules.max_hands > 1 and not rules.double_after_split:
        parts.append(say("No double after a split"))
    return " · ".join(parts)


def footer(say: Voice, syllabus: Syllabus) -> str:
    parts = [casino_rules(say, syllabus.rules)]
    if not syllabus.rules.surrender:
        parts.append(say("No surrender"))
    return " · ".join([*parts, say("House edge {edge}", edge=say.percent(syllabus.edge, 2))])


def not_played_here(say: Voice, course: Course) -> list[str]:
    if not course.game:
        return []
    return [say("These are the rules that you chose. To change them, use the `rules` option.")]

"""The daily challenge. Until an attempt is finished, nothing that leaves here says what a move is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from blackjack.career import Badge
from blackjack.coach.advice import Judgement
from blackjack.coach.puzzles import Puzzle
from blackjack.db.queries import accounts, careers, challenges, servers
from blackjack.db.queries.challenges import Attempt, Place
from blackjack.db.transaction import Transaction
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View
from blackjack.model import DAY, PERSONAL, Style
from blackjack.practice.refusals import ChallengeClosed
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_account
from blackjack.wallet.personal import STREAK_GAP


@dataclass(frozen=True, slots=True)
class Question:
    day: int
    answered: int
    total: int
    view: View
    style: Style
    is_late: bool
    """Its day is over, so today's challenge waits behind it."""


@dataclass(frozen=True, slots=True)
class Result:
    day: int
    judgements: list[Judgement]
    lost: int
    """In points."""
    place: Place
    in_server: bool
    """Everyone who plays outside a server has one challenge, and one ranking."""
    streak: int
    """Of challenges in a row, up to this one."""
    is_late: bool
    new_badges: int = 0


def rules_to_set(tx: Transaction, caller: Caller) -> Rules | None:
    """None once today's challenge is set."""
    guild_id = caller.wallet.guild_id
    return (
        None if challenges.puzzles(tx, guild_id, caller.now // DAY) else servers.load(tx, guild_id)[0].rules
    )


@locks.player
def begin(tx: Transaction, caller: Caller, proposed: Sequence[Puzzle]) -> Question | Result:
    """Or go on. Of two players who each come first, the one who commits first sets the hands."""
    day = caller.now // DAY
    own_account(tx, caller)
    if proposed:
        challenges.set_unless_set(tx, caller.wallet.guild_id, day, proposed)
    if not challenges.attempt(tx, caller.wallet, day):
        yesterday = challenges.attempt(tx, caller.wallet, day - 1)
        if yesterday and yesterday.moves and yesterday.lost is None:
            return look(tx, caller, yesterday.day)
        challenges.save(tx, caller.wallet, Attempt(day, began=caller.now))
    return look(tx, caller, day)


@locks.player
def answer(tx: Transaction, caller: Caller, day: int, answered: int, action: Action) -> Question | Result:
    """A press on a hand that has its answer changes nothing, and gets the attempt as it now is."""
    attempt, puzzles = _load(tx, caller, day)
    if attempt.lost is None and answered == len(attempt.moves) and action in puzzles[answered].costs:
        # Midnight doesn't cut an attempt short, but it can't be kept for ever.
        if caller.now // DAY > day + 1:
            raise ChallengeClosed
        attempt = attempt._replace(moves=(*attempt.moves, action))
        if len(attempt.moves) == len(puzzles):
            return _finish(tx, caller, attempt, puzzles)
        challenges.save(tx, caller.wallet, attempt)
    return look(tx, caller, day)


def look(tx: Transaction, caller: Caller, day: int) -> Question | Result:
    (_, moves, lost, *_), puzzles = _load(tx, caller, day)
    is_late = day < caller.now // DAY
    if lost is None:
        style = accounts.load(tx, caller.wallet, caller.now).style
        return Question(day, len(moves), len(puzzles), puzzles[len(moves)].view, style, is_late)
    guild_id = caller.wallet.guild_id
    return Result(
        day,
        [puzzle.judge(move) for puzzle, move in zip(puzzles, moves, strict=True)],
        lost,
        challenges.place(tx, guild_id, day, lost),
        guild_id != PERSONAL,
        challenges.streak(tx, caller.wallet, day),
        is_late,
    )


def _finish(tx: Transaction, caller: Caller, attempt: Attempt, puzzles: list[Puzzle]) -> Result:
    lost = sum(puzzle.costs[move] for puzzle, move in zip(puzzles, attempt.moves, strict=True))
    account = accounts.load(tx, caller.wallet, caller.now)
    free_from = max(caller.now, account.break_until)
    challenges.save(tx, caller.wallet, attempt._replace(lost=lost, streak_until=free_from + STREAK_GAP))
    result, career = look(tx, caller, attempt.day), account.career
    assert isinstance(result, Result)
    career.best_challenge_streak = max(career.best_challenge_streak, result.streak)
    earned = career.earn(0 if lost else Badge.PERFECT_CHALLENGE)
    careers.save(tx, caller.wallet, career)
    return replace(result, new_badges=earned)


def _load(tx: Transaction, caller: Caller, day: int) -> tuple[Attempt, list[Puzzle]]:
    if not (attempt := challenges.attempt(tx, caller.wallet, day)):
        raise ChallengeClosed
    return attempt, challenges.puzzles(tx, caller.wallet.guild_id, day)

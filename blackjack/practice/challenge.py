"""The daily challenge. Until an attempt is finished, nothing that leaves here says what a move is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from blackjack.coach.advice import Judgement
from blackjack.coach.puzzles import Puzzle
from blackjack.db.queries import accounts, challenges, servers
from blackjack.db.queries.challenges import Attempt, Place
from blackjack.db.transaction import Transaction
from blackjack.game.rules import Rules
from blackjack.game.view import Action, View
from blackjack.model import DAY, PERSONAL, Style
from blackjack.practice.refusals import ChallengeClosed
from blackjack.wallet import locks
from blackjack.wallet.caller import Caller, own_account


@dataclass(frozen=True, slots=True)
class Question:
    day: int
    answered: int
    total: int
    view: View
    style: Style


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
    """Of days, up to this one."""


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
        challenges.save(tx, caller.wallet, Attempt(day))
    return look(tx, caller, day)


@locks.player
def answer(tx: Transaction, caller: Caller, day: int, answered: int, action: Action) -> Question | Result:
    """A press on a hand that has its answer changes nothing, and gets the attempt as it now is."""
    attempt, puzzles = _load(tx, caller, day)
    if attempt.lost is None and answered == len(attempt.moves) and action in puzzles[answered].costs:
        # Midnight doesn't cut an attempt short, but it can't be kept for ever.
        if caller.now // DAY > day + 1:
            raise ChallengeClosed
        moves = (*attempt.moves, action)
        lost = sum(puzzle.costs[move] for puzzle, move in zip(puzzles, moves, strict=False))
        challenges.save(tx, caller.wallet, Attempt(day, moves, lost if len(moves) == len(puzzles) else None))
    return look(tx, caller, day)


def look(tx: Transaction, caller: Caller, day: int) -> Question | Result:
    (_, moves, lost), puzzles = _load(tx, caller, day)
    if lost is None:
        style = accounts.load(tx, caller.wallet, caller.now).style
        return Question(day, len(moves), len(puzzles), puzzles[len(moves)].view, style)
    guild_id, days = caller.wallet.guild_id, challenges.days_finished(tx, caller.wallet)
    return Result(
        day,
        [puzzle.judge(move) for puzzle, move in zip(puzzles, moves, strict=True)],
        lost,
        challenges.place(tx, guild_id, day, lost),
        guild_id != PERSONAL,
        next(back for back in count() if day - back not in days),
    )


def _load(tx: Transaction, caller: Caller, day: int) -> tuple[Attempt, list[Puzzle]]:
    if not (attempt := challenges.attempt(tx, caller.wallet, day)):
        raise ChallengeClosed
    return attempt, challenges.puzzles(tx, caller.wallet.guild_id, day)

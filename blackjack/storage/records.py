"""What the tables hold, as plain values."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from blackjack.game.house import House
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds
from blackjack.game.view import Action, View

PERSONAL = 0
"""The `guild_id` of the wallet used wherever the bot isn't installed in a server."""


class Seat(NamedTuple):
    """One player in one server: the owner of a wallet and of at most one open round."""

    user_id: int
    guild_id: int


class Style(StrEnum):
    EMOJI = auto()
    TEXT = auto()
    PICTURE = auto()


class Kind(StrEnum):
    CLASSIC = auto()
    CASINO = auto()
    PRACTICE = auto()


class Status(StrEnum):
    OPEN = auto()
    FINISHED = auto()
    VOID = auto()


class Reason(StrEnum):
    START = auto()
    DAILY = auto()
    BET = auto()
    DOUBLE = auto()
    SPLIT = auto()
    INSURE = auto()
    PAYOUT = auto()
    REFUND = auto()
    GRANT = auto()
    TAKE = auto()
    RESET = auto()


class Board(StrEnum):
    CHIPS = auto()
    NET = auto()
    WIN_RATE = auto()


@dataclass(slots=True)
class Account:
    """A wallet and all that governs it. It lives for one transaction, and its writes keep it current."""

    seat: Seat
    name: str
    balance: int
    entries: int
    """The number of its newest ledger entry; 0 for a wallet that isn't stored yet."""
    daily_day: int
    house: House
    style: Style
    player_seed: str
    next_seed: str | None = field(repr=False)
    break_until: int

    def is_on_break(self, now: int) -> bool:
        return self.break_until > now


class Move(NamedTuple):
    action: Action
    short: bool = False
    """The player couldn't afford to add to the stake, so a review must not hold that against them."""


@dataclass(slots=True)
class StoredRound:
    id: int
    """Discord's id of the interaction that dealt it, so never reused, even after a restore."""
    seat: Seat
    kind: Kind
    rules: Rules
    bet: int
    hints: bool
    seeds: Seeds
    committed: bool
    """Whether the server seed was drawn, and its hash on offer, before the deal was asked for."""
    dealt_at: int
    moves: tuple[Move, ...] = ()
    status: Status = Status.OPEN
    staked: int = 0
    final: View | None = None
    """Kept with `net`, so that a later correction to the engine can't rewrite history."""
    net: int | None = None
    followed: bool = False
    """Its Deal has been used."""
    token: str | None = field(default=None, repr=False)
    """Of the last interaction that drew the table: the only way to edit that message from elsewhere."""
    token_at: int | None = None


class Entry(NamedTuple):
    number: int
    amount: int
    balance: int
    reason: str
    at: int
    round_id: int | None
    admin_id: int | None


class Stats(NamedTuple):
    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    blackjacks: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_win: int = 0
    net: int = 0


class Standing(NamedTuple):
    rank: int | None
    user_id: int
    name: str
    value: int

"""What the tables hold, as plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.career import Career
from blackjack.game.rules import Rules
from blackjack.game.shuffle import Seeds
from blackjack.game.view import Action, View
from blackjack.model import Handle, Kind, Season, ServerSettings, Stats, Status, Style, WalletId


@dataclass(slots=True)
class Account:
    """A wallet and all that governs it. It lives for one transaction, and its writes keep it current."""

    wallet: WalletId
    name: str
    balance: int
    entries: int
    """The number of its newest ledger entry; 0 for a wallet that isn't stored yet."""
    settings: ServerSettings
    season: Season
    style: Style
    player_seed: str
    next_seed: str | None = field(repr=False)
    break_until: int
    banned: bool
    private: bool
    """The player's own choice. A server can make their tables private too."""
    in_play: int = 0
    daily_day: int = 0
    right_answers: int = 0
    """Given to earn chips, since the daily chips were last claimed."""
    old_balance: int | None = None
    """What is stored, if that is an earlier season's. Opening the account settles the difference."""
    table_id: int | None = None
    """The shared table that is their one game in this server, if one is."""
    career: Career = field(default_factory=Career)
    tips: int = 0
    """Those that the player has been shown, in any server."""
    totals: dict[Kind, Stats] = field(default_factory=dict)
    """Those of its statistics that this transaction knows already."""
    event_ends: int = 0
    event_due: int | None = None
    """From when the server's event is to be ended, announced or repeated."""

    def event_is_running(self, now: int) -> bool:
        return now < self.event_ends

    def podium_may_wait(self, now: int) -> bool:
        """A season's or an event's."""
        return self.season.podium is not None or (self.event_due is not None and self.event_due <= now)

    @property
    def plays_in_private(self) -> bool:
        """By their own choice, or their server's."""
        return self.private or self.settings.private_tables

    def is_on_break(self, now: int) -> bool:
        return self.break_until > now

    def may_bet(self, now: int) -> bool:
        return not (self.banned or self.is_on_break(now))


class Move(NamedTuple):
    action: Action
    short: bool = False
    """The player couldn't afford to add to the stake, so a review must not hold that against them."""
    by_clock: bool = False
    """A shared table's clock made it, so it was no decision of theirs."""


class SeatMove(NamedTuple):
    seat: int
    move: Move


class Share(NamedTuple):
    """All that a seat's round needs of the other seats to replay by itself, even once they are erased."""

    seat: int
    bets: tuple[int, ...]
    moves: tuple[SeatMove, ...]
    """Everyone's: up to this seat's latest, and all of them once the round is over."""


@dataclass(slots=True)
class StoredRound:
    id: int
    """The id of the interaction that dealt it or placed its bet, so never reused, even after a restore."""
    wallet: WalletId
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
    handle: Handle | None = None
    message_id: int | None = None
    """Of the table. It is known only once a button on it has been pressed."""
    drawn_by: int = 0
    """The interaction that last placed the table. Any other message from before it is an old copy."""
    share: Share | None = None
    """Only for a seat at a shared table."""


class Entry(NamedTuple):
    number: int
    amount: int
    balance: int
    reason: str
    at: int
    round_id: int | None
    act_id: int | None
    """Its line in the admin log."""

"""The words that every layer shares. An enum's values are stored or posted, so they keep their spelling."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

from blackjack.game.rules import CASINO, CLASSIC, Rules
from blackjack.game.view import View

DAY = 24 * 60 * 60

TOKEN_LIFE = 15 * 60
PERSONAL = 0
"""The `guild_id` of the wallet used wherever the bot isn't installed in a server."""

ANSWERS_TO_EARN = 5
EARNINGS_A_DAY = 3
WIN_RATE_SCALE = 1_000_000
WIN_RATE_MIN_ROUNDS = 200
LOWEST_RANK = 10_000
"""Finding a rank means counting everyone above it, so the count stops here."""


class WalletId(NamedTuple):
    """One player in one server: the owner of a balance and of at most one open round."""

    user_id: int
    guild_id: int


class Lock(NamedTuple):
    """What a write has to itself. Writes whose locks overlap take turns, in every process."""

    guild_id: int | None
    """None for every server."""
    user_id: int | None
    """None for every player."""

    @classmethod
    def player(cls, user_id: int, guild_id: int) -> "Lock":
        """Covers their wallet in that server, their personal one, and what follows them everywhere."""
        return cls(guild_id, user_id)

    @classmethod
    def player_everywhere(cls, user_id: int) -> "Lock":
        return cls(None, user_id)

    @classmethod
    def server(cls, guild_id: int) -> "Lock":
        """Covers every wallet and table in it, but not what its players have in common with other servers."""
        return cls(guild_id, None)

    def covers(self, needed: "Lock") -> bool:
        if self.user_id is None:
            return self.guild_id is None or needed == self
        return needed.user_id == self.user_id and (
            self.guild_id is None or needed.guild_id in (self.guild_id, PERSONAL)
        )

    def covers_wallet(self, wallet: WalletId) -> bool:
        if self.user_id is None:
            return self.guild_id in (None, wallet.guild_id)
        return self.covers(Lock.player(*wallet))

    def overlaps(self, other: "Lock") -> bool:
        """Whether they surely do. Only the database knows which servers a player is in."""
        if self.user_id is None or other.user_id is None:
            return self.guild_id == other.guild_id
        return self.user_id == other.user_id


EVERYONE = Lock(None, None)
HOUSEKEEPING = Lock.server(1)
"""For rows that belong to no server. No real one has this id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ServerSettings:
    rules: Rules = CASINO
    min_bet: int = 10
    max_bet: int = 100_000
    starting_chips: int = 1_000
    daily_chips: int = 500
    earn_chips: bool = True
    """Whether a player who is broke can earn chips in the trainer."""
    hints: bool = True
    """Whether rounds with a stake offer hints. Free rounds always do."""
    private_tables: bool = False
    season: Literal["manual", "monthly"] = "manual"
    language: str | None = None
    """The Discord locale of messages that many read. None leaves it to whoever brings one about."""

    @property
    def usual_bet(self) -> int:
        """What to offer someone who has named none."""
        return min(max(100, self.min_bet), self.max_bet)

    @property
    def earning(self) -> int:
        """What one set of right answers pays: two fifths of the daily chips."""
        return self.daily_chips * 2 // 5 if self.earn_chips else 0

    def allows(self, stake: int) -> bool:
        return self.min_bet <= stake <= self.max_bet


class Season(NamedTuple):
    number: int = 0
    """How many have ended. Players count from 1."""
    began: int = 0
    chips: int = 0
    """What everyone was put back to, whatever newcomers have been given since."""
    act_id: int | None = None
    """The reset that began it, if an admin made one."""
    ends: int | None = None
    podium: int | None = None
    """An ended season whose podium is yet to be posted."""

    def is_over(self, now: int) -> bool:
        return self.ends is not None and now >= self.ends


@dataclass(frozen=True, slots=True)
class Handle:
    """The one way to edit a message with nobody pressing it: the token of an interaction that drew it."""

    token: str = field(repr=False)
    at: int
    follow_up_id: int | None = None
    """The message's id, unless it was the interaction's first answer."""
    private: bool = False
    """Whether the message is known to be one that only its player sees. That is fixed when it is posted."""

    def is_live(self, now: float) -> bool:
        return now < self.at + TOKEN_LIFE


class Style(StrEnum):
    EMOJI = auto()
    TEXT = auto()
    PICTURE = auto()


class Kind(StrEnum):
    CLASSIC = auto()
    CASINO = auto()
    PRACTICE = auto()

    @classmethod
    def of(cls, view: View) -> "Kind":
        """The one way to tell which table a round is played at."""
        if view.rules == CLASSIC:
            return cls.CLASSIC
        return cls.CASINO if view.bet else cls.PRACTICE


class Status(StrEnum):
    OPEN = auto()
    FINISHED = auto()
    VOID = auto()


class Phase(StrEnum):
    """Of a shared table."""

    ENTRY = auto()
    """A tournament that has yet to start."""
    BETTING = auto()
    """Also the result of the last round, if there was one."""
    PLAYING = auto()
    PODIUM = auto()


class Reason(StrEnum):
    """Why a balance changed."""

    START = auto()
    DAILY = auto()
    EARN = auto()
    BET = auto()
    DOUBLE = auto()
    SPLIT = auto()
    INSURE = auto()
    PAYOUT = auto()
    REFUND = auto()
    GRANT = auto()
    TAKE = auto()
    RESET = auto()
    REMOVE = auto()
    IMPORT = auto()


class Act(StrEnum):
    """What an admin did."""

    GRANT = auto()
    TAKE = auto()
    SETTINGS = auto()
    RESET = auto()
    IMPORT = auto()
    REMOVE = auto()
    BAN = auto()
    UNBAN = auto()
    EVENT = auto()
    EVENT_END = auto()
    EVENT_STOP = auto()


class Target(NamedTuple):
    """Whom an admin acts on, and why."""

    user_id: int
    name: str
    reason: str | None = None


class LogLine(NamedTuple):
    act: Act
    details: dict[str, Any]
    id: int
    """Discord's id of the interaction, so the log is in order of time."""
    guild_id: int
    at: int
    admin_id: int
    admin_name: str
    player_id: int | None = None
    player_name: str | None = None
    reason: str | None = None


class Board(StrEnum):
    CHIPS = auto()
    NET = auto()
    SKILL = auto()
    WIN_RATE = auto()
    TOURNAMENTS = auto()


class Stats(NamedTuple):
    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    blackjacks: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_win: int = 0
    net: int = 0


class Tournaments(NamedTuple):
    played: int = 0
    won: int = 0


class Standing(NamedTuple):
    rank: int | None
    user_id: int
    name: str
    value: int

    def is_in_top(self, ranks: int) -> bool:
        return self.rank is not None and self.rank <= ranks


class ImportStage(StrEnum):
    PREVIEW = auto()
    RUNNING = auto()
    DONE = auto()
    OVERTAKEN = auto()
    """The season ended first, and took with it what had been imported."""


@dataclass(slots=True)
class Import:
    id: int
    guild_id: int
    stage: ImportStage
    players: int
    chips: int
    until: int | None
    """When it is forgotten. Never while it runs."""
    done: int = 0
    changed: int = 0
    season: int = 0
    act_id: int | None = None
    locale: str = ""
    handle: Handle | None = None
    """Of the message that shows its progress."""

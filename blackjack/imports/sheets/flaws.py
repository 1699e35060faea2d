"""The limits of a file, and what can be wrong with one."""

from dataclasses import dataclass
from enum import Enum, auto

from blackjack.refusals import Refusal

MOST_ROWS = 100_000
MOST_COLUMNS = 250
LONGEST_ROW = 10_000
"""In characters."""
MOST_VALUES = 1_500_000
"""In JSON. Records with short names come to about a million in a file of the largest size."""
MOST_IDS = 3 * MOST_ROWS // 2
"""Different ones in JSON, with room for those of servers, roles and messages."""
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
LARGEST_BALANCE = 10**13
"""Beyond the reach of play, so that any export comes back. A whole file of these still fits 64 bits."""


class Flaw(Enum):
    TOO_BIG = auto()
    TOO_MANY_ROWS = auto()
    TOO_WIDE = auto()
    TOO_LONG = auto()
    TOO_MANY_VALUES = auto()
    TOO_DEEP = auto()
    NOT_FETCHED = auto()
    NOT_TEXT = auto()
    EMPTY = auto()
    NOBODY = auto()
    BROKEN_JSON = auto()
    NO_IDS = auto()
    WHICH_IDS = auto()
    NO_BALANCES = auto()
    WHICH_BALANCES = auto()
    NO_SUCH_COLUMN = auto()
    OTHER_SERVERS = auto()
    OPEN_QUOTE = auto()
    RAGGED = auto()
    SPLIT_NUMBER = auto()
    BAD_ID = auto()
    ROUNDED_IDS = auto()
    BAD_BALANCE = auto()
    ROUNDED_BALANCE = auto()
    AMBIGUOUS_BALANCE = auto()
    HUGE_BALANCE = auto()
    TWO_BALANCES = auto()


@dataclass
class BadFile(Refusal):
    flaw: Flaw
    row: int = 0
    """As a spreadsheet counts them. In JSON, the player's place in the file, or the line of a fault in it."""
    value: str = ""
    """What the file has there."""
    earlier_row: int = 0
    columns: tuple[str, ...] = ()
    """Those to choose from."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(Flaw.TOO_BIG)

"""Whether a file's ids have lost their last digits. One id can't tell, as a real one may look rounded."""

from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto

# An id begins with its time and ends in a counter. The older it is, the likelier that the counter is 0, and
# then a float holds the id exactly. So each such id is worth only a little, in bits of evidence.
_FROM_2018, _FROM_2021 = 397 * 10**15, 794 * 10**15
_COUNTER = 2**12
_SUSPICIOUS, _CERTAIN = 4, 12


class Rounding(Enum):
    NONE = auto()
    POSSIBLE = auto()
    CERTAIN = auto()


def judge(ids: Sequence[int], *, some_are_text: bool) -> tuple[Rounding, int]:
    """With the place of an id that shows it. `ids` are those that the file doesn't mark as text."""
    count = len(ids)
    # A spreadsheet keeps 15 digits, and JavaScript prints 16 or 17.
    cut = sum(map(_has_15_digits, ids))
    if 2 * cut > count or cut >= 3 + count // 20:
        return Rounding.CERTAIN, next(place for place, each in enumerate(ids) if _has_15_digits(each))
    if count >= 4 and not some_are_text and all(map(_is_as_javascript_prints, ids)):
        return Rounding.CERTAIN, 0
    # Python and pandas write out all the digits of the nearest float.
    if some_are_text or not all(int(float(each)) == each for each in ids):
        return Rounding.NONE, 0
    evidence = sum(map(_evidence, ids))
    if evidence >= _CERTAIN:
        return Rounding.CERTAIN, 0
    return Rounding.POSSIBLE if evidence >= _SUSPICIOUS else Rounding.NONE, 0


def _has_15_digits(user_id: int) -> bool:
    return not str(user_id)[15:].strip("0")


def _is_as_javascript_prints(user_id: int) -> bool:
    return user_id % 10 == 0 and Decimal(repr(float(user_id))) == user_id


def _evidence(user_id: int) -> float:
    if user_id % _COUNTER:
        return 5
    return 0.25 if user_id < _FROM_2018 else 1 if user_id < _FROM_2021 else 2

"""A member's holidays, and how many days of them are left."""

import math
import time
from collections.abc import Sequence

from gm_bot.people.browsers import DAY

Holiday = tuple[float, float]  # its start and its end
DAYS_A_YEAR = 20
_YEAR = 365 * DAY  # the last 365 days, so that nobody takes twice as many around New Year


def until(taken: Sequence[Holiday]) -> float | None:
    """The end of the one that they are on."""
    return max((end for _, end in taken if end > time.time()), default=None)


def cut_short(taken: Sequence[Holiday]) -> list[Holiday]:
    """As they stand if the member is back now. Those that no longer count are dropped."""
    now = time.time()
    return [(start, min(end, now)) for start, end in taken if start > now - _YEAR]


def days_left(taken: Sequence[Holiday]) -> int:
    """A day that has been begun counts whole."""
    lengths = [round((end - start) / DAY, 3) for start, end in taken if start > time.time() - _YEAR]
    return max(0, DAYS_A_YEAR - sum(max(1, math.ceil(each)) for each in lengths))

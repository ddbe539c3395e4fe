"""Vertical scales for a chart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import log

_MOST_STEPS = 5
_LEAST_TOP = 4  # headroom while the values are still small


@dataclass(frozen=True)
class Scale:
    ticks: Sequence[int]
    transform: Callable[[float], float] = float

    def share(self, value: int) -> float:
        """How far up a value lies, from 0 at the lowest tick to 1 at the highest."""
        low, high = self.transform(self.ticks[0]), self.transform(self.ticks[-1])
        return (self.transform(value) - low) / (high - low)


def linear(values: Sequence[int]) -> Scale:
    """Round numbers that take in zero and every value."""
    low, high = min(0, *values), max(_LEAST_TOP, *values)
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_STEPS)
    return Scale(range(low // step * step, high + step, step))


def logarithmic(values: Sequence[int]) -> Scale:
    """From 1 upwards, for what multiplies."""
    high = max(_LEAST_TOP, *values)
    units = (1, 2, 5) if high <= 50 else (1, 3)
    ticks = [1]
    while ticks[-1] < high:
        power, place = divmod(len(ticks), len(units))
        ticks.append(units[place] * 10**power)
    return Scale(ticks, log)

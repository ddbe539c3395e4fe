"""Dice that anyone can audit once the seed is known."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice(ABC):
    """One named stream of random numbers. Get it from `Play.dice`."""

    @abstractmethod
    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`."""

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low - 1 + self.roll(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.roll(last + 1) - 1
            result[last], result[other] = result[other], result[last]
        return result


class SeededDice(Dice):
    """HMAC-SHA256 of "stream#counter". Each stream counts alone, so a secret draw never shifts a public one."""

    def __init__(self, seed: bytes, stream: str, counters: dict[str, int]) -> None:
        self._seed = seed
        self._stream = stream
        self._counters = counters

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= 2**256:
            raise ValueError(f"a die cannot have {sides} sides")
        fair_limit = 2**256 - 2**256 % sides
        while True:
            counter = self._counters.get(self._stream, 0)
            self._counters[self._stream] = counter + 1
            value = int.from_bytes(hmac.digest(self._seed, f"{self._stream}#{counter}".encode(), "sha256"))
            if value < fair_limit:
                return value % sides + 1


class ScratchDice(Dice):
    """For imagined games, where speed counts and a bias of one in 2**53 does not."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        random = self._random
        return sorted(items, key=lambda _item: random())

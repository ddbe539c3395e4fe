"""Arguments made of other arguments."""

from collections.abc import Sequence
from random import Random

from gm_bot.api._arguments import FILLERS, Argument, Doubt
from gm_bot.api._words import Words


def attempt(argument: Argument, words: Words) -> object:
    """Read a value, leaving the cursor alone if there is none."""
    start = words.position
    value = argument.read(words) if words else None
    if value is None:
        words.position = start
    return value


def _after_fillers(argument: Argument, words: Words) -> object:
    start = words.position
    while (value := attempt(argument, words)) is None:
        if not words.accept(*FILLERS):
            words.position = start
            break
    return value


def best_doubt(arguments: Sequence[Argument], word: str, words: Words) -> Doubt | None:
    doubts = [doubt for argument in arguments if (doubt := argument.doubt(word, words))]
    return min(doubts, key=lambda doubt: doubt.meant is None, default=None)


class _Compound(Argument):
    def __init__(self, label: str, parts: Sequence[Argument]) -> None:
        self.label = label
        self._parts = parts

    def doubt(self, word: str, words: Words) -> Doubt | None:
        return best_doubt(self._parts, word, words)


class Either(_Compound):
    """The first of several argument types that fits."""

    def __init__(self, *choices: Argument, label: str | None = None) -> None:
        super().__init__(label or "|".join(choice.label for choice in choices), choices)

    def read(self, words: Words) -> object:
        return next((value for choice in self._parts if (value := attempt(choice, words)) is not None), None)

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(self._parts).sample(seats, rng)


class Many(_Compound):
    """One or more of an argument type, as a list."""

    def __init__(self, item: Argument) -> None:
        super().__init__(f"{item.label} ...", [item])

    def read(self, words: Words) -> list[object] | None:
        values = []
        while (value := _after_fillers(self._parts[0], words)) is not None:
            values.append(value)
        return values or None

    def sample(self, seats: int, rng: Random) -> str:
        return " ".join(self._parts[0].sample(seats, rng) for _ in range(rng.choice((1, 1, 2))))


class Group(_Compound):
    """Several argument types in a fixed order, as a tuple."""

    def __init__(self, *parts: Argument) -> None:
        super().__init__(" ".join(part.label for part in parts), parts)

    def read(self, words: Words) -> tuple[object, ...] | None:
        values = tuple(_after_fillers(part, words) for part in self._parts)
        return None if None in values else values

    def sample(self, seats: int, rng: Random) -> str:
        return " ".join(part.sample(seats, rng) for part in self._parts)


class After(_Compound):
    """An argument that a keyword brings in, as in `from a3`."""

    def __init__(self, keyword: str, value: Argument) -> None:
        super().__init__(f"{keyword} {value.label}", [value])
        self._keyword = keyword

    def read(self, words: Words) -> object:
        return _after_fillers(self._parts[0], words) if words.accept(self._keyword) else None

    def sample(self, seats: int, rng: Random) -> str:
        return f"{self._keyword} {self._parts[0].sample(seats, rng)}"

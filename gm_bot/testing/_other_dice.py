"""Plays a step again with one draw changed, to find the draws that a viewer may not know."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from gm_bot.api import Dice, Play
from gm_bot.engine.match import AnyRules, Match
from gm_bot.testing._free_twins import leaves

T = TypeVar("T")
_END = 16


@dataclass
class Draw:
    stream: str
    reveals_before: int  # how many the step had made
    value: object = None  # None for a shuffle

    @property
    def purpose(self) -> str:
        return self.stream.partition("/")[0]


class NudgedMatch(Match):
    """Its draw number `changed` comes out otherwise: a die shows another face, or two shuffled items change places."""

    def __init__(self, rules: AnyRules, seed: bytes, changed: int | None, rng: Random) -> None:
        super().__init__(rules, seed)
        self.rng = rng
        self.draws: list[Draw] = []
        self._changed = changed

    def new_play(self) -> Play:
        self._play = super().new_play()
        return self._play

    def stream(self, name: str) -> Dice:
        return _NudgedDice(self, name, super().stream(name))

    def changes_next(self, stream: str) -> bool:
        self.draws.append(Draw(stream, len(self._play._reveals)))
        return len(self.draws) - 1 == self._changed


class _NudgedDice(Dice):
    def __init__(self, match: NudgedMatch, name: str, fair: Dice) -> None:
        self._match = match
        self._name = name
        self._fair = fair

    def roll(self, sides: int) -> int:
        face = self._fair.roll(sides)
        if self._match.changes_next(self._name) and sides > 1:
            face = (face - 1 + self._match.rng.randrange(1, sides)) % sides + 1
        return self._noted(face)

    def between(self, low: int, high: int) -> int:
        return self._noted(super().between(low, high))

    def choice(self, items: Sequence[T]) -> T:
        return self._noted(super().choice(items))

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = self._fair.shuffled(items)
        if self._match.changes_next(self._name) and len(result) > 1:
            rng, places = self._match.rng, range(len(result))
            # Hands are dealt from an end, and in a large deck two places at random would seldom both be in one.
            one, other = rng.sample(rng.choice([places, places[:_END], places[-_END:]]), 2)
            result[one], result[other] = result[other], result[one]
        return result

    def _noted(self, value: T) -> T:
        self._match.draws[-1].value = value
        return value


def draws_to_change(draws: Sequence[Draw], count: int, rng: Random) -> list[int]:
    """Each purpose in turn, and within it each draw before any is repeated."""
    by_purpose: dict[str, list[int]] = {}
    for number in rng.sample(range(len(draws)), len(draws)):
        by_purpose.setdefault(draws[number].purpose, []).append(number)
    each = -(-count // len(by_purpose))
    return [numbers[turn % len(numbers)] for numbers in by_purpose.values() for turn in range(each)]


def values_in(document: str) -> dict[str, object]:
    return dict(leaves(json.loads(document)))


def differences(one: str, other: str) -> set[str]:
    """The paths at which two models, as JSON, differ."""
    return {path for path, _ in values_in(one).items() ^ values_in(other).items()}


def holds_the_draw(documents: Sequence[str], draws: Sequence[Draw]) -> bool:
    """Whether two worlds differ by holding just what each one's die showed."""
    paths = differences(*documents)
    held = ([values.get(path) for path in paths] for values in map(values_in, documents))
    return all(draw.value is not None and draw.value in values for draw, values in zip(draws, held, strict=True))


def with_values(document: str, change: Callable[[str, object], object]) -> str:
    """The JSON, with each plain value changed by its path."""

    def changed(data: Any, path: str) -> Any:
        if isinstance(data, dict):
            return {key: changed(value, f"{path}/{key}") for key, value in data.items()}
        if isinstance(data, list):
            return [changed(value, f"{path}/{key}") for key, value in enumerate(data)]
        return change(path, data)

    return json.dumps(changed(json.loads(document), ""))

"""Plays a step again with one draw changed, to find the draws that a viewer may not know."""

import json
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from gm_bot.api import Dice
from gm_bot.engine.match import AnyRules, Match
from gm_bot.testing._free_twins import leaves

T = TypeVar("T")
_END = 16


class NudgedMatch(Match):
    """Its draw number `changed` comes out otherwise: a die shows another face, or two shuffled items change places."""

    def __init__(self, rules: AnyRules, seed: bytes, changed: int | None, rng: Random) -> None:
        super().__init__(rules, seed)
        self.rng = rng
        self.draws: list[str] = []  # the stream of each so far
        self._changed = changed

    def stream(self, name: str) -> Dice:
        return _NudgedDice(self, name, super().stream(name))

    def changes_next(self, stream: str) -> bool:
        self.draws.append(stream)
        return len(self.draws) - 1 == self._changed


class _NudgedDice(Dice):
    def __init__(self, match: NudgedMatch, name: str, fair: Dice) -> None:
        self._match = match
        self._name = name
        self._fair = fair

    def roll(self, sides: int) -> int:
        face = self._fair.roll(sides)
        if self._match.changes_next(self._name) and sides > 1:
            return (face - 1 + self._match.rng.randrange(1, sides)) % sides + 1
        return face

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = self._fair.shuffled(items)
        if self._match.changes_next(self._name) and len(result) > 1:
            rng, places = self._match.rng, range(len(result))
            # Hands are dealt from an end, and in a large deck two places at random would seldom both be in one.
            one, other = rng.sample(rng.choice([places, places[:_END], places[-_END:]]), 2)
            result[one], result[other] = result[other], result[one]
        return result


def differences(one: str, other: str) -> set[str]:
    """The paths at which two states, as JSON, differ."""
    return {path for path, _ in set(leaves(json.loads(one))) ^ set(leaves(json.loads(other)))}


def amounts_in(state: str) -> set[str]:
    return {path for path, value in leaves(json.loads(state)) if isinstance(value, int | float)}
